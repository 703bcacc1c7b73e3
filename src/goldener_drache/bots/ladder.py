"""The ladder: ten levels, each of which wins about seven games in ten against the one below.

A level is weakened as people are weak: it sees less far, and misjudges what it sees. The numbers
are tuned with `benchmarks/ladder.py`.
"""

from goldener_drache.bots.planner import Care
from goldener_drache.engine import Style

# Good players see uses for a card that no count of flights shows, such as a push aside that spoils
# a rival's stones. Held to common sense, the search loses two games in three against itself.
INSIGHT = 0.03

# These plan their turn, and need no engine. In a crowd they misjudge more, or they would
# race past the lower searchers, who spend their moves on stopping the leader.
PLANNERS = {
    "level1": Care(sight=1, whim=3.6, set_up_whim=30.0, forgets=0.82),
    "level2": Care(sight=2, whim=2.7, set_up_whim=12.0, forgets=0.54, crowd_whim=1.3),
    "level3": Care(sight=3, whim=1.2, set_up_whim=5.0, forgets=0.2, crowd_whim=3.1),
}
# Their simulations in a duel and in a crowd, and how they choose. They have no clock, so they play
# alike on any device.
SEARCHERS = {
    "level4": (1, 1, Style(favourites=500, blur=0.97, crowd_blur=0.47)),
    "level5": (4, 8, Style(favourites=220, blur=0.38, crowd_blur=0.38)),
    "level6": (32, 56, Style(favourites=110, blur=0.2, crowd_blur=0.19)),
    "level7": (35, 110, Style(favourites=110, blur=0.2, crowd_blur=0.14, insight=INSIGHT)),
    "level8": (130, 380, Style(favourites=70, blur=0.12, crowd_blur=0.09, insight=INSIGHT)),
    "level9": (400, 1400, Style(favourites=50, blur=0.06, crowd_blur=0.04, insight=INSIGHT)),
}
TOP = "level10"  # the whole search, on a clock
LADDER = (*PLANNERS, *SEARCHERS, TOP)

# Other names for levels. Programs use them, and stored games keep the name that was asked for.
ALIASES = {"beginner": "level1", "casual": "level3", "strong": "level9", "master": "level10"}


def level_of(name: str) -> str:
    return ALIASES.get(name, name)
