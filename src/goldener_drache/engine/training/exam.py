"""A point on the learning curve: one net against another in all other seats, with no search."""

import random
from typing import NamedTuple

from goldener_drache.engine.kernel.dice import new_dice
from goldener_drache.engine.kernel.jit import Struct, entry, struct
from goldener_drache.engine.kernel.rules import begin, play, to_act
from goldener_drache.engine.kernel.state import NOBODY, UNDECIDED, pack
from goldener_drache.engine.kernel.terrain import landscape
from goldener_drache.engine.kernel.unseen import deal
from goldener_drache.engine.net.forward import PAD
from goldener_drache.engine.net.weights import Weights, net_for
from goldener_drache.engine.training.boards import random_board
from goldener_drache.engine.training.selfplay import MOMENT, best_action
from goldener_drache.rules.board import Board
from goldener_drache.rules.game import Game

_BOARDS = 10
_GAMES_PER_BOARD = 60  # every number of seats divides it
_ROUNDS = 40


class Point(NamedTuple):
    """After this many games of training: the shares of wins."""

    games: int
    classic: float
    unseen: float  # on generated boards that are not trained on


def examine(pupil: Weights, rival: Weights, trained: int) -> Point:
    rng = random.Random("exam")
    moment, pad, dice = struct(MOMENT), struct(PAD), new_dice(rng)
    moment.state = pack(Game.new(pupil.players, round_limit=_ROUNDS))

    def share(boards: list[Board]) -> float:
        wins = 0.0
        for board in boards:
            nets = net_for(pupil, board), net_for(rival, board)
            wins += _duel(landscape(board).terrain, *nets, pad, dice, moment)
        return wins / (len(boards) * _GAMES_PER_BOARD)

    unseen = [random_board(rng) for _ in range(_BOARDS)]
    return Point(trained, share([Board.classic()] * _BOARDS), share(unseen))


@entry
def _duel(
    terrain: Struct, pupil: Struct, rival: Struct, pad: Struct, dice: Struct, moment: Struct
) -> float:
    state, wins = moment.state, 0.0
    for game in range(_GAMES_PER_BOARD):
        seat = game % state.players
        begin(terrain, state, False)
        deal(state, dice)
        while state.outcome == NOBODY:
            net = pupil if to_act(state) == seat else rival
            play(terrain, state, best_action(terrain, net, pad, moment))
        wins += 1 / state.players if state.outcome == UNDECIDED else state.outcome == seat
    return wins
