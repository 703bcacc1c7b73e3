"""From a view to an action."""

import math
from collections.abc import Collection
from random import Random

from goldener_drache.engine.kernel.state import ACTIONS, pack
from goldener_drache.engine.kernel.terrain import landscape
from goldener_drache.engine.net.weights import net_for, shipped
from goldener_drache.engine.search.budget import Budget
from goldener_drache.engine.search.option import Option
from goldener_drache.engine.search.searches import (
    MAX_THREADS,
    GuidedSearch,
    Search,
    UctSearch,
    capacity,
    conclude,
)
from goldener_drache.engine.search.setup import start_by_playouts, starts_by_net
from goldener_drache.engine.style import Style
from goldener_drache.rules.actions import LIGHTNING, STORM, Action
from goldener_drache.rules.game import View
from goldener_drache.work import Work

_SURE = 1e-6  # no chance is taken to be nearer to 0 or 1


def decide(
    view: View,
    style: Style,
    rng: Random,
    budget: Budget,
    cores: int = 1,
    preferred: Collection[Action] | None = None,
) -> Work[Action]:
    assert view.viewer is not None
    terrain, state, seat = landscape(view.board).terrain, pack(view), view.viewer - 1
    net = net_for(shipped(view.players), view.board) if style.guided else None
    yield
    if view.position.in_setup:
        if style.guided:
            return rng.choice(starts_by_net(terrain, net, state, seat)[: style.favourites])
        return (yield from start_by_playouts(terrain, state, seat, rng, budget))

    threads = min(cores, MAX_THREADS)
    start = (terrain, state, seat, rng, capacity(budget, threads))
    searches: list[Search] = [
        GuidedSearch(*start, net=net) if style.guided else UctSearch(*start) for _ in range(threads)
    ]
    options = yield from conclude(searches, budget)
    best, *others = (o for o in options if not preferred or ACTIONS[o.action] in preferred)
    if style.insight and options[0].chances[seat] >= best.chances[seat] + style.insight:
        return ACTIONS[options[0].action]
    # The more rivals there are, the less one action matters, and the more a blur hides.
    if blur := style.blur if view.players == 2 else style.crowd_blur / (view.players - 1):
        return ACTIONS[_misjudged(best, others, seat, blur, rng).action]
    return ACTIONS[best.action]


def _misjudged(best: Option, others: list[Option], seat: int, blur: float, rng: Random) -> Option:
    """The option that seems best through a blur, which never hides a proof or spends a card."""
    if best.is_won(seat):
        return best

    def seems(option: Option) -> float:
        chance = min(max(option.chances[seat], _SURE), 1 - _SURE)
        return math.log(chance / (1 - chance)) + rng.uniform(0, blur)

    free = (other for other in others if ACTIONS[other.action] not in (STORM, LIGHTNING))
    return max([best, *(other for other in free if not other.is_lost(seat))], key=seems)
