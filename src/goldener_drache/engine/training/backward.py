"""The net's gradient, and the step that follows it. A gradient has the layout of a net."""

import math

import numpy as np

from goldener_drache.engine.kernel.jit import Array, Struct, entry, lowest_bit, outlined
from goldener_drache.engine.net.features import FIELD_ROWS, FIRST_TRAIT, SLOT_ROWS, seat_in
from goldener_drache.engine.net.forward import BIAS, OUTPUTS, WIDE, evaluate
from goldener_drache.engine.net.vectors import (
    add,
    add_scaled,
    dot,
    load,
    positive_lanes,
    store,
    where_positive,
    zeros,
)

_MOMENTUM, _MEMORY = np.float32(0.9), np.float32(0.998)
_WEIGHT_DECAY = 0.02
_ONE, _TINY = np.float32(1), np.float32(1e-12)


@outlined
def learn(
    terrain: Struct, net: Struct, state: Struct, target: Array, pad: Struct, gradient: Struct
) -> None:
    """Add the gradient of the cross-entropy between the net's chances and `target`."""
    evaluate(terrain, net, state, pad)
    upper, lower = gradient.upper, gradient.lower
    narrow, blame = load(pad.narrow, 0), zeros(upper)
    narrow = where_positive(narrow, narrow)
    for slot in range(state.players):
        seat, row = seat_in(state, slot), OUTPUTS + slot
        error = pad.chances[seat] - target[seat]
        store(upper, row, add_scaled(load(upper, row), error, narrow))
        blame = add_scaled(blame, error, load(net.upper, row))
    blame = where_positive(narrow, blame)
    store(upper, BIAS, add(load(upper, BIAS), blame))

    wide = load(pad.wide, 0)
    for word in range(WIDE // 64):
        active = positive_lanes(wide, word)
        while active:
            unit = 64 * word + lowest_bit(active)
            active &= active - 1
            store(upper, unit, add_scaled(load(upper, unit), pad.wide[unit], blame))
            pad.wide[unit] = dot(blame, load(net.upper, unit))
    wide_blame = where_positive(wide, load(pad.wide, 0))
    for index in range(pad.count):
        row = pad.inputs[index]
        store(lower, row, add(load(lower, row), wide_blame))


@entry
def blame_traits(gradient: Struct, traits: Array, players: int) -> None:
    """Move the gradient of each field to its traits: `fit_to_board` backwards."""
    lower = gradient.lower
    for field in range(len(traits)):
        for slot in range(players):
            source = FIELD_ROWS + field * players + slot
            for index in range(traits.shape[1]):
                row = FIRST_TRAIT + slot * SLOT_ROWS + traits[field, index]
                store(lower, row, add(load(lower, row), load(lower, source)))
            store(lower, source, zeros(lower))


@entry
def descend(weights: Array, gradient: Array, moments: Array, rate: float) -> None:
    """One step of AdamW on flat arrays. It clears the gradient."""
    means, squares = moments[0], moments[1]
    step, kept = np.float32(rate), np.float32(1 - rate * _WEIGHT_DECAY)
    for index in range(len(weights)):
        # The tiny term keeps unused weights' moments from becoming subnormal, which is slow.
        slope = gradient[index] + _TINY
        means[index] = _MOMENTUM * means[index] + (_ONE - _MOMENTUM) * slope
        squares[index] = _MEMORY * squares[index] + (_ONE - _MEMORY) * slope * slope
        spread = math.sqrt(squares[index]) + np.float32(1e-2)
        weights[index] = kept * weights[index] - step * means[index] / spread
        gradient[index] = 0
