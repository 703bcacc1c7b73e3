"""The net for a search, which judges many states that differ in few inputs.

It keeps the wide units' sums from one state to the next, and exchanges only the inputs that
changed. The sums are whole numbers, so they never drift, and twice as many fit an instruction.
"""

import numpy as np

from goldener_drache.engine.kernel.jit import (
    Array,
    Struct,
    count_bits,
    inner,
    lowest_bit,
    natural,
    outlined,
    structs,
)
from goldener_drache.engine.net.features import MAX_INPUTS
from goldener_drache.engine.net.forward import PAD, conclude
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

_BATCH = 6  # no node has more children


def new_pads() -> Array:
    """The first remembers the last state that was judged, so they serve one net alone."""
    return structs(PAD, 1 + _BATCH)


def coarsen(net: Struct, rows: int) -> None:
    """Round the first rows to a grain at which no sum of inputs can overflow."""
    lower = net.lower[:rows]
    net.grain = max(lower.max(), -lower.min()) / (np.iinfo(np.int16).max // MAX_INPUTS)
    net.coarse[:rows] = np.rint(lower / net.grain)


@outlined
def evaluate_batch(net: Struct, pads: Array, count: int) -> None:
    """Fill in the chances of `pads[1]` to `pads[count]`, in each of which a state is described.

    A layer is done for all before the next, so the processor need not wait for one state's result.
    """
    for index in range(count):
        _sum_inputs(net, pads[index], pads[index + 1])
    first, last = pads[0], pads[natural(count)]
    store(first.inputs, 0, load(last.inputs, 0))
    store(first.coarse, 0, load(last.coarse, 0))
    for index in range(count):
        conclude(net, pads[index + 1])


@inner
def _sum_inputs(net: Struct, before: Struct, pad: Struct) -> None:
    """A blank pad has no sums, but differs in nearly every input, so they are all added anew."""
    changed = unequal_lanes(load(before.inputs, 0), load(pad.inputs, 0))
    if 2 * count_bits(changed) < pad.count:
        sums = load(before.coarse, 0)
        while changed:
            index = lowest_bit(changed)
            changed &= changed - 1
            sums = subtract(sums, load(net.coarse, before.inputs[index]))
            sums = add(sums, load(net.coarse, pad.inputs[index]))
    else:
        sums = zeros(net.coarse)
        for index in range(pad.count):
            sums = add(sums, load(net.coarse, pad.inputs[index]))
    store(pad.coarse, 0, sums)
    store(pad.wide, 0, add_scaled(zeros(pad.wide), net.grain, as_floats(sums)))
