"""Whom a table waits for, and how long a slow game waits before the others may step in.

All of it follows from the log. Nothing happens when a deadline passes, so a slow game needs no
timer, and costs the server nothing while it rests.
"""

import math
from typing import NamedTuple

from goldener_drache.tables.errors import Conflict
from goldener_drache.tables.limits import MOST_DAYS
from goldener_drache.tables.table import Table

DAY = 86_400


class Awaited(NamedTuple):
    """A person's decision that is due."""

    seat: int
    since: float
    deadline: float | None  # None in a live game


def awaited(table: Table) -> list[Awaited]:
    """In set-up there can be several."""
    since, until = waiting_since(table), deadline(table)
    return [Awaited(number, since, until) for number, _ in table.numbered if table.awaits(number)]


def waiting_since(table: Table) -> float:
    """Seats set up side by side, so their time counts from when the last one was taken."""
    return table.reseated_at if table.phase == "setup" else table.waiting_since


def deadline(table: Table) -> float | None:
    """When a slow game's time for what is due runs out. Without a clock, that takes two weeks."""
    if table.pace != "slow" or table.ending:
        return None
    return waiting_since(table) + _patience(table)


def seconds_kept(table: Table, number: int, now: float) -> float:
    """For how much longer a slow game keeps the others from this seat.

    It is infinite for a person for whom the table is not waiting, and 0 in a live game.
    """
    seat, until = table.seat(number), deadline(table)
    if until is None:
        return 0
    if seat.stand_in:  # if the others have called it, the time has run out already
        until = now if seat.stand_in_imposed else seat.stand_in_since + _patience(table)
    elif seat.kind == "human" and not table.awaits(number):
        return math.inf
    return max(0.0, until - now)


def too_early(table: Table, number: int) -> Conflict:
    return Conflict("seat_has_days", seat=number, count=table.days or MOST_DAYS)


def _patience(table: Table) -> float:
    return (table.days or MOST_DAYS) * DAY
