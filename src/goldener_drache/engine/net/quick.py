"""The net for a search, which judges many states that differ in few inputs.

It keeps the wide units' sums from one state to the next, and exchanges only the inputs that
changed. The sums are whole numbers, so they never drift, and twice as many fit an instruction.
"""

import numpy as np

from goldener_drache.engine.kernel.jit import Struct, count_bits, lowest_bit, outlined
from goldener_drache.engine.kernel.state import NOBODY
from goldener_drache.engine.net.features import MAX_INPUTS, describe
from goldener_drache.engine.net.forward import conclude, evaluate
from goldener_drache.engine.net.vectors import (
    add,
    add_scaled,
    as_floats,
    load,
    store,
    subtract,
    unequal_lanes,
    zeros,
)


def coarsen(net: Struct, rows: int) -> None:
    """Round the first rows to a grain at which no sum of inputs can overflow."""
    lower = net.lower[:rows]
    net.grain = max(lower.max(), -lower.min()) / (np.iinfo(np.int16).max // MAX_INPUTS)
    net.coarse[:rows] = np.rint(lower / net.grain)


@outlined
def evaluate_quickly(terrain: Struct, net: Struct, state: Struct, pad: Struct) -> None:
    """As `evaluate`, on a pad that has served this function and this net alone."""
    if state.outcome != NOBODY:
        evaluate(terrain, net, state, pad)
        return

    known = pad.count
    store(pad.before, 0, load(pad.inputs, 0))
    describe(terrain, state, pad)
    changed = unequal_lanes(load(pad.before, 0), load(pad.inputs, 0))
    if 2 * count_bits(changed) < known:
        sums = load(pad.coarse, 0)
        while changed:
            index = lowest_bit(changed)
            changed &= changed - 1
            sums = subtract(sums, load(net.coarse, pad.before[index]))
            sums = add(sums, load(net.coarse, pad.inputs[index]))
    else:
        sums = zeros(net.coarse)
        for index in range(pad.count):
            sums = add(sums, load(net.coarse, pad.inputs[index]))
    store(pad.coarse, 0, sums)
    store(pad.wide, 0, add_scaled(zeros(pad.wide), net.grain, as_floats(sums)))
    conclude(net, state, pad)
