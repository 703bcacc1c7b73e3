"""The ladder: ten levels, each of which wins about seven games in ten against the one below.

A level is weakened as people are weak: it sees less far, and misjudges what it sees. The numbers
are tuned with `benchmarks/ladder.py`.
"""

from random import Random
from typing import NamedTuple

from goldener_drache import engine
from goldener_drache.bots.casual import Care, CasualBot
from goldener_drache.bots.searching import SearchBot, need_engine
from goldener_drache.bots.sense import sensible_choices
from goldener_drache.rules.actions import Action
from goldener_drache.rules.game import View


class Skill(NamedTuple):
    """How well a level searches. The last two are as in `engine.Style`."""

    simulations: int
    favourites: int
    blur: float


# These plan as `casual` does, and need no engine.
PLANNERS = {
    "level1": Care(sight=1, whim=3.0, set_up_whim=12.0, forgets=0.5),
    "level2": Care(sight=2, whim=1.5, set_up_whim=5.0, forgets=0.2),
    "level3": Care(sight=3, whim=0.3, set_up_whim=2.0),
}
SEARCHERS = {
    "level4": Skill(simulations=1, favourites=360, blur=0.9),
    "level5": Skill(simulations=2, favourites=240, blur=0.45),
    "level6": Skill(simulations=6, favourites=160, blur=0.3),
    "level7": Skill(simulations=20, favourites=120, blur=0.2),
    "level8": Skill(simulations=80, favourites=90, blur=0.15),
    "level9": Skill(simulations=400, favourites=60, blur=0.08),
}
TOP = "level10"  # another name for `master`
LADDER = (*PLANNERS, *SEARCHERS, TOP)


class Planner(CasualBot):
    """`casual` with less care, and with common sense."""

    def _choices(self, view: View) -> list[Action]:
        return sensible_choices(view)


def searcher(skill: Skill, seed: int | None, simulations: int | None) -> SearchBot:
    """It has no clock, so it plays alike on any device. A budget can only make it weaker."""
    need_engine()
    style = engine.Style(guided=True, favourites=skill.favourites, blur=skill.blur)
    simulations = min(simulations or skill.simulations, skill.simulations)
    return SearchBot(style, Random(seed), simulations=simulations, choices=sensible_choices)
