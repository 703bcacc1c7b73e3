"""The bots of a match, by name: a level, or `package.module:name` for a user's own."""

import sys
from collections.abc import Callable
from functools import cache
from importlib import import_module
from pathlib import Path
from typing import Any

from goldener_drache.arena.errors import MatchError, blamed
from goldener_drache.bots import BUILT_IN, LISTED, create_bot
from goldener_drache.bots.bot import Bot
from goldener_drache.rules.text import quoted


def check_entrant(name: str) -> None:
    """Refuse a name that leads to no bot, before any game is played."""
    if name not in BUILT_IN:
        _factory(name)


def create_entrant(name: str, seed: int, seconds: float | None, simulations: int | None) -> Bot:
    """A new bot for one game. A user's own bot gets the seed alone."""
    if name in BUILT_IN:
        return create_bot(name, seed=seed, seconds=seconds, simulations=simulations)
    factory = _factory(name)
    with blamed(lambda error: MatchError("factory_failed", name=name, error=error)):
        bot: Bot = factory(seed=seed)
    if not callable(getattr(bot, "choose", None)):
        raise MatchError("not_a_bot", name=name, found=quoted(repr(bot)))
    return bot


@cache
def _factory(name: str) -> Callable[..., Any]:
    module, colon, attribute = name.rpartition(":")
    if not colon:
        raise MatchError("unknown_bot", name=quoted(name), levels=LISTED)
    parts = [*module.split("."), *attribute.split(".")]
    if module.endswith(".py") or not all(part.isidentifier() for part in parts):
        raise MatchError("bad_reference", name=quoted(name, 200))
    found = _imported(module)
    for part in attribute.split("."):
        found = getattr(found, part, None)
    if not callable(found):
        raise MatchError("no_factory", module=module, attribute=attribute)
    factory: Callable[..., Any] = found
    return factory


def _imported(module: str) -> Any:
    # `python -m` looks in the current folder, but an installed command does not.
    if (here := str(Path.cwd())) not in sys.path:
        sys.path.insert(0, here)
    with blamed(lambda error: MatchError("import_failed", module=module, error=error)):
        try:
            return import_module(module)
        except ModuleNotFoundError as missing:
            if not f"{module}.".startswith(f"{missing.name}."):
                raise  # the module is there, and lacks one of its own imports
    raise MatchError("no_module", module=module)
