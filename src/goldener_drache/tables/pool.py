"""The bounded pool of threads in which bots think and analyses run."""

import asyncio
import logging
import os
import threading
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from goldener_drache import bots
from goldener_drache.rules.actions import Action
from goldener_drache.rules.game import View
from goldener_drache.tables.errors import TooMany, Unavailable
from goldener_drache.tables.limits import Rate
from goldener_drache.tables.seats import STAND_IN

log = logging.getLogger(__name__)
T = TypeVar("T")

LONGEST_THOUGHT = 1.0
SHORTEST_THOUGHT = 0.02
TIMED_LEVELS = ("master", "uct")  # the others take a fixed, small amount of work
BOT_SECONDS = (1800, 2)  # for each address: at once, and for each second from then on
WAITING_JOBS = 64  # beside live games, which are never refused


class Pool:
    """Searches share `workers` threads, and live games come first.

    Simple bots and chores have a thread each, so that they never wait for a search. They are
    pure Python: more threads would only take turns with the event loop.
    """

    def __init__(self, *, rate_limit: bool = True, workers: int | None = None) -> None:
        self.workers = workers or min(8, max(2, os.cpu_count() or 2))
        self.bot_time = Rate("too_much_thinking", *BOT_SECONDS, enabled=rate_limit)
        self._searches = ThreadPoolExecutor(self.workers, "search")
        self._simple = ThreadPoolExecutor(1, "bot")
        self._chores = ThreadPoolExecutor(1, "chore")
        self._live = 0  # searches for live games, running or waiting
        self._hints = 0  # the same, for urgent analyses
        self._analysing = 0
        self._waiting = 0
        self._freed = asyncio.Event()
        self._engine: asyncio.Future[bool] | None = None

    @property
    def engine_ready(self) -> bool:
        return self._engine is not None and self._engine.done()

    def warm_up(self) -> "asyncio.Future[bool]":
        """Start to compile or load the engine, once. The result says whether it works."""
        if self._engine is None:
            self._engine = asyncio.get_running_loop().create_future()
            # A daemon, since a compiler cannot be interrupted and must not hold up a stop.
            threading.Thread(target=_warm_up, args=[self._engine], daemon=True).start()
        return asyncio.shield(self._engine)

    def seconds(self, address: str) -> float:
        """How long a search may take: less when the pool is busy or the bot time is used up."""
        if self.bot_time.wait(address):
            return SHORTEST_THOUGHT
        share = self.workers / max(self.workers, self._live)
        return max(SHORTEST_THOUGHT, LONGEST_THOUGHT * share)

    async def choose(self, level: str, view: View, address: str) -> Action:
        """A bot's decision in a live game. Each has a fresh bot, with a seed of its own."""

        def think() -> Action:
            seconds = self.seconds(address) if level in TIMED_LEVELS else None
            return bots.create_bot(level, seconds=seconds).choose(view)

        if level not in bots.SEARCHING:
            return await self._charged(self._simple, think, address)
        if not await self.warm_up():
            return await self.choose(STAND_IN, view, address)
        self._live += 1
        try:
            return await self._charged(self._searches, think, address)
        finally:
            self._live -= 1
            self._freed.set()

    async def analyse(
        self, job: Callable[[], T], address: str, *, urgent: bool = False, engine: bool = True
    ) -> T:
        """Run a search that no live game waits for. Keep it short: split a long one into jobs.

        It starts only when a thread is free, and leaves one for live games. An `urgent` job, for
        which a player is waiting, goes before the others. One that needs no `engine` does not
        wait for it to compile.
        """
        self._admit(address)
        self._hints += urgent
        try:
            if engine and not await self.warm_up():
                raise Unavailable("engine_failed")
            while not self._has_room(urgent):
                self._freed.clear()
                await self._freed.wait()
        finally:
            self._waiting -= 1
            self._hints -= urgent
            self._freed.set()
        self._analysing += 1
        running = asyncio.ensure_future(self._charged(self._searches, job, address))
        running.add_done_callback(self._analysed)
        # If the asker gives up, the thread is still taken, and the time still counts.
        return await asyncio.shield(running)

    async def chore(self, job: Callable[[], T], address: str) -> T:
        """Run pure Python that may take too long for the event loop, such as reading a record."""
        self._admit(address)
        try:
            return await self._charged(self._chores, job, address)
        finally:
            self._waiting -= 1

    def close(self) -> None:
        for executor in (self._searches, self._simple, self._chores):
            executor.shutdown(wait=False, cancel_futures=True)

    def _admit(self, address: str) -> None:
        self.bot_time.check(address)
        if self._waiting >= WAITING_JOBS:
            raise TooMany("pool_busy", seconds=1)
        self._waiting += 1

    def _has_room(self, urgent: bool) -> bool:
        free = self._analysing + max(1, self._live) < self.workers
        return free and (urgent or not self._hints)

    def _analysed(self, running: "asyncio.Future[T]") -> None:
        if not running.cancelled():
            running.exception()  # the asker may be gone, and asyncio would log it as overlooked
        self._analysing -= 1
        self._freed.set()

    async def _charged(self, executor: ThreadPoolExecutor, job: Callable[[], T], address: str) -> T:
        seconds = 0.0

        def timed() -> T:
            nonlocal seconds
            began = time.monotonic()
            try:
                return job()
            finally:
                seconds = time.monotonic() - began

        try:
            return await asyncio.get_running_loop().run_in_executor(executor, timed)
        finally:
            self.bot_time.spend(address, seconds)


def _warm_up(done: "asyncio.Future[bool]") -> None:
    try:
        bots.warm_up("master")
        works = True
    except Exception:
        log.exception("The engine cannot be loaded, so %s plays in its place", STAND_IN)
        works = False
    if not done.get_loop().is_closed():
        done.get_loop().call_soon_threadsafe(done.set_result, works)
