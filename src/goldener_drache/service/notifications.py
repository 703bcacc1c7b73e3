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
            is_there = not has_moved or _has_pressed_last(table, one.owner)
            found.append(one._replace(due_at=table.updated_at + QUIET_SECONDS * is_there))
    for entry, at in new:
        if isinstance(entry, entries.StandIn) and table.seat(entry.seat).kind == "human":
            told = households(table, entry.seat) if entry.by_host else set()
            found += [
                Notification(table.id, one, "stood_in", at, at + NEWS_SECONDS) for one in told
            ]
    if table.ending and not before.ending:
        found += _news(table, "end", but=_ended_by(table, new[0].entry))
    return found


def of_opening(table: Table) -> list[Notification]:
    """Only the reminders: whoever opens a table is looking at it."""
    planned = _plan(table).values() if table.pace == "slow" else ()
    return [one for one in planned if one.occasion not in _FIRST]


def of_rematch(table: Table, asker: str | None) -> list[Notification]:
    if table.pace != "slow":
        return []
    return [*of_opening(table), *_news(table, "rematch", but={asker} if asker else set())]


def households(table: Table, number: int) -> set[str]:
    """Those that hold this seat."""
    return _keys(table, table.seat(number).member)


def _plan(table: Table) -> dict[tuple[str, Occasion], Notification]:
    planned = []
    for number, since, deadline in pace.awaited(table):
        assert deadline is not None
        calls = [*_calls(table, since, deadline)]
        planned += [Notification(table.id, o, *c) for o in households(table, number) for c in calls]
        others = (n for n, seat in table.numbered if seat.by_person and not table.awaits(n))
        for owner in {owner for other in others for owner in households(table, other)}:
            planned.append(
                Notification(table.id, owner, "overdue", deadline, deadline + NEWS_SECONDS)
            )
    return {(one.owner, one.occasion): one for one in planned}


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
    owners = {owner for number in playing for owner in households(table, number)}
    # A household that plays on two devices is told, since only one of them has seen it.
    owners -= {owner for owner in but if len(_members(table, owner)) == 1}
    now = table.updated_at
    return [Notification(table.id, owner, occasion, now, now + NEWS_SECONDS) for owner in owners]


def _has_pressed_last(table: Table, owner: str) -> bool:
    """Whether that was on the device for which the table waits."""
    awaited = {seat.member for number, seat in table.numbered if table.awaits(number)}
    pressed = {table.seat(seat).member for seat, *_ in table.receipts[-1:]}
    return bool(awaited & pressed & _members(table, owner))


def _members(table: Table, owner: str) -> set[int | None]:
    return {seat.member for seat in table.seats if owner in _keys(table, seat.member)}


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
