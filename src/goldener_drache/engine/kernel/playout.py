"""Random games, and perft: the kernel's measures of speed and of truth."""

import numpy as np

from goldener_drache.engine.kernel.dice import pick
from goldener_drache.engine.kernel.jit import (
    Array,
    Struct,
    clone,
    entry,
    lowest_bit,
    outlined,
    overwrite,
    structs,
)
from goldener_drache.engine.kernel.rules import legal, play
from goldener_drache.engine.kernel.state import NOBODY, STATE, pack
from goldener_drache.engine.kernel.terrain import landscape
from goldener_drache.engine.kernel.unseen import deal
from goldener_drache.rules.game import Game


@outlined
def play_out(terrain: Struct, state: Struct, dice: Struct, limit: int) -> int:
    """Draw a world and play random actions to the end, or `limit` of them. Returns how many."""
    deal(state, dice)
    steps = 0
    while state.outcome == NOBODY and steps < limit:
        play(terrain, state, pick(dice, legal(terrain, state)))
        steps += 1
    return steps


@entry
def advance(terrain: Struct, state: Struct, action: int) -> int:
    """`play` for Python. Returns the next legal actions, if the front stone is known."""
    play(terrain, state, action)
    return legal(terrain, state) if state.outcome == NOBODY else 0


@entry
def random_steps(terrain: Struct, start: Struct, dice: Struct, steps: int) -> int:
    """Play this many random actions, in one game after another. Returns the games begun."""
    games = 0
    while steps > 0:
        steps -= play_out(terrain, clone(start), dice, steps)
        games += 1
    return games


def perft(game: Game, depth: int) -> int:
    """As `rules.perft.perft`, for a game that is set up."""
    stack, untried = structs(STATE, depth + 1), np.zeros(depth + 1, np.int64)
    stack[0] = pack(game)
    return _perft(landscape(game.board).terrain, stack, untried, depth) if depth else 1


@entry
def _perft(terrain: Struct, stack: Array, untried: Array, depth: int) -> int:
    count = level = 0
    untried[0] = legal(terrain, stack[0]) if stack[0].outcome == NOBODY else 0
    while level >= 0:
        if untried[level] == 0:
            level -= 1
            continue
        child = stack[level + 1]
        overwrite(child, stack[level])
        play(terrain, child, lowest_bit(untried[level]))
        untried[level] &= untried[level] - 1
        if level + 1 == depth:
            count += 1
        elif child.outcome == NOBODY:
            level += 1
            untried[level] = legal(terrain, child)
    return count
