"""What a planner thinks a position is worth, on any board. The unit is about one flight."""

from functools import lru_cache
from itertools import accumulate
from typing import NamedTuple

from goldener_drache.rules.board import Board, Field
from goldener_drache.rules.game import View
from goldener_drache.rules.position import Position
from goldener_drache.rules.stones import WINDS, Wind

WIN = 1000.0
STORM_CARD = 1.2
LIGHTNING_CARD = 1.2
# The share of its wind's mean gain that a stone is worth in the holder, and under one's dragon,
# from where a rival may take it.
IN_HOLDER = 0.5
UNDER_DRAGON = 0.25


class Survey(NamedTuple):
    """What is worth knowing of a board."""

    ways: dict[Field, float]  # how far gold is, if one must wait for the right winds
    no_way: float
    gains: dict[Wind | None, float]  # the flights that a wind saves on average; None is unseen


def worth(view: View, position: Position, seat: int) -> float:
    """A seat's standing against its rivals' mean, by what `view` knows of the stones."""
    if position.winner:
        return WIN if position.winner == seat else -WIN
    ways, no_way, gains = survey(position.board)
    winds = view.winds
    standings = [
        IN_HOLDER * sum([gains[winds[stone]] for stone in holder])
        + UNDER_DRAGON * gains[winds[under]]
        + STORM_CARD * storms
        + LIGHTNING_CARD * lightning
        - ways.get(field, no_way)
        for field, under, holder, storms, lightning in position.places
    ]
    own = standings.pop(seat - 1)
    return own - sum(standings) / len(standings)


def landing(board: Board, field: Field, wind: Wind) -> Field:
    """Where a wind takes a dragon that is alone on the board."""
    target = field.towards(wind)
    return target if board.can_land(target) else field


@lru_cache(maxsize=64)
def survey(board: Board) -> Survey:
    ways = _ways(board)
    gains: dict[Wind | None, float] = {wind: _mean_gain(board, wind) for wind in WINDS}
    gains[None] = sum(gains.values()) / len(WINDS)
    return Survey(ways, max(ways.values()) + 1, gains)


def _ways(board: Board) -> dict[Field, float]:
    """Half the random stones that a lone dragon needs, if it may skip those it does not like.

    Unlike the count of flights, this prefers a field from which several winds lead on.
    """
    ways = {field: 0.0 for field in board.distances if board.is_gold(field)}
    # The fields come nearest first, so a second sweep is enough to add the sideways steps.
    for field in [field for field in board.distances if field not in ways] * 2:
        ahead = sorted(ways[target] for wind in WINDS if (target := field.towards(wind)) in ways)
        totals = enumerate(accumulate(ahead), start=1)
        ways[field] = min((len(WINDS) / 2 + total) / liked for liked, total in totals)
    return ways


def _mean_gain(board: Board, wind: Wind) -> float:
    saved = sum(
        distance - board.flights_to_gold(landing(board, field, wind))
        for field, distance in board.distances.items()
    )
    return saved / len(board.distances)
