"""The table's timers. Their settings are in the log, and the time left is only in memory.

So a restart gives the time afresh. Several processes each keep their own clocks; none runs out
early, and the log takes the action of the first.
"""

import time
from typing import NamedTuple

from goldener_drache.tables.table import Table


class Timed(NamedTuple):
    """A decision with a time limit."""

    seat: int
    seconds: float
    is_question: bool
    key: object  # the clock keeps its time for as long as this stays the same


class Reading(NamedTuple):
    seat: int
    seconds_left: float
    seconds: float
    paused: bool


def timed(table: Table) -> Timed | None:
    seat, options, turn = table.to_act, table.options, table.game.position.turn
    if seat is None or not table.awaits(seat):
        return None
    seconds = options.lightning_seconds if turn.asked else options.turn_seconds
    if seconds is None:
        return None
    if turn.asked:
        return Timed(seat, seconds, True, table.step)
    if table.phase == "play":
        return Timed(seat, seconds, False, (turn.round, seat))
    if any(other.kind == "open" for other in table.seats):
        return None
    return Timed(seat, seconds, False, table.waiting_since)


class _Clock:
    def __init__(self, decision: Timed, used: float) -> None:
        self.decision = decision
        self._left = decision.seconds - used
        self._running_since: float | None = None

    def run(self, running: bool) -> None:
        self._left = self._seconds_left()
        self._running_since = time.monotonic() if running else None

    def reading(self) -> Reading:
        seat, seconds = self.decision.seat, self.decision.seconds
        return Reading(seat, round(self._seconds_left(), 3), seconds, self._running_since is None)

    def _seconds_left(self) -> float:
        used = 0.0 if self._running_since is None else time.monotonic() - self._running_since
        return max(0.0, self._left - used)


class Clocks:
    """One clock for the turn, which stands while a rival is asked, and one for the question."""

    def __init__(self, counts_from: float) -> None:
        self._counts_from = counts_from
        self._turn: _Clock | None = None
        self._current: _Clock | None = None

    def follow(self, table: Table, company_since: float | None) -> None:
        """`company_since` is the time from which somebody has been connected, if anybody is."""
        if self._current:
            self._current.run(False)
        decision = timed(table)
        if decision is None or decision.is_question:
            if not table.game.position.turn.asked:
                self._turn = None
            self._current = decision and self._clock(self._current, decision, table, 0.0)
        else:
            self._current = self._turn = self._clock(self._turn, decision, table, company_since)
        if self._current:
            self._current.run(self._current.decision.is_question or company_since is not None)

    def reading(self) -> Reading | None:
        return self._current.reading() if self._current else None

    def _clock(
        self, clock: _Clock | None, decision: Timed, table: Table, since: float | None
    ) -> _Clock:
        if clock and clock.decision == decision:
            return clock
        # The decision may have begun in another process, before this one loaded the table.
        now = time.time()
        began = now if since is None else max(table.waiting_since, self._counts_from, since)
        return _Clock(decision, used=max(0.0, now - began))
