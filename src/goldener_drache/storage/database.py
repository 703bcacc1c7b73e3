"""The database for asyncio: reads and writes run in threads, and writes share their commits."""

import asyncio
import logging
import time
from collections import deque
from collections.abc import AsyncIterator, Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, contextmanager
from typing import Any, NamedTuple, TypeVar

from sqlalchemy import Connection, Engine, text
from sqlalchemy.exc import DBAPIError

from goldener_drache.storage.engines import cause_of
from goldener_drache.tables import tokens
from goldener_drache.tables.errors import Unavailable

log = logging.getLogger(__name__)
T = TypeVar("T")

CHANNEL = "goldener_drache"
PATIENCE_SECONDS = 10
_BATCH = 64
# When this many tables have written within a moment, commits keep a gap, so that more share each.
# That costs an action a few milliseconds, and saves much of the processor's time.
_CROWD, _MOMENT_SECONDS, _GAP_SECONDS = 10, 0.1, 0.01
_NOTIFY = text("SELECT pg_notify(:channel, news) FROM unnest(CAST(:news AS text[])) AS news")


class _Write(NamedTuple):
    job: Callable[[Connection], Any]
    table_id: str
    announce: Sequence[str]
    done: asyncio.Future[Any]


@asynccontextmanager
async def _patience() -> AsyncIterator[None]:
    """A database that hangs is as good as gone."""
    try:
        async with asyncio.timeout(PATIENCE_SECONDS):
            yield
    except TimeoutError:
        raise Unavailable("storage_down") from None


class Database:
    def __init__(self, engine: Engine) -> None:
        self.engine = engine
        self.is_shared = engine.dialect.name == "postgresql"
        self.process = tokens.new_id()
        self.write_failure: Unavailable | None = None  # if the last write failed
        # A log only grows, so a read needs no transaction, which would cost two round trips.
        self._reading = engine
        if self.is_shared:
            self._reading = engine.execution_options(isolation_level="AUTOCOMMIT")
        self._readers = ThreadPoolExecutor(4 if self.is_shared else 2, "read")
        self._writer = ThreadPoolExecutor(1, "write")
        self._queue: list[_Write] = []
        self._recent: deque[tuple[float, str]] = deque(maxlen=_CROWD)
        self._committed_at = 0.0
        self._flushing: asyncio.Task[None] | None = None
        self._complained_at = -float("inf")

    async def read(self, job: Callable[[Connection], T]) -> T:
        async with _patience():
            return await asyncio.get_running_loop().run_in_executor(self._readers, self._read, job)

    async def write(
        self, job: Callable[[Connection], T], table_id: str = "", *, announce: Sequence[str] = ()
    ) -> T:
        """The job's result, once it is on disk. `announce` tells other processes of those tables.

        Jobs that wait together share one transaction, so a job must not raise: it returns its no.
        """
        done: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._queue.append(_Write(job, table_id, announce, done))
        self._recent.append((time.monotonic(), table_id))
        self._flushing = self._flushing or asyncio.create_task(self._flush())
        async with _patience():
            return await done

    async def close(self) -> None:
        if self._flushing:
            await asyncio.wait([self._flushing], timeout=PATIENCE_SECONDS)
        self._readers.shutdown(cancel_futures=True)
        self._writer.shutdown()
        self.engine.dispose()

    def _read(self, job: Callable[[Connection], T]) -> T:
        with self._failures(), self._reading.connect() as db:
            return job(db)

    async def _flush(self) -> None:
        try:
            while self._queue:
                await self._gather()
                waiting, self._queue = self._queue[:_BATCH], self._queue[_BATCH:]
                # In one order everywhere, so that two processes do not lock each other out.
                # A job for many tables skips those that are locked, so it is safe at the end.
                waiting.sort(key=lambda write: (not write.table_id, write.table_id))
                await self._settle([write for write in waiting if not write.done.cancelled()])
        finally:
            self._flushing = None

    async def _gather(self) -> None:
        now = time.monotonic()
        crowd = {table_id for at, table_id in self._recent if at > now - _MOMENT_SECONDS}
        if len(crowd) == _CROWD and len(self._queue) < _CROWD:
            await asyncio.sleep(self._committed_at + _GAP_SECONDS - now)
        self._committed_at = time.monotonic()

    async def _settle(self, batch: list[_Write]) -> None:
        if not batch:
            return
        loop = asyncio.get_running_loop()
        try:
            results = await loop.run_in_executor(self._writer, self._commit, batch)
        except Exception as error:
            self.write_failure = error if isinstance(error, Unavailable) else None
            for write in batch:
                if not write.done.cancelled():
                    write.done.set_exception(error)
            return
        if self.write_failure:
            log.info("The database takes writes again")
            self.write_failure = None
        for write, result in zip(batch, results, strict=True):
            if not write.done.cancelled():
                write.done.set_result(result)

    def _commit(self, batch: list[_Write]) -> list[Any]:
        with self._failures(), self.engine.begin() as db:
            if not self.is_shared:  # its driver would let a savepoint be a transaction of its own
                db.exec_driver_sql("BEGIN IMMEDIATE")
            results = [write.job(db) for write in batch]
            announce(db, [table for write in batch for table in write.announce], self.process)
            return results

    @contextmanager
    def _failures(self) -> Iterator[None]:
        try:
            yield
        except DBAPIError as error:
            cause = cause_of(error)
            if time.monotonic() - self._complained_at > 5:
                self._complained_at = time.monotonic()
                log.error("The database failed: %s", cause)
            raise Unavailable("storage_full" if _is_disk(error) else "storage_down") from None


def announce(db: Connection, table_ids: list[str], process: str = "-") -> None:
    """Have PostgreSQL tell the listening processes, when this transaction commits."""
    if table_ids and db.dialect.name == "postgresql":
        news = [f"{process} {table_id}" for table_id in table_ids]
        db.execute(_NOTIFY, {"channel": CHANNEL, "news": news})


def _is_disk(error: DBAPIError) -> bool:
    sqlite_name = getattr(error.orig, "sqlite_errorname", "")
    full = getattr(error.orig, "sqlstate", None) == "53100"
    return full or sqlite_name.startswith(("SQLITE_FULL", "SQLITE_IOERR", "SQLITE_READONLY"))
