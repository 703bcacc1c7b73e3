"""The net's inputs. Each is one row of the first layer, and a state has a few dozen of them.

Seats go by slots: the mover is in slot 0, the next seat in slot 1. The rows are laid out so that a
net for fewer players needs only the first ones.
"""

from itertools import product

import numpy as np

from goldener_drache.engine.kernel import window
from goldener_drache.engine.kernel.jit import Struct, inner, natural
from goldener_drache.engine.kernel.state import UNSEEN
from goldener_drache.engine.kernel.terrain import GRADES, MAX_FIELDS
from goldener_drache.engine.net import threats
from goldener_drache.engine.net.reach import (
    best_of_five,
    best_of_three,
    first_of,
    winds_of,
    worst_of_three,
)
from goldener_drache.engine.net.traits import TRAITS
from goldener_drache.rules.actions import MAX_PLAYERS
from goldener_drache.rules.cards import CARDS
from goldener_drache.rules.position import STORM_MOVES, TURN_MOVES

_PAIRS = (UNSEEN + 1) ** 2
_NEAR = 2  # dragons this close may get in each other's way
_SIDE = 2 * _NEAR + 1
_CARD_ZONES = 6
_SQUARE = [window.cell_at(*way) for way in product(range(-_NEAR, _NEAR + 1), repeat=2)]
# By the cell of a window: its place in the square of near ones, or -1.
_NEAR_CELLS = np.array(
    [_SQUARE.index(cell) if cell in _SQUARE else -1 for cell in range(64)], np.int8
)

# The rows of one seat.
_STONES = 0  # its six stones, in three pairs
_TURN_REACH = _STONES + 3 * _PAIRS  # the best field that its turn's stones lead to
_FULL_REACH = _TURN_REACH + GRADES  # the same for all five stones; with or without a storm
_CONTESTED = _FULL_REACH + 2 * GRADES  # the same if a rival interferes; with or without lightning
_CARDS = _CONTESTED + 2 * GRADES  # its cards, by distance
_SEAT_ROWS = _CARDS + (CARDS + 1) ** 2 * _CARD_ZONES

# The rows of one slot: those of its seat, and these.
_NEIGHBOURS = _SEAT_ROWS  # where the dragons of earlier slots stand, if near
_TRAITS = _NEIGHBOURS + (MAX_PLAYERS - 1) * _SIDE * _SIDE
_THREATS = _TRAITS + TRAITS
SLOT_ROWS = _THREATS + threats.ROWS

# All rows.
_TURN = 0  # moves left, and whether a storm was played
_FRONT = _TURN + 2 * STORM_MOVES  # the vetoes, and what the front stone does to the mover's dragon
_LATE_MOVER = _FRONT + (3 << MAX_PLAYERS - 1)  # the mover's seat rows with one or two moves left
_SLOTS = _LATE_MOVER + (TURN_MOVES - 1) * _SEAT_ROWS
FIRST_TRAIT = _SLOTS + _TRAITS
# Not learned, but summed from the traits once for each board: a row for each field and slot.
FIELD_ROWS = _SLOTS + MAX_PLAYERS * SLOT_ROWS
BLANK = FIELD_ROWS + MAX_FIELDS * MAX_PLAYERS  # all zeros: it stands where there is nothing to say
ALL_ROWS = BLANK + 1

_INPUTS_PER_SEAT = 8
MAX_INPUTS = 64


def learned_rows(players: int) -> int:
    return _SLOTS + players * SLOT_ROWS


def threat_rows(players: int) -> list[int]:
    """The rows that weights in format 1 do not have."""
    firsts = (_SLOTS + slot * SLOT_ROWS + _THREATS for slot in range(players))
    return [first + row for first in firsts for row in range(threats.ROWS)]


@inner
def seat_in(state: Struct, slot: int) -> int:
    onward = state.mover + slot
    seat: int = natural(onward - state.players if onward >= state.players else onward)
    return seat


@inner
def describe(terrain: Struct, state: Struct, pad: Struct) -> None:
    """List the inputs of a state in `pad`. The game must run, with no question open.

    Each place in the list keeps its meaning, so similar states differ in few places.
    """
    players, mover, moves = state.players, natural(state.mover), state.moves_left
    for slot in range(players):
        seat = seat_in(state, slot)
        pad.fields[slot], pad.winds[slot] = state.field[seat], winds_of(state, seat)
        pad.crowd[slot] = 0
    own, coming = pad.fields[0], first_of(pad.winds[0], moves)
    target = terrain.glide[own, coming & 7]
    vetoed = (state.vetoed | state.vetoed << players) >> mover & (1 << players) - 1
    pad.inputs[0] = _TURN + 2 * (moves - 1) + state.stormed
    pad.inputs[1] = _FRONT + 3 * (vetoed >> 1) + (target < own) + 2 * (target > own)

    rows = _LATE_MOVER + (moves - 1) * _SEAT_ROWS if moves < TURN_MOVES else _SLOTS
    reach = best_of_five(terrain, own, coming)
    contested = worst_of_three(terrain, reach, pad.winds[1])
    _describe_seat(terrain, state, pad, 0, rows, reach, contested)
    count = 2 + players * _INPUTS_PER_SEAT
    for slot in range(1, players):
        field, winds, rows = pad.fields[slot], pad.winds[slot], _SLOTS + slot * SLOT_ROWS
        reach = best_of_three(terrain, field, winds)
        contested = best_of_three(terrain, worst_of_three(terrain, field, coming), winds)
        _describe_seat(terrain, state, pad, slot, rows, reach, contested)
        for earlier in range(slot):
            cell = window.cell(terrain, field, pad.fields[earlier])
            pad.crowd[slot] |= 1 << cell
            pad.crowd[earlier] |= 1 << window.opposite(cell)
            near = _NEAR_CELLS[cell]
            row = rows + _NEIGHBOURS + earlier * _SIDE * _SIDE + near
            pad.inputs[natural(count)] = BLANK if near < 0 else row
            count += 1
    if players > 2:  # the net for duels was not trained with threats
        for slot in range(players):
            first = _SLOTS + slot * SLOT_ROWS + _THREATS
            threat, pattern = threats.describe(terrain, state, pad, slot, seat_in(state, slot))
            pad.inputs[natural(count)] = first + threat
            pad.inputs[natural(count + 1)] = first + pattern
            count += 2
    pad.count = count


@inner
def _describe_seat(
    terrain: Struct, state: Struct, pad: Struct, slot: int, rows: int, reach: int, contested: int
) -> None:
    seat, field, winds = seat_in(state, slot), pad.fields[slot], pad.winds[slot]
    storm = (state.storms[seat] > 0) & ((slot > 0) | (state.stormed == 0))
    full_reach = best_of_five(terrain, field, winds)
    cards = state.storms[seat] * (CARDS + 1) + state.lightning[seat]
    zone = min(terrain.distance[field] >> 1, _CARD_ZONES - 1)

    inputs, at = pad.inputs, 2 + slot * _INPUTS_PER_SEAT
    inputs[at] = FIELD_ROWS + field * state.players + slot
    inputs[at + 1] = rows + _STONES + _pair(winds, winds >> 3)
    inputs[at + 2] = rows + _STONES + _PAIRS + _pair(winds >> 6, winds >> 9)
    under = state.wind[state.under[seat]]
    inputs[at + 3] = rows + _STONES + 2 * _PAIRS + _pair(winds >> 12, under)
    inputs[at + 4] = rows + _TURN_REACH + terrain.grade[reach]
    inputs[at + 5] = rows + _FULL_REACH + 2 * terrain.grade[full_reach] + storm
    inputs[at + 6] = rows + _CONTESTED + 2 * terrain.grade[contested] + (state.lightning[seat] > 0)
    inputs[at + 7] = rows + _CARDS + cards * _CARD_ZONES + zone


@inner
def _pair(first: int, second: int) -> int:
    return (first & 7) * (UNSEEN + 1) + (second & 7)
