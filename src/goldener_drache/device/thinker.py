"""The service's `Thinker`, with no threads: short slices, and the page's messages in between."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from contextlib import closing
from typing import TypeVar

from goldener_drache import engine
from goldener_drache.service.ports import Job
from goldener_drache.work import Work

T = TypeVar("T")

THOUGHT_SECONDS = 1.0
SLICE_SECONDS = 0.016  # Safari takes 4 ms for each pause, so much shorter ones would cost strength
# Importing NumPy cannot pause. A new table should be on the screen before that holds up the worker.
HEAD_START_SECONDS = 0.3


class SlicingThinker:
    def __init__(
        self, downloaded: Callable[[], Awaitable[None]], unpack: Callable[[str], Awaitable[None]]
    ) -> None:
        self._downloaded, self._unpack = downloaded, unpack
        self._loading = asyncio.Lock()

    def engine_ready(self, players: int) -> bool:
        return engine.is_ready()

    async def load_engine(self, players: int) -> None:
        if not engine.is_ready():
            await self._downloaded()  # outside the lock, so that the page hears of each who waits
        async with self._loading:
            if not engine.is_ready():
                await asyncio.sleep(HEAD_START_SECONDS)
                for archive in ("numpy.zip", "kernel.zip", "nets.zip"):
                    await self._unpack(archive)
                engine.warm_up()

    def check(self, payer: str) -> None:
        """On one's own device there is no limit."""

    def seconds(self, payer: str) -> float:
        return THOUGHT_SECONDS

    async def run(self, work: Work[T], job: Job, payer: str) -> T:
        with closing(work):
            while True:
                await asyncio.sleep(0)
                pause_at = time.monotonic() + SLICE_SECONDS
                try:
                    next(work)
                    while time.monotonic() < pause_at:
                        next(work)
                except StopIteration as end:
                    result: T = end.value
                    return result
