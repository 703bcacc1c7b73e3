"""The limits, which docs/http.md states, and the buckets that count against them."""

import math
from time import monotonic

from goldener_drache.tables.errors import TooMany

NAME_LENGTH = 40
ROUND_LIMIT = 300  # so that every game fits a record
TIMER_SECONDS = (1, 86_400)
KEY_LENGTH = 32
BOARDS = 200  # for each owner
UNDOS = 300  # for each table
LOG_ENTRIES = 20_000  # for each table, not counting what it takes to finish the game


class Rate:
    """A token bucket for each address: `burst` at once, and `per_second` from then on."""

    def __init__(self, code: str, burst: float, per_second: float, *, enabled: bool = True) -> None:
        self._code, self._burst, self._per_second, self._enabled = code, burst, per_second, enabled
        # When each bucket will be full again. A full bucket needs no entry.
        self._full_at: dict[str, float] = {}
        self._prune_at = 1024

    def take(self, address: str) -> None:
        """Spend one, or refuse."""
        self.check(address)
        self.spend(address, 1)

    def check(self, address: str) -> None:
        if (wait := self.wait(address)) > 0:
            raise TooMany(self._code, seconds=math.ceil(wait))

    def wait(self, address: str) -> float:
        """The seconds until this address has one to spend."""
        refill = self._full_at.get(address, -math.inf) - monotonic()
        return max(0.0, refill - (self._burst - 1) / self._per_second)

    def spend(self, address: str, amount: float) -> None:
        if not self._enabled:
            return
        now = monotonic()
        full_at = max(self._full_at.get(address, now), now) + amount / self._per_second
        self._full_at[address] = min(full_at, now + self._burst / self._per_second)
        if len(self._full_at) > self._prune_at:
            self._full_at = {key: at for key, at in self._full_at.items() if at > now}
            self._prune_at = 1024 + 2 * len(self._full_at)
