"""Sending what is due in the outbox. Any process may, and no move waits for it.

A notification leaves the outbox only once it has been sent. So a crash can send one twice, which
its device shows as one, and never loses it.
"""

import asyncio
import logging
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import TYPE_CHECKING

from goldener_drache.server.errors import RequestError
from goldener_drache.server.push import subscriptions
from goldener_drache.server.push.wording import message
from goldener_drache.service import items
from goldener_drache.service.context import Service
from goldener_drache.service.games import PAGE
from goldener_drache.service.ports import Item, Listed, Step
from goldener_drache.storage import outbox
from goldener_drache.storage.database import Database
from goldener_drache.storage.outbox import Taken
from goldener_drache.tables import summaries
from goldener_drache.tables.errors import Unavailable
from goldener_drache.tables.summaries import ListedTable

if TYPE_CHECKING:
    from goldener_drache.server.push.sender import Sender

log = logging.getLogger(__name__)

LEASE_SECONDS = 60  # after which another process sends what this one has taken
RETRY_SECONDS = (30, 3600)  # at first, and at most: it doubles with each try
UNDER_WAY = 200  # at most. Each is a task of its own, so a service that hangs holds up no other
AT_ONCE = 25  # are taken in one round, since each costs the event loop a moment
_SERVER = "server"  # owns the item with the keys that sign, so a copy of the database has them


class Notifier:
    def __init__(self, service: Service, database: Database) -> None:
        self._service, self._clock, self._database = service, service.clock, database
        self.sender: Sender | None = None  # None while this process sends nothing
        self.under_way: set[asyncio.Task[None]] = set()

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        try:
            from goldener_drache.server.push import sender
        except ModuleNotFoundError:
            log.warning("Slow games send no notifications: install goldener-drache[push]")
            yield
            return
        store = self._service.store
        while not (keys := await items.one(store, _SERVER, "push")):
            await store.save(
                Step(items=[Item(_SERVER, "push", items.ONLY, sender.new_keys(), None)])
            )
        self.sender = sender.Sender(keys)
        try:
            yield
        finally:
            for task in self.under_way:
                task.cancel()
            await self.sender.close()

    def need_sender(self) -> "Sender":
        if self.sender is None:
            raise RequestError("no_notifications")
        return self.sender

    async def send_due(self) -> None:
        """It returns when the sending has begun."""
        now, room = self._clock.now(), min(AT_ONCE, UNDER_WAY - len(self.under_way))
        if not (self.sender and room > 0):
            return
        if not await self._database.read(lambda db: outbox.is_any_due(db, now)):
            return
        until = now + LEASE_SECONDS
        for one in await self._database.write(lambda db: outbox.take(db, now, until, room)):
            task = asyncio.create_task(self._see_to(one, self.sender))
            self.under_way.add(task)
            task.add_done_callback(self.under_way.discard)

    async def _see_to(self, one: Taken, sender: "Sender") -> None:
        try:
            told, is_done = await self._send(one, sender)
            pause = min(RETRY_SECONDS[0] * 2**one.tries, RETRY_SECONDS[1])
            again_at = None if is_done else self._clock.now() + pause
            tried = one._replace(told=one.told | told)
            await self._database.write(lambda db: outbox.settle(db, tried, again_at))
        except Unavailable:
            pass  # it is taken again when its lease ends
        except Exception:
            log.exception("A notification failed")

    async def _send(self, one: Taken, sender: "Sender") -> tuple[set[str], bool]:
        """The devices that need no further try, and whether that is all of them."""
        seconds = int(one.until - self._clock.now())
        known = await subscriptions.of(self._service, one.owner)
        if seconds <= 0 or not (devices := known.keys() - one.told):
            return set(), True
        latest = await self._service.store.listed(one.owner, None, PAGE)
        listed = await self._database.read(lambda db: outbox.table_of(db, one))

        async def is_told(device: str) -> bool:
            """Two devices of a household can have different seats."""
            to, table = known[device], listed and _row(listed, one.owner, device)
            if not (table and _still_holds(one, table)):
                return True
            words = message(one.occasion, table, _waiting(latest, one.owner, device), to)
            if (outcome := await sender.send(to, words, one.table, seconds)) == "gone":
                await subscriptions.drop(self._service, one.owner, device, to)
            return outcome != "later"

        results = await asyncio.gather(*map(is_told, devices))
        return {device for device, ok in zip(devices, results, strict=True) if ok}, all(results)


def _waiting(latest: list[Listed], owner: str, device: str) -> int:
    """The games that its first screen shows as waiting: see `notifications/badge.js`."""
    rows = [_row(one, owner, device) for one in latest]
    return sum(1 for row in rows if row and row["your_turn"] and _is_shared(row))


def _row(listed: Listed, owner: str, device: str) -> ListedTable | None:
    head, place = listed
    row = summaries.listed(head.table, place, head.updated_at, head.summary, owner, device)
    return None if row["damaged"] else row


def _is_shared(table: ListedTable) -> bool:
    seats = enumerate(table["seats"], start=1)
    return any(seat["kind"] != "bot" and number not in table["holds"] for number, seat in seats)


def _still_holds(one: Taken, table: ListedTable) -> bool:
    """A move withdraws what it makes untrue. A merge does not, nor does a rematch's set-up."""
    if one.occasion == "rematch":
        return table["your_turn"] and table["phase"] == "setup"
    if one.occasion == "overdue":
        return table["phase"] != "over" and not table["your_turn"]
    return one.occasion in ("end", "stood_in") or table["your_turn"]
