"""Whether the mover can reach gold before its turn ends, against every veto."""

from goldener_drache.rules import legality
from goldener_drache.rules.actions import STORM
from goldener_drache.rules.position import STORM_MOVES, TURN_MOVES, Position
from goldener_drache.rules.stones import WINDS, Wind, origin_of, stones_of

Winds = tuple[Wind | None, ...]


def surely_wins(position: Position, winds: Winds, mover: int) -> bool:
    """By flights on stones whose winds are certain, whatever the others are."""
    return _wins(position, winds, mover, lucky=False)


def may_win(position: Position, winds: Winds, mover: int) -> bool:
    """If the unseen stones are the right ones."""
    return _wins(position, winds, mover, lucky=True)


def _wins(position: Position, winds: Winds, mover: int, lucky: bool) -> bool:
    turn, stone = position.turn, position.front
    if position.is_over or turn.mover != mover:
        return position.winner == mover
    if not _has_stones(position, winds, lucky):
        return False
    wind = winds[stone]
    if wind is None:
        guesses = ((*winds[:stone], w, *winds[stone + 1 :]) for w in _possible(winds, stone))
        worlds = (_wins(position, guess, mover, lucky) for guess in guesses)
        return any(worlds) if lucky else all(worlds)
    outcomes = (
        _wins(position.after(action, wind), winds, mover, lucky)
        for action in legality.legal_actions(position, wind)
        if action != STORM or turn.moves_left == 1  # a storm can wait at no cost
    )
    return all(outcomes) if turn.asked else any(outcomes)


def _has_stones(position: Position, winds: Winds, lucky: bool) -> bool:
    """Whether some of the turn's stones lead to gold on an empty board: a quick way out."""
    board, turn = position.board, position.turn
    place = position.places[turn.mover - 1]
    can_storm = place.storms > 0 and not turn.stormed
    reached = {place.field}
    for stone in place.holder[: turn.moves_left + can_storm * (STORM_MOVES - TURN_MOVES)]:
        possible = _possible(winds, stone)
        if lucky or len(possible) == 1:
            onward = {field.towards(wind) for field in reached for wind in possible}
            reached.update(filter(board.can_land, onward))
    return any(map(board.is_gold, reached))


def _possible(winds: Winds, stone: int) -> list[Wind]:
    if wind := winds[stone]:
        return [wind]
    seen = {winds[sibling] for sibling in stones_of(origin_of(stone))}
    return [wind for wind in WINDS if wind not in seen]
