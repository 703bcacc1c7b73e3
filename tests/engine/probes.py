"""Checks and measurements that run both here and under Pyodide, and so need no pytest."""

from goldener_drache import Game, engine
from goldener_drache.bots import create_bot, think
from goldener_drache.engine.kernel import playout
from goldener_drache.engine.kernel.state import ACTIONS, STATE, pack
from goldener_drache.engine.kernel.terrain import landscape
from goldener_drache.work import finish
from tests.engine.boards import BOARDS, set_up
from tests.games import random_game


def fields(state):
    found = {name: state[name].tolist() for name in STATE.names}
    if state.outcome >= 0:
        del found["moves_left"], found["stormed"]  # they mean nothing any more
    return found


def follow(games):
    """Play a game's actions in the kernel, and compare with the readable rules after each one."""
    games = games[games[0].players :]
    terrain, state = landscape(games[0].board).terrain, pack(games[0])
    for game in games[1:]:
        mask = playout.advance(terrain, state, ACTIONS.index(game.history[-1]))
        legal = [action for number, action in enumerate(ACTIONS) if mask >> number & 1]
        assert legal == game.legal_actions()
        assert fields(state) == fields(pack(game))
    return state


def outcomes_of_followed_games(players):
    return [
        int(follow(random_game(seed, players, board, round_limit=10)).outcome)
        for board in BOARDS.values()
        for seed in range(2)
    ]


def estimates(players, name):
    games = random_game(1, players, BOARDS[name], round_limit=5)
    return [chance for game in games for chance in engine.estimate(game.view(1))]


def verdicts(players, simulations):
    """The proofs and the chances of each action in some positions, the last of a game too."""
    proofs, chances = [], []
    games = random_game(players, players, BOARDS["small"])[players:-1]
    for game in [*games[:4], *games[-6:], set_up(2, players)]:
        view = game.view(game.to_act)
        analysis = engine.analyse(view, seed=1, simulations=simulations, plan=False)
        for verdict in map(analysis.of, view.legal_actions()):
            proofs.append(repr((verdict.win, verdict.loss, verdict.winner)))
            chances.extend(verdict.chances)
    return proofs, chances


def winner(*levels):
    game, bots = Game.new(len(levels)), [create_bot(x, seed=1, simulations=200) for x in levels]
    while seat := game.to_act:
        game = game.play(bots[seat - 1].choose(game.view(seat)))
    return game.winner


def think_beside_a_hint(players):
    """The most that a worker does at once, with trees that are full. Returns the simulations."""
    view = set_up(2, players).view(1)
    hint = engine.analysing(view, seed=1, simulations=300_000, plan=False)
    for _ in range(3):
        next(hint)
        assert finish(think("master", view, seconds=0.1)) in view.legal_actions()
    return finish(hint).simulations
