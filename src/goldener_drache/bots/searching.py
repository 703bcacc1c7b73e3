"""The bot that searches: `level4` to `level10`, and `uct`."""

from dataclasses import dataclass
from random import Random

from goldener_drache import engine
from goldener_drache.bots.bot import timely_choices
from goldener_drache.bots.sense import sensible_choices
from goldener_drache.rules.actions import Action
from goldener_drache.rules.game import View
from goldener_drache.work import Work, finish


@dataclass(frozen=True)
class SearchBot:
    """Searches each decision anew, so it keeps nothing between them but its random numbers."""

    style: engine.Style
    rng: Random
    seconds: float | None = None
    simulations: int | None = None
    cores: int = 1
    crowd_simulations: int | None = None  # in their place, with three or more players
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
                simulations=(view.players > 2 and self.crowd_simulations) or self.simulations,
                cores=self.cores,
            )
        )
