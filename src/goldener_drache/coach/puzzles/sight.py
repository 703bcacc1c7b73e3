"""What a puzzle shows: only the stones that can be played before it ends."""

from collections import Counter

from goldener_drache.coach.puzzles.proof import clock
from goldener_drache.rules.position import EXTRA_MOVES, STORM_MOVES, TURN_MOVES, Position


def stones_that_matter(position: Position, deadline: int) -> set[int]:
    """No line, right or wrong, lays any other stone before the deadline."""
    stones, players = set[int](), position.players
    turns = Counter(
        (position.turn.mover - 1 + later) % players + 1
        for later in range(deadline // STORM_MOVES - clock(position) // STORM_MOVES)
    )
    for seat, count in turns.items():
        holder, moves = position.places[seat - 1].holder, _most_moves(position, seat, count)
        stones.update(holder[:moves])
        if moves > len(holder):  # it gets to play what it picks up
            stones.update(place.under for place in position.places)
    return stones


def _most_moves(position: Position, seat: int, turns: int) -> int:
    """In so many turns, of which the first may be in progress."""
    turn, moves, stormy = position.turn, TURN_MOVES * turns, turns
    if seat == turn.mover:
        is_last_stone_laid = turn.moves_left == 1 and bool(turn.asked or turn.vetoed)
        moves += turn.moves_left - TURN_MOVES
        stormy -= turn.stormed or is_last_stone_laid
    return moves + EXTRA_MOVES * min(stormy, position.places[seat - 1].storms)
