"""Opponents. `create_bot` and `LADDER` are public; all else in this package is internal."""

import math
from numbers import Integral, Real
from random import Random
from typing import ClassVar

from goldener_drache import engine
from goldener_drache.bots.bot import Bot
from goldener_drache.bots.ladder import ALIASES, LADDER, PLANNERS, SEARCHERS, TOP, level_of
from goldener_drache.bots.planner import Planner
from goldener_drache.bots.searching import SearchBot
from goldener_drache.bots.simple import GreedyBot, RandomBot
from goldener_drache.rules.actions import Action
from goldener_drache.rules.errors import Refusal
from goldener_drache.rules.game import View
from goldener_drache.rules.text import quoted
from goldener_drache.work import Work, at_once

__all__ = ["LADDER", "create_bot"]

BASELINES = ("random", "greedy", "uct")
BUILT_IN = (*LADDER, *BASELINES, *ALIASES)
LISTED = ", ".join([f"{LADDER[0]} to {TOP}", *BASELINES])
STAND_IN = "level3"  # plays for someone who has gone, resigned or run out of time

_SIMPLE = {"random": RandomBot, "greedy": GreedyBot}
_ON_A_CLOCK = {TOP: engine.Style(favourites=16), "uct": engine.Style(guided=False)}
# These need the compiled engine.
SEARCHING = tuple(name for name in BUILT_IN if level_of(name) in SEARCHERS | _ON_A_CLOCK)
# The others take a fixed, small amount of work.
TIMED = tuple(name for name in BUILT_IN if level_of(name) in _ON_A_CLOCK)


class BadBotOption(Refusal):
    """No bot can be made with these arguments."""

    MESSAGES: ClassVar[dict[str, str]] = {
        "unknown_level": "there is no level '{level}': use one of {levels}",
        "bad_seed": "the seed must be a whole number, not {value}",
        "bad_seconds": "seconds must be a finite number above 0, not {value}",
        "bad_count": "{option} must be a whole number, 1 or more, not {value}",
        "two_budgets": "give seconds or simulations, not both",
    }


def create_bot(
    level: str,
    *,
    seed: int | None = None,
    seconds: float | None = None,
    simulations: int | None = None,
    cores: int = 1,
) -> Bot:
    """A computer player: `bot.choose(view)` returns an action for the seat to act.

    `seconds` or `simulations` is the budget for one decision, and `cores` may share a timed one.
    Levels that do not search ignore all three, and `level4` to `level9` have no clock. With a
    `seed` and no time, a bot is reproducible within a release. A bad argument raises a
    `ValueError`.
    """
    check_level(level)
    check_budget(seconds, simulations)
    _check_count("cores", cores)
    if seed is not None and not isinstance(seed, Integral):
        raise BadBotOption("bad_seed", value=_shown(seed))
    level, seed = level_of(level), None if seed is None else int(seed)
    if level in _SIMPLE:
        return _SIMPLE[level](seed)
    if level in PLANNERS:
        return Planner(seed, PLANNERS[level])
    if not engine.is_installed():
        raise engine.EngineUnavailable("no_engine")
    if level in SEARCHERS:
        in_duel, in_crowd, style = SEARCHERS[level]  # a budget can only make it weaker
        duel, crowd = (min(simulations or most, most) for most in (in_duel, in_crowd))
        return SearchBot(style, Random(seed), None, duel, crowd_simulations=crowd, has_sense=True)
    # Threads would make a counted search depend on their number.
    cores = 1 if simulations else int(cores)
    return SearchBot(_ON_A_CLOCK[level], Random(seed), seconds, simulations, cores)


def think(level: str, view: View, seconds: float | None = None) -> Work[Action]:
    """The decision of a new bot, with a seed of its own. Pauses do not count as its time."""
    bot = create_bot(level, seconds=seconds)
    return bot.think(view) if isinstance(bot, SearchBot) else at_once(lambda: bot.choose(view))


def warm_up(level: str) -> None:
    """Compile or load what this level needs, so that its first decision is not slow."""
    if level in SEARCHING:
        engine.warm_up()


def check_level(level: str) -> None:
    if level not in BUILT_IN:
        raise BadBotOption("unknown_level", level=quoted(str(level)), levels=LISTED)


def check_budget(seconds: float | None, simulations: int | None) -> None:
    if seconds is not None and simulations is not None:
        raise BadBotOption("two_budgets")
    if seconds is not None and not (isinstance(seconds, Real) and 0 < seconds < math.inf):
        raise BadBotOption("bad_seconds", value=_shown(seconds))
    if simulations is not None:
        _check_count("simulations", simulations)


def _check_count(option: str, value: object) -> None:
    if not isinstance(value, Integral) or int(value) < 1:
        raise BadBotOption("bad_count", option=option, value=_shown(value))


def _shown(value: object) -> str:
    return quoted(repr(value))
