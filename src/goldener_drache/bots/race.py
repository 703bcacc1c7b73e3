"""How the race stands, in flights to gold: the measure of the levels that do not search."""

import math

from goldener_drache.rules.actions import ALLOW, Action
from goldener_drache.rules.position import Position
from goldener_drache.rules.stones import Wind


def flights(position: Position, seat: int) -> int:
    """The flights that this seat's dragon still needs."""
    return position.board.flights_to_gold(position.places[seat - 1].field)


def lead(position: Position, seat: int) -> float:
    """How many flights a seat is ahead of its rivals' mean. A win or a loss is infinite."""
    if position.winner:
        return math.inf if position.winner == seat else -math.inf
    rivals = sum(flights(position, n) for n in range(1, position.players + 1) if n != seat)
    return rivals / (position.players - 1) - flights(position, seat)


def allowed(position: Position, action: Action, wind: Wind) -> Position:
    """The position after the mover's action, if nobody vetoes it."""
    position = position.after(action, wind)
    return position.after(ALLOW, wind) if position.turn.asked else position


def setback(position: Position) -> int:
    """The flights that the laid stone would cost the seat that is asked; negative if it helps."""
    laid = position.events[-1]
    assert laid.source is not None
    assert laid.target is not None
    return position.board.flights_to_gold(laid.target) - position.board.flights_to_gold(laid.source)
