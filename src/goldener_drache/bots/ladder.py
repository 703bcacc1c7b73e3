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
    """How well a level searches. All but the first are as in `engine.Style`."""

    simulations: int
    favourites: int
    blur: float
    crowd_blur: float
    insight: float | None = None


# Good players see uses for a card that no count of flights shows, such as a push aside that spoils
# a rival's stones. Held to common sense, the search loses two games in three against itself.
INSIGHT = 0.03

# These plan as `casual` does, and need no engine. In a crowd they misjudge more, or they would
# race past the lower searchers, who spend their moves on stopping the leader.
PLANNERS = {
    "level1": Care(sight=1, whim=3.6, set_up_whim=30.0, forgets=0.82),
    "level2": Care(sight=2, whim=2.7, set_up_whim=12.0, forgets=0.54, crowd_whim=0.6),
    "level3": Care(sight=3, whim=1.2, set_up_whim=5.0, forgets=0.2, crowd_whim=1.2),
}
SEARCHERS = {
    "level4": Skill(1, favourites=500, blur=0.97, crowd_blur=0.62),
    "level5": Skill(4, favourites=220, blur=0.38, crowd_blur=0.48),
    "level6": Skill(32, favourites=110, blur=0.2, crowd_blur=0.26),
    "level7": Skill(35, favourites=110, blur=0.2, crowd_blur=0.19, insight=INSIGHT),
    "level8": Skill(130, favourites=70, blur=0.12, crowd_blur=0.12, insight=INSIGHT),
    "level9": Skill(400, favourites=50, blur=0.06, crowd_blur=0.05, insight=INSIGHT),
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
    style = engine.Style(
        guided=True,
        favourites=skill.favourites,
        blur=skill.blur,
        crowd_blur=skill.crowd_blur,
        insight=skill.insight,
    )
    simulations = min(simulations or skill.simulations, skill.simulations)
    return SearchBot(style, Random(seed), simulations=simulations, has_sense=True)
