"""A short search as the player of self-play. It is slow, but stops a leader as strong rivals do."""

from goldener_drache.engine.kernel.dice import roll
from goldener_drache.engine.kernel.jit import (
    Array,
    Struct,
    inner,
    outlined,
    overwrite,
    struct,
    structs,
)
from goldener_drache.engine.kernel.rules import to_act
from goldener_drache.engine.kernel.state import NOBODY
from goldener_drache.engine.kernel.window import SIGHT
from goldener_drache.engine.net.quick import new_pads
from goldener_drache.engine.search.backup import is_lost
from goldener_drache.engine.search.guided import grow
from goldener_drache.engine.search.tree import ANY_OUTCOME, GROWTH, MAX_DEPTH, NODE, TREE, WAYPOINT
from goldener_drache.rules.actions import MAX_PLAYERS

# A net, its simulations for one action, and the tree, nodes, trail and pads that they need.
Searcher = tuple[Struct, int, Struct, Array, Array, Array]

_EARLY = 8  # the search is this much shorter while gold is far, where it changes little
_PROOF = 1000.0  # more than any chance or clock


def new_searcher(net: Struct, simulations: int) -> Searcher:
    """It serves only until the net changes, since its pads keep sums of the net's weights."""
    tree, nodes = struct(TREE), structs(NODE, GROWTH * (simulations + 1))
    tree.viewer = NOBODY
    return net, simulations, tree, nodes, structs(WAYPOINT, MAX_DEPTH), new_pads()


@outlined
def searched_action(terrain: Struct, searcher: Searcher, dice: Struct, moment: Struct) -> int:
    """The action that a search likes best in the moment's state, whose chances it notes.

    Like the bots, it takes the quickest win, and any of the slowest losses.
    """
    net, simulations, tree, nodes, trail, pads = searcher
    root, actor = nodes[0], to_act(moment.state)
    overwrite(tree.root, moment.state)
    tree.used, root.count, root.visits, root.outcomes = 1, 0, 0, ANY_OUTCOME
    if _nearest(terrain, moment.state) > SIGHT:
        simulations = 1 + simulations // _EARLY
    grow(terrain, net, tree, nodes, trail, pads, dice, 0, simulations, simulations)
    best, top = 0, -2 * _PROOF
    for index in range(root.first, root.first + root.count):
        child = nodes[index]
        worth = float(child.chances[actor])
        if is_lost(child, actor):
            worth = child.clock + roll(dice, 100) / 100 - _PROOF
        elif child.outcomes == 1 << actor:
            worth = _PROOF - child.clock
        if worth > top:
            best, top = index, worth
    for seat in range(MAX_PLAYERS):
        moment.chances[seat] = nodes[best].chances[seat]
    action: int = nodes[best].choice
    return action


@inner
def _nearest(terrain: Struct, state: Struct) -> int:
    """The flights to gold of the dragon that leads."""
    flights: int = terrain.distance[state.field[0]]
    for seat in range(1, state.players):
        flights = min(flights, terrain.distance[state.field[seat]])
    return flights
