"""The limit on wrong codes."""

import ipaddress
from collections.abc import Iterator
from contextlib import contextmanager

from goldener_drache.service.ports import Clock
from goldener_drache.service.rates import Rate

# At once, and for each second from then on. It takes a hundred networks to use up the whole.
FOR_A_NETWORK = (10, 0.1)
FOR_ALL = (1000, 10)


class Guesses:
    def __init__(self, clock: Clock) -> None:
        self._of_network = Rate("too_many_codes", *FOR_A_NETWORK, clock)
        self._of_all = Rate("too_many_codes", *FOR_ALL, clock)

    @contextmanager
    def trying(self, address: str) -> Iterator[None]:
        """A try that raises is wrong. It is paid first, so that tries at one moment all count."""
        limits = [(self._of_network, _network(address)), (self._of_all, "")]
        for rate, name in limits:
            rate.check(name)
        for rate, name in limits:
            rate.spend(name, 1)
        yield
        for rate, name in limits:
            rate.spend(name, -1)


def _network(address: str) -> str:
    """Anyone can have a whole /48 of IPv6 addresses for nothing."""
    try:
        return str(ipaddress.IPv6Network(address).supernet(new_prefix=48))
    except ValueError:
        return address
