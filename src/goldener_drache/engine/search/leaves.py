"""Giving a leaf its children, each with the net's judgement."""

from goldener_drache.engine.kernel.jit import (
    Array,
    Struct,
    clone,
    inner,
    lowest_bit,
    natural,
    outlined,
)
from goldener_drache.engine.kernel.rules import play
from goldener_drache.engine.kernel.state import ALLOW, LIGHTNING, NOBODY
from goldener_drache.engine.net.quick import evaluate_quickly
from goldener_drache.engine.net.vectors import load, store
from goldener_drache.engine.search.backup import is_proven, update
from goldener_drache.engine.search.solver import clock
from goldener_drache.engine.search.tree import (
    MAX_CLOCK,
    branch,
    follow,
)
from goldener_drache.rules.position import STORM_MOVES

UNASKED = -1  # the `next` of a question that waits for its answers
_HARM = 0.8  # a flight harms a seat if it leaves less than this share of its chance


@outlined
def expand(
    terrain: Struct,
    net: Struct,
    tree: Struct,
    nodes: Array,
    pad: Struct,
    point: Struct,
    choices: int,
) -> None:
    """Give a leaf its children. The net judges no open question, so it judges the answers.

    Lightning is seldom worth its card, so it waits for the child's first visit unless the flight
    harms the one who is asked.
    """
    node = nodes[natural(point.node)]
    branch(tree, nodes, node, choices)
    first, questions = natural(node.first), 0
    for offset in range(node.count):
        child, after = nodes[first + offset], clone(point.state)
        follow(terrain, after, point.stone, child.choice)
        if after.asked != NOBODY:  # no stone shows while a question is open, so this is a move
            questions |= 1 << offset
            play(terrain, after, ALLOW)
        _appraise(terrain, net, tree, pad, child, after)
    while questions:
        child = nodes[first + lowest_bit(questions)]
        questions &= questions - 1
        asked, child.next = natural(child.choice), UNASKED
        harms = child.chances[asked] < _HARM * node.chances[asked]
        if harms or point.node == 0 or is_proven(child):
            after = clone(point.state)
            follow(terrain, after, point.stone, child.choice)
            ask(terrain, net, tree, nodes, pad, child, after)


@outlined
def ask(
    terrain: Struct,
    net: Struct,
    tree: Struct,
    nodes: Array,
    pad: Struct,
    node: Struct,
    state: Struct,
) -> None:
    """Give both answers to a question that has been judged as if it were allowed."""
    branch(tree, nodes, node, 1 << LIGHTNING | 1 << ALLOW)
    vetoed, allowed = nodes[natural(node.first)], nodes[natural(node.first) + 1]
    store(allowed.chances, 0, load(node.chances, 0))
    allowed.outcomes, allowed.clock = node.outcomes, node.clock
    after = clone(state)
    play(terrain, after, LIGHTNING)
    _appraise(terrain, net, tree, pad, vetoed, after)
    update(tree, nodes, node, state.asked)


@inner
def _appraise(
    terrain: Struct, net: Struct, tree: Struct, pad: Struct, node: Struct, state: Struct
) -> None:
    evaluate_quickly(terrain, net, state, pad)
    store(node.chances, 0, load(pad.chances, 0))
    if state.outcome != NOBODY:
        node.outcomes = 1 << state.outcome
        node.clock = min(clock(state) - STORM_MOVES * tree.root.turn, MAX_CLOCK)
