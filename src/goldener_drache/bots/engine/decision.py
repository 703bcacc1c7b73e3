"""From a view to an action."""

from random import Random

from goldener_drache.bots.engine.kernel.state import ACTIONS, pack
from goldener_drache.bots.engine.kernel.terrain import survey
from goldener_drache.bots.engine.net.weights import net_for, shipped
from goldener_drache.bots.engine.search.budget import Budget
from goldener_drache.bots.engine.search.searches import (
    MAX_THREADS,
    GuidedSearch,
    Search,
    UctSearch,
    capacity,
    conclude,
)
from goldener_drache.bots.engine.search.setup import start_by_net, start_by_playouts
from goldener_drache.rules.actions import Action
from goldener_drache.rules.game import View


def decide(
    view: View,
    guided: bool,
    rng: Random,
    seconds: float | None,
    simulations: int | None,
    cores: int = 1,
) -> Action:
    """The viewer's action: by the search with the net if `guided`, else by plain UCT."""
    assert view.viewer is not None
    weights = shipped(view.players)
    budget = Budget(seconds, simulations)
    terrain, state, seat = survey(view.board).terrain, pack(view), view.viewer - 1
    net = net_for(weights, view.board) if guided else None
    if view.position.in_setup:
        if guided:
            return start_by_net(terrain, net, state, seat, rng)
        return start_by_playouts(terrain, state, seat, rng, budget)

    threads = min(cores, MAX_THREADS)
    start = (terrain, state, seat, rng, capacity(budget, threads))
    searches: list[Search] = [
        GuidedSearch(*start, net=net) if guided else UctSearch(*start) for _ in range(threads)
    ]
    return ACTIONS[conclude(searches, budget)[0].action]
