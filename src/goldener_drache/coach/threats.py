"""What a mover can bring about before its turn ends."""

from collections.abc import Callable, Iterable, Iterator
from itertools import product

from goldener_drache.rules import legality
from goldener_drache.rules.actions import STORM
from goldener_drache.rules.board import Board, Field
from goldener_drache.rules.position import EXTRA_MOVES, Position
from goldener_drache.rules.stones import WINDS, Wind, origin_of, stones_of
from goldener_drache.work import Work

Winds = tuple[Wind | None, ...]
Goal = Callable[[Position], bool]


def can_force(
    position: Position, winds: Winds, mover: int, goal: Goal, lucky: bool = False
) -> Work[bool]:
    """Whether the mover, whose stones are known, can end its turn in a position that fits `goal`.

    It must do so against every answer of its rivals; if `lucky`, with some.
    """
    known: dict[object, bool] = {}  # rivals can veto in many orders, which all lead to one position

    def forces(now: Position) -> Work[bool]:
        key = now.places, now.turn
        if key not in known:
            known[key] = yield from search(now)
        return known[key]

    def search(now: Position) -> Work[bool]:
        if now.is_over or now.turn.mover != mover:
            yield
            return goal(now)
        wind = winds[now.front]
        assert wind is not None, "a turn has no more moves than a holder has stones"
        needs_all = bool(now.turn.asked) and not lucky
        for after in _next_positions(now, wind):
            if (yield from forces(after)) != needs_all:
                return not needs_all
        return needs_all

    return forces(position)


def surely_wins(position: Position, winds: Winds, mover: int) -> bool:
    """By flights on stones whose winds are certain, whatever the other stones and the answers."""
    return _wins(position, winds, mover, lucky=False)


def may_win(position: Position, winds: Winds, mover: int) -> bool:
    """If the unseen stones are the right ones, and the rivals answer as it suits the mover."""
    return _wins(position, winds, mover, lucky=True)


def _wins(position: Position, winds: Winds, mover: int, lucky: bool) -> bool:
    turn, stone = position.turn, position.front
    if position.is_over or turn.mover != mover:
        return position.winner == mover
    if not _has_stones(position, winds, lucky):
        return False
    wind = winds[stone]
    if wind is None:
        guesses = ((*winds[:stone], w, *winds[stone + 1 :]) for w in possible_winds(winds, stone))
        worlds = (_wins(position, guess, mover, lucky) for guess in guesses)
        return any(worlds) if lucky else all(worlds)
    outcomes = (_wins(after, winds, mover, lucky) for after in _next_positions(position, wind))
    return all(outcomes) if turn.asked and not lucky else any(outcomes)


def _next_positions(position: Position, wind: Wind) -> Iterator[Position]:
    for action in legality.legal_actions(position, wind):
        if action != STORM or position.turn.moves_left == 1:  # a storm can wait at no cost
            yield position.after(action, wind)


def _has_stones(position: Position, winds: Winds, lucky: bool) -> bool:
    """Whether some of the turn's stones lead to gold on an empty board: a quick way out."""
    board, turn = position.board, position.turn
    place = position.places[turn.mover - 1]
    can_storm = place.storms > 0 and not turn.stormed
    stones = place.holder[: turn.moves_left + can_storm * EXTRA_MOVES]
    return any(map(board.is_gold, paths(board, place.field, stones, winds, lucky)))


def paths(
    board: Board, start: Field, stones: Iterable[int], winds: Winds, lucky: bool
) -> dict[Field, tuple[Field, ...]]:
    """How some of these stones, in their order, lead to each field on an empty board.

    An unseen stone is left out; if `lucky`, it has whichever wind it may have.
    """
    found: dict[Field, tuple[Field, ...]] = {start: (start,)}
    for stone in stones:
        possible = possible_winds(winds, stone)
        if lucky or len(possible) == 1:
            for (field, path), wind in product(list(found.items()), possible):
                if board.can_land(onward := field.towards(wind)):
                    found.setdefault(onward, (*path, onward))
    return found


def possible_winds(winds: Winds, stone: int) -> list[Wind]:
    if wind := winds[stone]:
        return [wind]
    seen = {winds[sibling] for sibling in stones_of(origin_of(stone))}
    return [wind for wind in WINDS if wind not in seen]
