"""Where a few winds can take a dragon on an empty board, if any of them may be skipped.

A run of winds is one number, with three bits for each and the first lowest. UNSEEN moves nothing.
"""

from goldener_drache.engine.kernel.jit import Struct, inner
from goldener_drache.engine.kernel.rules import held
from goldener_drache.engine.kernel.state import HOLDER_SIZE, UNSEEN

_CALM = UNSEEN * 0o11111


@inner
def winds_of(state: Struct, seat: int) -> int:
    """The five winds in a holder."""
    winds = 0
    for place in range(HOLDER_SIZE):
        winds |= state.wind[held(state, seat, place)] << 3 * place
    return winds


@inner
def first_of(winds: int, count: int) -> int:
    """The same run, in which the winds after the first few move nothing."""
    kept = (1 << 3 * count) - 1
    return winds & kept | _CALM & ~kept


@inner
def best_of_three(terrain: Struct, field: int, winds: int) -> int:
    best: int = terrain.best[winds & 511, field]
    return best


@inner
def worst_of_three(terrain: Struct, field: int, winds: int) -> int:
    worst: int = terrain.worst[winds & 511, field]
    return worst


@inner
def best_of_five(terrain: Struct, field: int, winds: int) -> int:
    by_first, second, later = terrain.glide[field, winds & 7], winds >> 3 & 7, winds >> 6
    return min(
        best_of_three(terrain, field, later),
        best_of_three(terrain, by_first, later),
        best_of_three(terrain, terrain.glide[field, second], later),
        best_of_three(terrain, terrain.glide[by_first, second], later),
    )
