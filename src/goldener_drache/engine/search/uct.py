"""Plain UCT with random playouts: the yardstick. It has neither net nor solver.

A node keeps only the win rate of the seat that chose it.
"""

import math

import numpy as np

from goldener_drache.engine.kernel.dice import roll
from goldener_drache.engine.kernel.jit import Array, Struct, clone, entry, inner
from goldener_drache.engine.kernel.playout import play_out
from goldener_drache.engine.kernel.rules import to_act
from goldener_drache.engine.kernel.state import NOBODY, UNDECIDED
from goldener_drache.engine.kernel.unseen import NO_STONE, due_stone
from goldener_drache.engine.search.tree import branch, follow, options

_EXPLORATION = np.float32(0.7)
_PLAYOUT_STEPS = 5000  # on some boards a random game hardly ever ends


@entry
def grow(
    terrain: Struct, tree: Struct, nodes: Array, trail: Array, dice: Struct, simulations: int
) -> int:
    """Run simulations for which the tree has room. Returns how many."""
    for _ in range(simulations):
        state, node = clone(tree.root), nodes[0]
        depth = 0
        while state.outcome == NOBODY and depth < len(trail):
            stone = due_stone(state, tree.viewer)
            if node.count == 0:
                branch(tree, nodes, node, options(terrain, state, stone))
            actor = to_act(state)
            if stone == NO_STONE:
                index = _select(nodes, node, actor, dice)
            else:
                index = node.first + roll(dice, node.count)
            trail[depth].node, trail[depth].actor = index, actor
            depth += 1
            node = nodes[index]
            follow(terrain, state, stone, node.choice)
            if node.visits == 0:
                break
        finish(terrain, state, dice)
        nodes[0].visits += 1
        for level in range(depth):
            node, actor = nodes[trail[level].node], trail[level].actor
            node.visits += 1
            node.chances[actor] += (reward(state, actor) - node.chances[actor]) / node.visits
    return simulations


@inner
def finish(terrain: Struct, state: Struct, dice: Struct) -> None:
    play_out(terrain, state, dice, _PLAYOUT_STEPS)
    if state.outcome == NOBODY:
        state.outcome = UNDECIDED


@inner
def reward(state: Struct, seat: int) -> float:
    share: float = 1 / state.players if state.outcome == UNDECIDED else state.outcome == seat
    return share


@inner
def _select(nodes: Array, node: Struct, actor: int, dice: Struct) -> int:
    """UCB1. Children that have no visit yet come first, from a random one on."""
    if node.visits <= node.count:
        start = roll(dice, node.count)
        for offset in range(node.count):
            index: int = node.first + (start + offset) % node.count
            if nodes[index].visits == 0:
                return index
    spread = _EXPLORATION * _EXPLORATION * math.log(np.float32(node.visits + 1))
    best, top = 0, np.float32(-1)
    for index in range(node.first, node.first + node.count):
        child = nodes[index]
        score = child.chances[actor] + math.sqrt(spread / np.float32(child.visits))
        if score > top:
            best, top = index, score
    return best
