"""Whether the mover can reach gold before its turn ends, against every veto."""

from collections.abc import Callable, Iterable

from goldener_drache.bots.race import flights
from goldener_drache.rules import legality
from goldener_drache.rules.position import STORM_MOVES, TURN_MOVES, Position
from goldener_drache.rules.stones import WINDS, Wind, origin_of, stones_of

Winds = tuple[Wind | None, ...]


def surely_wins(position: Position, winds: Winds, mover: int) -> bool:
    """Whatever the unseen stones are."""
    return _wins(position, winds, mover, all)


def may_win(position: Position, winds: Winds, mover: int) -> bool:
    """If the unseen stones are the right ones."""
    return _wins(position, winds, mover, any)


def _wins(
    position: Position, winds: Winds, mover: int, worlds: Callable[[Iterable[bool]], bool]
) -> bool:
    if position.is_over or position.turn.mover != mover:
        return position.winner == mover
    turn, stone = position.turn, position.front
    can_storm = position.places[mover - 1].storms > 0 and not turn.stormed
    if flights(position, mover) > turn.moves_left + can_storm * (STORM_MOVES - TURN_MOVES):
        return False
    wind = winds[stone]
    if wind is None:
        seen = {winds[sibling] for sibling in stones_of(origin_of(stone))}
        guesses = ((*winds[:stone], w, *winds[stone + 1 :]) for w in WINDS if w not in seen)
        return worlds(_wins(position, guess, mover, worlds) for guess in guesses)
    outcomes = (
        _wins(position.after(action, wind), winds, mover, worlds)
        for action in legality.legal_actions(position, wind)
    )
    return all(outcomes) if turn.asked else any(outcomes)
