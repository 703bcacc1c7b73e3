"""Who can reach gold in their next turn, and who can change that before then.

A game among several is mostly decided in a long scramble next to gold, where dragons block each
other. So unlike `reach.py`, this goes round the other dragons.
"""

from goldener_drache.engine.kernel.jit import Struct, inner
from goldener_drache.engine.kernel.window import HERE, alone, around, ends, origins, turns_of
from goldener_drache.rules.actions import MAX_PLAYERS
from goldener_drache.rules.position import EXTRA_MOVES, STORM_MOVES, TURN_MOVES

_PATTERNS: int = 3**MAX_PLAYERS * 2  # the rows before these are threats
ROWS = _PATTERNS + 128


@inner
def describe(
    terrain: Struct, state: Struct, pad: Struct, slot: int, seat: int, winds: int
) -> tuple[int, int]:
    """Two rows: the dragon's threat, and the cells next to it from which it would threaten.

    The earlier slots must have been described.
    """
    field, turns = state.field[seat], turns_of(winds)
    has_storm = state.storms[seat] > 0
    longest = STORM_MOVES if has_storm else TURN_MOVES
    if slot == 0:  # its stones are partly for this turn, and partly for its next
        plain = min(state.moves_left, TURN_MOVES)
        extra = EXTRA_MOVES if has_storm and not state.stormed else state.moves_left - plain
        later = turns >> 8 * plain
        hand = _first(turns, plain) | _first(later, extra) << 8 * TURN_MOVES
        turns = _first(turns >> 8 * state.moves_left, longest)
    else:
        hand = turns = _first(turns, longest)
    pad.hands[slot] = hand
    gold = terrain.gold_near[field]
    if not gold:
        return 0, _PATTERNS

    crowd = 0
    for other in range(MAX_PLAYERS):
        crowd |= alone(terrain, field, state.field[other])
    free = terrain.open_near[field] & (~crowd | HERE)
    winning = origins(gold, free, turns)
    if slot == 0:  # whether this turn can make a threat for its next
        changes = 3 * (min(state.moves_left, TURN_MOVES) - 1) + _leads(winning & free, free, hand)
    else:  # who can stop its threat, or give it one
        changes, others = 0, free & (~winning if winning & HERE else winning)
        for earlier in range(MAX_PLAYERS):
            if earlier < slot:
                changes = 3 * changes + _leads(others, free, pad.hands[earlier])
    threat = 3 * changes + _leads(gold, free | gold, hand)
    return 2 * threat + (state.lightning[seat] > 0), _PATTERNS + around(winning)


@inner
def _first(turns: int, count: int) -> int:
    return turns & (1 << 8 * count) - 1


@inner
def _leads(cells: int, free: int, hand: int) -> int:
    """2 if a turn's stones can take the dragon to one of these cells, 1 if that needs a storm."""
    calm = ends(HERE, free, hand, 0, TURN_MOVES)
    stormy = ends(calm, free, hand, TURN_MOVES, STORM_MOVES)
    return int(calm & cells != 0) + int(stormy & cells != 0)
