"""The search tree. A node stands for all that the viewer would know there, not for one world.

A node branches by action, or, where an unseen stone shows, by its wind.
"""

import numpy as np

from goldener_drache.engine.kernel.jit import (
    Array,
    Struct,
    entry,
    in_whole_lines,
    inner,
    layout,
    lowest_bit,
    natural,
    overwrite,
)
from goldener_drache.engine.kernel.rules import play, sensible
from goldener_drache.engine.kernel.state import STATE, UNDECIDED
from goldener_drache.engine.kernel.unseen import NO_STONE, possible_winds, reveal
from goldener_drache.engine.net.forward import LANES
from goldener_drache.engine.net.vectors import store, zeros

ANY_OUTCOME = (2 << UNDECIDED) - 1
MAX_CLOCK = 255
MAX_DEPTH = 512
GROWTH = 18  # one simulation adds fewer nodes than this

# What a search is for: to find the best action; to judge the best one, with a verdict on every
# legal one; or to judge them all, each with its share of the simulations.
CHOOSE, JUDGE_BEST, JUDGE_ALL = range(3)

NODE = layout(
    chances=(np.float32, LANES),
    visits=np.int32,
    first=np.int32,  # the children lie side by side from here
    count=np.int8,
    next=np.int8,  # the child to visit next, counted from the first
    choice=np.int8,  # the action, or the wind, that leads here
    outcomes=np.int8,  # a bit for each outcome that is not ruled out; one bit alone is a proof
    clock=np.uint8,  # when a proven outcome comes: see `solver.clock`
)

# One node on the way from the root to a leaf.
WAYPOINT = layout(
    state=STATE,
    node=np.int32,
    counted=np.int32,  # the simulations done when the node was last brought up to date
    until=np.int32,  # simulations start from here, or below, until this many are done
    stone=np.int8,  # the stone that shows here, or NO_STONE
    actor=np.int8,  # who chooses here; NOBODY if a stone shows
)
WAYPOINT = in_whole_lines(WAYPOINT)

TREE = layout(
    root=STATE,
    viewer=np.int32,
    used=np.int32,  # the nodes in use
    depth=np.int32,  # where on the trail a search paused
    aim=np.int8,
)


@inner
def options(terrain: Struct, state: Struct, stone: int) -> int:
    """The branches as a bit mask. `stone` is the state's `due_stone`."""
    return sensible(terrain, state) if stone == NO_STONE else possible_winds(state, stone)


@inner
def follow(terrain: Struct, state: Struct, stone: int, choice: int) -> None:
    """Take one of the `options`."""
    if stone == NO_STONE:
        play(terrain, state, choice)
    else:
        reveal(state, stone, choice)


@inner
def branch(tree: Struct, nodes: Array, node: Struct, choices: int) -> None:
    """Give a node a blank child for each choice in the mask."""
    node.first, node.count = tree.used, 0
    while choices:
        child = nodes[natural(tree.used)]
        store(child.chances, 0, zeros(child.chances))
        child.visits = child.first = child.count = child.next = child.clock = 0
        child.choice, child.outcomes = lowest_bit(choices), ANY_OUTCOME
        choices &= choices - 1
        node.count += 1
        tree.used += 1


@entry
def prune(tree: Struct, nodes: Array, parents: Array, visits: int) -> None:
    """Drop what lies below nodes with fewer visits, and close the gaps. `parents` is all zeros.

    Children always lie behind their parent, so one pass from the front moves every node.
    """
    size = nodes[0].count + 1
    for index in range(1, tree.used):
        if parents[index]:
            parent = nodes[parents[index]]
            parent.first = size
            for offset in range(parent.count):
                if size != index + offset:
                    overwrite(nodes[size], nodes[index + offset])
                _keep_or_drop(nodes, parents, size, visits)
                size += 1
        elif index <= nodes[0].count:
            _keep_or_drop(nodes, parents, index, visits)
    tree.used = size


@inner
def _keep_or_drop(nodes: Array, parents: Array, index: int, visits: int) -> None:
    node = nodes[index]
    if node.count and node.visits >= visits:
        parents[node.first] = index
    else:
        node.count = 0
