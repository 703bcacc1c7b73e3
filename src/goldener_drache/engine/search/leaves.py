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
from goldener_drache.engine.net.features import describe
from goldener_drache.engine.net.forward import share_out
from goldener_drache.engine.net.quick import evaluate_batch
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
    pads: Array,
    point: Struct,
    choices: int,
) -> None:
    """Give a leaf its children. The net judges no open question, so it judges the answers.

    Lightning is seldom worth its card, so it waits for the child's first visit unless the flight
    harms the one who is asked.
    """
    node = nodes[natural(point.node)]
    branch(tree, nodes, node, choices)
    first, questions, count = natural(node.first), 0, 0
    for offset in range(node.count):
        child, after = nodes[first + offset], clone(point.state)
        follow(terrain, after, point.stone, child.choice)
        if after.asked != NOBODY:  # no stone shows while a question is open, so this is a move
            questions |= 1 << offset
            play(terrain, after, ALLOW)
        count += _note(terrain, tree, pads[natural(count + 1)], child, after)
    _appraise(net, nodes, pads, first, count)
    while questions:
        child = nodes[first + lowest_bit(questions)]
        questions &= questions - 1
        asked, child.next = natural(child.choice), UNASKED
        harms = child.chances[asked] < _HARM * node.chances[asked]
        if harms or point.node == 0 or is_proven(child):
            after = clone(point.state)
            follow(terrain, after, point.stone, child.choice)
            ask(terrain, net, tree, nodes, pads, child, after)


@outlined
def ask(
    terrain: Struct,
    net: Struct,
    tree: Struct,
    nodes: Array,
    pads: Array,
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
    _appraise(net, nodes, pads, node.first, _note(terrain, tree, pads[1], vetoed, after))
    update(tree, nodes, node, state.asked)


@outlined
def _note(terrain: Struct, tree: Struct, pad: Struct, node: Struct, state: Struct) -> bool:
    """Describe a node's state for the net. False if the game is over, which settles the node."""
    if state.outcome == NOBODY:
        describe(terrain, state, pad)
        return True
    share_out(state, node.chances)
    node.outcomes = 1 << state.outcome
    node.clock = min(clock(state) - STORM_MOVES * tree.root.turn, MAX_CLOCK)
    return False


@inner
def _appraise(net: Struct, nodes: Array, pads: Array, first: int, count: int) -> None:
    """Judge the states that were noted, which belong to the unsettled nodes from `first` on."""
    evaluate_batch(net, pads, count)
    index = natural(first)
    for number in range(count):
        while is_proven(nodes[index]):
            index += 1
        store(nodes[index].chances, 0, load(pads[number + 1].chances, 0))
        index += 1
