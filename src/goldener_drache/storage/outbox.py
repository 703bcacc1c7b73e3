"""The statements on notifications that are still to be sent."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, and_, or_, select

from goldener_drache.service.ports import Head, Listed, Notification, Occasion
from goldener_drache.storage.schema import listings, outbox, tables
from goldener_drache.tables import tokens


class Taken(NamedTuple):
    """A notification that one process is to send."""

    table: str
    owner: str
    occasion: Occasion
    id: str  # tells it from a later one in its place
    until: float
    tries: int
    told: frozenset[str]  # the devices that need no further try


def put(db: Connection, notifications: Sequence[Notification]) -> None:
    db.execute(outbox.delete().where(or_(*map(_in_place_of, notifications))))
    rows = [
        {"table_id": table, "owner": owner, "occasion": occasion, "due_at": due_at, "until": until}
        | {"id": tokens.new_id(), "tries": 0, "told": ""}
        for table, owner, occasion, due_at, until in notifications
        if due_at is not None
    ]
    if rows:
        db.execute(outbox.insert(), rows)


def is_any_due(db: Connection, now: float) -> bool:
    return db.scalar(select(outbox.c.due_at).where(outbox.c.due_at <= now).limit(1)) is not None


def take(db: Connection, now: float, until: float, limit: int) -> list[Taken]:
    """Those that are due. Any process takes them again if they are not settled by `until`."""
    due = select(outbox).where(outbox.c.due_at <= now).order_by(outbox.c.due_at).limit(limit)
    rows = db.execute(due.with_for_update(skip_locked=True))
    taken = [
        Taken(table, owner, occasion, row_id, lapses, tries, frozenset(told.split()))
        for table, owner, occasion, row_id, _, lapses, tries, told in rows
    ]
    if taken:
        db.execute(outbox.update().where(or_(*map(_in_place_of, taken))).values(due_at=until))
    return taken


def settle(db: Connection, one: Taken, again_at: float | None) -> None:
    """Delete it, or keep it for another try. One that a move is replacing just now is left."""
    same = (_in_place_of(one), outbox.c.id == one.id)
    if db.scalar(select(outbox.c.id).where(*same).with_for_update(skip_locked=True)) is None:
        return
    if again_at is None:
        db.execute(outbox.delete().where(*same))
    else:
        later = {"due_at": again_at, "tries": one.tries + 1, "told": " ".join(sorted(one.told))}
        db.execute(outbox.update().where(*same).values(later))


def table_of(db: Connection, one: Taken) -> Listed | None:
    """None if the notification has been withdrawn since, or its owner has left the table."""
    query = (
        select(tables, listings.c.place)
        .select_from(outbox.join(tables).join(listings))
        .where(_in_place_of(one), outbox.c.id == one.id, listings.c.owner == one.owner)
    )
    row = db.execute(query).first()
    return Listed(Head(*row[:-1]), row.place) if row else None


def _in_place_of(one: Notification | Taken) -> ColumnElement[bool]:
    """SQLite would scan the outbox for an IN with tuples."""
    table, owner, occasion = outbox.primary_key
    return and_(table == one.table, owner == one.owner, occasion == one.occasion)
