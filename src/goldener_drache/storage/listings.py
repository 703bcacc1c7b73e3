"""Lists of tables, from the summary that is stored with each: no log is read for them."""

import datetime
import json
from typing import Any

from sqlalchemy import Connection, Row, select

from goldener_drache.storage.schema import listings, tables
from goldener_drache.tables.seats import HOST
from goldener_drache.tables.table import Table

_NEWEST = select(tables.c.id, tables.c.updated_at, tables.c.summary).order_by(
    tables.c.updated_at.desc()
)


def summary(table: Table) -> dict[str, Any]:
    return {
        "seats": [[seat.name, seat.kind, seat.level, seat.member] for seat in table.seats],
        "keys": [[grant.digest[:16], grant.member] for grant in table.grants if grant.is_key],
        "awaits": [number for number, _ in table.numbered if table.awaits(number)],
        "phase": table.phase,
        "round": table.game.round,
        "winner": table.winner,
        "ending": table.ending,
        "board_name": table.board_name,
    }


def add(db: Connection, table_id: str, owner: str) -> None:
    remove(db, table_id, [owner])
    db.execute(listings.insert(), {"table_id": table_id, "owner": owner})


def remove(db: Connection, table_id: str, owners: list[str]) -> None:
    db.execute(listings.delete().filter_by(table_id=table_id).where(listings.c.owner.in_(owners)))


def of_owner(
    db: Connection, owner: str, before: datetime.datetime | None, limit: int
) -> list[dict[str, Any]]:
    query = _NEWEST.join(listings).where(listings.c.owner == owner).limit(limit)
    if before:
        # The time that a row shows is rounded to a microsecond.
        query = query.where(tables.c.updated_at < before.timestamp() - 1e-6)
    return [_row(row, owner) for row in db.execute(query)]


def of_everyone(db: Connection, limit: int, prefix: str = "") -> list[dict[str, Any]]:
    """For the server's operator. No route offers this."""
    query = _NEWEST.where(tables.c.id.startswith(prefix, autoescape=True)).limit(limit)
    return [_row(row, "") for row in db.execute(query)]


def _row(row: Row[Any, Any, Any], owner: str) -> dict[str, Any]:
    stored = json.loads(row.summary)
    seats, awaits = stored.pop("seats"), stored.pop("awaits")
    members = {member for key, member in stored.pop("keys") if owner.startswith(key)}
    holds = [number for number, seat in enumerate(seats, start=1) if seat[3] in members]
    return {
        "id": row.id,
        "seats": [{"name": name, "kind": kind, "level": level} for name, kind, level, _ in seats],
        "holds": holds,
        "is_host": HOST in members,
        "your_turn": any(number in awaits for number in holds),
        "updated": datetime.datetime.fromtimestamp(row.updated_at, datetime.UTC).isoformat(),
        **stored,
    }
