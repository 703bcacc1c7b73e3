"""The packed state, the numbers of actions, and the way there from the readable rules."""

import numpy as np

from goldener_drache.engine.kernel.jit import Struct, layout, struct
from goldener_drache.engine.kernel.terrain import landscape
from goldener_drache.rules import actions
from goldener_drache.rules.actions import MAX_PLAYERS, Action
from goldener_drache.rules.knowledge import Knowledge
from goldener_drache.rules.stones import STONES_PER_SEAT, WINDS, stones_of

# Actions 0 to 4 move that seat's dragon. A set of actions is a bit mask.
PASS, STORM, LIGHTNING, ALLOW = 5, 6, 7, 8
ACTIONS: tuple[Action, ...] = (
    *actions.MOVES.values(),
    actions.PASS,
    actions.STORM,
    actions.LIGHTNING,
    actions.ALLOW,
)

UNSEEN = len(WINDS)  # winds go by their place in WINDS, and this stands for any of them
NOBODY = -1
UNDECIDED = MAX_PLAYERS  # the outcome after the last round; any other outcome is the winner
HOLDER_SIZE = STONES_PER_SEAT - 1
STONE_BITS = 5
STONE_MASK = (1 << STONE_BITS) - 1
_MAX_ROUNDS = 10**8  # more than any game will see, and it fits the struct

STATE = layout(
    wind=(np.uint8, 32),  # by stone number
    holder=(np.int32, MAX_PLAYERS),  # stone numbers of STONE_BITS each, the front one lowest
    unseen=np.int32,  # a bit for each stone whose wind is UNSEEN
    turn=np.int32,  # turns that have ended
    turn_limit=np.int32,
    field=(np.uint16, MAX_PLAYERS),  # NOWHERE for a seat that is not in the game
    under=(np.uint8, MAX_PLAYERS),
    storms=(np.int8, MAX_PLAYERS),
    lightning=(np.int8, MAX_PLAYERS),
    players=np.int8,
    mover=np.int8,
    moves_left=np.int8,
    stormed=np.int8,
    asked=np.int8,  # the seat that must answer a laid stone, or NOBODY
    vetoed=np.int8,  # a bit for each dragon that is safe from the front stone
    outcome=np.int8,  # NOBODY while the game runs
)

_WIND_NUMBERS = {wind: number for number, wind in enumerate(WINDS)} | {None: UNSEEN}


def pack(known: Knowledge) -> Struct:
    """The state of a game or a view.

    The sixth wind of a seat follows from the other five. A seat that has yet to set up stands on
    its (left) start field with unseen stones.
    """
    position, turn = known.position, known.position.turn
    numbers = landscape(position.board).numbers
    state = struct(STATE)
    state.players = position.players
    state.turn = (turn.round - 1) * position.players + turn.mover - 1
    state.turn_limit = min(position.round_limit, _MAX_ROUNDS) * position.players
    state.mover, state.moves_left, state.stormed = turn.mover - 1, turn.moves_left, turn.stormed
    state.asked = (turn.asked or 0) - 1
    state.vetoed = sum(1 << dragon - 1 for dragon in turn.vetoed)
    state.outcome = (position.winner or UNDECIDED + 1) - 1 if position.is_over else NOBODY

    while position.in_setup:
        position = position.after_start(None)
    fields, unders, holders, storms, lightning = zip(*position.places, strict=True)
    seats = slice(position.players)
    state.field[seats] = [numbers[field] for field in fields]
    state.under[seats], state.storms[seats], state.lightning[seats] = unders, storms, lightning
    state.holder[seats] = [
        sum(stone << STONE_BITS * place for place, stone in enumerate(holder)) for holder in holders
    ]
    winds = [wind for seat in range(position.players) for wind in _winds_of(known, seat + 1)]
    state.wind[: len(winds)] = winds
    state.unseen = sum(1 << stone for stone, wind in enumerate(winds) if wind == UNSEEN)
    return state


def _winds_of(known: Knowledge, seat: int) -> list[int]:
    stones = stones_of(seat)
    winds = [_WIND_NUMBERS[wind] for wind in known.winds[stones.start : stones.stop]]
    if winds.count(UNSEEN) == 1:
        (winds[winds.index(UNSEEN)],) = set(range(len(WINDS))) - set(winds)
    return winds or [UNSEEN] * STONES_PER_SEAT
