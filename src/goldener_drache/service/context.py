"""What every use case works with."""

import asyncio
from collections.abc import Hashable
from typing import Any, TypedDict, TypeVar

from goldener_drache.rules.game import Game
from goldener_drache.service.autoplay import Decide
from goldener_drache.service.guesses import Guesses
from goldener_drache.service.keys import Keys
from goldener_drache.service.live_tables import LiveTables
from goldener_drache.service.ports import Clock, Peers, Store, Thinker
from goldener_drache.service.thinking import soon
from goldener_drache.tables.callers import Caller
from goldener_drache.tables.table import Table
from goldener_drache.work import Work

T = TypeVar("T")


class Done(TypedDict):
    """The answer to a command, which is stored by now."""

    version: int
    step: int


class BackupProgress(TypedDict):
    """How far saving or restoring a backup has got."""

    is_running: bool
    share: float
    tables: int | None  # in the file that is restored; None for as long as nothing has been stored
    tables_done: int


def done(table: Table) -> Done:
    return {"version": table.version, "step": table.step}


class Service:
    def __init__(
        self,
        store: Store,
        thinker: Thinker,
        clock: Clock,
        *,
        peers: Peers | None = None,
        only_watched: bool = False,
    ) -> None:
        """With `only_watched`, bots and timers rest at a table that no page has open."""
        self.store, self.thinker, self.clock = store, thinker, clock
        self.tables = LiveTables(store, thinker, clock, peers, only_watched)
        self.keys = Keys(store, clock)
        self.has_peers, self.guesses = peers is not None, Guesses(clock)
        self.moves: dict[str, asyncio.Task[None]] = {}  # by the household that is being moved
        self.owners_device: str | None = None  # a server sets it, from its owner.key
        # The game that each review under way has reached, by how its next request will tell it.
        self.reviews: dict[Hashable, Game] = {}
        self.backups: dict[str, BackupProgress] = {}  # by owner
        self.identity: Any = {}  # what a server adds to `about`, for programs and not the page

    async def table(self, table_id: str) -> Table:
        return (await self.tables.read(table_id)).table

    async def command(self, caller: Caller, table_id: str, decide: Decide) -> Done:
        return done(await self.tables.change(table_id, decide, caller.address))

    async def chore(self, caller: Caller, work: Work[T]) -> T:
        """Plain Python that may take too long to do on the spot, such as reading a record."""
        return await soon(self.thinker, work, "chore", caller.address)
