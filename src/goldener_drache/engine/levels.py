"""The levels that search, and their budgets."""

from dataclasses import dataclass
from random import Random
from typing import NamedTuple

from goldener_drache.bots.bot import choices
from goldener_drache.engine.loading import warm_up
from goldener_drache.rules.actions import STORM, Action
from goldener_drache.rules.game import View

DEFAULT_SECONDS = 1.0
STRONG_SIMULATIONS = 300


class Style(NamedTuple):
    """How a level plays, apart from its budget."""

    guided: bool  # by the net and the solver, or else by random playouts
    favourites: int = 1  # a set-up is a secret only if it varies: it is one of this many best
    whim: float = 0  # in an even duel, any action within this much of the best chance may be played


STYLES = {
    "strong": Style(guided=True, favourites=60, whim=0.02),
    "master": Style(guided=True, favourites=16),
    "uct": Style(guided=False),
}


@dataclass(frozen=True)
class SearchBot:
    """Searches each decision anew, so it keeps nothing between them but its random numbers."""

    style: Style
    rng: Random
    seconds: float | None = None
    simulations: int | None = None
    cores: int = 1

    def choose(self, view: View) -> Action:
        actions = choices(view)
        if view.moves_left > 1:  # a storm can wait for the third move at no cost
            actions = [action for action in actions if action != STORM]
        if len(actions) == 1:
            return actions[0]
        warm_up()  # before the clock starts
        from goldener_drache.engine.decision import decide

        return decide(self, view)


def create(
    level: str,
    seed: int | None = None,
    seconds: float | None = None,
    simulations: int | None = None,
    cores: int = 1,
) -> SearchBot:
    """`strong`, `master` or `uct`. A budget can make `strong` weaker, but never stronger."""
    if level == "strong":
        simulations = min(simulations or STRONG_SIMULATIONS, STRONG_SIMULATIONS)
    elif seconds is None and simulations is None:
        seconds = DEFAULT_SECONDS
    # Threads would make a counted search depend on their number.
    cores = 1 if simulations else int(cores)
    return SearchBot(STYLES[level], Random(seed), seconds, simulations, cores)
