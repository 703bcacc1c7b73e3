"""A table in memory: its cached state, and all about it that is not in the log."""

import asyncio

from goldener_drache.service.ports import Clock, Presence
from goldener_drache.tables.callers import Caller
from goldener_drache.tables.seating import Moment
from goldener_drache.tables.table import Table
from goldener_drache.tables.timers import Timers


class Watcher:
    """One open page. It is told that something changed, never what: a slow one queues nothing."""

    def __init__(self, caller: Caller) -> None:
        self.caller = caller
        self.changed = asyncio.Event()


class LiveTable:
    def __init__(self, table: Table, timers_count_from: float) -> None:
        self.table = table
        self.lock = asyncio.Lock()
        self.used_at = 0.0
        self.dropped = False  # it was deleted, or its log can no longer be read
        self.watchers: set[Watcher] = set()
        self.here = Presence()
        self.elsewhere = Presence()  # at other server processes
        self.timers = Timers(timers_count_from)
        self.alarm: asyncio.Task[None] | None = None  # waits for the timer to run out
        self.work: asyncio.Task[None] | None = None  # a bot's or a timer's action
        self.work_for: object = None  # the decision that the work is about
        self.waiting_for_engine = False
        self.payer = ""  # the address whose bot time this table uses
        self.unanswered_joins: dict[str | None, str] = {}  # their tokens, by the guests' names

    @property
    def connected(self) -> frozenset[int]:
        return self.here.seats | self.elsewhere.seats

    @property
    def needs_news(self) -> bool:
        """A turn timer that runs for the sake of pages elsewhere must hear when they close."""
        return bool(self.watchers or (self.table.options.turn_seconds and self.elsewhere.seats))

    @property
    def is_idle(self) -> bool:
        return not (self.watchers or self.alarm or self.work or self.lock.locked())

    def moment(self, clock: Clock) -> Moment:
        return Moment(clock.now(), self.connected, self.timers.reading(clock.steady()))

    def count_presence(self, now: float) -> bool:
        """Work out which seats are connected here, and tell whether that has changed."""
        seats = frozenset(n for watcher in self.watchers for n in watcher.caller.holds(self.table))
        if seats == self.here.seats:
            return False
        self.here = Presence(seats, self.here.since or now) if seats else Presence()
        return True

    def wake_watchers(self) -> None:
        for watcher in self.watchers:
            watcher.changed.set()
