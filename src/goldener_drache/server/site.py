"""One server process: its settings, its service and its limits."""

import asyncio
import ipaddress
import sys
from collections import Counter
from collections.abc import AsyncIterator, Iterator, Mapping
from contextlib import asynccontextmanager, contextmanager, nullcontext, suppress
from dataclasses import dataclass, field
from importlib.metadata import version

from starlette.concurrency import run_in_threadpool
from starlette.requests import HTTPConnection
from starlette.types import Scope

from goldener_drache.server.built_app import BuiltApp
from goldener_drache.server.network import HomeNetwork
from goldener_drache.server.pool import Pool
from goldener_drache.server.push.notifier import Notifier
from goldener_drache.service import upkeep
from goldener_drache.service.about import EDITION
from goldener_drache.service.additions import GRACE_SECONDS
from goldener_drache.service.autoplay import Chooser
from goldener_drache.service.context import Service
from goldener_drache.service.ports import Clock
from goldener_drache.service.rates import Rate
from goldener_drache.storage.database import Database
from goldener_drache.storage.peers import LEASE_SECONDS, SqlPeers
from goldener_drache.storage.store import SqlStore
from goldener_drache.tables import tokens
from goldener_drache.tables.errors import Conflict, NotFound, TooMany

WARM_UP_DELAY = 3.0  # loading the engine competes for the interpreter, so the first page goes first
UNREADABLE_SECONDS = 3600  # until a table that cannot be read is tried again

# For each address: at once, and for each second from then on.
REQUESTS = (3000, 300)
NEW_TABLES = (300, 0.25)
SOCKETS_PER_ADDRESS = 1000
SOCKETS = 300 if sys.platform == "win32" else 10_000  # there, the loop holds 512 connections


@dataclass(frozen=True)
class Settings:
    host: str = "127.0.0.1"
    rate_limit: bool = True
    instance: str = ""  # tells `drache` that this is the server it would have started
    warm_up: bool = False  # load the engine before anybody asks for it
    owner: str | None = None  # the digest of owner.key
    public_url: str | None = None  # the page's address behind a proxy or tunnel
    app: BuiltApp | None = None  # served in place of the plain page
    own_bots: Mapping[str, Chooser] = field(default_factory=dict)


class Site:
    def __init__(self, database: Database, settings: Settings) -> None:
        clock, limited = Clock(), settings.rate_limit
        self.settings, self.network = settings, HomeNetwork(settings.host)
        self.app_version = settings.app.version if settings.app else None
        self.store, self.pool = SqlStore(database), Pool(clock, rate_limit=limited)
        self.peers = SqlPeers(database, clock) if database.is_shared else None
        self.service = Service(self.store, self.pool, clock, peers=self.peers)
        self.service.tables.autoplay.own_bots = settings.own_bots
        self.service.identity = {
            "version": version("goldener-drache"),
            "instance": settings.instance,
            "host": settings.host,
            "public_url": settings.public_url,
            "app": self.app_version,
        }
        self.notifier = Notifier(self.service, database)
        self.service.owners_device = settings.owner and tokens.device_id(settings.owner)
        self.requests = Rate("too_many_requests", *REQUESTS, clock, enabled=limited)
        self.new_tables = Rate("too_many_tables", *NEW_TABLES, clock, enabled=limited)
        self._sockets: Counter[str] = Counter()
        self.socket_count = 0

    @staticmethod
    def of(connection: HTTPConnection) -> "Site":
        site: Site = connection.app.state.site
        return site

    @asynccontextmanager
    async def running(self, _app: object) -> AsyncIterator[None]:
        # The first use of Starlette's threads imports much, which no request should wait behind.
        await run_in_threadpool(int)
        tables, peers = self.service.tables, self.peers
        rounds: dict[upkeep.Round, float] = {self._take_up_due_work: 0.5}
        rounds[lambda _: self.notifier.send_due()] = 0.5
        if peers:
            rounds[lambda _: peers.renew()] = LEASE_SECONDS / 3
        if self.settings.warm_up:
            loop = asyncio.get_running_loop()
            loop.call_later(WARM_UP_DELAY, lambda: tables.spawn(self.pool.load_engine()))
        with peers.listening(tables.refresh) if peers else nullcontext():
            notifying = self.notifier.running() if self.settings.app else nullcontext()
            async with notifying, upkeep.running(self.service, rounds):
                yield
        self.pool.close()
        await self.store.database.close()

    def check_app(self, named: str | None) -> None:
        """An app names its edition and its version with each request."""
        edition, _, app_version = (named or "").partition(" ")
        if not named or app_version == self.app_version:
            return
        if edition.isdecimal() and len(edition) < 10 and int(edition) > EDITION:
            raise Conflict("app_newer")
        if self.app_version or edition != str(EDITION):
            raise Conflict("app_older", is_offered=bool(self.app_version))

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

    async def _take_up_due_work(self, service: Service) -> None:
        now = service.clock.now()
        for table in await self.store.take_due(now, now + GRACE_SECONDS):
            try:
                with suppress(NotFound):
                    await upkeep.resume(service, table)
            except Conflict:
                await self.store.put_off(table, now + UNREADABLE_SECONDS)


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
