"""Which notifications a change at a slow table calls for, and which it withdraws.

They are stored with the change, each with the time at which it is due. A notification holds only
its kind: the server words it from the table's summary, which has no stone in it.
"""

from collections.abc import Iterator, Sequence

from goldener_drache.service.ports import Notification, Occasion
from goldener_drache.tables import entries, pace
from goldener_drache.tables.entries import Logged
from goldener_drache.tables.pace import DAY
from goldener_drache.tables.table import Table

# Whoever pressed last is most likely still there, and is told only if they do not go on.
QUIET_SECONDS = 600
NEWS_SECONDS = 7 * DAY  # for which the end of a game and a rematch are worth telling
_FIRST = ("turn", "question")


def of_change(before: Table, table: Table, new: Sequence[Logged]) -> list[Notification]:
    """`table` is `before` with the new entries."""
    if table.pace != "slow":
        return []
    old, planned = _plan(before), _plan(table)
    has_moved = table.step != before.step
    found = [one._replace(due_at=None) for key, one in old.items() if key not in planned]
    for key, one in planned.items():
        if one.occasion not in _FIRST:
            found += [one] if one != old.get(key) else []
        elif has_moved or key not in old:
            is_there = not has_moved or one.owner in _last_to_press(table)
            found.append(one._replace(due_at=table.updated_at + QUIET_SECONDS * is_there))
    if table.ending and not before.ending:
        found += _news(table, "end", but=_ended_by(table, new[0].entry))
    return found


def of_opening(table: Table) -> list[Notification]:
    """Only the reminders: whoever opens a table is looking at it."""
    return [one for one in _plan(table).values() if one.occasion not in _FIRST]


def of_rematch(table: Table, asker: str | None) -> list[Notification]:
    if table.pace != "slow":
        return []
    return [*of_opening(table), *_news(table, "rematch", but={asker} if asker else set())]


def households(table: Table, number: int) -> set[str]:
    """Those that hold this seat."""
    return _keys(table, table.seat(number).member)


def _plan(table: Table) -> dict[tuple[str, Occasion], Notification]:
    return {
        (owner, occasion): Notification(table.id, owner, occasion, due_at, until)
        for number, since, deadline in pace.awaited(table)
        if deadline is not None
        for owner in households(table, number)
        for occasion, due_at, until in _calls(table, since, deadline)
    }


def _calls(table: Table, since: float, deadline: float) -> Iterator[tuple[Occasion, float, float]]:
    """Each lapses when the next is due, so a server that was off sends only the latest."""
    last_call = deadline - min(DAY, (deadline - since) / 4)
    reminder = min(since + DAY, last_call)
    if table.phase == "play":  # who has to set up has just sat down, or is told of the rematch
        yield "question" if table.current.position.turn.asked else "turn", since, reminder
    if reminder < last_call:
        yield "reminder", reminder, last_call
    yield "last_call", last_call, deadline


def _news(table: Table, occasion: Occasion, but: set[str]) -> list[Notification]:
    playing = [number for number, seat in table.numbered if not seat.resigned]
    owners = {owner for number in playing for owner in households(table, number)} - but
    now = table.updated_at
    return [Notification(table.id, owner, occasion, now, now + NEWS_SECONDS) for owner in owners]


def _last_to_press(table: Table) -> set[str]:
    return households(table, table.receipts[-1][0]) if table.receipts else set()


def _ended_by(table: Table, entry: entries.Entry) -> set[str]:
    """Whoever ends a game by their own press sees the ending."""
    match entry:
        case entries.Act(seat, by="person") | entries.Resign(seat):
            return households(table, seat)
        case entries.Abandon():
            return _keys(table, table.host)
    return set()


def _keys(table: Table, member: int | None) -> set[str]:
    return {grant.digest for grant in table.grants if grant.is_key and grant.member == member}
