"""One player's rating, and what one game does to it."""

import math
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import TYPE_CHECKING, NamedTuple

from goldener_drache.players.ladder import POINTS, RATINGS, SEAT_1_SHARE, lead
from goldener_drache.tables.seats import RoughRating

if TYPE_CHECKING:
    from openskill.models import PlackettLuce

FLOOR = 100
DRIFT = 20  # the doubt that each game adds, since people learn
GUESSES = 8  # until so many games are rated, a rating leaps about, and the page does not show it


class Rating(NamedTuple):
    points: float
    doubt: float = 0  # how far off the points may be, which is also how fast they move

    @property
    def shown(self) -> int:
        return round(self.points)

    @property
    def rough(self) -> RoughRating:
        """All that another household's results learn of it."""
        return min(round(self.shown, -2), 10_000), round(round(self.doubt), -2)


# A newcomer can be anywhere on the ladder, and must be able to reach its top in eight games.
NEWCOMER = Rating(RATINGS["level2"], 0.42 * (RATINGS["level10"] - RATINGS["level1"]))


def after_game(seats: Sequence[Rating | None], seat: int, won: bool) -> Rating:
    """The new rating of this seat. A seat that is None is left out, but one rival is needed.

    A game has a winner and no other places. openskill would take the losers to have drawn with each
    other, so it is given the rivals as one, who is as hard to beat as they are together.
    """
    own = seats[seat - 1]
    assert own is not None
    rivals = [rival for number, rival in enumerate(seats, start=1) if rival and number != seat]
    weights = [math.exp(rival.points / POINTS) for rival in rivals]
    doubt = sum(w * rival.doubt for w, rival in zip(weights, rivals, strict=True)) / sum(weights)
    points = POINTS * math.log(sum(weights))
    if len(seats) == 2:
        points += lead(SEAT_1_SHARE) * (1 if seat == 2 else -1)
    return _after_duel(own, Rating(points, doubt), won)


@lru_cache(maxsize=4096)  # each request goes through a household's latest games again
def _after_duel(own: Rating, rival: Rating, won: bool) -> Rating:
    model = _model()
    teams = [[model.rating(*own)], [model.rating(*rival)]]
    (new,), _ = model.rate(teams, ranks=[1, 2] if won else [2, 1])
    return Rating(max(new.mu, FLOOR), new.sigma)


@cache
def _model() -> "PlackettLuce":
    from openskill.models import PlackettLuce  # a first visit needs none

    return PlackettLuce(beta=POINTS / math.sqrt(2), tau=DRIFT)
