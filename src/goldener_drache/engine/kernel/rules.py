"""The rules once more, for speed. Tests hold them against `goldener_drache.rules`.

`legal` and `play` need the wind of the front stone, and no other.
"""

from goldener_drache.engine.kernel.jit import Struct, inner, natural
from goldener_drache.engine.kernel.state import (
    ALLOW,
    HOLDER_SIZE,
    LIGHTNING,
    NOBODY,
    PASS,
    STONE_BITS,
    STONE_MASK,
    STORM,
    UNDECIDED,
    UNSEEN,
)
from goldener_drache.engine.kernel.terrain import NOWHERE
from goldener_drache.rules.actions import MAX_PLAYERS
from goldener_drache.rules.cards import CARDS
from goldener_drache.rules.position import EXTRA_MOVES, TURN_MOVES
from goldener_drache.rules.stones import STONES_PER_SEAT


@inner
def begin(terrain: Struct, state: Struct, right: bool) -> None:
    """Start anew with the same players and limit, all winds unseen. `right` is seat 5's side."""
    for seat in range(state.players):
        first = seat * STONES_PER_SEAT
        state.field[seat] = terrain.start[seat + (right and seat == MAX_PLAYERS - 1)]
        state.under[seat] = first
        state.holder[seat] = 0
        for place in range(HOLDER_SIZE):
            state.holder[seat] |= first + 1 + place << STONE_BITS * place
        state.storms[seat] = state.lightning[seat] = CARDS
    for stone in range(state.players * STONES_PER_SEAT):
        state.wind[stone] = UNSEEN
    state.unseen = (1 << state.players * STONES_PER_SEAT) - 1
    state.turn = state.mover = state.stormed = state.vetoed = 0
    state.moves_left = TURN_MOVES
    state.asked = state.outcome = NOBODY


@inner
def to_act(state: Struct) -> int:
    seat: int = state.mover if state.asked == NOBODY else state.asked
    return seat


@inner
def held(state: Struct, seat: int, place: int) -> int:
    """The stone at this place in a holder, counted from the front."""
    stone: int = state.holder[seat] >> STONE_BITS * place & STONE_MASK
    return stone


@inner
def legal(terrain: Struct, state: Struct) -> int:
    """The legal actions of a running game, as a bit mask."""
    if state.asked != NOBODY:
        return 1 << LIGHTNING | 1 << ALLOW
    mover = natural(state.mover)
    wind = state.wind[state.holder[mover] & STONE_MASK]
    moves = golden = 0
    for dragon in range(state.players):
        target = terrain.step[state.field[dragon], wind]
        free = target != NOWHERE
        for other in range(MAX_PLAYERS):
            free &= state.field[other] != target
        moves |= free << dragon
        golden |= (terrain.distance[target] == 0) << dragon
    moves &= ~state.vetoed
    may_pass = moves & (~golden | 1 << mover) == 0
    may_storm = (state.storms[mover] > 0) & (state.stormed | state.vetoed == 0)
    actions: int = moves | may_pass << PASS | may_storm << STORM
    return actions


@inner
def sensible(terrain: Struct, state: Struct) -> int:
    """The legal actions without an early storm: it can wait for the third move at no cost."""
    early: int = (state.moves_left > 1) << STORM
    return legal(terrain, state) & ~early


@inner
def play(terrain: Struct, state: Struct, action: int) -> None:
    """Change the state by a legal action."""
    mover, action = natural(state.mover), natural(action)
    if action == STORM:
        state.storms[mover] -= 1
        state.moves_left += EXTRA_MOVES
        state.stormed = 1
        return
    if action == LIGHTNING:
        state.lightning[state.asked] -= 1
        state.vetoed |= 1 << state.asked
        state.asked = NOBODY
        return
    if action < PASS and (action != mover) & (state.lightning[action] > 0):
        state.asked = action
        return

    stone = freed = state.holder[mover] & STONE_MASK
    if action != PASS:
        dragon = natural(state.asked if action == ALLOW else action)
        target = terrain.step[state.field[dragon], state.wind[stone]]
        freed = state.under[dragon]
        state.field[dragon], state.under[dragon] = target, stone
        if terrain.distance[target] == 0:
            state.outcome = dragon
    back = STONE_BITS * (HOLDER_SIZE - 1)
    state.holder[mover] = state.holder[mover] >> STONE_BITS | freed << back
    state.asked, state.vetoed = NOBODY, 0
    state.moves_left -= 1
    if state.moves_left > 0 or state.outcome != NOBODY:
        return
    if state.turn + 1 == state.turn_limit:
        state.outcome = UNDECIDED
        return
    state.turn += 1
    state.mover = mover + 1 if mover + 1 < state.players else 0
    state.moves_left, state.stormed = TURN_MOVES, 0
