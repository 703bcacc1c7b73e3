"""Limits that time lifts."""

import math

from goldener_drache.service.ports import Clock
from goldener_drache.tables.errors import TooMany


class Rate:
    """A token bucket for each name: `burst` at once, and `per_second` from then on."""

    def __init__(
        self, code: str, burst: float, per_second: float, clock: Clock, *, enabled: bool = True
    ) -> None:
        self._code, self._burst, self._per_second, self._enabled = code, burst, per_second, enabled
        self._clock = clock
        # When each bucket will be full again. A full bucket needs no entry.
        self._full_at: dict[str, float] = {}
        self._prune_at = 1024

    def take(self, name: str) -> None:
        """Spend one, or refuse."""
        self.check(name)
        self.spend(name, 1)

    def check(self, name: str) -> None:
        if (wait := self.wait(name)) > 0:
            raise TooMany(self._code, seconds=math.ceil(wait))

    def wait(self, name: str) -> float:
        """The seconds until there is one to spend."""
        refill = self._full_at.get(name, -math.inf) - self._clock.steady()
        return max(0.0, refill - (self._burst - 1) / self._per_second)

    def spend(self, name: str, amount: float) -> None:
        if not self._enabled:
            return
        now = self._clock.steady()
        full_at = max(self._full_at.get(name, now), now) + amount / self._per_second
        self._full_at[name] = min(full_at, now + self._burst / self._per_second)
        if len(self._full_at) > self._prune_at:
            self._full_at = {key: at for key, at in self._full_at.items() if at > now}
            self._prune_at = 1024 + 2 * len(self._full_at)
