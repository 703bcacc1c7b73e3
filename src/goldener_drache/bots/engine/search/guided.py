"""Monte Carlo tree search with the value net. Each seat plays for its own win.

A simulation walks down to a leaf, has the net judge all of the leaf's children, and works out the
chances and proofs along its path anew.
"""

import math

import numpy as np

from goldener_drache.bots.engine.kernel.dice import roll
from goldener_drache.bots.engine.kernel.jit import Array, Record, clone, entry, inner, outlined
from goldener_drache.bots.engine.kernel.rules import legal, play, sensible, to_act
from goldener_drache.bots.engine.kernel.state import NOBODY, UNDECIDED
from goldener_drache.bots.engine.kernel.unseen import NO_STONE, due_stone
from goldener_drache.bots.engine.net.forward import evaluate
from goldener_drache.bots.engine.search.solver import NEVER, clock, quickest_win
from goldener_drache.bots.engine.search.tree import (
    CHOOSE,
    GROWTH,
    JUDGE_ALL,
    MAX_CLOCK,
    MAX_DEPTH,
    branch,
    follow,
    options,
)
from goldener_drache.rules.actions import MAX_PLAYERS
from goldener_drache.rules.position import STORM_MOVES

_ZERO, _ONE = np.float32(0), np.float32(1)
_CURIOSITY = np.float32(0.002)  # keeps some exploration where the game looks decided
_TURN_STEPS = 100_000  # more than any single turn takes to solve


@entry
def grow(
    terrain: Record,
    net: Record,
    tree: Record,
    nodes: Array,
    pad: Record,
    dice: Record,
    simulations: int,
) -> int:
    """Run simulations until the root is settled or the tree is full. Returns how many ran."""
    for done in range(simulations):
        if tree.used + GROWTH > len(nodes) or _is_settled(tree, nodes):
            return done
        state = clone(tree.root)
        index = depth = 0
        while depth < MAX_DEPTH:
            node = nodes[index]
            if depth and _is_proven(node):
                node.visits += 1
                break
            stone = due_stone(state, tree.viewer)
            actor = to_act(state) if stone == NO_STONE else NOBODY
            tree.path[depth], tree.actors[depth] = index, actor
            depth += 1
            if node.count == 0:
                everything = depth == 1 and tree.aim != CHOOSE
                choices = legal(terrain, state) if everything else options(terrain, state, stone)
                _expand(terrain, net, tree, nodes, pad, node, state, stone, choices)
                break
            if actor == NOBODY:
                index = node.first + roll(dice, node.count)
            elif depth == 1 and tree.aim == JUDGE_ALL and done % 2:
                index = _most_neglected(nodes, node)
            else:
                index = _select(tree, nodes, node, actor)
            follow(terrain, state, stone, nodes[index].choice)
        for level in range(depth - 1, -1, -1):
            _update(tree, nodes, nodes[tree.path[level]], tree.actors[level])
    return simulations


@entry
def solve_root(terrain: Record, tree: Record, nodes: Array, frames: Array, steps: int) -> None:
    """Give each action at the root to the exact solver, for `steps` in all.

    It looks for any seat's win up to the end of that seat's next turn, and for a quicker way to
    a win that is already proven. This turn is always solved in full.
    """
    root, start = nodes[0], tree.root
    now = STORM_MOVES * start.turn
    share = steps // (root.count * start.players)
    for index in range(root.first, root.first + root.count):
        child, state = nodes[index], clone(start)
        play(terrain, state, child.choice)
        for seat in range(start.players):
            if not child.outcomes >> seat & 1:
                continue
            turns = (seat - start.mover - 1) % start.players + 2
            deadline = now + (child.clock - 1 if _is_proven(child) else STORM_MOVES * turns)
            soon = min(deadline, now + STORM_MOVES)
            found = quickest_win(terrain, state, seat, soon, frames, _TURN_STEPS)
            if found == NEVER:
                found = quickest_win(terrain, state, seat, deadline, frames, share)
            if found != NEVER:
                child.outcomes, child.clock = 1 << seat, found - now
                for other in range(start.players):
                    child.chances[other] = other == seat
    _update(tree, nodes, root, to_act(start))


@inner
def _is_proven(node: Record) -> bool:
    return bool(node.outcomes & node.outcomes - 1 == 0)


@inner
def _is_lost(node: Record, seat: int) -> bool:
    return bool(node.outcomes & (1 << seat | 1 << UNDECIDED) == 0)


@inner
def _is_settled(tree: Record, nodes: Array) -> bool:
    """Whether more search can change nothing that the caller wants to know."""
    root = nodes[0]
    if root.count == 0:
        return False
    actor, unproven, hopeful = to_act(tree.root), 0, 0
    for index in range(root.first, root.first + root.count):
        unproven += not _is_proven(nodes[index])
        hopeful += not _is_lost(nodes[index], actor)
    if tree.aim == JUDGE_ALL:
        return unproven == 0
    return unproven == 0 or _is_proven(root) or (tree.aim == CHOOSE and hopeful <= 1)


@outlined
def _expand(
    terrain: Record,
    net: Record,
    tree: Record,
    nodes: Array,
    pad: Record,
    node: Record,
    state: Record,
    stone: int,
    choices: int,
) -> None:
    branch(tree, nodes, node, choices)
    for index in range(node.first, node.first + node.count):
        child, after = nodes[index], clone(state)
        follow(terrain, after, stone, child.choice)
        if after.asked == NOBODY:
            _appraise(terrain, net, tree, pad, child, after)
            continue
        branch(tree, nodes, child, sensible(terrain, after))  # the net judges no open question
        for answer in range(child.first, child.first + child.count):
            answered = clone(after)
            play(terrain, answered, nodes[answer].choice)
            _appraise(terrain, net, tree, pad, nodes[answer], answered)
        _update(tree, nodes, child, after.asked)
        child.visits = 0


@inner
def _appraise(
    terrain: Record, net: Record, tree: Record, pad: Record, node: Record, state: Record
) -> None:
    evaluate(terrain, net, state, pad)
    for seat in range(state.players):
        node.chances[seat] = pad.chances[seat]
    if state.outcome != NOBODY:
        node.outcomes = 1 << state.outcome
        node.clock = min(clock(state) - STORM_MOVES * tree.root.turn, MAX_CLOCK)


@inner
def _select(tree: Record, nodes: Array, node: Record, actor: int) -> int:
    """The best child, with a bonus for few visits that is largest where the game is open."""
    chance = node.chances[actor]
    doubt = chance * (_ONE - chance) + _CURIOSITY
    bonus = tree.tune[0] * math.sqrt(doubt * np.float32(node.visits) ** tree.tune[2])
    best, top = 0, np.float32(-np.inf)
    for index in range(node.first, node.first + node.count):
        child = nodes[index]
        score = child.chances[actor] + bonus / np.float32(child.visits + 1) ** tree.tune[3]
        score -= np.float32(1000 * _is_lost(child, actor))
        if score > top:
            best, top = index, score
    return best


@inner
def _most_neglected(nodes: Array, node: Record) -> int:
    best: int = node.first
    for index in range(node.first, node.first + node.count):
        child = nodes[index]
        if not _is_proven(child) and (_is_proven(nodes[best]) or child.visits < nodes[best].visits):
            best = index
    return best


@inner
def _update(tree: Record, nodes: Array, node: Record, actor: int) -> None:
    """Count a visit, and work out a node's chances and proof from its children.

    A seat that can force a win is taken to do so. Otherwise any child's outcome may come, so a
    seat's own win is proven only against every answer and every wind.
    """
    node.visits += 1
    first, last = node.first, node.first + node.count
    outcomes = latest = 0
    win, best, top = 0, first, -_ONE
    for index in range(first, last):
        child = nodes[index]
        outcomes |= child.outcomes
        latest = max(latest, child.clock)
        if actor != NOBODY:
            if child.outcomes == 1 << actor and (win == 0 or child.clock < nodes[win].clock):
                win = index
            if child.chances[actor] > top:
                best, top = index, child.chances[actor]
    if win:
        node.outcomes, node.clock = 1 << actor, nodes[win].clock
        for seat in range(MAX_PLAYERS):
            node.chances[seat] = seat == actor
        return
    node.outcomes, node.clock = outcomes, latest

    total = _ZERO
    for seat in range(MAX_PLAYERS):
        node.chances[seat] = 0
    for index in range(first, last):
        child = nodes[index]
        weight = _ONE
        if actor != NOBODY:
            weight = np.float32(child.visits * (not _is_lost(child, actor)))
            if index == best:
                weight += _ONE + tree.tune[1] * np.float32(node.visits)
        total += weight
        for seat in range(MAX_PLAYERS):
            node.chances[seat] += weight * child.chances[seat]
    for seat in range(MAX_PLAYERS):
        node.chances[seat] /= total
