"""All the tables of one server process, and the one way in for people, bots and timers."""

import asyncio
import logging
import time
from collections.abc import AsyncIterator, Callable, Coroutine
from contextlib import asynccontextmanager, suppress
from typing import Any

from sqlalchemy import Connection

from goldener_drache.bots import SEARCHING
from goldener_drache.rules.errors import Refusal
from goldener_drache.storage import logs, presence
from goldener_drache.storage.database import Database, patience
from goldener_drache.tables import limits, play, seating, tokens
from goldener_drache.tables.callers import Caller
from goldener_drache.tables.clocks import Clocks
from goldener_drache.tables.errors import Conflict, NotFound, TooMany, Unavailable
from goldener_drache.tables.live import Company, LiveTable, Watcher
from goldener_drache.tables.pool import Pool
from goldener_drache.tables.steward import Decide, Steward
from goldener_drache.tables.table import Entry, Table

log = logging.getLogger(__name__)

_FINISHING = ("start", "action", "resign", "abandon", "rematch")


class Hall:
    def __init__(self, database: Database, pool: Pool) -> None:
        self.database, self.pool = database, pool
        self.live: dict[str, LiveTable] = {}
        self.unannounced: set[str] = set()  # tables whose company the others have yet to hear of
        self.steward = Steward(pool, self.change)
        self._opened_at = time.time()
        self._tasks: set[asyncio.Task[None]] = set()

    async def create(self, created: Entry, address: str = "") -> Table:
        table = Table(tokens.new_id(), created)
        await self.database.write(lambda db: logs.create(db, table, created), table.id)
        self._welcome(table, address)
        return table

    async def read(self, table_id: str) -> LiveTable:
        """The table as it is in the database now, whoever has written to it."""
        if (live := self.live.get(table_id)) is None:
            return await self._load(table_id)
        async with patience(), live.lock:
            await self._catch_up(live)
        return live

    async def change(self, table_id: str, decide: Decide, address: str | None = None) -> Table:
        """Store the entries that `decide` wants, and only then let anybody see them."""
        live = self.live.get(table_id) or await self._load(table_id)
        live.payer = address or live.payer
        try:
            async with patience(), live.lock:
                return await self._change(live, decide)
        except Unavailable:
            # Nobody loses time while they cannot act.
            live.clocks = Clocks(time.time())
            self._changed(live, bots=False)
            raise

    async def rematch(self, table_id: str, caller: Caller) -> Table:
        """The finished table, once it names a next one that exists."""
        while True:
            table = (await self.read(table_id)).table
            caller.need_member(table)
            if not table.ending:
                raise Conflict("table_running")
            if table.next_table:
                with suppress(NotFound):
                    await self.read(table.next_table)
                    return table
            await self._open_rematch(table, caller.address)

    async def delete(self, table_id: str) -> None:
        await self.database.write(lambda db: logs.delete(db, table_id), table_id, announce=True)
        log.info("Table %s deleted", tokens.short(table_id))
        if live := self.live.get(table_id):
            self._drop(live)

    @asynccontextmanager
    async def watch(self, table_id: str, watcher: Watcher) -> AsyncIterator[LiveTable]:
        live = self.live.get(table_id) or await self._load(table_id)
        live.watchers.add(watcher)
        watcher.changed.set()
        try:
            await self.read(table_id)  # news from before it was watched has been ignored
            self._recount(live)
            yield live
        finally:
            live.watchers.remove(watcher)
            live.used_at = time.monotonic()
            self._recount(live)

    def refresh(self, table_id: str) -> None:
        """Somebody else may have changed this table: if that matters here, read its log."""
        if (live := self.live.get(table_id)) and live.needs_news:
            self._spawn(self.read(table_id))

    def announce(self, table_id: str) -> None:
        """Tell the other processes which seats are connected here."""
        self.unannounced.discard(table_id)
        self._spawn(self._announce(table_id))

    async def close(self) -> None:
        await asyncio.gather(*self._tasks)
        for live in self.live.values():
            self.steward.dismiss(live)

    async def _change(self, live: LiveTable, decide: Decide) -> Table:
        # The cache is trusted for a write, since the log refuses one that comes too late. Any
        # other outcome stands only if the log has nothing newer.
        while True:
            table = live.table
            try:
                entries = decide(table)
            except Refusal:
                if await self._catch_up(live):
                    continue
                raise
            if not entries:
                if await self._catch_up(live):
                    continue
                return table
            if await self._append(live, entries):
                return live.table
            await self._catch_up(live)

    async def _append(self, live: LiveTable, entries: list[Entry]) -> bool:
        before = live.table
        if before.version >= limits.LOG_ENTRIES and entries[0]["kind"] not in _FINISHING:
            raise TooMany("log_full", limit=limits.LOG_ENTRIES)
        entries = logs.stamped(entries)
        table = before.after(entries)
        if answer := logs.stamped(play.standing_answer(table)):
            table, entries = table.after(answer), entries + answer
        if not await self._write(table.id, lambda db: logs.append(db, table, entries)):
            return False
        if table.ending and not before.ending:
            log.info("Table %s ended: %s", tokens.short(table.id), table.record().result)
        live.table = table
        self._changed(live, bots=True)
        return True

    async def _open_rematch(self, table: Table, address: str) -> None:
        created = seating.rematch(table)
        following = Table(tokens.new_id(), created)
        entries = logs.stamped([{"kind": "rematch", "table": following.id}])

        def both(db: Connection) -> bool:
            if appended := logs.append(db, table.after(entries), entries):
                logs.create(db, following, created)
            return appended

        if await self._write(table.id, both):
            self._welcome(following, address)

    async def _write(self, table_id: str, job: Callable[[Connection], bool]) -> bool:
        return await self.database.write(job, table_id, announce=True)

    async def _load(self, table_id: str) -> LiveTable:
        table, elsewhere = await self.database.read(
            lambda db: (logs.load(db, table_id), self._elsewhere(db, table_id))
        )
        if table_id in self.live:
            return await self.read(table_id)
        return self._admit(table, elsewhere)

    async def _catch_up(self, live: LiveTable) -> bool:
        """Read what others have stored, and tell whether the log had anything. Needs the lock."""
        known = live.table
        try:
            table, elsewhere = await self.database.read(
                lambda db: (logs.catch_up(db, known), self._elsewhere(db, known.id))
            )
        except NotFound:
            self._drop(live)
            raise
        live.used_at = time.monotonic()
        if table is not known or elsewhere != live.elsewhere:
            live.table, live.elsewhere = table, elsewhere
            self._changed(live, bots=not self.database.is_shared)
        return table is not known

    def _elsewhere(self, db: Connection, table_id: str) -> Company:
        if not self.database.is_shared:
            return Company()
        return presence.elsewhere(db, self.database.process, [table_id]).get(table_id, Company())

    def _welcome(self, table: Table, address: str) -> None:
        seats = [seat.level or seat.kind for seat in table.seats]
        log.info("Table %s opened: %s", tokens.short(table.id), ", ".join(seats))
        if any(level in SEARCHING for level in seats):
            self.pool.warm_up()
        (self.live.get(table.id) or self._admit(table, Company())).payer = address

    def _admit(self, table: Table, elsewhere: Company) -> LiveTable:
        live = self.live[table.id] = LiveTable(table, self._opened_at)
        live.elsewhere = elsewhere
        self.steward.attend(live, bots=True)
        return live

    def _drop(self, live: LiveTable) -> None:
        self.live.pop(live.table.id, None)
        live.deleted = True
        self.steward.dismiss(live)
        live.wake_watchers()

    def _recount(self, live: LiveTable) -> None:
        if self._count(live):
            self._changed(live, bots=False)

    def _count(self, live: LiveTable) -> bool:
        changed = live.count_company()
        if changed and self.database.is_shared:
            self.announce(live.table.id)
        return changed

    def _changed(self, live: LiveTable, *, bots: bool) -> None:
        live.used_at = time.monotonic()
        self._count(live)
        self.steward.attend(live, bots=bots)
        live.wake_watchers()

    async def _announce(self, table_id: str) -> None:
        live, process = self.live.get(table_id), self.database.process
        here = live.here if live else Company()
        try:
            await self.database.write(
                lambda db: presence.store(db, process, table_id, here), table_id, announce=True
            )
        except Unavailable:
            self.unannounced.add(table_id)

    def _spawn(self, work: Coroutine[Any, Any, object]) -> None:
        async def quietly() -> None:
            with suppress(Refusal):  # the upkeep tries again
                await work

        task = asyncio.create_task(quietly())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)
