"""The statements on a household's items, and a `Step`, which is stored whole or not at all."""

from collections.abc import Sequence

from sqlalchemy import Connection, bindparam, select

from goldener_drache.service.ports import Item, Step
from goldener_drache.storage import logs, outbox, unsent
from goldener_drache.storage.schema import items

_AS_READ = (
    items.c.owner == bindparam("of"),
    items.c.kind == bindparam("sort"),
    items.c.id == bindparam("item"),
    items.c.content == bindparam("replaces"),
)
_REPLACE, _DELETE = items.update().where(*_AS_READ), items.delete().where(*_AS_READ)


def save(db: Connection, step: Step, source: str = "") -> bool:
    # A single write needs no savepoint, and most steps are one action.
    if len(step.additions) + len(step.items) <= 1:
        return _apply(db, step, source)
    with db.begin_nested() as savepoint:
        if not (fits := _apply(db, step, source)):
            savepoint.rollback()
    return fits


def items_of(db: Connection, owner: str, kind: str, ids: Sequence[str] | None) -> dict[str, str]:
    query = select(items.c.id, items.c.content).filter_by(owner=owner, kind=kind)
    rows = db.execute(query if ids is None else query.where(items.c.id.in_(ids)))
    return {row.id: row.content for row in rows}


def _apply(db: Connection, step: Step, source: str) -> bool:
    # In one order everywhere, so that two processes do not lock each other out.
    additions = sorted(step.additions, key=lambda addition: addition.head.table)
    if not all(logs.append(db, addition) for addition in additions):
        return False
    if not all(save_item(db, item) for item in sorted(step.items, key=lambda item: item[:3])):
        return False
    unsent.note(db, step, source)
    if step.notifications:
        outbox.put(db, step.notifications)
    for table in step.deleted:
        logs.delete(db, table)
    for table, owner in step.unlisted:
        logs.unlist(db, table, [owner])
    return True


def save_item(db: Connection, item: Item) -> bool:
    owner, kind, item_id, text, replaces = item
    if replaces is None:
        return logs.add(db, items, {"owner": owner, "kind": kind, "id": item_id, "content": text})
    given = {"of": owner, "sort": kind, "item": item_id, "replaces": replaces}
    write, new = (_DELETE, {}) if text is None else (_REPLACE, {"content": text})
    if db.execute(write, given | new).rowcount > 0:
        return True
    # In SQLite a damaged byte is read as this character, so the database finds the texts unequal.
    if "\ufffd" in str(replaces) and items_of(db, owner, kind, [item_id]) == {item_id: replaces}:
        blind = items.delete() if text is None else items.update()
        db.execute(blind.filter_by(owner=owner, kind=kind, id=item_id), new)
        return True
    return False
