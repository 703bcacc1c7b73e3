"""Common sense: what the ladder's levels never do, however badly they judge.

Weak people are short of sight, but they do not throw a game or a card away. So a level chooses
only among `sensible_choices`, which go by nothing but the flights to gold and the stones in view.
"""

import math
from collections.abc import Iterable
from itertools import islice

from goldener_drache.bots.bot import choices, front_wind
from goldener_drache.bots.outlook import landing
from goldener_drache.bots.race import allowed, flights, setback
from goldener_drache.rules.actions import ALLOW, LIGHTNING, MOVES, STORM, Action, Move
from goldener_drache.rules.board import Field
from goldener_drache.rules.events import Event
from goldener_drache.rules.game import View
from goldener_drache.rules.legality import legal_actions
from goldener_drache.rules.position import EXTRA_MOVES, STORM_MOVES, TURN_MOVES, Position
from goldener_drache.rules.stones import Wind

_PLAIN_MOVES = 2  # anyone sees a win with the laid stone, or with the one behind it


def sensible_choices(view: View) -> list[Action]:
    """The legal actions that are no plain folly. There is always one."""
    actions = choices(view)
    if len(actions) == 1 or view.position.in_setup:
        return actions
    return _answers(view) if view.position.turn.asked else _moves(view, STORM in actions)


def _moves(view: View, may_storm: bool) -> list[Action]:
    position, turn, wind = view.position, view.position.turn, front_wind(view)
    moves = _safe_moves(position, wind)
    if wins := [move for move in moves if _lands_on_gold(position, move, wind)]:
        return wins
    if turn.stormed and turn.moves_left <= EXTRA_MOVES + 1:
        paying = [move for move in moves if _storm_pays(view, allowed(position, move, wind))]
        return paying or moves  # a veto may have spoilt the storm
    # A storm can wait for the last move, when it is clear what it brings.
    if may_storm and turn.moves_left == 1:
        calm = max(_gain(allowed(position, move, wind), 1) for move in moves)
        if _storm_pays(view, position.after(STORM, wind), more_than=calm):
            moves.append(STORM)
    return moves


def _safe_moves(position: Position, wind: Wind) -> list[Action]:
    """The ways to play the front stone that put no rival on gold."""
    own = MOVES[position.turn.mover]
    return [
        action
        for action in legal_actions(position, wind)
        if action != STORM and (action == own or not _lands_on_gold(position, action, wind))
    ]


def _lands_on_gold(position: Position, action: Action, wind: Wind) -> bool:
    return isinstance(action, Move) and position.board.is_gold(
        position.places[action.dragon - 1].field.towards(wind)
    )


def _storm_pays(view: View, position: Position, more_than: float = -math.inf) -> bool:
    """Whether the turn can end so that the extra moves gain, and the last three `more_than`."""
    if position.is_over or position.turn.mover != view.mover:
        return _gain(position, EXTRA_MOVES) > 0 and _gain(position, EXTRA_MOVES + 1) > more_than
    wind = view.winds[position.front]
    assert wind is not None, "a turn's stones are all in the holder when it begins"
    ends = (allowed(position, move, wind) for move in _safe_moves(position, wind))
    return any(_storm_pays(view, end, more_than) for end in ends)


def _gain(position: Position, moves: int) -> float:
    """The flights that the last moves saved the mover, and cost its rivals."""
    if position.winner:
        return math.inf
    to_gold, gain = position.board.flights_to_gold, 0
    for event in islice(filter(_ends_move, reversed(position.events)), moves):
        if event.source and event.target:
            saved = to_gold(event.source) - to_gold(event.target)
            gain += saved if event.dragon == event.mover else -saved
    return gain


def _ends_move(event: Event) -> bool:
    return event.kind in ("fly", "pass")


def _answers(view: View) -> list[Action]:
    position, wind = view.position, front_wind(view)
    flown, vetoed = position.after(ALLOW, wind), position.after(LIGHTNING, wind)
    if flown.winner or _mover_wins(view, vetoed, 1):
        return [ALLOW]

    def saves(moves: int) -> bool:
        return _mover_wins(view, flown, moves - 1) and not _mover_wins(view, vetoed, moves)

    if saves(_PLAIN_MOVES):
        return [LIGHTNING]
    return [LIGHTNING, ALLOW] if _harms(view) or saves(STORM_MOVES) else [ALLOW]


def _harms(view: View) -> bool:
    """Whether the laid stone sets the viewer back, spoils its win, or blows it off its course."""
    position, laid = view.position, view.position.events[-1]
    lost = setback(position)
    if lost > 0:
        return True
    assert laid.dragon is not None
    assert laid.source is not None
    assert laid.target is not None
    place = position.places[laid.dragon - 1]
    stones = place.holder[: STORM_MOVES if place.storms else TURN_MOVES]
    before, after = (_reach(view, field, stones) for field in (laid.source, laid.target))
    return after > before and (lost == 0 or before == 0)


def _mover_wins(view: View, position: Position, moves: int) -> bool:
    """Whether the stones in view win this turn in so many moves, whatever is vetoed."""
    turn = position.turn
    if position.is_over or turn.mover != view.mover:
        return position.winner == view.mover
    place, wind = position.places[turn.mover - 1], view.winds[position.front]
    if wind is None or flights(position, turn.mover) > moves:
        return False
    if _reach(view, place.field, place.holder[:moves]) > 0:
        return False
    ends = (position.after(action, wind) for action in legal_actions(position, wind))
    wins = (_mover_wins(view, end, moves - _ends_move(end.events[-1])) for end in ends)
    return all(wins) if turn.asked else any(wins)


def _reach(view: View, field: Field, stones: Iterable[int]) -> int:
    """How near to gold these stones take a lone dragon, if it may skip any of them."""
    fields = {field}
    for stone in stones:
        if wind := view.winds[stone]:
            fields |= {landing(view.board, field, wind) for field in fields}
    return min(map(view.board.flights_to_gold, fields))
