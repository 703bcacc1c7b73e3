"""What happens at a table with nobody pressing: bots act, and timers run out."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Mapping

from goldener_drache.bots import BUILT_IN, SEARCHING, STAND_IN
from goldener_drache.bots.bot import Fault, OwnBotFailed
from goldener_drache.rules.actions import ALLOW, Action
from goldener_drache.rules.game import View
from goldener_drache.service import thinking
from goldener_drache.service.live import LiveTable
from goldener_drache.service.ports import Clock, Thinker
from goldener_drache.tables import entries, play, tokens
from goldener_drache.tables.entries import By, Entry
from goldener_drache.tables.errors import Conflict, NotFound, Unavailable
from goldener_drache.tables.table import Table

log = logging.getLogger(__name__)

Decide = Callable[[Table], list[Entry]]
Chooser = Callable[[View], Awaitable[Action]]  # it may raise `OwnBotFailed`
RETRY_SECONDS = 1.0


class Autoplay:
    def __init__(
        self,
        thinker: Thinker,
        clock: Clock,
        change: Callable[[str, Decide], Awaitable[Table]],
        only_watched: bool,
    ) -> None:
        self._thinker, self._clock, self._change = thinker, clock, change
        self._only_watched = only_watched
        self.own_bots: Mapping[str, Chooser] = {}  # those that a server's host offers

    def attend(self, live: LiveTable, *, bots: bool) -> None:
        """Set the timers, and start what is due. Without `bots`, those are another's to move."""
        table, seat, steady = live.table, live.table.to_act, self._clock.steady()
        live.timers.follow(table, live.here.plus(live.elsewhere).since, self._clock.now(), steady)
        if seat is None or live.dropped or (self._only_watched and not live.watchers):
            self.stop(live)
            return
        level = table.seat(seat).bot
        if live.work and live.work_for == (table.step, seat, level):
            return
        self.stop(live)  # a take-back or a player's return has made that thinking pointless
        if due_in := live.timers.due_in(steady):
            live.alarm = asyncio.create_task(self._ring(live, due_in))
        elif (level and bots) or due_in == 0:
            live.work_for = (table.step, seat, level)
            live.work = asyncio.create_task(self._act(live, table, seat, level))

    def stop(self, live: LiveTable) -> None:
        for task in (live.alarm, live.work):
            if task and task is not asyncio.current_task():
                task.cancel()
        live.alarm = live.work = None
        live.waiting_for_engine = False

    async def _ring(self, live: LiveTable, seconds: float) -> None:
        await self._clock.sleep(seconds)
        self.attend(live, bots=False)

    async def _act(self, live: LiveTable, table: Table, seat: int, level: str | None) -> None:
        """With no `level`, it acts for a person whose time is up."""
        by: By = "bot" if level else "timer"
        try:
            await self._change(table.id, await self._decide(live, table, seat, level, by))
        except (NotFound, Conflict):  # deleted, or damaged
            self.stop(live)
            return
        except Unavailable:
            await self._clock.sleep(RETRY_SECONDS)
        except Exception:
            log.exception("Table %s: the %s cannot act", tokens.short(table.id), by)
            await self._clock.sleep(30 * RETRY_SECONDS)
        if live.work is asyncio.current_task():
            live.work = None
        self.attend(live, bots=True)

    async def _decide(
        self, live: LiveTable, table: Table, seat: int, level: str | None, by: By
    ) -> Decide:
        action: Action = ALLOW
        try:
            if level or not table.current.position.turn.asked:
                action = await self._choose(live, table, seat, level or STAND_IN)
        except OwnBotFailed as failure:
            log.warning("Table %s: %s failed: %s", tokens.short(table.id), level, failure)
            return _stand_in(seat, level, failure.fault)
        except Exception:
            if level in (None, STAND_IN):
                raise
            log.exception("Table %s: %s failed", tokens.short(table.id), level)
            return _stand_in(seat, level, None)
        return lambda latest: play.act_for(latest, seat, table.step, action, by)

    async def _choose(self, live: LiveTable, table: Table, seat: int, level: str) -> Action:
        if level not in BUILT_IN:
            if level not in self.own_bots:
                raise OwnBotFailed("gone", "no --bot has this name")
            return await self.own_bots[level](play.bots_view(table, seat))
        if level in SEARCHING and not self._thinker.engine_ready(len(table.seats)):
            live.waiting_for_engine = True
            live.wake_watchers()
            await self._thinker.load_engine(len(table.seats))
            live.waiting_for_engine = False
            live.wake_watchers()
        return await thinking.choose(self._thinker, level, play.bots_view(table, seat), live.payer)


def _stand_in(seat: int, level: str | None, fault: Fault | None) -> Decide:
    """The table is told: a weaker bot must not play under a stronger one's name."""
    entry = entries.StandIn(seat, STAND_IN, by_host=False, fault=fault)
    return lambda latest: [entry] if latest.seat(seat).bot == level else []
