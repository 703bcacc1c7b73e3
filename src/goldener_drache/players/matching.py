"""Match me: the level for a close game, and who starts."""

from collections.abc import Sequence
from typing import TypedDict

from goldener_drache.bots import LADDER
from goldener_drache.players.ladder import RATINGS
from goldener_drache.players.ratings import NEWCOMER, Rating


class Match(TypedDict):
    level: str
    starts: bool  # the player, and not the level


def match(rating: Rating, levels: Sequence[str] = LADDER) -> Match:
    """The nearest of these levels. Whoever is the weaker of the two starts."""
    level = min(levels, key=lambda level: abs(RATINGS[level] - rating.points))
    return {"level": level, "starts": rating.points <= RATINGS[level]}


FIRST_MATCH = match(NEWCOMER)
