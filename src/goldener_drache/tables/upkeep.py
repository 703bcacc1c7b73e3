"""The rounds that a server process makes: due work, missed news, and idle tables."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress

from goldener_drache.rules.errors import Refusal
from goldener_drache.storage import logs, presence
from goldener_drache.storage.news import listening
from goldener_drache.tables import tokens
from goldener_drache.tables.errors import NotFound, Unavailable
from goldener_drache.tables.hall import Hall
from goldener_drache.tables.live import Company

log = logging.getLogger(__name__)

IDLE_SECONDS = 300
# Idle tables may hold this many events, at about 1 KB each. Beyond that, the oldest leave at once.
IDLE_EVENTS = 200_000
_TABLE_AS_EVENTS = 20  # what a table weighs before anything has happened
_AT_ONCE = 200  # tables in one query


@asynccontextmanager
async def running(hall: Hall) -> AsyncIterator[None]:
    rounds = {take_up_due_work: 0.5, look_for_news: 2.0, forget_idle_tables: 5.0}
    if hall.database.is_shared:
        rounds[renew_presence] = presence.LEASE_SECONDS / 3
    tasks = [asyncio.create_task(_repeat(job, hall, pause)) for job, pause in rounds.items()]
    try:
        with listening(hall.database, hall.refresh):
            yield
    finally:
        for task in tasks:
            task.cancel()
        await hall.close()


async def take_up_due_work(hall: Hall) -> None:
    """Find bots and timers that nobody is attending to, after a restart or another's death."""
    if not (due := await hall.database.read(lambda db: logs.due(db, _AT_ONCE))):
        return
    for table_id in await hall.database.write(lambda db: logs.put_off(db, due)):
        try:
            hall.steward.attend(await hall.read(table_id), bots=True)
        except NotFound:
            pass
        except Unavailable:
            raise
        except Exception:
            log.exception("Table %s cannot be opened", tokens.short(table_id))
            await _shelve(hall, table_id)


async def look_for_news(hall: Hall) -> None:
    """A notification is only a hint, and SQLite has none: compare watched tables with the log."""
    watched = [table_id for table_id, live in hall.live.items() if live.needs_news]
    for first in range(0, len(watched), _AT_ONCE):
        await _compare(hall, watched[first : first + _AT_ONCE])
        await asyncio.sleep(0.05)  # in one go, thousands of tables would hold up the actions


async def forget_idle_tables(hall: Hall) -> None:
    idle = sorted((live for live in hall.live.values() if live.is_idle), key=lambda t: -t.used_at)
    events = 0
    for live in idle:
        events += _TABLE_AS_EVENTS + len(live.table.events)
        if events > IDLE_EVENTS or time.monotonic() - live.used_at > IDLE_SECONDS:
            del hall.live[live.table.id]


async def renew_presence(hall: Hall) -> None:
    await hall.database.write(lambda db: presence.renew(db, hall.database.process))
    for table_id in list(hall.unannounced):
        hall.announce(table_id)


async def _shelve(hall: Hall, table_id: str) -> None:
    await hall.database.write(lambda db: logs.put_off(db, [table_id], seconds=3600, due_only=False))


async def _compare(hall: Hall, ids: list[str]) -> None:
    database = hall.database
    versions = await database.read(lambda db: logs.versions(db, ids))
    company = {}
    if database.is_shared:
        company = await database.read(lambda db: presence.elsewhere(db, database.process, ids))
    for table_id in ids:
        stored = versions.get(table_id), company.get(table_id, Company())
        if (live := hall.live.get(table_id)) and stored != (live.table.version, live.elsewhere):
            hall.refresh(table_id)


async def _repeat(job: Callable[[Hall], Awaitable[None]], hall: Hall, pause: float) -> None:
    while True:
        try:
            with suppress(Refusal):  # the database has logged its failure
                await job(hall)
        except Exception:
            log.exception("Upkeep failed")
        await asyncio.sleep(pause)
