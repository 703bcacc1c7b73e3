"""The levels that search, and their budgets."""

from random import Random

from goldener_drache.bots.bot import choices
from goldener_drache.bots.engine.loading import warm_up
from goldener_drache.rules.actions import STORM, Action
from goldener_drache.rules.game import View

DEFAULT_SECONDS = 1.0
STRONG_SIMULATIONS = 100


class SearchBot:
    """Searches each decision anew, so it keeps nothing between them but its random numbers."""

    def __init__(
        self,
        guided: bool,
        seed: int | None,
        seconds: float | None,
        simulations: int | None,
        cores: int,
    ) -> None:
        self._guided, self._rng = guided, Random(seed)
        self._seconds, self._simulations, self._cores = seconds, simulations, cores

    def choose(self, view: View) -> Action:
        actions = choices(view)
        if view.moves_left > 1:  # a storm can wait for the third move at no cost
            actions = [action for action in actions if action != STORM]
        if len(actions) == 1:
            return actions[0]
        warm_up()  # before the clock starts
        from goldener_drache.bots.engine.decision import decide

        return decide(view, self._guided, self._rng, self._seconds, self._simulations, self._cores)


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
    return SearchBot(level != "uct", seed, seconds, simulations, cores)
