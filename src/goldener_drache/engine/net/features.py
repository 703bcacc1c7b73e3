"""The net's inputs. Each is one row of the first layer, and a state has a few dozen of them.

Seats go by slots: the mover is in slot 0, the next seat in slot 1. The rows are laid out so that a
net for fewer players needs only the first ones.
"""

from itertools import product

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
_FAR = 1 << 14  # more than any row
# By the way from one dragon to another: its place in the square of near ones.
_SQUARE = product(range(-_NEAR, _NEAR + 1), range(-_NEAR, _NEAR + 1))
_NEAR_PLACES = window.by_way({steps: place for place, steps in enumerate(_SQUARE)}, _FAR)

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
    players, mover, moves = state.players, natural(state.mover), natural(state.moves_left)
    vetoed = (state.vetoed | state.vetoed << players) >> mover & (1 << players) - 1
    pad.inputs[0] = _TURN + 2 * (moves - 1) + state.stormed
    own, winds = state.field[mover], winds_of(state, mover)
    coming, following = first_of(winds, moves), _winds_in(state, 1)
    target = terrain.glide[own, coming & 7]
    pad.inputs[1] = _FRONT + 3 * (vetoed >> 1) + (target < own) + 2 * (target > own)
    pad.count, pad.mover = _place_of(players) + 2 * players * (players > 2), mover

    rows = _LATE_MOVER + (moves - 1) * _SEAT_ROWS if moves < TURN_MOVES else _SLOTS
    reach = best_of_five(terrain, own, coming)
    contested = worst_of_three(terrain, reach, following)
    _describe_slot(terrain, state, pad, 0, winds, rows, reach, contested)
    # With no loop, each slot's code is compiled with its rows and places as constants.
    _describe_rival(terrain, state, pad, 1, following, coming)
    if players > 2:
        _describe_rival(terrain, state, pad, 2, _winds_in(state, 2), coming)
    if players > 3:
        _describe_rival(terrain, state, pad, 3, _winds_in(state, 3), coming)
    if players > 4:
        _describe_rival(terrain, state, pad, 4, _winds_in(state, 4), coming)


@inner
def _winds_in(state: Struct, slot: int) -> int:
    return winds_of(state, seat_in(state, slot))


@inner
def _describe_rival(
    terrain: Struct, state: Struct, pad: Struct, slot: int, winds: int, coming: int
) -> None:
    field, rows = state.field[seat_in(state, slot)], _SLOTS + slot * SLOT_ROWS
    reach = best_of_three(terrain, field, winds)
    contested = best_of_three(terrain, worst_of_three(terrain, field, coming), winds)
    _describe_slot(terrain, state, pad, slot, winds, rows, reach, contested)


@inner
def _describe_slot(
    terrain: Struct,
    state: Struct,
    pad: Struct,
    slot: int,
    winds: int,
    rows: int,
    reach: int,
    contested: int,
) -> None:
    """`rows` is where the rows of its seat begin."""
    seat = seat_in(state, slot)
    field, players = state.field[seat], natural(state.players)
    storms, lightning = state.storms[seat], state.lightning[seat]
    storm = (storms > 0) & ((slot > 0) | (state.stormed == 0))
    full_reach = best_of_five(terrain, field, winds)
    zone = min(terrain.distance[field] >> 1, _CARD_ZONES - 1)
    under = state.wind[state.under[seat]]

    inputs, at = pad.inputs, _place_of(slot)
    inputs[at] = FIELD_ROWS + field * players + slot
    inputs[at + 1] = rows + _STONES + _pair(winds, winds >> 3)
    inputs[at + 2] = rows + _STONES + _PAIRS + _pair(winds >> 6, winds >> 9)
    inputs[at + 3] = rows + _STONES + 2 * _PAIRS + _pair(winds >> 12, under)
    inputs[at + 4] = rows + _TURN_REACH + terrain.grade[reach]
    inputs[at + 5] = rows + _FULL_REACH + 2 * terrain.grade[full_reach] + storm
    inputs[at + 6] = rows + _CONTESTED + 2 * terrain.grade[contested] + (lightning > 0)
    inputs[at + 7] = rows + _CARDS + (storms * (CARDS + 1) + lightning) * _CARD_ZONES + zone
    pad.spots[slot] = spot = terrain.spot[field]
    for earlier in range(MAX_PLAYERS):  # only a loop of a fixed length is unrolled in full
        if earlier < slot:
            near = _NEAR_PLACES[window.way(spot, pad.spots[earlier])]
            row = rows + _NEIGHBOURS + earlier * _SIDE * _SIDE + near
            inputs[at + _INPUTS_PER_SEAT + earlier] = min(row, BLANK)
    if players > 2:  # the net for duels was not trained with threats
        first = _SLOTS + slot * SLOT_ROWS + _THREATS
        place = natural(_place_of(players) + 2 * slot)  # the threats follow all slots
        threat, pattern = threats.describe(terrain, state, pad, slot, seat, winds)
        inputs[place], inputs[place + 1] = first + threat, first + pattern


@inner
def _place_of(slot: int) -> int:
    """Where a slot's inputs begin in the list: each has those of its seat and its neighbours."""
    return 2 + slot * _INPUTS_PER_SEAT + (slot * (slot - 1) >> 1)


@inner
def _pair(first: int, second: int) -> int:
    return (first & 7) * (UNSEEN + 1) + (second & 7)
