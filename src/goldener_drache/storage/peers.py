"""Other processes on the same PostgreSQL: who is connected to them, and their news by LISTEN."""

import asyncio
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress

from sqlalchemy import Connection, select

from goldener_drache.service.ports import Clock, Presence
from goldener_drache.storage.database import CHANNEL, Database
from goldener_drache.storage.schema import presence
from goldener_drache.tables.errors import Unavailable

LEASE_SECONDS = 15.0  # a process that dies stops renewing its rows


class SqlPeers:
    def __init__(self, database: Database, clock: Clock) -> None:
        self._database, self._clock = database, clock
        self._unannounced: dict[str, Presence] = {}

    async def presence(self, tables: Sequence[str]) -> dict[str, Presence]:
        others = presence.c.process != self._database.process, presence.c.until > self._clock.now()
        query = select(presence).where(presence.c.table_id.in_(tables), *others)
        found: dict[str, Presence] = {}
        for row in await self._database.read(lambda db: db.execute(query).all()):
            there = Presence(frozenset(map(int, row.seats)), row.since)
            found[row.table_id] = there.plus(found.get(row.table_id, Presence()))
        return found

    async def announce(self, table: str, here: Presence) -> None:
        def store(db: Connection) -> None:
            row = {"table_id": table, "process": self._database.process}
            db.execute(presence.delete().filter_by(**row))
            if here.seats:
                seats, until = "".join(map(str, here.seats)), self._clock.now() + LEASE_SECONDS
                new = presence.insert().values(**row, seats=seats, since=here.since, until=until)
                db.execute(new)

        self._unannounced[table] = here
        with suppress(Unavailable):  # `renew` tries again
            await self._database.write(store, table, announce=[table])
            if self._unannounced.get(table) is here:
                del self._unannounced[table]

    async def renew(self) -> None:
        def extend(db: Connection) -> None:
            now, own = self._clock.now(), presence.c.process == self._database.process
            db.execute(presence.update().where(own).values(until=now + LEASE_SECONDS))
            db.execute(presence.delete().where(presence.c.until < now - 86_400))

        await self._database.write(extend)
        await asyncio.gather(*(self.announce(*item) for item in list(self._unannounced.items())))

    @contextmanager
    def listening(self, changed: Callable[[str], None]) -> Iterator[None]:
        """Call `changed` in the event loop for each table that another process announces.

        News is lost while the connection is down, so it must never be the only way to learn.
        """
        loop, stop = asyncio.get_running_loop(), threading.Event()

        def heard(table_id: str) -> None:
            if not stop.is_set():
                loop.call_soon_threadsafe(changed, table_id)

        threading.Thread(target=_listen, args=[self._database, heard, stop], daemon=True).start()
        try:
            yield
        finally:
            stop.set()


def _listen(database: Database, heard: Callable[[str], None], stop: threading.Event) -> None:
    import psycopg  # an extra

    _, settings = database.engine.dialect.create_connect_args(database.engine.url)
    while not stop.is_set():
        with suppress(psycopg.Error), psycopg.connect(**settings, autocommit=True) as connection:
            connection.execute(f"LISTEN {CHANNEL}")
            while not stop.is_set():
                for notification in connection.notifies(timeout=0.5):
                    process, _space, table_id = notification.payload.partition(" ")
                    if process != database.process:
                        heard(table_id)
        stop.wait(1)
