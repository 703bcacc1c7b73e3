"""The net plays itself and rivals, looking one action ahead or searching, and learns by TD(λ).

The players see every stone. The net also learns each state as one viewer sees it, with the same
target, and so comes to know what an unseen stone is worth.
"""

import numpy as np

from goldener_drache.engine.kernel.dice import pick, roll
from goldener_drache.engine.kernel.jit import (
    Array,
    Struct,
    clone,
    entry,
    inner,
    layout,
    lowest_bit,
    outlined,
    overwrite,
)
from goldener_drache.engine.kernel.rules import begin, legal, play, sensible, to_act
from goldener_drache.engine.kernel.state import NOBODY, STATE
from goldener_drache.engine.kernel.unseen import NO_STONE, deal, due_stone, hide, reveal
from goldener_drache.engine.net.forward import evaluate, judge
from goldener_drache.engine.training.backward import learn
from goldener_drache.engine.training.searched import Searcher, searched_action
from goldener_drache.rules.actions import MAX_PLAYERS

MAX_ACTIONS = 400  # a longer game is cut off, and the net's last opinion stands for its result
_LAMBDA, _SEARCH_LAMBDA = 0.75, 0.6  # a search has seen more of what follows
_EXPLORE_ONE_IN, _SEARCH_EXPLORES_ONE_IN = 25, 100

MOMENT = layout(
    state=STATE,
    seen=STATE,  # the state as the game's one viewer knows it
    chances=(np.float32, MAX_PLAYERS),  # after the best action; later, the target
    onward=np.float32,  # the share of its target that comes from what followed
)


@entry
def play_games(
    terrain: Struct,
    pad: Struct,
    dice: Struct,
    state: Struct,
    moments: Array,
    pupil: Searcher,
    rival: Searcher,
    with_rival: bool,
) -> tuple[int, int]:
    """Play whole games while `moments` has room for one. Returns the games and the moments.

    A searcher with no simulations looks one action ahead. A rival gets any of the seats.
    """
    games = count = 0
    while count + MAX_ACTIONS <= len(moments):
        _set_up(terrain, pupil[0], pad, dice, state)
        rival_seats = roll(dice, 1 << state.players) if with_rival else 0
        game = moments[count : count + MAX_ACTIONS]
        length = _play_game(terrain, pad, dice, state, game, pupil, rival, rival_seats)
        for index in range(length - 2, -1, -1):
            moment = game[index]
            for seat in range(state.players):
                later = game[index + 1].chances[seat]
                moment.chances[seat] += moment.onward * (later - moment.chances[seat])
        count += length
        games += 1
    return games, count


@entry
def study(terrain: Struct, net: Struct, moments: Array, pad: Struct, gradient: Struct) -> None:
    """Add the gradient for these moments."""
    for moment in moments:
        if moment.state.asked == NOBODY:
            learn(terrain, net, moment.state, moment.chances, pad, gradient)
            if moment.seen.unseen:
                learn(terrain, net, moment.seen, moment.chances, pad, gradient)


@outlined
def _set_up(terrain: Struct, net: Struct, pad: Struct, dice: Struct, state: Struct) -> None:
    """Each seat takes the best of 1, 4, 16 or 64 random orders, as players of all kinds would."""
    begin(terrain, state, roll(dice, 2) == 1)
    deal(state, dice)
    for seat in range(state.players):
        best, chance = clone(state), -1.0
        for _ in range(1 << 2 * roll(dice, 4)):
            hide(state, seat)
            deal(state, dice)
            seen = clone(state)
            _hide_rivals(seen, seat)
            evaluate(terrain, net, seen, pad)
            if pad.chances[seat] > chance:
                chance = pad.chances[seat]
                overwrite(best, state)
        overwrite(state, best)


@inner
def _hide_rivals(state: Struct, viewer: int) -> None:
    for seat in range(state.players):
        if seat != viewer:
            hide(state, seat)


@outlined
def _play_game(
    terrain: Struct,
    pad: Struct,
    dice: Struct,
    state: Struct,
    moments: Array,
    pupil: Searcher,
    rival: Searcher,
    rival_seats: int,
) -> int:
    viewer = roll(dice, state.players + 1) - 1  # a seat, or NOBODY for a spectator
    seen = clone(state)
    _hide_rivals(seen, viewer)
    length = 0
    while state.outcome == NOBODY and length < len(moments):
        moment = moments[length]
        length += 1
        overwrite(moment.state, state)
        overwrite(moment.seen, seen)
        while due_stone(seen, viewer) != NO_STONE:
            stone = due_stone(seen, viewer)
            reveal(seen, stone, state.wind[stone])
        if roll(dice, 2) == 0:  # a search meets states on both sides of a showing
            overwrite(moment.seen, seen)

        is_rival = rival_seats >> to_act(state) & 1
        player = rival if is_rival else pupil
        if player[1]:
            best = searched_action(terrain, player, dice, moment)
            moment.onward, one_in = _SEARCH_LAMBDA, _SEARCH_EXPLORES_ONE_IN
        else:
            best = best_action(terrain, player[0], pad, moment)
            moment.onward, one_in = _LAMBDA, _EXPLORE_ONE_IN
        action = best
        if is_rival:  # the pupil learns from what a rival does, and not from what it thinks
            moment.onward = 1
        elif roll(dice, one_in) == 0:
            action = pick(dice, legal(terrain, state))
            moment.onward *= action == best
        play(terrain, state, action)
        play(terrain, seen, action)
    return length


@outlined
def best_action(terrain: Struct, net: Struct, pad: Struct, moment: Struct) -> int:
    """The action that the net likes best in the moment's state, whose chances it notes."""
    actor, untried = to_act(moment.state), sensible(terrain, moment.state)
    best = 0
    moment.chances[actor] = -1
    while untried:
        action = lowest_bit(untried)
        untried &= untried - 1
        after = clone(moment.state)
        play(terrain, after, action)
        judge(terrain, net, after, pad)
        if pad.chances[actor] > moment.chances[actor]:
            best = action
            for seat in range(MAX_PLAYERS):
                moment.chances[seat] = pad.chances[seat]
    return best
