"""The statements on tables and their append-only logs."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from sqlalchemy import Connection, Double, Executable, Table, and_, bindparam, case, select
from sqlalchemy.dialects import postgresql, sqlite

from goldener_drache.service.ports import Addition, Head, Listed, Log
from goldener_drache.storage.schema import entries, listings, tables

# The statements of every action are built once.
_READ = (  # one statement, so that the head and the entries are of the same moment
    select(tables.c.version, entries.c.version, entries.c.entry)
    .outerjoin(
        entries, and_(entries.c.table_id == tables.c.id, entries.c.version > bindparam("after"))
    )
    .where(tables.c.id == bindparam("table"))
)
_ADVANCE = tables.update().where(
    tables.c.id == bindparam("table"), tables.c.version == bindparam("expected")
)
_INSERT = entries.insert()
_other, _now = listings.alias(), bindparam("now", type_=Double)
_TOP = (
    select(_other.c.place)
    .where(_other.c.owner == listings.c.owner, _other.c.table_id != listings.c.table_id)
    .order_by(_other.c.place.desc())
    .limit(1)
    .scalar_subquery()
)
_TO_THE_TOP = (
    listings.update()
    .where(listings.c.table_id == bindparam("table"))
    .values(place=case((_now <= _TOP, _TOP + 0.001), else_=_now))
)


def append(db: Connection, addition: Addition) -> bool:
    (table, *_), head = addition.head, addition.head._asdict()
    expected = addition.head.version - len(addition.entries)
    if expected:
        if not db.execute(_ADVANCE, head | {"expected": expected}).rowcount:
            return False
    elif not add(db, tables, {"id": head.pop("table"), **head}):
        return False
    numbered = enumerate(addition.entries, start=expected + 1)
    if rows := [{"table_id": table, "version": n, "entry": entry} for n, entry in numbered]:
        db.execute(_INSERT, rows)
    if addition.owners:
        unlist(db, table, addition.owners)
        listing = {"table_id": table, "place": addition.place or 0}
        db.execute(listings.insert(), [listing | {"owner": owner} for owner in addition.owners])
    if addition.place is None:
        db.execute(_TO_THE_TOP, {"table": table, "now": addition.head.updated_at})
    return True


def add(db: Connection, into: Table, row: dict[str, Any]) -> bool:
    """Unless there is such a row, which another process may have added just now."""
    return db.execute(_insert(db.dialect.name, into), row).rowcount > 0


def insert(dialect: str, into: Table) -> postgresql.Insert | sqlite.Insert:
    return postgresql.insert(into) if dialect == "postgresql" else sqlite.insert(into)


@cache
def _insert(dialect: str, into: Table) -> Executable:
    return insert(dialect, into).on_conflict_do_nothing().execution_options(preserve_rowcount=True)


def read(db: Connection, table: str, after: int = 0) -> Log | None:
    rows = db.execute(_READ, {"table": table, "after": after}).all()
    return Log(rows[0][0], {n: entry for _, n, entry in rows if n is not None}) if rows else None


def delete(db: Connection, table: str) -> None:
    db.execute(tables.delete().where(tables.c.id == table))


def versions(db: Connection, ids: Sequence[str]) -> dict[str, int]:
    rows = db.execute(select(tables.c.id, tables.c.version).where(tables.c.id.in_(ids)))
    return {row.id: row.version for row in rows}


def of_owner(db: Connection, owner: str, before: float | None, limit: int) -> list[Listed]:
    query = select(tables, listings.c.place).join(listings).where(listings.c.owner == owner)
    if before is not None:
        query = query.where(listings.c.place < before)
    rows = db.execute(query.order_by(listings.c.place.desc()).limit(limit))
    return [Listed(Head(*head), place) for *head, place in rows]


def places(db: Connection, owner: str, ids: Sequence[str]) -> dict[str, float]:
    # The owner is compared here, or SQLite would go through their whole list by its index.
    rows = db.execute(select(listings).where(listings.c.table_id.in_(ids)))
    return {row.table_id: row.place for row in rows if row.owner == owner}


def of_everyone(db: Connection, limit: int, prefix: str = "") -> list[Head]:
    """For the server's operator. No route offers this."""
    query = select(tables).where(tables.c.id.startswith(prefix, autoescape=True)).limit(limit)
    return [Head(*row) for row in db.execute(query.order_by(tables.c.updated_at.desc()))]


def unlist(db: Connection, table: str, owners: Sequence[str]) -> None:
    db.execute(listings.delete().filter_by(table_id=table).where(listings.c.owner.in_(owners)))


def due(db: Connection, now: float, limit: int) -> Sequence[str]:
    overdue = select(tables.c.id).where(tables.c.due_at <= now)
    return db.scalars(overdue.order_by(tables.c.due_at).limit(limit)).all()


def put_off(db: Connection, ids: Sequence[str], due_by: float, until: float) -> Sequence[str]:
    """Keep other processes from these tables for a while. Returns those that nobody else took."""
    free = select(tables.c.id).where(tables.c.id.in_(ids), tables.c.due_at <= due_by)
    taken = db.scalars(free.with_for_update(skip_locked=True)).all()
    db.execute(tables.update().where(tables.c.id.in_(taken)).values(due_at=until))
    return taken
