"""The service's `Thinker` on a bounded pool of threads."""

import asyncio
import logging
import math
import os
import threading
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

from goldener_drache import engine
from goldener_drache.service.ports import Clock, Job
from goldener_drache.service.rates import Rate
from goldener_drache.tables.errors import TooMany
from goldener_drache.work import Work

log = logging.getLogger(__name__)
T = TypeVar("T")

LONGEST_THOUGHT = 1.0
SHORTEST_THOUGHT = 0.02
BOT_SECONDS = (1800, 2)  # for each address: at once, and for each second from then on
WAITING_JOBS = 64  # beside those of live games, which are never refused
TURN_SECONDS = 0.02  # jobs in plain Python take turns of this length on their thread


class Pool:
    """Searches share `workers` threads, and live games come first.

    Tables and chores have a thread each, so that they never wait for a search. They are plain
    Python: more threads would only take turns with the event loop.
    """

    def __init__(
        self, clock: Clock, *, rate_limit: bool = True, workers: int | None = None
    ) -> None:
        self.workers = workers or min(8, max(2, os.cpu_count() or 2))
        self.bot_time = Rate("too_much_thinking", *BOT_SECONDS, clock, enabled=rate_limit)
        self._clock = clock
        self._searches = ThreadPoolExecutor(self.workers, "search")
        self._plain = {job: ThreadPoolExecutor(1, job) for job in ("table", "chore")}
        self._live = 0  # searches for live games, running or waiting
        self._hints = 0  # hints that wait for a thread
        self._analysing = 0
        self._waiting = 0
        self._freed = asyncio.Event()
        self._engine: Future[None] | None = None

    def engine_ready(self, players: int) -> bool:
        return bool(self._engine and self._engine.done() and not self._engine.exception())

    async def load_engine(self, players: int = 2) -> None:
        # A failure may pass, as a full disk does, and the table offers to try again.
        if self._engine is None or (self._engine.done() and self._engine.exception()):
            self._engine = Future()
            self._engine.set_running_or_notify_cancel()  # no waiter can call it off for the others
            # A daemon, since a compiler cannot be interrupted and must not hold up a stop.
            threading.Thread(target=_warm_up, args=[self._engine], daemon=True).start()
        await asyncio.wrap_future(self._engine)

    def check(self, payer: str) -> None:
        self.bot_time.check(payer)

    def seconds(self, payer: str) -> float:
        """Less when the pool is busy, or when the payer's time is used up."""
        if self.bot_time.wait(payer):
            return SHORTEST_THOUGHT
        share = self.workers / max(self.workers, self._live)
        return max(SHORTEST_THOUGHT, LONGEST_THOUGHT * share)

    async def run(self, work: Work[T], job: Job, payer: str) -> T:
        if job == "table":
            return await self._drive(self._plain[job], work, payer, TURN_SECONDS)
        if job == "search":
            self._live += 1
            try:
                return await self._drive(self._searches, work, payer)
            finally:
                self._live -= 1
                self._freed.set()
        self.check(payer)
        if self._waiting >= WAITING_JOBS:
            raise TooMany("pool_busy", seconds=1)
        self._waiting += 1
        try:
            if job == "chore":
                return await self._drive(self._plain[job], work, payer, TURN_SECONDS)
            return await self._analyse(work, payer, urgent=job == "hint")
        finally:
            self._waiting -= 1

    def close(self) -> None:
        for executor in (self._searches, *self._plain.values()):
            executor.shutdown(wait=False, cancel_futures=True)

    async def _analyse(self, work: Work[T], payer: str, urgent: bool) -> T:
        """It starts only when that leaves a thread for live games, and hints go first."""
        self._hints += urgent
        try:
            while self._analysing + max(1, self._live) >= self.workers or (
                self._hints and not urgent
            ):
                self._freed.clear()
                await self._freed.wait()
        finally:
            self._hints -= urgent
            self._freed.set()
        self._analysing += 1
        try:
            return await self._drive(self._searches, work, payer)
        finally:
            self._analysing -= 1
            self._freed.set()

    async def _drive(
        self, executor: ThreadPoolExecutor, work: Work[T], payer: str, turn: float = math.inf
    ) -> T:
        """A search takes one long turn: many half-done ones would fill the memory."""
        used, wanted = 0.0, True

        def take_turn() -> list[T]:
            nonlocal used
            began, before = self._clock.steady(), used
            try:
                while wanted and used - before < turn:
                    try:
                        next(work)
                    finally:
                        used = before + self._clock.steady() - began
            except StopIteration as end:
                return [end.value]
            return []

        try:
            loop = asyncio.get_running_loop()
            while not (result := await loop.run_in_executor(executor, take_turn)):
                pass
            return result[0]
        finally:
            wanted = False
            self.bot_time.spend(payer, used)


def _warm_up(done: Future[None]) -> None:
    try:
        engine.warm_up()
    except engine.EngineUnavailable as refusal:
        log.error("%s", refusal, exc_info=refusal.__cause__)
        done.set_exception(refusal)
    else:
        done.set_result(None)
