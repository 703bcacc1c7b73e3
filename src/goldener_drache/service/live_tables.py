"""The tables in memory, and the one way in for people, bots and timers."""

import asyncio
import logging
from collections.abc import AsyncIterator, Coroutine, Sequence
from contextlib import asynccontextmanager, suppress
from typing import Any

from goldener_drache.bots import SEARCHING
from goldener_drache.rules.errors import IllegalAction, Refusal
from goldener_drache.service import notifications
from goldener_drache.service.additions import addition, with_ledgers, with_results
from goldener_drache.service.autoplay import Autoplay, Decide
from goldener_drache.service.live import LiveTable, Watcher
from goldener_drache.service.ports import Clock, Peers, Presence, Step, Store, Thinker
from goldener_drache.service.thinking import soon
from goldener_drache.tables import entries, limits, loading, play, tokens
from goldener_drache.tables.callers import Caller
from goldener_drache.tables.entries import Entry, Logged
from goldener_drache.tables.errors import Conflict, NotFound, Unavailable
from goldener_drache.tables.table import Table
from goldener_drache.tables.timers import Timers

log = logging.getLogger(__name__)

LOCK_SECONDS = 10  # requests must not queue for ever behind a store that hangs
_FINISHING = (entries.Act, entries.Resign, entries.Abandon, entries.Rematch)


class LiveTables:
    """A cache over the store. The log's version settles every race, here or between processes."""

    def __init__(
        self, store: Store, thinker: Thinker, clock: Clock, peers: Peers | None, only_watched: bool
    ) -> None:
        self._store, self._thinker, self._clock, self._peers = store, thinker, clock, peers
        self.in_memory: dict[str, LiveTable] = {}
        self.damaged: set[str] = set()  # those whose logs were found so, which no summary shows
        self.autoplay = Autoplay(thinker, clock, self.change, only_watched)
        self._opened_at = clock.now()
        self._loading: dict[str, asyncio.Task[LiveTable]] = {}
        self._tasks: set[asyncio.Task[None]] = set()

    async def create(self, created: entries.Create, payer: str) -> Table:
        table, first = await self._open(created, payer)
        await self._store.save(
            Step([addition(table, [first])], notifications=notifications.of_opening(table))
        )
        self._welcome(table, payer)
        return table

    async def read(self, table_id: str) -> LiveTable:
        """The table as it is in the store now, whoever has written to it."""
        if (live := self.in_memory.get(table_id)) is None:
            return await self._load_once(table_id)
        async with _locked(live):
            await self._catch_up(live)
        return live

    async def change(self, table_id: str, decide: Decide, payer: str | None = None) -> Table:
        """Store the entries that `decide` wants, and only then let anybody see them."""
        live = self.in_memory.get(table_id) or await self._load_once(table_id)
        live.payer = payer or live.payer
        try:
            async with _locked(live):
                return await self._change(live, decide)
        except Unavailable:
            # Nobody loses time while they cannot act.
            live.timers = Timers(self._clock.now())
            self._changed(live, bots=False)
            raise

    async def open_rematch(self, table: Table, created: entries.Create, asker: Caller) -> None:
        """Does nothing if the table has changed in the meantime."""
        following, first = await self._open(created, asker.address)
        new = self._stamped([entries.Rematch(following.id)])
        both = [addition(table.after(new), new), addition(following, [first])]
        step = Step(both, notifications=notifications.of_rematch(following, asker.key))
        if await self._store.save(step):
            self._welcome(following, asker.address)

    async def save(self, step: Step, source: str = "") -> bool:
        """Store what is no decision at a table: a merge, a deletion or a mended summary."""
        step = await with_ledgers(self._store, step)
        if any(step) and not await self._store.save(step, source):
            return False
        for table_id in step.deleted:
            log.info("Table %s deleted", tokens.short(table_id))
            if live := self.in_memory.get(table_id):
                self._drop(live)
        for table_id in step.tables:
            if (live := self.in_memory.get(table_id)) and live.is_idle:
                del self.in_memory[table_id]  # a merged table rests until it is opened
            self.refresh(table_id)
        return True

    @asynccontextmanager
    async def watch(self, table_id: str, watcher: Watcher) -> AsyncIterator[LiveTable]:
        live = self.in_memory.get(table_id) or await self._load_once(table_id)
        live.watchers.add(watcher)
        watcher.changed.set()
        try:
            await self.read(table_id)  # news from before it was watched has been ignored
            self._recount(live)
            yield live
        finally:
            live.watchers.remove(watcher)
            live.used_at = self._clock.steady()
            self._recount(live)

    def refresh(self, table_id: str) -> None:
        """Somebody else may have changed this table, or deleted it so that its id can come back."""
        if table_id in self.in_memory:
            self.spawn(self.read(table_id))

    async def elsewhere(self, table_ids: Sequence[str]) -> dict[str, Presence]:
        found = await self._peers.presence(table_ids) if self._peers else {}
        return {table_id: found.get(table_id, Presence()) for table_id in table_ids}

    def spawn(self, work: Coroutine[Any, Any, object]) -> None:
        """Start something that nobody waits for, and that is tried again if it is refused."""

        async def quietly() -> None:
            with suppress(Refusal):
                await work

        task = asyncio.create_task(quietly())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)

    def close(self) -> None:
        for live in list(self.in_memory.values()):
            self._drop(live)

    async def _change(self, live: LiveTable, decide: Decide) -> Table:
        # The cache is trusted for a write, since the log refuses one that comes too late. Any
        # other outcome stands only if the log has nothing newer.
        while True:
            try:
                table, new = self._extended(live.table, decide(live.table))
            except Refusal:
                if await self._catch_up(live):
                    continue
                raise
            store = self._store
            if new and await store.save(await with_results(store, live.table, table, new)):
                break
            if not await self._catch_up(live) and not new:
                return table
        if table.ending and not live.table.ending:
            log.info("Table %s ended: %s", tokens.short(table.id), table.record().result)
        live.table = table
        self._changed(live, bots=True)
        return table

    def _extended(self, table: Table, wanted: list[Entry]) -> tuple[Table, list[Logged]]:
        if not wanted:
            return table, []
        if table.version >= limits.LOG_ENTRIES and not isinstance(wanted[0], _FINISHING):
            raise Conflict("log_full", limit=limits.LOG_ENTRIES)
        table = table.after(new := self._stamped(wanted))
        while following := self._stamped(play.in_advance(table)):
            table, new = table.after(following), new + following
        return table, new

    def _stamped(self, new: list[Entry]) -> list[Logged]:
        return [Logged(entry, round(self._clock.now(), 3)) for entry in new]

    async def _open(self, created: entries.Create, payer: str) -> tuple[Table, Logged]:
        first = Logged(created, self._clock.now())
        work = Table.open(tokens.new_id(), created, first.at)
        table = await soon(self._thinker, work, "chore", payer)
        if table.ending:
            raise IllegalAction("game_over")
        return table, first

    async def _load_once(self, table_id: str) -> LiveTable:
        """All who ask for a table while it loads wait for the same load."""

        async def load() -> LiveTable:
            try:
                table = await self._load(table_id, None)
                elsewhere = (await self.elsewhere([table_id]))[table_id]
                return self.in_memory.get(table_id) or self._admit(table, elsewhere)
            finally:
                del self._loading[table_id]

        if table_id in self._loading:
            await asyncio.shield(self._loading[table_id])
            return await self.read(table_id)  # that load may have begun before the last write
        self._loading[table_id] = asyncio.create_task(load())
        return await asyncio.shield(self._loading[table_id])

    async def _load(self, table_id: str, known: Table | None) -> Table:
        """The table with all its entries: `known` itself if there are no new ones."""
        after = known.version if known else 0
        stored = await self._store.read(table_id, after) if tokens.is_id(table_id) else None
        if stored is None:
            raise NotFound("no_such_table")
        if known and stored.version < after:  # restored from an older copy of the database
            return await self._load(table_id, None)
        try:
            work = loading.load(table_id, stored.version, stored.entries, known)
            return await soon(self._thinker, work, "table")
        except loading.Damaged as damaged:
            log.error("Table %s cannot be read: %s", tokens.short(table_id), damaged)
            self.damaged.add(table_id)
            raise

    async def _catch_up(self, live: LiveTable) -> bool:
        """Read what others have stored, and tell whether the log had anything. Needs the lock."""
        known = live.table
        try:
            table = await self._load(known.id, known)
        except (NotFound, Conflict):
            self._drop(live)
            raise
        elsewhere = (await self.elsewhere([known.id]))[known.id]
        live.used_at = self._clock.steady()
        if table is not known or elsewhere != live.elsewhere:
            live.table, live.elsewhere = table, elsewhere
            self._changed(live, bots=not self._peers)
        return table is not known

    def _welcome(self, table: Table, payer: str) -> None:
        seats = [seat.level or seat.kind for seat in table.seats]
        log.info("Table %s opened: %s", tokens.short(table.id), ", ".join(seats))
        if any(level in SEARCHING for level in seats):
            self.spawn(self._thinker.load_engine(len(seats)))
        (self.in_memory.get(table.id) or self._admit(table, Presence())).payer = payer

    def _admit(self, table: Table, elsewhere: Presence) -> LiveTable:
        live = self.in_memory[table.id] = LiveTable(table, self._opened_at)
        live.elsewhere = elsewhere
        self.damaged.discard(table.id)
        self._changed(live, bots=True)
        return live

    def _drop(self, live: LiveTable) -> None:
        self.in_memory.pop(live.table.id, None)
        live.dropped = True
        self.autoplay.stop(live)
        live.wake_watchers()

    def _recount(self, live: LiveTable) -> None:
        if self._count(live):
            live.wake_watchers()
        self.autoplay.attend(live, bots=not self._peers)

    def _count(self, live: LiveTable) -> bool:
        changed = live.count_presence(self._clock.now())
        if changed and self._peers:
            self.spawn(self._peers.announce(live.table.id, live.here))
        return changed

    def _changed(self, live: LiveTable, *, bots: bool) -> None:
        live.used_at = self._clock.steady()
        self._count(live)
        self.autoplay.attend(live, bots=bots)
        live.wake_watchers()


@asynccontextmanager
async def _locked(live: LiveTable) -> AsyncIterator[None]:
    try:
        async with asyncio.timeout(LOCK_SECONDS if live.lock.locked() else None):
            await live.lock.acquire()
    except TimeoutError:
        raise Unavailable("storage_down") from None
    try:
        yield
    finally:
        live.lock.release()
