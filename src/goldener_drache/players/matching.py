"""Match me: the level for a close game, and who starts."""

from collections.abc import Sequence
from typing import TypedDict

from goldener_drache.bots import LADDER
from goldener_drache.players.ladder import RATINGS, WITHOUT_CARDS, place
from goldener_drache.players.tallies import Tally

FIRST_RIVAL = "level2"
LOSSES_BEFORE_A_HANDICAP = 2  # to level1. One can be bad luck


class Match(TypedDict):
    level: str
    starts: bool  # the player, and not the level
    without_cards: bool  # the level


def match(tally: Tally, levels: Sequence[str] = LADDER) -> Match:
    """The nearest of these levels, but at most one above the best that the player has defeated.

    A new rating leaps, and a first win must not be followed by a rival two levels up.
    """
    defeated = [step for step, level in enumerate(LADDER) if tally.won[level]]
    highest = max(LADDER.index(FIRST_RIVAL), max(defeated, default=0) + 1)
    within_reach = [level for level in LADDER[: highest + 1] if level in levels]
    nearest = min(within_reach, key=lambda level: abs(RATINGS[level] - tally.strength.points))
    return against(tally, nearest)


def against(tally: Tally, level: str) -> Match:
    """Whoever is the weaker of the two starts, and so does a player who has never won."""
    own, rival = tally.strength.points, RATINGS[place(level) or FIRST_RIVAL]
    without_cards = (
        level == LADDER[0]
        and tally.lost[level] >= LOSSES_BEFORE_A_HANDICAP
        and own < (WITHOUT_CARDS + rival) / 2
    )
    starts = not tally.won or own <= rival
    return {"level": level, "starts": starts, "without_cards": without_cards}


FIRST_MATCH = match(Tally())
