"""Taking actions back."""

from typing import Literal, NamedTuple

from goldener_drache.tables import limits
from goldener_drache.tables.callers import Caller
from goldener_drache.tables.errors import Conflict, TooMany
from goldener_drache.tables.table import Entry, Table


class Undo(NamedTuple):
    scope: Literal["action", "turn"]
    length: int  # of the game that is left


def available(table: Table, number: int) -> Undo | None:
    """What this seat can take back. One harmless action comes before a whole, assisted turn."""
    if table.phase != "play" or not table.seat(number).by_person:
        return None
    last = table.line[-1]
    own = last.event.seat == last.event.mover == table.game.mover == number
    if own and last.by == "person" and not last.revealing:
        return Undo("action", len(table.line) - 1)
    if all(seat.kind == "bot" for other, seat in table.numbered if other != number):
        return _last_turn(table, number)
    return None


def take_back(table: Table, caller: Caller, number: int, step: int) -> list[Entry]:
    caller.need_seat(table, number)
    if (number, step, "undo") in table.receipts:
        return []
    if step != table.step:
        raise Conflict("stale_step", step=table.step)
    if (undo := available(table, number)) is None:
        raise Conflict("cannot_undo")
    if table.undos >= limits.UNDOS:
        raise TooMany("too_many_undos", limit=limits.UNDOS)
    sent = {"seat": number, "step": step, "by": "person"}
    return [{"kind": "undo", **sent, "length": undo.length, "assisted": undo.scope == "turn"}]


def _last_turn(table: Table, number: int) -> Undo | None:
    length = None
    for index in reversed(range(len(table.line))):
        if table.line[index].event.mover == number:
            length = index
        elif length is not None:
            break
    return None if length is None else Undo("turn", length)
