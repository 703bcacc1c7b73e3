"""Which actions are legal, and why the others are not.

`wind` is always that of the mover's front stone.
"""

from goldener_drache.rules.actions import (
    ALLOW,
    LIGHTNING,
    MAX_PLAYERS,
    MOVES,
    PASS,
    STORM,
    Action,
    Move,
    Start,
    every_start,
)
from goldener_drache.rules.errors import IllegalAction
from goldener_drache.rules.position import Position
from goldener_drache.rules.stones import Wind


def legal_starts(seat: int) -> list[Action]:
    return list(every_start(with_side=seat == MAX_PLAYERS))


def start_refusal(seat: int, action: Action) -> IllegalAction | None:
    """Why this seat cannot set up like this, or None if it can."""
    if not isinstance(action, Start):
        return IllegalAction("must_set_up", seat=seat)
    if seat == MAX_PLAYERS and action.side is None:
        return IllegalAction("side_needed")
    if seat != MAX_PLAYERS and action.side is not None:
        return IllegalAction("side_not_yours")
    return None


def legal_actions(position: Position, wind: Wind) -> list[Action]:
    """The legal actions between set-up and the end."""
    if position.turn.asked:
        return [LIGHTNING, ALLOW]
    dragons = _movable(position, wind)
    actions: list[Action] = [MOVES[dragon] for dragon in dragons]
    if not _must_move(position, wind, dragons):
        actions.append(PASS)
    if _storm_refusal(position) is None:
        actions.append(STORM)
    return actions


def refusal(position: Position, wind: Wind, action: Action) -> IllegalAction | None:
    """Why an action is illegal between set-up and the end, or None if it is legal."""
    asked = position.turn.asked
    if isinstance(action, Start):
        return IllegalAction("already_set_up")
    if action in (LIGHTNING, ALLOW):
        return None if asked else IllegalAction("no_question")
    if asked:
        return IllegalAction("must_answer", seat=asked)
    if isinstance(action, Move):
        return move_refusal(position, wind, action.dragon)
    if action == STORM:
        return _storm_refusal(position)
    if _must_move(position, wind, _movable(position, wind)):
        return IllegalAction("must_move")
    return None


def _movable(position: Position, wind: Wind) -> list[int]:
    dragons = range(1, position.players + 1)
    return [dragon for dragon in dragons if move_refusal(position, wind, dragon) is None]


def _must_move(position: Position, wind: Wind, movable: list[int]) -> bool:
    """Every possible move is compulsory, except one that puts a rival on gold."""
    return any(
        dragon == position.turn.mover
        or not position.board.is_gold(position.places[dragon - 1].field.towards(wind))
        for dragon in movable
    )


def move_refusal(position: Position, wind: Wind, dragon: int) -> IllegalAction | None:
    if not 1 <= dragon <= position.players:
        return IllegalAction("no_such_dragon", dragon=dragon)
    if dragon in position.turn.vetoed:
        return IllegalAction("vetoed", dragon=dragon)
    target = position.places[dragon - 1].field.towards(wind)
    if target not in position.board.symbols:
        return IllegalAction("off_board", dragon=dragon)
    if not position.board.can_land(target):
        return IllegalAction("volcano", dragon=dragon, field=str(target))
    for other, place in enumerate(position.places, start=1):
        if place.field == target:
            return IllegalAction("occupied", dragon=dragon, other=other, field=str(target))
    return None


def _storm_refusal(position: Position) -> IllegalAction | None:
    turn = position.turn
    if turn.stormed:
        return IllegalAction("storm_played")
    if not position.places[turn.mover - 1].storms:
        return IllegalAction("no_storm_left")
    if turn.vetoed:
        return IllegalAction("storm_too_late")
    return None
