"""The statements on tables and their append-only logs."""

from collections.abc import Sequence

from sqlalchemy import Connection, and_, bindparam, select

from goldener_drache.service.ports import Addition, Head, Log
from goldener_drache.storage import players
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
_NEWEST = select(tables).order_by(tables.c.updated_at.desc())


def append(db: Connection, addition: Addition, new_table: Addition | None = None) -> bool:
    (table, *_), head = addition.head, addition.head._asdict()
    expected = addition.head.version - len(addition.entries)
    if expected:
        if not db.execute(_ADVANCE, head | {"expected": expected}).rowcount:
            return False
    elif versions(db, [table]):
        return False
    else:
        db.execute(tables.insert(), {"id": head.pop("table"), **head})
    numbered = enumerate(addition.entries, start=expected + 1)
    if rows := [{"table_id": table, "version": n, "entry": entry} for n, entry in numbered]:
        db.execute(_INSERT, rows)
    if addition.owners:
        unlist(db, table, addition.owners)
        db.execute(listings.insert(), [{"table_id": table, "owner": o} for o in addition.owners])
    players.save_results(db, addition.results)
    return new_table is None or append(db, new_table)


def read(db: Connection, table: str, after: int = 0) -> Log | None:
    rows = db.execute(_READ, {"table": table, "after": after}).all()
    return Log(rows[0][0], {n: entry for _, n, entry in rows if n is not None}) if rows else None


def delete(db: Connection, table: str) -> None:
    db.execute(tables.delete().where(tables.c.id == table))


def versions(db: Connection, ids: Sequence[str]) -> dict[str, int]:
    rows = db.execute(select(tables.c.id, tables.c.version).where(tables.c.id.in_(ids)))
    return {row.id: row.version for row in rows}


def of_owner(db: Connection, owner: str, before: float | None, limit: int) -> list[Head]:
    query = _NEWEST.join(listings).where(listings.c.owner == owner).limit(limit)
    if before is not None:
        query = query.where(tables.c.updated_at < before)
    return [Head(*row) for row in db.execute(query)]


def of_everyone(db: Connection, limit: int, prefix: str = "") -> list[Head]:
    """For the server's operator. No route offers this."""
    query = _NEWEST.where(tables.c.id.startswith(prefix, autoescape=True)).limit(limit)
    return [Head(*row) for row in db.execute(query)]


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
