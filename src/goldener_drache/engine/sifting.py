"""Quick self-play, and a sieve for the moments of its games that may be puzzles.

The sieve only spares the readable rules their time: they prove again whatever it lets through.
The players see every stone and need no net, so a seed gives the same games after any training.
"""

from functools import reduce
from random import Random
from typing import NamedTuple

import numpy as np

from goldener_drache.engine.kernel.dice import new_dice, roll
from goldener_drache.engine.kernel.jit import (
    Array,
    Struct,
    clone,
    count_bits,
    entry,
    inner,
    layout,
    lowest_bit,
    outlined,
    overwrite,
    struct,
    structs,
)
from goldener_drache.engine.kernel.rules import held, play, sensible, to_act
from goldener_drache.engine.kernel.state import (
    ACTIONS,
    ALLOW,
    LIGHTNING,
    NOBODY,
    PASS,
    STATE,
    STORM,
    pack,
)
from goldener_drache.engine.kernel.terrain import landscape
from goldener_drache.engine.search.solver import clock
from goldener_drache.rules.actions import MAX_PLAYERS, every_start
from goldener_drache.rules.game import Game
from goldener_drache.rules.position import EXTRA_MOVES, STORM_MOVES, TURN_MOVES

WIN_THIS_TURN, WIN_NEXT_TURN, DEFEND = range(3)

_MAX_ACTIONS = 250
_MAX_DEPTH = 128  # more than the actions of six turns, with every card played
_ROUNDS_TO_SEE_ALL = 3  # before then, the solver has seldom seen every stone
_NEAR = 6  # flights from gold, within which a moment is worth a look
_GRAIN, _WHIM = 4, 7  # a gain counts in quarters, and a player misjudges it by up to six of them

_FRAME = layout(state=STATE, untried=np.int32, chooses=np.bool_)
_SIEVE = layout(
    kind=np.int32,
    asked=np.bool_,
    between=np.int32,
    choices=np.int32,
    surprise=np.bool_,
    vetoes=np.bool_,
    allowance=np.int32,
    steps=np.int32,  # what is left of the allowance
    actions=(np.uint8, _MAX_ACTIONS),  # of the game so far
)


class Wish(NamedTuple):
    """What a moment must be like to get through the sieve."""

    players: int
    kind: int
    asked: bool  # the solver begins by answering a laid stone
    between: int  # the most whole turns of rivals before the solver's next
    choices: int  # the fewest real ones along the way
    surprise: bool  # one of them is not what gains the most at once
    vetoes: bool  # the first is lightning, against a push that costs the solver no flight
    steps: int  # the most that plain minimax may need


def candidate(wish: Wish, rng: Random, games: int) -> Game | None:
    """The first such moment in so many games, which all have the same set-up."""
    seats = range(1, wish.players + 1)
    starts = [rng.choice(every_start(with_side=seat == MAX_PLAYERS)) for seat in seats]
    start, sieve = reduce(Game.play, starts, Game.new(wish.players)), struct(_SIEVE)
    sieve.kind, sieve.asked, sieve.between = wish.kind, wish.asked, wish.between
    sieve.choices, sieve.surprise, sieve.allowance = wish.choices, wish.surprise, wish.steps
    sieve.vetoes = wish.vetoes
    terrain, frames = landscape(start.board).terrain, structs(_FRAME, _MAX_DEPTH)
    length = _sift(terrain, pack(start), new_dice(rng), sieve, frames, games)
    actions = [ACTIONS[action] for action in sieve.actions[:length]]
    return reduce(Game.play, actions, start) if actions else None


@entry
def _sift(
    terrain: Struct, start: Struct, dice: Struct, sieve: Struct, frames: Array, games: int
) -> int:
    """The number of actions that lead to the moment, or 0 if there was none."""
    for _ in range(games):
        state = clone(start)
        for length in range(1, _MAX_ACTIONS + 1):
            sieve.actions[length - 1] = action = _choose(terrain, state, dice)
            play(terrain, state, action)
            if state.outcome != NOBODY:
                break
            if _is_worth_a_look(terrain, state, sieve) and _passes(terrain, state, sieve, frames):
                return length
    return 0


@outlined
def _choose(terrain: Struct, state: Struct, dice: Struct) -> int:
    """Roughly what gains the most at once. Cards are mostly kept until gold is near."""
    untried, actor = sensible(terrain, state), to_act(state)
    is_near = terrain.distance[state.field[actor]] <= _NEAR // 2
    spends = roll(dice, 2 if is_near else 12) == 0
    if state.asked != NOBODY:
        return LIGHTNING if spends and _gain(terrain, state, ALLOW) < 0 else ALLOW
    if untried >> STORM & 1 and spends:
        return STORM
    untried &= ~(1 << STORM)
    best, most = 0, -(1 << 30)
    while untried:
        action = lowest_bit(untried)
        untried &= untried - 1
        gain = _GRAIN * _gain(terrain, state, action) + roll(dice, _WHIM)
        if gain > most:
            best, most = action, gain
    return best


@inner
def _gain(terrain: Struct, state: Struct, action: int) -> int:
    """The flights that the seat to act gains on all its rivals together. Gold outweighs them."""
    dragon = state.asked if action == ALLOW else action
    if dragon >= PASS:
        return 0
    field = state.field[dragon]
    left = terrain.distance[terrain.step[field, state.wind[held(state, state.mover, 0)]]]
    nearer: int = terrain.distance[field] - left if left else 100
    return nearer * int(state.players - 1) if dragon == to_act(state) else -nearer


@inner
def _is_worth_a_look(terrain: Struct, state: Struct, sieve: Struct) -> bool:
    seat, is_near = to_act(state), False
    for other in range(state.players):
        if (other == seat) != (sieve.kind == DEFEND):
            is_near |= terrain.distance[state.field[other]] <= _NEAR
    is_late = state.turn >= _ROUNDS_TO_SEE_ALL * state.players
    fits = (state.asked != NOBODY) == sieve.asked and _turns_between(state) <= sieve.between
    return bool(is_near and is_late and fits)


@inner
def _turns_between(state: Struct) -> int:
    turns: int = (to_act(state) + state.players - state.mover - 1) % state.players
    return turns


@outlined
def _passes(terrain: Struct, start: Struct, sieve: Struct, frames: Array) -> bool:
    """Follow one tough line, and count the solver's choices. A defence is followed for a turn."""
    state, seat = clone(start), to_act(start)
    if count_bits(sensible(terrain, state)) < 2:
        return False
    if sieve.vetoes and _gain(terrain, state, ALLOW) < 0:
        return False
    this_turn_ends = STORM_MOVES * (state.turn + 1)
    next_turn = this_turn_ends + STORM_MOVES * _turns_between(state)
    defends, sieve.steps = sieve.kind == DEFEND, sieve.allowance
    team = (1 << state.players) - 1 - (1 << seat) if defends else 1 << seat
    deadline = this_turn_ends
    if sieve.kind != WIN_THIS_TURN:
        deadline = next_turn if defends else next_turn + STORM_MOVES
        if _forces(terrain, state, 1 << seat, this_turn_ends, sieve, frames):
            return False

    choices, surprised = 0, False
    while state.outcome == NOBODY and clock(state) < (this_turn_ends if defends else deadline):
        untried = sensible(terrain, state)
        if to_act(state) == seat:
            if defends:
                right = _only_defence(terrain, state, team, deadline, sieve, frames)
            else:
                right = _succeeding(terrain, state, untried, team, deadline, sieve, frames)
            if count_bits(right) != 1:
                return False
            action = lowest_bit(right)
            if sieve.vetoes and choices == 0 and action != LIGHTNING:
                return False
            choices += untried != right
            surprised |= _is_surprise(terrain, state, action)
        elif defends:
            action = _choose_natural(terrain, state, untried)
        else:
            while _forces(terrain, state, team, deadline - 1, sieve, frames):
                deadline -= 1
            quick = _succeeding(terrain, state, untried, team, deadline - 1, sieve, frames)
            action = _choose_natural(terrain, state, untried & ~quick or untried)
            deadline += STORM_MOVES - 1 - (deadline - 1) % STORM_MOVES
        play(terrain, state, action)
    return bool(sieve.steps > 0 and choices >= sieve.choices and surprised >= sieve.surprise)


@outlined
def _choose_natural(terrain: Struct, state: Struct, among: int) -> int:
    best: int = lowest_bit(among)
    others = among & among - 1
    most = _gain(terrain, state, best) if others else 0
    while others:
        gain = _gain(terrain, state, lowest_bit(others))
        if gain > most:
            best, most = lowest_bit(others), gain
        others &= others - 1
    return best


@inner
def _is_surprise(terrain: Struct, state: Struct, action: int) -> bool:
    natural = _choose_natural(terrain, state, sensible(terrain, state) & ~(1 << STORM))
    return action != STORM and _gain(terrain, state, action) < _gain(terrain, state, natural)


@outlined
def _only_defence(
    terrain: Struct, state: Struct, rivals: int, deadline: int, sieve: Struct, frames: Array
) -> int:
    """The one action that holds against all rivals together, if every other loses to one alone."""
    left = sensible(terrain, state)
    for rival in range(state.players):
        if rivals >> rival & 1:
            left &= ~_succeeding(terrain, state, left, 1 << rival, deadline, sieve, frames)
    if count_bits(left) != 1:
        return 0
    return left & ~_succeeding(terrain, state, left, rivals, deadline, sieve, frames)


@outlined
def _succeeding(
    terrain: Struct,
    state: Struct,
    untried: int,
    team: int,
    deadline: int,
    sieve: Struct,
    frames: Array,
) -> int:
    """Of these actions, those after which the team can force its win."""
    found = 0
    while untried:
        action = lowest_bit(untried)
        untried &= untried - 1
        after = clone(state)
        play(terrain, after, action)
        found |= _forces(terrain, after, team, deadline, sieve, frames) << action
    return found


@outlined
def _forces(
    terrain: Struct, start: Struct, team: int, deadline: int, sieve: Struct, frames: Array
) -> bool:
    """Whether one of the team's dragons reaches gold in time. False once the steps run out.

    Unlike the search's solver, it knows every stone, and lets several seats work together.
    """
    overwrite(frames[0].state, start)
    level = 0
    while sieve.steps > 0:
        sieve.steps -= 1
        frame = frames[level]
        state = frame.state
        if state.outcome == NOBODY and _is_in_time(terrain, state, team, deadline):
            frame.untried = sensible(terrain, state)
            frame.chooses = team >> to_act(state) & 1
        else:
            won = state.outcome != NOBODY and team >> state.outcome & 1 == 1
            won = won and clock(state) <= deadline
            level -= 1
            while level >= 0 and (frames[level].chooses == won or frames[level].untried == 0):
                level -= 1
            if level < 0:
                return bool(won)
            frame = frames[level]
        action = _choose_natural(terrain, frame.state, frame.untried)
        frame.untried &= ~(1 << action)
        level += 1
        overwrite(frames[level].state, frame.state)
        play(terrain, frames[level].state, action)
    return False


@inner
def _is_in_time(terrain: Struct, state: Struct, team: int, deadline: int) -> bool:
    """Whether there are moves enough for the team's nearest dragon."""
    needed = _MAX_DEPTH
    for seat in range(state.players):
        if team >> seat & 1:
            needed = min(needed, terrain.distance[state.field[seat]])
    now, mover = clock(state), state.mover
    moves, stormed = state.moves_left, state.stormed
    while needed > 0 and now < deadline:
        may_storm = team >> mover & 1 == 1 and state.storms[mover] > 0 and not stormed
        needed -= min(moves + EXTRA_MOVES * may_storm, deadline - now)
        now += STORM_MOVES - now % STORM_MOVES
        mover, moves, stormed = (mover + 1) % state.players, TURN_MOVES, 0
    return needed <= 0
