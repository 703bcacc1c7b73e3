"""The levels' ratings. They never move, and every player's rating is measured against them."""

import math
from itertools import accumulate

from goldener_drache.bots.ladder import LADDER, level_of

POINTS = 400 / math.log(10)  # as in chess: with 400 points more, one wins ten games for each lost
LOWEST = 500  # level1

# Each level's share of classic two-player games against the one below: `benchmarks.ladder`.
STEPS = (0.72, 0.74, 0.69, 0.71, 0.77, 0.64, 0.77, 0.66, 0.69)
# The share that level1 wins against a level1 without cards: see benchmarks/README.md.
STEP_BELOW = 0.69
SEAT_1_SHARE = 0.57  # between equals: about 0.54 at the foot of the ladder, and 0.60 at its top
# The level that each baseline comes nearest to.
PLACES = {"random": "level1", "greedy": "level2", "uct": "level5"}


def lead(share: float) -> float:
    """The points by which someone is ahead who wins this share."""
    return POINTS * math.log(share / (1 - share))


RATINGS = dict(zip(LADDER, map(round, accumulate(map(lead, STEPS), initial=LOWEST)), strict=True))
WITHOUT_CARDS = round(LOWEST - lead(STEP_BELOW))  # level1, for those to whom it is too strong


def place(name: str) -> str | None:
    """The level of the ladder that this bot counts as."""
    level = level_of(name)
    return level if level in RATINGS else PLACES.get(level)
