"""The net itself: sparse inputs, 128 and 64 rectified units, and a chance for each seat."""

import math

import numpy as np

from goldener_drache.engine.kernel.jit import (
    Array,
    Struct,
    clone,
    entry,
    in_whole_lines,
    inner,
    layout,
    lowest_bit,
    outlined,
)
from goldener_drache.engine.kernel.rules import play
from goldener_drache.engine.kernel.state import ALLOW, LIGHTNING, NOBODY, UNDECIDED
from goldener_drache.engine.net.features import (
    ALL_ROWS,
    FIELD_ROWS,
    FIRST_TRAIT,
    MAX_INPUTS,
    SLOT_ROWS,
    describe,
)
from goldener_drache.engine.net.vectors import (
    add,
    add_scaled,
    load,
    positive_lanes,
    softmax,
    store,
    zeros,
)
from goldener_drache.rules.actions import MAX_PLAYERS

WIDE, NARROW = 128, 64
# `upper` has a row for each wide unit, then the narrow units' biases, then a row for each slot.
BIAS, OUTPUTS = WIDE, WIDE + 1
UPPER_ROWS = OUTPUTS + MAX_PLAYERS
LANES = 8  # chances go by seat, and are padded to one vector

NET = layout(
    lower=(np.float32, (ALL_ROWS, WIDE)),
    upper=(np.float32, (UPPER_ROWS, NARROW)),
    coarse=(np.int16, (ALL_ROWS, WIDE)),  # for `quick.py`: `lower` in whole grains
    # The last rows of `upper`, as scores in bits by seat: a row for each mover and narrow unit.
    outputs=(np.float32, (MAX_PLAYERS * NARROW, LANES)),
    absent=(np.float32, LANES),  # the scores to start from: no chance for a seat that is not there
    grain=np.float32,
)

# A scratch pad for one evaluation at a time. Threads share a net, but not a pad.
PAD = layout(
    wide=(np.float32, WIDE),
    narrow=(np.float32, NARROW),
    coarse=(np.int16, WIDE),  # for `quick.py`: the sum of the inputs
    inputs=(np.uint16, MAX_INPUTS),
    chances=(np.float32, LANES),  # the result
    count=np.int32,
    mover=np.int32,
    spots=(np.int16, MAX_PLAYERS),  # for `features.py`, by slot
    hands=(np.int64, MAX_PLAYERS),  # the stones of its coming turn, as turns of a window
)
PAD = in_whole_lines(PAD)


@entry
def fit_to_board(net: Struct, traits: Array, players: int) -> None:
    """Sum each field's traits ahead of time, so that a dragon's field is a single input."""
    for field in range(len(traits)):
        for slot in range(players):
            total = zeros(net.lower)
            for index in range(traits.shape[1]):
                row = FIRST_TRAIT + slot * SLOT_ROWS + traits[field, index]
                total = add(total, load(net.lower, row))
            store(net.lower, FIELD_ROWS + field * players + slot, total)
    for seat in range(LANES):
        net.absent[seat] = 0 if seat < players else -np.inf
    for mover in range(players):
        for slot in range(players):
            for unit in range(NARROW):
                score = net.upper[OUTPUTS + slot, unit] / math.log(2)
                net.outputs[mover * NARROW + unit, (mover + slot) % players] = score


@outlined
def evaluate(terrain: Struct, net: Struct, state: Struct, pad: Struct) -> None:
    """Put each seat's chance in `pad.chances`. No question may be open."""
    if state.outcome != NOBODY:
        share_out(state, pad.chances)
        return

    describe(terrain, state, pad)
    wide = zeros(net.lower)
    for index in range(pad.count):
        wide = add(wide, load(net.lower, pad.inputs[index]))
    store(pad.wide, 0, wide)
    conclude(net, pad)


@inner
def share_out(state: Struct, chances: Array) -> None:
    """The chances when the game is over. An undecided one counts as an equal share for all."""
    players = state.players
    store(chances, 0, zeros(chances))
    for seat in range(players):
        chances[seat] = 1 / players if state.outcome == UNDECIDED else seat == state.outcome


@inner
def conclude(net: Struct, pad: Struct) -> None:
    """From the wide units in `pad` to the chances."""
    wide = load(pad.wide, 0)
    narrow = load(net.upper, BIAS)
    for word in range(WIDE // 64):
        active = positive_lanes(wide, word)  # most units are off, and cost nothing
        while active:
            unit = 64 * word + lowest_bit(active)
            active &= active - 1
            narrow = add_scaled(narrow, pad.wide[unit], load(net.upper, unit))
    store(pad.narrow, 0, narrow)

    scores, first = load(net.absent, 0), pad.mover * NARROW
    active = positive_lanes(narrow, 0)
    while active:
        unit = lowest_bit(active)
        active &= active - 1
        scores = add_scaled(scores, pad.narrow[unit], load(net.outputs, first + unit))
    store(pad.chances, 0, softmax(scores))


@entry
def judge_once(terrain: Struct, net: Struct, state: Struct, pad: Struct) -> None:
    """`judge` for Python."""
    judge(terrain, net, state, pad)


@outlined
def judge(terrain: Struct, net: Struct, state: Struct, pad: Struct) -> None:
    """As `evaluate`, for any state: an open question gets the answer that suits the one asked."""
    if state.asked == NOBODY:
        evaluate(terrain, net, state, pad)
        return
    vetoed, allowed = clone(state), clone(state)
    play(terrain, vetoed, LIGHTNING)
    evaluate(terrain, net, vetoed, pad)
    kept, chance = load(pad.chances, 0), pad.chances[state.asked]
    play(terrain, allowed, ALLOW)
    evaluate(terrain, net, allowed, pad)
    if chance > pad.chances[state.asked]:
        store(pad.chances, 0, kept)
