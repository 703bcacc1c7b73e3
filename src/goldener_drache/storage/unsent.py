"""The statements on what a household's partners have yet to be sent."""

import secrets
from collections.abc import Sequence
from functools import cache

from sqlalchemy import (
    BigInteger,
    Connection,
    Executable,
    Select,
    String,
    and_,
    bindparam,
    func,
    literal,
    select,
    tuple_,
)

from goldener_drache.service.ports import SENT_KINDS, Step, Unsent
from goldener_drache.storage import logs
from goldener_drache.storage.schema import entries, items, listings, unsent

_partner = items.alias("partner")
_owner, _mark = bindparam("of", type_=String), bindparam("new_mark", type_=BigInteger)
_is_other = and_(_partner.c.kind == "partner", _partner.c.id != bindparam("source"))
_is_named = and_(_partner.c.kind == "partner", _partner.c.id == bindparam("to"))
_TABLES = select(listings.c.owner, _partner.c.id, listings.c.table_id, literal("table"), _mark)
_TABLES = _TABLES.join_from(listings, _partner, _partner.c.owner == listings.c.owner)
_ITEMS = select(items.c.owner, _partner.c.id, items.c.id, items.c.kind, _mark)
_ITEMS = _ITEMS.join_from(items, _partner, _partner.c.owner == items.c.owner)
_item = (items.c.kind == bindparam("sort"), items.c.id == bindparam("item"))
_ROWS = {
    "table": _TABLES.where(_is_other, listings.c.table_id == bindparam("table")),
    "item": _ITEMS.where(_is_other, items.c.owner == _owner, *_item),
    "all tables": _TABLES.where(_is_named, listings.c.owner == _owner),
    "all items": _ITEMS.where(_is_named, items.c.owner == _owner, items.c.kind.in_(SENT_KINDS)),
}


def note(db: Connection, step: Step, source: str) -> None:
    """Call it while the lists still have the tables that the step takes from them."""
    for table in sorted({*step.tables, *(table for table, _ in step.unlisted)}):
        _mark_rows(db, "table", table=table, source=source)
    for owner, kind, item_id, *_ in step.items:
        if kind in SENT_KINDS:
            _mark_rows(db, "item", of=owner, sort=kind, item=item_id, source=source)


def note_all(db: Connection, owner: str, partner: str) -> None:
    db.execute(unsent.delete().filter_by(owner=owner, partner=partner))
    for rows in ("all tables", "all items"):
        _mark_rows(db, rows, of=owner, to=partner)


def first(db: Connection, owner: str, partner: str, limit: int) -> list[Unsent]:
    query = select(unsent.c.id, unsent.c.kind, unsent.c.mark)
    query = query.filter_by(owner=owner, partner=partner).order_by(unsent.c.id, unsent.c.kind)
    return [Unsent(*row) for row in db.execute(query.limit(limit))]


def strike(db: Connection, owner: str, partner: str, sent: Sequence[Unsent]) -> None:
    own = (unsent.c.owner == owner, unsent.c.partner == partner)
    key = (unsent.c.id, unsent.c.kind, unsent.c.mark)
    found = select(*key).where(*own, unsent.c.id.in_({one.id for one in sent}))
    # A row that is locked is getting a new mark. Waiting for it could be a deadlock.
    free = {Unsent(*row) for row in db.execute(found.with_for_update(skip_locked=True))} & {*sent}
    is_free = (unsent.c.id.in_({one.id for one in free}), tuple_(*key).in_(free))
    db.execute(unsent.delete().where(*own, *is_free))


def size_of(db: Connection, owner: str) -> int:
    of_items = select(func.sum(func.length(items.c.content))).where(items.c.owner == owner)
    of_logs = select(func.sum(func.length(entries.c.entry))).where(listings.c.owner == owner)
    of_logs = of_logs.join_from(listings, entries, entries.c.table_id == listings.c.table_id)
    return (db.scalar(of_items) or 0) + (db.scalar(of_logs) or 0)


def _mark_rows(db: Connection, rows: str, **given: str) -> None:
    db.execute(_marking(db.dialect.name, _ROWS[rows]), {**given, "new_mark": secrets.randbits(48)})


@cache
def _marking(dialect: str, rows: Select[*tuple[object, ...]]) -> Executable:
    insert = logs.insert(dialect, unsent).from_select([*unsent.c], rows)
    return insert.on_conflict_do_update(
        index_elements=[*unsent.primary_key], set_={"mark": insert.excluded.mark}
    )
