"""Monte Carlo tree search with the value net. Each seat plays for its own win.

A simulation walks down to a leaf, has the net judge the leaf's children, and works out the
chances and proofs along its path anew.
"""

from goldener_drache.engine.kernel.dice import roll
from goldener_drache.engine.kernel.jit import (
    Array,
    Struct,
    clone,
    entry,
    inner,
    natural,
    overwrite,
    prefetch,
)
from goldener_drache.engine.kernel.rules import legal, play, to_act
from goldener_drache.engine.kernel.state import NOBODY
from goldener_drache.engine.kernel.unseen import NO_STONE, due_stone
from goldener_drache.engine.search.backup import is_lost, is_proven, update
from goldener_drache.engine.search.leaves import UNASKED, ask, expand
from goldener_drache.engine.search.solver import NEVER, quickest_win
from goldener_drache.engine.search.tree import (
    CHOOSE,
    JUDGE_ALL,
    follow,
    options,
)
from goldener_drache.rules.position import STORM_MOVES

# One more visit changes little in a node that has many. So a node keeps the search below it until
# its visits have grown by one part in this many, and saves the walk from the root.
_PATIENCE = 8
_AHEAD = 5  # children that are fetched while the move to their parent is played
_TURN_STEPS = 100_000  # more than any single turn takes to solve


@entry
def grow(
    terrain: Struct,
    net: Struct,
    tree: Struct,
    nodes: Array,
    trail: Array,
    pads: Array,
    dice: Struct,
    done: int,
    pause: int,
    batch: int,
) -> int:
    """Go on with a batch of simulations, until `pause` are done or the root is settled.

    Returns how many are done. Where it pauses makes no difference to the tree, which must have
    room for the batch. `trail` is for the way from the root to the leaf.
    """
    if done == 0:
        overwrite(trail[0].state, tree.root)
        _enter(tree, trail[0], 0, 0, batch)
    depth = natural(tree.depth)
    while done < pause and (depth or not _is_settled(tree, nodes)):
        point = trail[natural(depth)]
        node = nodes[natural(point.node)]
        while node.count and not (depth and is_proven(node)) and depth + 1 < len(trail):
            index = node.first + (roll(dice, node.count) if point.actor == NOBODY else node.next)
            if depth == 0 and tree.aim == JUDGE_ALL:
                index = _neglected_or(nodes, node, index)
            node, onward = nodes[natural(index)], trail[depth + 1]
            for offset in range(_AHEAD):
                prefetch(nodes[natural(node.first) + offset])
            overwrite(onward.state, point.state)
            follow(terrain, onward.state, point.stone, node.choice)
            _enter(tree, onward, index, done, min(point.until, done + 1 + node.visits // _PATIENCE))
            if node.next == UNASKED:
                ask(terrain, net, tree, nodes, pads, node, onward.state)
            point, depth = onward, depth + 1

        done += 1
        if depth and (is_proven(node) or node.count):
            node.visits += 1
            depth -= 1
        elif depth == 0 and tree.aim != CHOOSE:
            expand(terrain, net, tree, nodes, pads, point, legal(terrain, point.state))
        else:
            expand(
                terrain, net, tree, nodes, pads, point, options(terrain, point.state, point.stone)
            )

        while True:
            point = trail[natural(depth)]
            node = nodes[natural(point.node)]
            node.visits += done - point.counted
            point.counted = done
            update(tree, nodes, node, point.actor)
            if depth == 0 or (done < point.until and not is_proven(node)):
                break
            depth -= 1
    tree.depth = depth
    return done


@inner
def _enter(tree: Struct, point: Struct, node: int, done: int, until: int) -> None:
    point.node, point.counted, point.until = node, done, until
    point.stone = due_stone(point.state, tree.viewer)
    point.actor = to_act(point.state) if point.stone == NO_STONE else NOBODY


@entry
def solve_action(
    terrain: Struct, tree: Struct, nodes: Array, frames: Array, number: int, steps: int
) -> None:
    """Give one action at the root to the exact solver, for its share of `steps`.

    It looks for any seat's win up to the end of that seat's next turn, and for a quicker way to a
    win that is already proven. This turn is always solved in full. After the last action, the root
    learns what was found.
    """
    root, start = nodes[0], tree.root
    now = STORM_MOVES * start.turn
    share = steps // (root.count * start.players)
    child, state = nodes[root.first + number], clone(start)
    play(terrain, state, child.choice)
    for seat in range(start.players):
        if not child.outcomes >> seat & 1:
            continue
        turns = (seat - start.mover - 1) % start.players + 2
        deadline = now + (child.clock - 1 if is_proven(child) else STORM_MOVES * turns)
        soon = min(deadline, now + STORM_MOVES)
        found = quickest_win(terrain, state, seat, soon, frames, _TURN_STEPS)
        if found == NEVER:
            found = quickest_win(terrain, state, seat, deadline, frames, share)
        sooner = now + root.clock - 1
        if found == NEVER and root.outcomes == 1 << seat and sooner > deadline:
            found = quickest_win(terrain, state, seat, sooner, frames, steps // root.count)
        if found != NEVER:
            child.outcomes, child.clock = 1 << seat, found - now
            for other in range(start.players):
                child.chances[other] = other == seat
    if number == root.count - 1:
        update(tree, nodes, root, to_act(start))


@inner
def _is_settled(tree: Struct, nodes: Array) -> bool:
    """Whether more search can change nothing that the caller wants to know."""
    root = nodes[0]
    if root.count == 0:
        return False
    actor, unproven, hopeful = to_act(tree.root), 0, 0
    for index in range(root.first, root.first + root.count):
        unproven += not is_proven(nodes[index])
        hopeful += not is_lost(nodes[index], actor)
    if tree.aim == JUDGE_ALL:
        return unproven == 0
    return unproven == 0 or is_proven(root) or (tree.aim == CHOOSE and hopeful <= 1)


@inner
def _neglected_or(nodes: Array, root: Struct, chosen: int) -> int:
    """An unproven child with less than half of an equal share of the visits, or else `chosen`."""
    for index in range(root.first, root.first + root.count):
        child = nodes[index]
        starved = 2 * root.count * child.visits < root.visits
        if not is_proven(child) and (starved or is_proven(nodes[chosen])):
            chosen = index
    return chosen
