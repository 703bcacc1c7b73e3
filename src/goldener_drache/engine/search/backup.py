"""What a node learns from its children: its chances, its proof, and where to look next."""

import math

import numpy as np

from goldener_drache.engine.kernel.jit import Array, Struct, inner
from goldener_drache.engine.kernel.state import NOBODY, UNDECIDED
from goldener_drache.engine.net.vectors import add_scaled, load, store, zeros
from goldener_drache.engine.search.tree import MAX_CLOCK

_ZERO, _ONE = np.float32(0), np.float32(1)
_EXPLORATION = np.float32(0.2)
# In a duel the best child gets this extra weight, against that of all children. Among more seats it
# gets none: two choices that are nearly equal for the one who makes them may be far apart for the
# others, so leaning on the best would pass the net's smallest errors on as large ones.
_DUEL_TRUST = np.float32(0.75)
_CURIOSITY = np.float32(0.005)  # keeps some exploration where the game looks decided


@inner
def is_proven(node: Struct) -> bool:
    return bool(node.outcomes & node.outcomes - 1 == 0)


@inner
def is_lost(node: Struct, seat: int) -> bool:
    return bool(node.outcomes & (1 << seat | 1 << UNDECIDED) == 0)


@inner
def update(tree: Struct, nodes: Array, node: Struct, actor: int) -> None:
    """Work out a node's chances, proof and next child from its children.

    A seat that can force a win is taken to do so. Otherwise any child's outcome may come, so a
    seat's own win is proven only against every answer and every wind.
    """
    first = node.first
    outcomes = latest = 0
    total, weights = zeros(node.chances), _ZERO
    best, top, top_urge = first, -_ONE, np.float32(-np.inf)
    spread = _EXPLORATION * _EXPLORATION * math.sqrt(np.float32(node.visits + 1))
    for index in range(first, first + node.count):
        child = nodes[index]
        outcomes |= child.outcomes
        latest = max(latest, child.clock)
        weight = _ONE
        if actor != NOBODY:
            if child.outcomes == 1 << actor:
                _take_quickest_win(nodes, node, actor)
                return
            chance, lost = child.chances[actor], is_lost(child, actor)
            weight = np.float32(0 if lost else child.visits)
            # The bonus for few visits is largest where the game is open.
            doubt = chance * (_ONE - chance) + _CURIOSITY
            urge = chance + math.sqrt(spread * doubt / np.float32(child.visits + 1))
            urge -= np.float32(1000 if lost else 0)
            if urge > top_urge:
                node.next, top_urge = index - first, urge
            if chance > top:
                best, top = index, chance
        total = add_scaled(total, weight, load(child.chances, 0))
        weights += weight
    node.outcomes, node.clock = outcomes, latest
    if actor != NOBODY and is_lost(node, actor):
        _draw_out_loss(nodes, node)
        return
    if actor != NOBODY:  # between the mean of the children and the best of them
        weight = _ONE + (_DUEL_TRUST * weights if tree.root.players == 2 else _ZERO)
        total = add_scaled(total, weight, load(nodes[best].chances, 0))
        weights += weight
    store(node.chances, 0, add_scaled(zeros(node.chances), _ONE / weights, total))


@inner
def _draw_out_loss(nodes: Array, node: Struct) -> None:
    """A lost seat may still decide who wins. It takes any of the slowest ways to lose."""
    total, count = zeros(node.chances), _ZERO
    for index in range(node.first, node.first + node.count):
        if nodes[index].clock == node.clock:
            total = add_scaled(total, _ONE, load(nodes[index].chances, 0))
            count += _ONE
    store(node.chances, 0, add_scaled(zeros(node.chances), _ONE / count, total))


@inner
def _take_quickest_win(nodes: Array, node: Struct, actor: int) -> None:
    node.outcomes, node.clock = 1 << actor, MAX_CLOCK
    for index in range(node.first, node.first + node.count):
        if nodes[index].outcomes == node.outcomes:
            node.clock = min(node.clock, nodes[index].clock)
    store(node.chances, 0, zeros(node.chances))
    node.chances[actor] = 1
