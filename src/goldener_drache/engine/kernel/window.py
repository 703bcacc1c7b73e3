"""The 7 by 7 fields around a dragon, as the bits of one number: a set of cells.

A wind moves a whole set at once, by turning its bits. The eighth row and column stay empty, so
nothing that leaves on one side comes back on the other.
"""

import numpy as np

from goldener_drache.engine.kernel.jit import Array, Struct, inner, natural, rotated
from goldener_drache.rules.stones import STEPS, WINDS

SIGHT = 3
COLUMN = 32  # a field's spot is this times its column, plus its row


def cell_at(east: int, south: int) -> int:
    return 8 * (south + SIGHT) + east + SIGHT


_CENTRE = cell_at(0, 0)
HERE = 1 << _CENTRE
_OUTSIDE = 7  # in the eighth column, which is never open
WAYS = [(east, south) for east in range(-SIGHT, SIGHT + 1) for south in range(-SIGHT, SIGHT + 1)]
FAR_AWAY = -(SIGHT + 1) * COLUMN - SIGHT - 1  # a spot that is in no window
_FARTHEST = COLUMN * COLUMN


def by_way(values: dict[tuple[int, int], int], otherwise: int) -> Array:
    """A table for `way`, with values for some steps to the east and to the south."""
    table = np.full(2 * _FARTHEST, otherwise, np.int16)
    for (east, south), value in values.items():
        table[_FARTHEST + COLUMN * east + south] = value
    return table


_CELLS = by_way({steps: cell_at(*steps) for steps in WAYS}, _OUTSIDE)

# By wind: the places by which it turns a set. UNSEEN turns nothing. Then the same by three winds.
_TURN = np.array([(cell_at(*STEPS[wind]) - _CENTRE) % 64 for wind in WINDS] + [0, 0], np.int32)
_TURNS = (_TURN[:, None, None] << 16 | _TURN[:, None] << 8 | _TURN).reshape(-1)


@inner
def way(spot: int, other: int) -> int:
    """From one spot to another, as a number."""
    number: int = natural(_FARTHEST + other - spot)
    return number


@inner
def alone(terrain: Struct, field: int, other: int) -> int:
    """The other field as a set in this one's window. One that is too far is in an empty cell."""
    cells: int = rotated(1, _CELLS[way(terrain.spot[field], terrain.spot[other])])
    return cells


@inner
def turns_of(winds: int) -> int:
    """A run of five winds, as a byte for each."""
    turns: int = _TURNS[winds & 511] | (_TURNS[winds >> 9 & 63] & 0xFFFF) << 24
    return turns


@inner
def ends(cells: int, free: int, turns: int, first: int, end: int) -> int:
    """Where the winds from `first` until `end` take a dragon, if any may be skipped."""
    for place in range(5):  # only a loop of a fixed length is unrolled in full
        if first <= place < end:
            cells |= rotated(cells, turns >> 8 * place) & free
    return cells


@inner
def origins(cells: int, free: int, turns: int) -> int:
    """From where five winds take a dragon to these cells, if any may be skipped."""
    for place in range(4, -1, -1):
        cells |= rotated(cells, -(turns >> 8 * place)) & free
    return cells


@inner
def around(cells: int) -> int:
    """Seven bits: one for each of the six cells that a wind leads to, and one for the centre."""
    return cells >> 19 & 1 | cells >> 25 & 0b1110 | cells >> 30 & 0b1110000
