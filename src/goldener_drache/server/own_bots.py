"""The bots that the host offers with `--bot`. Nothing but the command line ever names code."""

import asyncio
import re
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from functools import partial

from goldener_drache.arena.own_bot import DECISION_SECONDS, OwnBot
from goldener_drache.bots import BUILT_IN
from goldener_drache.rules.actions import Action
from goldener_drache.rules.game import View
from goldener_drache.rules.text import quoted
from goldener_drache.server.launch import CannotStart
from goldener_drache.service.autoplay import Chooser

# Quick decisions share a few processes. A long one gives up its place, and so holds up no table.
PLACES, PLACE_SECONDS = 4, 1
_MOST_PROCESSES = PLACES * (DECISION_SECONDS // PLACE_SECONDS + 1)
_OFFER = re.compile(r"([^\W\d_][\w-]{0,19})=(.+:.+)")
_TAKEN = (*BUILT_IN, "human", "guest", "open")  # the other choices for a seat


@contextmanager
def started(offers: Sequence[str]) -> Iterator[dict[str, Chooser]]:
    """Each offer is `NAME=module:name`. One that leads to no bot is refused."""
    choosers: dict[str, Chooser] = {}
    with ExitStack() as stack:
        for offer in offers:
            if not (parts := _OFFER.fullmatch(offer)):
                raise CannotStart("bad_bot", text=quoted(offer, 200))
            name, reference = parts.groups()
            if name.lower() in (*_TAKEN, *map(str.lower, choosers)):
                raise CannotStart("bot_name_taken", name=name)
            threads = stack.enter_context(ThreadPoolExecutor(_MOST_PROCESSES, name))
            bot = stack.enter_context(closing(OwnBot(reference)))
            choosers[name] = partial(_choose, asyncio.Semaphore(PLACES), threads, bot)
        yield choosers


async def _choose(
    places: asyncio.Semaphore, threads: ThreadPoolExecutor, bot: OwnBot, view: View
) -> Action:
    with ExitStack() as stack:
        async with places:
            decision = asyncio.wrap_future(threads.submit(bot.choose, view))
            stack.callback(decision.cancel)  # the table may no longer want it
            await asyncio.wait([decision], timeout=PLACE_SECONDS)
        return await decision
