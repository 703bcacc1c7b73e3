"""The bots that the host offers with `--bot`. Nothing but the command line ever names code."""

import asyncio
import re
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager
from functools import partial

from goldener_drache.arena.own_bot import OwnBot
from goldener_drache.bots import BUILT_IN
from goldener_drache.rules.actions import Action
from goldener_drache.rules.game import View
from goldener_drache.rules.text import quoted
from goldener_drache.server.launch import CannotStart
from goldener_drache.service.autoplay import Chooser

PROCESSES = 4  # for each bot, so that a table does not wait for one where it hangs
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
            threads = stack.enter_context(ThreadPoolExecutor(PROCESSES, name))
            bot = stack.enter_context(closing(OwnBot(reference)))
            choosers[name] = partial(_choose, threads, bot)
        yield choosers


async def _choose(threads: ThreadPoolExecutor, bot: OwnBot, view: View) -> Action:
    return await asyncio.get_running_loop().run_in_executor(threads, bot.choose, view)
