"""Which seats are connected to which process. A process that dies stops renewing its rows."""

import time
from collections.abc import Sequence

from sqlalchemy import Connection, select

from goldener_drache.storage.schema import presence
from goldener_drache.tables.live import Company

LEASE_SECONDS = 15.0


def store(db: Connection, process: str, table_id: str, company: Company) -> None:
    row = {"table_id": table_id, "process": process}
    db.execute(presence.delete().filter_by(**row))
    if company.seats:
        seats, until = "".join(map(str, company.seats)), time.time() + LEASE_SECONDS
        db.execute(presence.insert().values(**row, seats=seats, since=company.since, until=until))


def renew(db: Connection, process: str) -> None:
    now = time.time()
    db.execute(presence.update().filter_by(process=process).values(until=now + LEASE_SECONDS))
    db.execute(presence.delete().where(presence.c.until < now - 86_400))


def elsewhere(db: Connection, process: str, ids: Sequence[str]) -> dict[str, Company]:
    others = presence.c.process != process, presence.c.until > time.time()
    found: dict[str, Company] = {}
    for row in db.execute(select(presence).where(presence.c.table_id.in_(ids), *others)):
        company = Company(frozenset(map(int, row.seats)), row.since)
        found[row.table_id] = found.get(row.table_id, Company()).plus(company)
    return found
