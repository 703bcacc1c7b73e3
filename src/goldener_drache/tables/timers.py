"""The table's timers.

A turn's time follows from the log, but for its last two minutes. Those run only while a seat is
connected, so that the computer plays no game out while everyone is away. They and the time for a
question are only in memory, and a restart gives them afresh.

Several processes each keep their own timers; none runs out early, and the log takes the action of
the first. They count in `steady` seconds, which never jump as the time of day can.
"""

import math
from typing import NamedTuple, TypedDict

from goldener_drache.tables.table import Table

# A player whose page is still open counts as gone once the table has waited for this long.
PATIENCE_SECONDS = 120
# The clock shows a set-up's time as up this much early, so that a slow line loses no last change.
SET_UP_GRACE_SECONDS = 5


class Timed(NamedTuple):
    """A decision with a time limit."""

    seat: int
    seconds: float
    is_question: bool
    key: object  # the countdown goes on for as long as this stays the same
    grace: float = 0.0


class Timer(TypedDict):
    seat: int
    seconds_left: float
    seconds: float
    paused: bool  # it cannot run out, since no seat is connected


def timed(table: Table) -> Timed | None:
    seat, options, turn = table.to_act, table.options, table.current.position.turn
    seconds = options.lightning_seconds if turn.asked else options.turn_seconds
    if seconds is None or seat is None or not table.awaits(seat):
        return None
    if turn.asked:
        return Timed(seat, seconds, True, table.step)
    if table.phase == "play":
        return Timed(seat, seconds, False, (turn.round, seat))
    if any(other.kind == "open" for other in table.seats):
        return None
    return Timed(seat, seconds, False, table.waiting_since, SET_UP_GRACE_SECONDS)


class _Countdown:
    def __init__(self, decision: Timed, seconds: float, steady: float) -> None:
        self.decision = decision
        self._left, self._since, self._floor = seconds + decision.grace, steady, math.inf

    def run_down_to(self, floor: float, steady: float) -> None:
        self._left, self._since, self._floor = self._seconds_left(steady), steady, floor

    def due_in(self, steady: float) -> float | None:
        return None if self._floor else round(self._seconds_left(steady), 3)

    def reading(self, steady: float) -> Timer:
        return {
            "seat": self.decision.seat,
            "seconds_left": round(max(0.0, self._seconds_left(steady) - self.decision.grace), 3),
            "seconds": self.decision.seconds,
            "paused": self._floor > 0,
        }

    def _seconds_left(self, steady: float) -> float:
        return max(0.0, min(self._left, self._floor), self._left - (steady - self._since))


class Timers:
    """One for the turn, which stands while a rival is asked, and one for the question."""

    def __init__(self, counts_from: float) -> None:
        self._counts_from = counts_from
        self._turn: _Countdown | None = None
        self._current: _Countdown | None = None

    def follow(self, table: Table, present_since: float | None, now: float, steady: float) -> None:
        """`present_since` is the time from which somebody has been connected, if anybody is."""

        def countdown(old: _Countdown | None, decision: Timed, since: float | None) -> _Countdown:
            if old and old.decision == decision:
                return old
            # The decision may have begun in another process, before this one loaded the table.
            began = now if since is None else max(table.waiting_since, self._counts_from, since)
            used = max(0.0, now - began)
            if decision.is_question:
                return _Countdown(decision, decision.seconds - used, steady)
            by_log = decision.seconds - table.turn_spent - max(0.0, now - table.waiting_since)
            at_least = min(decision.seconds, PATIENCE_SECONDS) - used
            return _Countdown(decision, max(by_log, at_least), steady)

        if self._current:
            self._current.run_down_to(math.inf, steady)
        decision = timed(table)
        if decision is None or decision.is_question:
            if not table.current.position.turn.asked:
                self._turn = None
            self._current = decision and countdown(self._current, decision, 0.0)
        else:
            self._current = self._turn = countdown(self._turn, decision, present_since)
        if self._current:
            decision = self._current.decision
            can_run_out = decision.is_question or present_since is not None
            self._current.run_down_to(
                0 if can_run_out else PATIENCE_SECONDS + decision.grace, steady
            )

    def due_in(self, steady: float) -> float | None:
        """The seconds until the timer acts, unless there is none or it is paused."""
        return self._current.due_in(steady) if self._current else None

    def reading(self, steady: float) -> Timer | None:
        return self._current.reading(steady) if self._current else None
