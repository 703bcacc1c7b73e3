"""The net's inputs. Each is one row of the first layer, and a state has a few dozen of them.

Seats go by slots: the mover is in slot 0, the next seat in slot 1. The rows are laid out so that a
net for fewer players needs only the first ones.
"""

from goldener_drache.engine.kernel.jit import Struct, inner
from goldener_drache.engine.kernel.rules import held
from goldener_drache.engine.kernel.state import UNSEEN
from goldener_drache.engine.kernel.terrain import GRADES, MAX_FIELDS
from goldener_drache.engine.net.traits import TRAITS
from goldener_drache.rules.actions import MAX_PLAYERS
from goldener_drache.rules.cards import CARDS
from goldener_drache.rules.position import STORM_MOVES, TURN_MOVES

_PAIRS = (UNSEEN + 1) ** 2
_NEAR = 2  # dragons this close may get in each other's way
_SIDE = 2 * _NEAR + 1
_CARD_ZONES = 6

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
SLOT_ROWS = _TRAITS + TRAITS

# All rows.
_TURN = 0  # moves left, and whether a storm was played
_FRONT = _TURN + 2 * STORM_MOVES  # the vetoes, and what the front stone does to the mover's dragon
_LATE_MOVER = _FRONT + (3 << MAX_PLAYERS - 1)  # the mover's seat rows with one or two moves left
_SLOTS = _LATE_MOVER + (TURN_MOVES - 1) * _SEAT_ROWS
FIRST_TRAIT = _SLOTS + _TRAITS
# Not learned, but summed from the traits once for each board: a row for each field and slot.
FIELD_ROWS = _SLOTS + MAX_PLAYERS * SLOT_ROWS
ALL_ROWS = FIELD_ROWS + MAX_FIELDS * MAX_PLAYERS

_INPUTS_PER_SEAT = 8
MAX_INPUTS = 64

_Winds = tuple[int, int, int, int, int]


def learned_rows(players: int) -> int:
    return _SLOTS + players * SLOT_ROWS


@inner
def seat_in(state: Struct, slot: int) -> int:
    seat: int = state.mover + slot
    return seat - state.players if seat >= state.players else seat


@inner
def describe(terrain: Struct, state: Struct, pad: Struct) -> None:
    """List the inputs of a state in `pad`. The game must run, with no question open."""
    mover, moves = state.mover, state.moves_left
    own = state.field[mover]
    target = terrain.glide[own, state.wind[held(state, mover, 0)]]
    vetoed = (state.vetoed | state.vetoed << state.players) >> mover & (1 << state.players) - 1
    pad.inputs[0] = _TURN + 2 * (moves - 1) + state.stormed
    pad.inputs[1] = _FRONT + 3 * (vetoed >> 1) + (target < own) + 2 * (target > own)
    count = 2
    coming = _winds(state, mover, moves)
    for slot in range(state.players):
        _describe_seat(terrain, state, pad, slot, count, coming)
        count += _INPUTS_PER_SEAT
    for slot in range(1, state.players):
        field = state.field[seat_in(state, slot)]
        left, top = terrain.column[field] - _NEAR, terrain.row[field] - _NEAR
        for earlier in range(slot):
            other = state.field[seat_in(state, earlier)]
            east, south = terrain.column[other] - left, terrain.row[other] - top
            place = (earlier * _SIDE + east) * _SIDE + south
            pad.inputs[count] = _SLOTS + slot * SLOT_ROWS + _NEIGHBOURS + place
            count += (east >= 0) & (east < _SIDE) & (south >= 0) & (south < _SIDE)
    pad.count = count


@inner
def _describe_seat(
    terrain: Struct, state: Struct, pad: Struct, slot: int, at: int, coming: _Winds
) -> None:
    """`coming` are the winds that the mover has yet to play in this turn."""
    seat = seat_in(state, slot)
    field = state.field[seat]
    a, b, c, d, e = _winds(state, seat, STORM_MOVES)
    rows = _SLOTS + slot * SLOT_ROWS
    storm = state.storms[seat] > 0
    if slot == 0:
        if state.moves_left < TURN_MOVES:
            rows = _LATE_MOVER + (state.moves_left - 1) * _SEAT_ROWS
        storm &= state.stormed == 0
        reach = _best_of_five(terrain, field, coming)
        x, y, z, _, _ = _winds(state, seat_in(state, slot + 1), TURN_MOVES)
        contested = _worst(terrain, reach, x, y, z)
    else:
        reach = _best(terrain, field, a, b, c)
        x, y, z, _, _ = coming
        contested = _best(terrain, _worst(terrain, field, x, y, z), a, b, c)
    full_reach = _best_of_five(terrain, field, (a, b, c, d, e))
    cards = state.storms[seat] * (CARDS + 1) + state.lightning[seat]
    zone = min(terrain.distance[field] >> 1, _CARD_ZONES - 1)

    inputs, winds = pad.inputs, UNSEEN + 1
    inputs[at] = FIELD_ROWS + field * state.players + slot
    inputs[at + 1] = rows + _STONES + a * winds + b
    inputs[at + 2] = rows + _STONES + _PAIRS + c * winds + d
    inputs[at + 3] = rows + _STONES + 2 * _PAIRS + e * winds + state.wind[state.under[seat]]
    inputs[at + 4] = rows + _TURN_REACH + terrain.grade[reach]
    inputs[at + 5] = rows + _FULL_REACH + 2 * terrain.grade[full_reach] + storm
    inputs[at + 6] = rows + _CONTESTED + 2 * terrain.grade[contested] + (state.lightning[seat] > 0)
    inputs[at + 7] = rows + _CARDS + cards * _CARD_ZONES + zone


@inner
def _winds(state: Struct, seat: int, stones: int) -> _Winds:
    """The winds in a holder. Those after the first `stones` count as UNSEEN, and move nothing."""
    return (
        state.wind[held(state, seat, 0)] if stones > 0 else UNSEEN,
        state.wind[held(state, seat, 1)] if stones > 1 else UNSEEN,
        state.wind[held(state, seat, 2)] if stones > 2 else UNSEEN,
        state.wind[held(state, seat, 3)] if stones > 3 else UNSEEN,
        state.wind[held(state, seat, 4)] if stones > 4 else UNSEEN,
    )


@inner
def _best(terrain: Struct, field: int, a: int, b: int, c: int) -> int:
    """The best field that some of three winds lead to, on an empty board."""
    best: int = min(terrain.best[field, b, c], terrain.best[terrain.glide[field, a], b, c])
    return best


@inner
def _worst(terrain: Struct, field: int, a: int, b: int, c: int) -> int:
    worst: int = max(terrain.worst[field, b, c], terrain.worst[terrain.glide[field, a], b, c])
    return worst


@inner
def _best_of_five(terrain: Struct, field: int, winds: _Winds) -> int:
    a, b, c, d, e = winds
    by_a = terrain.glide[field, a]
    return min(
        _best(terrain, field, c, d, e),
        _best(terrain, by_a, c, d, e),
        _best(terrain, terrain.glide[field, b], c, d, e),
        _best(terrain, terrain.glide[by_a, b], c, d, e),
    )
