"""The levels that search: `strong`, `master`, `uct` and most of the ladder."""

from dataclasses import dataclass
from random import Random

from goldener_drache import engine
from goldener_drache.bots.bot import timely_choices
from goldener_drache.bots.sense import sensible_choices
from goldener_drache.rules.actions import Action
from goldener_drache.rules.game import View
from goldener_drache.work import Work, finish

STRONG_SIMULATIONS = 300

STYLES = {
    "strong": engine.Style(guided=True, favourites=60, whim=0.02),
    "master": engine.Style(guided=True, favourites=16),
    "uct": engine.Style(guided=False),
}


@dataclass(frozen=True)
class SearchBot:
    """Searches each decision anew, so it keeps nothing between them but its random numbers."""

    style: engine.Style
    rng: Random
    seconds: float | None = None
    simulations: int | None = None
    cores: int = 1
    has_sense: bool = False  # it keeps to the sensible choices, but for its style's insight

    def choose(self, view: View) -> Action:
        return finish(self.think(view))

    def think(self, view: View) -> Work[Action]:
        actions = timely_choices(view)
        preferred = sensible_choices(view) if self.has_sense else actions
        if len(preferred if self.style.insight is None else actions) == 1:
            return preferred[0]
        return (
            yield from engine.deciding(
                view,
                self.style,
                self.rng,
                preferred,
                seconds=self.seconds,
                simulations=self.simulations,
                cores=self.cores,
            )
        )


def need_engine() -> None:
    if not engine.is_installed():
        raise engine.EngineUnavailable("no_engine")


def search_bot(
    level: str, seed: int | None, seconds: float | None, simulations: int | None, cores: int
) -> SearchBot:
    """A budget can make `strong` weaker, but never stronger."""
    need_engine()
    if level == "strong":
        simulations = min(simulations or STRONG_SIMULATIONS, STRONG_SIMULATIONS)
    # Threads would make a counted search depend on their number.
    cores = 1 if simulations else int(cores)
    return SearchBot(STYLES[level], Random(seed), seconds, simulations, cores)
