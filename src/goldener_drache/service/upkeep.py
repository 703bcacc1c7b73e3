"""The rounds that keep the tables in memory fresh and few."""

import asyncio
import logging
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import asynccontextmanager, suppress

from goldener_drache.rules.errors import Refusal
from goldener_drache.service.context import Service
from goldener_drache.work import in_slices

log = logging.getLogger(__name__)

Round = Callable[[Service], Awaitable[None]]

IDLE_SECONDS = 300
# Idle tables may hold this many events, at about 2 KB each. Beyond that, the oldest leave at once.
IDLE_EVENTS = 100_000
_TABLE_AS_EVENTS = 10  # what a table weighs before anything has happened


@asynccontextmanager
async def running(service: Service, more: Mapping[Round, float] = {}) -> AsyncIterator[None]:
    """`more` has the home's own rounds, with the seconds between them."""
    rounds = {look_for_news: 2.0, forget_idle_tables: 5.0, **more}
    tasks = [asyncio.create_task(_repeat(job, service, pause)) for job, pause in rounds.items()]
    try:
        yield
    finally:
        for task in tasks:
            task.cancel()
        service.tables.close()


async def look_for_news(service: Service) -> None:
    """A notification is only a hint, and not every store has any: compare with the logs."""
    in_memory = service.tables.in_memory
    for ids in in_slices([table for table, live in in_memory.items() if live.needs_news], 200):
        versions, elsewhere = await service.store.versions(ids), await service.tables.elsewhere(ids)
        for table in ids:
            stored = versions.get(table), elsewhere[table]
            if (live := in_memory.get(table)) and stored != (live.table.version, live.elsewhere):
                service.tables.refresh(table)
        await service.clock.sleep(0.05)  # in one go, thousands of tables would hold up the actions


async def forget_idle_tables(service: Service) -> None:
    in_memory, events = service.tables.in_memory, 0
    idle = [live for live in in_memory.values() if live.is_idle]
    for live in sorted(idle, key=lambda live: -live.used_at):
        events += _TABLE_AS_EVENTS + len(live.table.events)
        if events > IDLE_EVENTS or service.clock.steady() - live.used_at > IDLE_SECONDS:
            del in_memory[live.table.id]


async def resume(service: Service, table: str) -> None:
    """See to a bot or a timer that nobody is attending to, after a restart or another's death."""
    service.tables.autoplay.attend(await service.tables.read(table), bots=True)


async def _repeat(job: Round, service: Service, pause: float) -> None:
    while True:
        try:
            with suppress(Refusal):  # the store has logged its failure
                await job(service)
        except Exception:
            log.exception("Upkeep failed")
        await service.clock.sleep(pause)
