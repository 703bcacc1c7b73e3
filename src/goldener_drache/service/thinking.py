"""Handing work to the thinker."""

from typing import TypeVar

from goldener_drache import bots
from goldener_drache.rules.actions import Action
from goldener_drache.rules.game import View
from goldener_drache.service.ports import Job, Thinker
from goldener_drache.work import Work

T = TypeVar("T")


async def soon(thinker: Thinker, work: Work[T], job: Job, payer: str = "") -> T:
    """Work that is mostly done before its first pause. Only the rest goes to the thinker."""
    try:
        next(work)
    except StopIteration as end:
        result: T = end.value
        return result
    return await thinker.run(work, job, payer)


async def choose(thinker: Thinker, level: str, view: View, payer: str) -> Action:
    """A bot's decision in a live game. Each has a fresh bot, with a seed of its own."""

    def think() -> Work[Action]:
        # Asked only as the work starts, when the thinker knows how busy it is.
        seconds = thinker.seconds(payer) if level in bots.TIMED else None
        return (yield from bots.think(level, view, seconds))

    return await thinker.run(think(), "search" if level in bots.SEARCHING else "table", payer)
