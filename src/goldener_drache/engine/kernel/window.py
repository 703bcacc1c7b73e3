"""The 7 by 7 fields around a dragon, as the bits of one number: a set of cells.

A wind moves a whole set at once, by turning its bits. The eighth row and column stay empty, so
nothing that leaves on one side comes back on the other.
"""

import numpy as np

from goldener_drache.engine.kernel.jit import Struct, inner, natural, rotated
from goldener_drache.rules.stones import STEPS, WINDS

SIGHT = 3
COLUMN = 32  # a field's spot is this times its column, plus its row


def cell_at(east: int, south: int) -> int:
    return 8 * (south + SIGHT) + east + SIGHT


_CENTRE = cell_at(0, 0)
HERE = 1 << _CENTRE
_OUTSIDE = 55  # in the eighth column, and so is its opposite, which wraps round
WAYS = [(east, south) for east in range(-SIGHT, SIGHT + 1) for south in range(-SIGHT, SIGHT + 1)]

_FARTHEST = COLUMN * COLUMN
_CELLS = np.full(2 * _FARTHEST, _OUTSIDE, np.uint8)
for _east, _south in WAYS:
    _CELLS[_FARTHEST + COLUMN * _east + _south] = cell_at(_east, _south)

# By wind: the places by which it turns a set. UNSEEN turns nothing. Then the same by three winds.
_TURN = np.array([(cell_at(*STEPS[wind]) - _CENTRE) % 64 for wind in WINDS] + [0, 0], np.int32)
_TURNS = (_TURN[:, None, None] << 16 | _TURN[:, None] << 8 | _TURN).reshape(-1)


@inner
def cell(terrain: Struct, field: int, other: int) -> int:
    """Where the other field lies in this one's window. One that is too far is in an empty cell."""
    found: int = _CELLS[natural(_FARTHEST + terrain.spot[other] - terrain.spot[field])]
    return found


@inner
def opposite(cell: int) -> int:
    return 2 * _CENTRE - cell & 63


@inner
def turns_of(winds: int) -> int:
    """A run of five winds, as a byte for each."""
    turns: int = _TURNS[winds & 511] | (_TURNS[winds >> 9 & 63] & 0xFFFF) << 24
    return turns


@inner
def ends(cells: int, free: int, turns: int, count: int) -> int:
    """Where the first few winds take a dragon from these cells, if any may be skipped."""
    for place in range(count):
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
