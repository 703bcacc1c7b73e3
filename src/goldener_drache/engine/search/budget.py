"""How much to search. Compiled code has no clock, so it runs in short slices."""

import math
from collections.abc import Callable
from time import perf_counter
from typing import TypeVar

from goldener_drache.work import Work

T = TypeVar("T")

DEFAULT_SECONDS = 1.0
MAX_SIMULATIONS = 2_000_000_000  # visits are 32-bit numbers
_FIRST_SLICE, _LARGEST_SLICE = 16, 8192
_SLICE_SECONDS = 0.01
# Kept back for reading the result, and for pruning or freeing a large tree.
_RESERVE_SECONDS, _RESERVE_SHARE = 0.0003, 0.015


class _Stopwatch:
    """The time, less all pauses."""

    def __init__(self) -> None:
        self.paused = 0.0

    def __call__(self) -> float:
        return perf_counter() - self.paused


class Budget:
    """A time from now, a number of simulations, or whichever of the two ends first."""

    def __init__(
        self, seconds: float | None, simulations: int | None, now: _Stopwatch | None = None
    ) -> None:
        if seconds is None:
            seconds = DEFAULT_SECONDS if simulations is None else math.inf
        self.seconds = float(seconds)
        self.simulations = min(int(simulations or MAX_SIMULATIONS), MAX_SIMULATIONS)
        self._now = now or _Stopwatch()
        self._started = self._now()

    @property
    def is_timed(self) -> bool:
        return self.seconds < math.inf

    @property
    def seconds_left(self) -> float:
        return max(0.0, self._started + self.seconds - self._now())

    def part(self, share: float) -> "Budget":
        """This share of the whole, from now on, but never beyond the end of the whole."""
        seconds = min(share * self.seconds, self.seconds_left)
        return Budget(seconds, max(1, int(share * self.simulations)), self._now)

    def excusing_pauses(self, work: Work[T]) -> Work[T]:
        """The same work, whose pauses take no time from this budget or its parts."""
        while True:
            try:
                next(work)
            except StopIteration as end:
                result: T = end.value
                return result
            left_off = perf_counter()
            yield
            self._now.paused += perf_counter() - left_off

    def spend(self, run: Callable[[int, float], Work[bool]]) -> Work[None]:
        """Call `run(simulations, about how many follow)` until it says False or all is spent.

        Without a time, the slices are the same in every run.
        """
        deadline = self._started + (1 - _RESERVE_SHARE) * self.seconds - _RESERVE_SECONDS
        left = self.simulations
        size, later = _FIRST_SLICE, math.inf
        begun, done = self._now(), 0
        while left:
            size = min(size, left)
            left -= size
            done += size
            if not (yield from run(size, min(left, later))):
                return
            now = self._now()
            if not self.is_timed:
                size = min(done, _LARGEST_SLICE)
            elif now >= deadline:
                return
            else:
                rate = done / max(now - begun, 1e-6)
                size = max(1, min(4 * size, int(rate * min(_SLICE_SECONDS, (deadline - now) / 2))))
                later = rate * (deadline - now) - size
