"""What a node learns from its children: its chances, its proof, and where to look next."""

import math
from typing import Any

import numpy as np

from goldener_drache.engine.kernel.jit import Array, Struct, inner, natural
from goldener_drache.engine.kernel.state import NOBODY, UNDECIDED
from goldener_drache.engine.net.vectors import add, add_scaled, load, store, zeros
from goldener_drache.engine.search.tree import ANY_OUTCOME, MAX_CLOCK

_ZERO, _ONE = np.float32(0), np.float32(1)
# How widely a node is searched; then the extra weight of its best child, as visits and as a share
# of all visits. In a crowd, choices that are nearly equal for one seat may be far apart for the
# others, so leaning hard on the best passes the net's smallest errors on as large ones.
_IN_DUEL = np.float32(0.2), np.float32(1), np.float32(0.75)
_IN_CROWD = np.float32(0.21), np.float32(2.4), np.float32(0.12)
# A node's earlier chances count as this many visits. At first they are the net's own judgement,
# which errs otherwise than that of its children.
_INERTIA = np.float32(3)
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
    if actor == NOBODY:
        _average(nodes, node)
        return
    first, actor = natural(node.first), natural(actor)
    outcomes = latest = best = urgent = won = 0
    total, weights = zeros(node.chances), _ZERO
    exploration, lead, trust = _IN_DUEL if tree.root.players == 2 else _IN_CROWD
    spread = exploration * math.sqrt(math.sqrt(np.float32(node.visits + 1)))
    for offset in range(node.count):
        child = nodes[first + offset]
        outcomes |= child.outcomes
        latest = max(latest, child.clock)
        won |= child.outcomes == 1 << actor
        chance, hopeful = child.chances[actor], not is_lost(child, actor)
        weight = np.float32(child.visits * hopeful)
        # The bonus for few visits is largest where the game is open.
        doubt = chance * (_ONE - chance) + _CURIOSITY
        urge = chance + spread * math.sqrt(doubt / np.float32(child.visits + 1))
        urgent = max(urgent, hopeful << 40 | _ranked(urge, offset))
        best = max(best, _ranked(chance, offset))
        total = add_scaled(total, weight, load(child.chances, 0))
        weights += weight
    node.outcomes, node.clock, node.next = outcomes, latest, ~urgent & 7
    if won:
        _take_quickest_win(nodes, node, actor)
    elif is_lost(node, actor):
        _draw_out_loss(nodes, node)
    else:  # between the mean of the children and the best of them
        weight = lead + trust * weights
        total = add_scaled(total, weight, load(nodes[first + (~best & 7)].chances, 0))
        weights += weight
        # The net judged neither the root nor a new question. What is ruled out gets no chance.
        was_judged = (first > 1) & (node.visits > 0)
        weight = _INERTIA * np.float32(was_judged & (outcomes == ANY_OUTCOME))
        _settle(node, add_scaled(total, weight, load(node.chances, 0)), weights + weight)


@inner
def _ranked(worth: float, offset: int) -> int:
    """A child's worth and place as one number, of which the largest is found without a branch.

    The worth must not be negative. Its bits then sort as it does, and take less than 40 in all.
    """
    return int(np.float32(worth).view(np.int32)) << 3 | 7 - offset


@inner
def _average(nodes: Array, node: Struct) -> None:
    """Where a stone shows, each wind is as likely as any other."""
    first, total = natural(node.first), zeros(node.chances)
    outcomes = latest = 0
    for index in range(first, first + node.count):
        child = nodes[index]
        outcomes |= child.outcomes
        latest = max(latest, child.clock)
        total = add(total, load(child.chances, 0))
    node.outcomes, node.clock = outcomes, latest
    _settle(node, total, np.float32(node.count))


@inner
def _draw_out_loss(nodes: Array, node: Struct) -> None:
    """A lost seat may still decide who wins. It takes any of the slowest ways to lose."""
    total, count = zeros(node.chances), _ZERO
    for index in range(node.first, node.first + node.count):
        if nodes[index].clock == node.clock:
            total = add_scaled(total, _ONE, load(nodes[index].chances, 0))
            count += _ONE
    _settle(node, total, count)


@inner
def _settle(node: Struct, total: Any, weights: np.float32) -> None:
    store(node.chances, 0, add_scaled(zeros(node.chances), _ONE / weights, total))


@inner
def _take_quickest_win(nodes: Array, node: Struct, actor: int) -> None:
    node.outcomes, node.clock = 1 << actor, MAX_CLOCK
    for index in range(node.first, node.first + node.count):
        if nodes[index].outcomes == node.outcomes:
            node.clock = min(node.clock, nodes[index].clock)
    store(node.chances, 0, zeros(node.chances))
    node.chances[actor] = 1
