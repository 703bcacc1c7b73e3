"""What the server itself does at a table: bots' actions, and those of timers that run out."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from goldener_drache.bots import SEARCHING
from goldener_drache.rules.actions import ALLOW, Action
from goldener_drache.tables import play, sight, tokens
from goldener_drache.tables.errors import NotFound, Unavailable
from goldener_drache.tables.history import By
from goldener_drache.tables.live import LiveTable
from goldener_drache.tables.pool import Pool
from goldener_drache.tables.seats import STAND_IN
from goldener_drache.tables.table import Entry, Table

log = logging.getLogger(__name__)

Decide = Callable[[Table], list[Entry]]
RETRY_SECONDS = 1.0


class Steward:
    def __init__(self, pool: Pool, change: Callable[[str, Decide], Awaitable[Table]]) -> None:
        self._pool, self._change = pool, change

    def attend(self, live: LiveTable, *, bots: bool) -> None:
        """Set the clocks, and start what is due. Without `bots`, those are another's to move."""
        table, seat = live.table, live.table.to_act
        live.clocks.follow(table, live.here.plus(live.elsewhere).since)
        self._silence(live)
        if seat is None or live.work or live.deleted:
            return
        timer = live.clocks.reading()
        if level := table.seat(seat).bot:
            if bots:
                live.work = asyncio.create_task(self._act(live, table, seat, level, "bot"))
        elif timer and not timer.paused and timer.seconds_left:
            loop = asyncio.get_running_loop()
            live.alarm = loop.call_later(timer.seconds_left, lambda: self.attend(live, bots=False))
        elif timer and not timer.paused:
            live.work = asyncio.create_task(self._act(live, table, seat, STAND_IN, "timer"))

    def dismiss(self, live: LiveTable) -> None:
        self._silence(live)
        if live.work and live.work is not asyncio.current_task():
            live.work.cancel()

    def _silence(self, live: LiveTable) -> None:
        if live.alarm:
            live.alarm.cancel()
            live.alarm = None

    async def _act(self, live: LiveTable, table: Table, seat: int, level: str, by: By) -> None:
        try:
            if by == "timer" and table.game.position.turn.asked:
                action: Action = ALLOW
            else:
                action = await self._choose(live, table, seat, level)
            await self._change(
                table.id, lambda now: play.act_for(now, seat, table.step, action, by)
            )
        except NotFound:
            return
        except Unavailable:
            await asyncio.sleep(RETRY_SECONDS)
        except Exception:
            log.exception("Table %s: the %s cannot act", tokens.short(table.id), by)
            await asyncio.sleep(30 * RETRY_SECONDS)
        finally:
            live.work = None
        self.attend(live, bots=True)

    async def _choose(self, live: LiveTable, table: Table, seat: int, level: str) -> Action:
        if level in SEARCHING and not self._pool.engine_ready:
            live.waiting_for_engine = True
            live.wake_watchers()
            await self._pool.warm_up()
            live.waiting_for_engine = False
            live.wake_watchers()
        view = sight.deciding(table, seat)
        try:
            return await self._pool.choose(level, view, live.payer)
        except Exception:
            log.exception(
                "Table %s: %s failed; %s steps in", tokens.short(table.id), level, STAND_IN
            )
            return await self._pool.choose(STAND_IN, view, live.payer)
