"""The table's timers. Their settings are in the log, and the time left is only in memory.

So a restart gives the time afresh. Several processes each keep their own timers; none runs out
early, and the log takes the action of the first. They count in `steady` seconds, which never jump
as the time of day can.
"""

from typing import NamedTuple, TypedDict

from goldener_drache.tables.table import Table


class Timed(NamedTuple):
    """A decision with a time limit."""

    seat: int
    seconds: float
    is_question: bool
    key: object  # the countdown goes on for as long as this stays the same


class Timer(TypedDict):
    seat: int
    seconds_left: float
    seconds: float
    paused: bool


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
    return Timed(seat, seconds, False, table.waiting_since)


class _Countdown:
    def __init__(self, decision: Timed, used: float) -> None:
        self.decision = decision
        self._left = decision.seconds - used
        self._running_since: float | None = None

    def run(self, running: bool, steady: float) -> None:
        self._left = self._seconds_left(steady)
        self._running_since = steady if running else None

    def reading(self, steady: float) -> Timer:
        return {
            "seat": self.decision.seat,
            "seconds_left": round(self._seconds_left(steady), 3),
            "seconds": self.decision.seconds,
            "paused": self._running_since is None,
        }

    def _seconds_left(self, steady: float) -> float:
        used = 0.0 if self._running_since is None else steady - self._running_since
        return max(0.0, self._left - used)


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
            return _Countdown(decision, used=max(0.0, now - began))

        if self._current:
            self._current.run(False, steady)
        decision = timed(table)
        if decision is None or decision.is_question:
            if not table.current.position.turn.asked:
                self._turn = None
            self._current = decision and countdown(self._current, decision, 0.0)
        else:
            self._current = self._turn = countdown(self._turn, decision, present_since)
        if self._current:
            running = self._current.decision.is_question or present_since is not None
            self._current.run(running, steady)

    def reading(self, steady: float) -> Timer | None:
        return self._current.reading(steady) if self._current else None
