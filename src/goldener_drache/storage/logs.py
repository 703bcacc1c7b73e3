"""Tables as append-only logs."""

import json
import time
from collections.abc import Iterable, Sequence
from typing import Any

from sqlalchemy import Connection, bindparam, select

from goldener_drache.storage import listings
from goldener_drache.storage.schema import entries, tables
from goldener_drache.tables import tokens
from goldener_drache.tables.clocks import timed
from goldener_drache.tables.errors import NotFound
from goldener_drache.tables.table import Entry, Table

# Whoever stores an entry also does the work that follows. The others wait this long for it.
GRACE_SECONDS = 3.0

encode = json.JSONEncoder(separators=(",", ":")).encode

# The statements of every action are built once.
_HEAD = select(tables.c.version).where(tables.c.id == bindparam("table"))
_LATER = (
    select(entries.c.entry)
    .where(entries.c.table_id == bindparam("table"), entries.c.version > bindparam("after"))
    .order_by(entries.c.version)
)
_ADVANCE = tables.update().where(
    tables.c.id == bindparam("table"), tables.c.version == bindparam("expected")
)
_INSERT = entries.insert()


def stamped(new: Iterable[Entry]) -> list[Entry]:
    return [entry | {"at": round(time.time(), 3)} for entry in new]


def create(db: Connection, table: Table, created: Entry) -> None:
    db.execute(tables.insert(), {"id": table.id, **_head(table)})
    _insert(db, table, [created])


def append(db: Connection, table: Table, new: Sequence[Entry]) -> bool:
    """Store the entries that led to `table`, unless somebody else was first."""
    where = {"table": table.id, "expected": table.version - len(new)}
    if not db.execute(_ADVANCE, where | _head(table)).rowcount:
        return False
    _insert(db, table, new)
    return True


def load(db: Connection, table_id: str) -> Table:
    if not tokens.is_id(table_id) or not (stored := _later(db, table_id, 0)):
        raise NotFound("no_such_table")
    return Table(table_id, stored[0]).after(stored[1:])


def catch_up(db: Connection, table: Table) -> Table:
    """The table with all its entries: the same object if there are no new ones."""
    version = db.scalar(_HEAD, {"table": table.id})
    if version == table.version:
        return table
    if version is None or version < table.version:  # deleted, or restored from a backup
        return load(db, table.id)
    return table.after(_later(db, table.id, table.version))


def delete(db: Connection, table_id: str) -> None:
    db.execute(tables.delete().where(tables.c.id == table_id))


def versions(db: Connection, ids: Sequence[str]) -> dict[str, int]:
    rows = db.execute(select(tables.c.id, tables.c.version).where(tables.c.id.in_(ids)))
    return {row.id: row.version for row in rows}


def due(db: Connection, limit: int) -> Sequence[str]:
    overdue = select(tables.c.id).where(tables.c.due_at <= time.time())
    return db.scalars(overdue.order_by(tables.c.due_at).limit(limit)).all()


def put_off(
    db: Connection, ids: Sequence[str], seconds: float = GRACE_SECONDS, *, due_only: bool = True
) -> Sequence[str]:
    """Keep other processes from these tables for a while. Returns those that nobody else took."""
    now = time.time()
    free = select(tables.c.id).where(tables.c.id.in_(ids))
    if due_only:
        free = free.where(tables.c.due_at <= now)
    taken = db.scalars(free.with_for_update(skip_locked=True)).all()
    db.execute(tables.update().where(tables.c.id.in_(taken)).values(due_at=now + seconds))
    return taken


def _later(db: Connection, table_id: str, after: int) -> list[Entry]:
    return [json.loads(text) for text in db.scalars(_LATER, {"table": table_id, "after": after})]


def _insert(db: Connection, table: Table, new: Sequence[Entry]) -> None:
    rows = [
        {"table_id": table.id, "version": version, "entry": encode(entry)}
        for version, entry in enumerate(new, start=table.version - len(new) + 1)
    ]
    db.execute(_INSERT, rows)
    for owner in {key for entry in new for key, _, is_key in entry.get("grants", ()) if is_key}:
        listings.add(db, table.id, owner)


def _head(table: Table) -> dict[str, Any]:
    return {
        "version": table.version,
        "updated_at": table.updated_at,
        "due_at": _due_at(table),
        "summary": encode(listings.summary(table)),
    }


def _due_at(table: Table) -> float | None:
    """A turn timer needs no mark: it runs only while a socket keeps the table in memory."""
    if table.to_act and table.seat(table.to_act).bot:
        return table.updated_at + GRACE_SECONDS
    if (decision := timed(table)) and decision.is_question:
        return table.waiting_since + decision.seconds
    return None
