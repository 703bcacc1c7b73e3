"""Stones whose wind the viewer has not seen.

A world is drawn one stone at a time, at the moment when the viewer would see that stone. So
whatever is decided before then cannot depend on it.
"""

from goldener_drache.engine.kernel.dice import pick
from goldener_drache.engine.kernel.jit import Struct, count_bits, inner, lowest_bit, outlined
from goldener_drache.engine.kernel.rules import held
from goldener_drache.engine.kernel.state import (
    HOLDER_SIZE,
    NOBODY,
    UNSEEN,
)
from goldener_drache.rules.stones import STONES_PER_SEAT

NO_STONE = -1
_SIX = (1 << STONES_PER_SEAT) - 1


@inner
def due_stone(state: Struct, viewer: int) -> int:
    """An unseen stone that shows before the next action, or NO_STONE.

    That is any stone in the viewer's holder, or the front stone. The viewer may be NOBODY.
    """
    if state.unseen == 0:
        return NO_STONE
    if viewer != NOBODY:
        for place in range(HOLDER_SIZE):
            stone = held(state, viewer, place)
            if state.unseen >> stone & 1:
                return stone
    stone = held(state, state.mover, 0)
    return stone if state.unseen >> stone & 1 else NO_STONE


@inner
def possible_winds(state: Struct, stone: int) -> int:
    """The winds that an unseen stone may have, as a bit mask. They are equally likely."""
    first = stone - stone % STONES_PER_SEAT
    seen = 0
    for sibling in range(first, first + STONES_PER_SEAT):
        seen |= 1 << state.wind[sibling]
    return ~seen & _SIX


@outlined
def reveal(state: Struct, stone: int, wind: int) -> None:
    """Give an unseen stone its wind. The last stone of a seat gets the wind that is left."""
    state.wind[stone] = wind
    state.unseen &= ~(1 << stone)
    siblings = state.unseen & _SIX << stone - stone % STONES_PER_SEAT
    if count_bits(siblings) == 1:
        state.wind[lowest_bit(siblings)] = lowest_bit(possible_winds(state, stone))
        state.unseen &= ~siblings


@inner
def hide(state: Struct, seat: int) -> None:
    """Forget the winds of the stones that this seat set up."""
    for stone in range(seat * STONES_PER_SEAT, (seat + 1) * STONES_PER_SEAT):
        state.wind[stone] = UNSEEN
    state.unseen |= _SIX << seat * STONES_PER_SEAT


@outlined
def deal(state: Struct, dice: Struct) -> None:
    """Draw every unseen wind: one of the worlds that fit, each as likely as any other."""
    while state.unseen:
        stone = lowest_bit(state.unseen)
        reveal(state, stone, pick(dice, possible_winds(state, stone)))
