"""Taking actions back."""

from typing import Literal, NamedTuple

from goldener_drache.tables import entries, limits
from goldener_drache.tables.callers import Caller
from goldener_drache.tables.entries import Entry
from goldener_drache.tables.errors import Conflict
from goldener_drache.tables.table import Table

UndoScope = Literal["action", "turn"]


class TakeBack(NamedTuple):
    scope: UndoScope
    length: int  # of the game that is left


def available(table: Table, number: int) -> TakeBack | None:
    """What this seat can take back. One harmless action comes before a whole, assisted turn."""
    if table.phase != "play" or table.options.as_in_box or not table.seat(number).by_person:
        return None
    last = table.line[-1]
    own = last.event.seat == last.event.mover == table.current.mover == number
    if own and last.by == "person" and not last.revealing:
        return TakeBack("action", len(table.line) - 1)
    if all(seat.kind == "bot" for other, seat in table.numbered if other != number):
        return _last_turn(table, number)
    return None


def take_back(table: Table, caller: Caller, number: int, step: int) -> list[Entry]:
    caller.need_seat(table, number)
    if step != table.step:
        raise Conflict("stale_step", step=table.step)
    if (undo := available(table, number)) is None:
        raise Conflict("cannot_undo")
    if table.undos >= limits.UNDOS:
        raise Conflict("too_many_undos", limit=limits.UNDOS)
    return [entries.Undo(number, step, undo.length, assisted=undo.scope == "turn")]


def _last_turn(table: Table, number: int) -> TakeBack | None:
    length = None
    for played in reversed(table.line):
        if played.event.mover == number:
            length = played.place
        elif length is not None:
            break
    return None if length is None else TakeBack("turn", length)
