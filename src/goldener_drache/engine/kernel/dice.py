"""A fast random generator. Each search has its own, so none depends on another."""

import random

import numpy as np

from goldener_drache.engine.kernel.jit import (
    Struct,
    count_bits,
    inner,
    layout,
    lowest_bit,
    struct,
)

DICE = layout(state=np.uint64)

# Knuth's linear congruence. Only the upper half of the state is used, which is the good one.
_FACTOR, _STEP = np.uint64(6364136223846793005), np.uint64(1442695040888963407)


def new_dice(rng: random.Random) -> Struct:
    dice = struct(DICE)
    dice.state = rng.getrandbits(64)
    return dice


@inner
def roll(dice: Struct, sides: int) -> int:
    """A number from 0 to `sides` - 1."""
    dice.state = dice.state * _FACTOR + _STEP
    return np.int64(dice.state >> np.uint64(32)) * sides >> 32  # type: ignore[return-value]


@inner
def pick(dice: Struct, bits: int) -> int:
    """The place of one of the set bits, each as likely as any other."""
    skip = roll(dice, count_bits(bits))
    for skipped in range(6):  # no choice has more than seven options; a fixed count cannot branch
        bits &= bits - (skipped < skip)
    place: int = lowest_bit(bits)
    return place
