"""An exact solver: can one seat force a win by a deadline, in every world, whatever the others do?

It is depth-first on a stack of its own, since Numba cannot cache a recursive function.
"""

import numpy as np

from goldener_drache.engine.kernel.jit import (
    Array,
    Struct,
    inner,
    layout,
    lowest_bit,
    outlined,
    overwrite,
)
from goldener_drache.engine.kernel.rules import held, to_act
from goldener_drache.engine.kernel.state import NOBODY, STATE
from goldener_drache.engine.kernel.unseen import NO_STONE, due_stone
from goldener_drache.engine.search.tree import follow, options
from goldener_drache.rules.position import EXTRA_MOVES, STORM_MOVES, TURN_MOVES

NEVER = -1

FRAME = layout(
    state=STATE,
    untried=np.int32,
    stone=np.int8,
    own=np.bool_,  # the seat chooses here, so one won branch is enough
)


@inner
def clock(state: Struct) -> int:
    """The time: STORM_MOVES ticks for each turn that has ended, and one for each move since."""
    made: int = TURN_MOVES + EXTRA_MOVES * state.stormed - state.moves_left
    return STORM_MOVES * int(state.turn) + made


@outlined
def quickest_win(
    terrain: Struct, state: Struct, seat: int, deadline: int, frames: Array, steps: int
) -> int:
    """The earliest clock by which the seat can force a win, as far as `steps` show; or NEVER."""
    quickest = NEVER
    while True:
        found, steps = _win_by(terrain, state, seat, deadline, frames, steps)
        if found == NEVER:
            return quickest
        quickest, deadline = found, found - 1


@inner
def _win_by(
    terrain: Struct, start: Struct, seat: int, deadline: int, frames: Array, steps: int
) -> tuple[int, int]:
    """A clock up to the deadline by which the seat wins, or NEVER; and the steps left."""
    overwrite(frames[0].state, start)
    level = latest = 0
    while steps > 0:
        steps -= 1
        frame = frames[level]
        state = frame.state
        if (
            state.outcome == NOBODY
            and level + 1 < len(frames)
            and _in_time(terrain, state, seat, deadline)
        ):
            frame.stone = due_stone(state, seat)
            frame.untried = options(terrain, state, frame.stone)
            frame.own = frame.stone == NO_STONE and to_act(state) == seat
        else:
            won = state.outcome == seat and clock(state) <= deadline
            if won:
                latest = max(latest, clock(state))
            level -= 1
            while level >= 0 and (frames[level].own == won or frames[level].untried == 0):
                level -= 1
            if level < 0:
                return latest if won else NEVER, steps
            frame = frames[level]
        choice = _most_promising(terrain, frame, seat)
        frame.untried &= ~(1 << choice)
        level += 1
        overwrite(frames[level].state, frame.state)
        follow(terrain, frames[level].state, frame.stone, choice)
    return NEVER, 0


@inner
def _in_time(terrain: Struct, state: Struct, seat: int, deadline: int) -> bool:
    """Whether there are moves enough to reach gold. Rivals may have to help, but not to storm."""
    extra = EXTRA_MOVES * (state.storms[seat] > 0)
    mover = state.mover
    moves = state.moves_left + extra * (mover == seat and not state.stormed)
    needed = terrain.distance[state.field[seat]] - min(moves, deadline - clock(state))
    time = STORM_MOVES * (state.turn + 1)
    while needed > 0 and time < deadline:
        mover = mover + 1 if mover + 1 < state.players else 0
        needed -= min(TURN_MOVES + extra * (mover == seat), deadline - time)
        time += STORM_MOVES
    return bool(needed <= 0)


@inner
def _most_promising(terrain: Struct, frame: Struct, seat: int) -> int:
    """The seat's dragon first if its flight suits the one who chooses, and last if not."""
    state, untried = frame.state, frame.untried
    choice: int = lowest_bit(untried)
    if frame.stone != NO_STONE or not untried >> seat & 1 or untried == 1 << seat:
        return choice
    field = state.field[seat]
    gains = terrain.step[field, state.wind[held(state, state.mover, 0)]] < field
    other: int = lowest_bit(untried & ~(1 << seat))
    return seat if gains == frame.own else other
