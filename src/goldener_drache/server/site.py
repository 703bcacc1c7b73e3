"""One server process: its settings, its tables and its limits, and one request's share of them."""

import ipaddress
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Annotated, NamedTuple

from fastapi import Depends
from starlette.requests import HTTPConnection
from starlette.types import Scope

from goldener_drache.rules.game import View
from goldener_drache.storage.database import Database
from goldener_drache.tables import play, sight
from goldener_drache.tables.callers import Caller
from goldener_drache.tables.errors import TooMany
from goldener_drache.tables.hall import Hall
from goldener_drache.tables.limits import Rate
from goldener_drache.tables.pool import Pool
from goldener_drache.tables.steward import Decide
from goldener_drache.tables.table import Table

# For each address: at once, and for each second from then on.
REQUESTS = (3000, 300)
NEW_TABLES = (300, 0.25)
SOCKETS_PER_ADDRESS = 1000
SOCKETS = 10_000


@dataclass(frozen=True)
class Settings:
    host: str = "127.0.0.1"
    rate_limit: bool = True
    instance: str = ""  # tells `drache` that this is the server it would have started
    warm_up: bool = False  # load the engine before anybody asks for it


class Site:
    def __init__(self, database: Database, settings: Settings) -> None:
        self.settings = settings
        self.hall = Hall(database, Pool(rate_limit=settings.rate_limit))
        self.requests = Rate("too_many_requests", *REQUESTS, enabled=settings.rate_limit)
        self.new_tables = Rate("too_many_tables", *NEW_TABLES, enabled=settings.rate_limit)
        self._sockets: Counter[str] = Counter()
        self.socket_count = 0

    @contextmanager
    def socket(self, address: str) -> Iterator[None]:
        if self.socket_count >= SOCKETS:
            raise TooMany("too_many_sockets", limit=SOCKETS)
        if self.settings.rate_limit and self._sockets[address] >= SOCKETS_PER_ADDRESS:
            raise TooMany("too_many_sockets", limit=SOCKETS_PER_ADDRESS)
        self._sockets[address] += 1
        self.socket_count += 1
        try:
            yield
        finally:
            self.socket_count -= 1
            self._sockets[address] -= 1
            if not self._sockets[address]:
                del self._sockets[address]


class Visit(NamedTuple):
    """What a route works with. It takes one as `visit: Visiting`."""

    site: Site
    caller: Caller

    @property
    def hall(self) -> Hall:
        return self.site.hall

    @property
    def pool(self) -> Pool:
        return self.site.hall.pool

    async def table(self, table_id: str) -> Table:
        return (await self.hall.read(table_id)).table

    async def change(self, table_id: str, decide: Decide) -> Table:
        return await self.hall.change(table_id, decide, self.caller.address)

    async def hint(self, table_id: str, seat: int) -> tuple[Table, View]:
        """The view to advise from, once the seat may take a hint and everyone has been told."""
        self.pool.bot_time.check(self.caller.address)
        table = await self.change(table_id, lambda table: play.hint(table, self.caller, seat))
        return table, sight.deciding(table, seat)


def address_of(scope: Scope) -> str:
    """Whom the limits count against. One IPv6 customer has a whole /64."""
    host: str = scope["client"][0] if scope.get("client") else ""
    if ":" not in host:
        return host
    try:
        address = ipaddress.IPv6Address(host)
    except ValueError:
        return host
    return str(address.ipv4_mapped or ipaddress.IPv6Network((int(address), 64), strict=False))


async def _visit(request: HTTPConnection) -> Visit:
    scheme, _, token = request.headers.get("authorization", "").partition(" ")
    bearer = token.strip() if scheme.lower() == "bearer" else None
    caller = Caller.of(bearer, request.headers.get("x-owner-key"), address_of(request.scope))
    return Visit(request.app.state.site, caller)


Visiting = Annotated[Visit, Depends(_visit)]
