"""A table in memory: its cached state, and all about it that is not in the log."""

import asyncio
import time
from typing import NamedTuple

from goldener_drache.tables.callers import Caller
from goldener_drache.tables.clocks import Clocks
from goldener_drache.tables.table import Table


class Company(NamedTuple):
    """The seats that have a socket open, and since when there has been one."""

    seats: frozenset[int] = frozenset()
    since: float | None = None

    def plus(self, other: "Company") -> "Company":
        times = [since for since in (self.since, other.since) if since is not None]
        return Company(self.seats | other.seats, min(times, default=None))


class Watcher:
    """One socket. It is told that something changed, never what: so a slow one queues nothing."""

    def __init__(self, caller: Caller) -> None:
        self.caller = caller
        self.changed = asyncio.Event()


class LiveTable:
    def __init__(self, table: Table, clocks_count_from: float) -> None:
        self.table = table
        self.deleted = False
        self.lock = asyncio.Lock()
        self.used_at = time.monotonic()
        self.watchers: set[Watcher] = set()
        self.here = Company()
        self.elsewhere = Company()  # at other server processes
        self.clocks = Clocks(clocks_count_from)
        self.alarm: asyncio.TimerHandle | None = None
        self.work: asyncio.Task[None] | None = None  # a bot's or a timer's action
        self.waiting_for_engine = False
        self.payer = ""  # the address whose bot time this table uses

    @property
    def connected(self) -> frozenset[int]:
        return self.here.seats | self.elsewhere.seats

    @property
    def needs_news(self) -> bool:
        """A turn timer that runs for the sake of sockets elsewhere must hear when they close."""
        return bool(self.watchers or (self.table.options.turn_seconds and self.elsewhere.seats))

    @property
    def is_idle(self) -> bool:
        return not (self.watchers or self.alarm or self.work or self.lock.locked())

    def count_company(self) -> bool:
        """Work out which seats are connected here, and tell whether that has changed."""
        seats = frozenset(n for watcher in self.watchers for n in watcher.caller.holds(self.table))
        if seats == self.here.seats:
            return False
        self.here = Company(seats, self.here.since or time.time()) if seats else Company()
        return True

    def wake_watchers(self) -> None:
        for watcher in self.watchers:
            watcher.changed.set()
