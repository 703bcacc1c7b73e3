"""The engine's speeds, each beside its baseline in the same run, on one core."""

from collections.abc import Callable
from random import Random
from time import thread_time
from typing import NamedTuple

import psutil

from goldener_drache.bots import create_bot
from goldener_drache.engine.kernel.dice import new_dice
from goldener_drache.engine.kernel.playout import random_steps
from goldener_drache.engine.kernel.state import pack
from goldener_drache.engine.kernel.terrain import landscape
from goldener_drache.engine.net.weights import net_for, shipped
from goldener_drache.engine.search.budget import Budget
from goldener_drache.engine.search.searches import GuidedSearch, Search, UctSearch, capacity
from goldener_drache.engine.search.tree import JUDGE_BEST
from goldener_drache.rules.actions import STORM
from goldener_drache.rules.game import Game, View
from goldener_drache.work import finish

_SIMULATIONS = 10_000  # for each position
_KERNEL_STEPS = 200_000
_RULES_STEPS = 1000


class Pair(NamedTuple):
    """Work done in a second of processor time."""

    ours: float
    baseline: float


class _Meter:
    def __init__(self) -> None:
        self.work = self.seconds = 0.0

    def time(self, work: Callable[[], int]) -> int:
        started = thread_time()
        done = work()
        self.seconds += thread_time() - started
        self.work += done
        return done

    @property
    def rate(self) -> float:
        return self.work / self.seconds


def steps(players: int, seconds: float) -> Pair:
    """Random actions in the kernel and in the readable rules, in turns."""
    rng = Random(1)
    game = start = _set_up(players, rng)
    terrain, state, dice = landscape(start.board).terrain, pack(start), new_dice(rng)
    random_steps(terrain, state, dice, 1)

    def in_kernel() -> int:
        random_steps(terrain, state, dice, _KERNEL_STEPS)
        return _KERNEL_STEPS

    def in_rules() -> int:
        nonlocal game
        for _ in range(_RULES_STEPS):
            game = game.play(rng.choice(game.legal_actions()))
            game = start if game.is_over else game
        return _RULES_STEPS

    ours, baseline = _Meter(), _Meter()
    while not (ours.seconds and baseline.seconds) or ours.seconds + baseline.seconds < seconds:
        ours.time(in_kernel)
        baseline.time(in_rules)
    return Pair(ours.rate, baseline.rate)


def simulations(players: int, seconds: float) -> Pair:
    """The search with the net and `uct`, on each choice in whole games between `level9` bots.

    Where the first proves the result early, the second stops after as many simulations.
    """
    rng, ours, baseline = Random(1), _Meter(), _Meter()
    bot, nodes = create_bot("level9", seed=1), capacity(Budget(None, _SIMULATIONS))

    def compare(view: View) -> None:
        guided = _guided(view, rng, nodes)
        done = ours.time(lambda: _grown(guided, _SIMULATIONS))
        plain = UctSearch(landscape(view.board).terrain, pack(view), guided.actor, rng, nodes)
        baseline.time(lambda: _grown(plain, done))

    while not (ours.seconds and baseline.seconds) or ours.seconds + baseline.seconds < seconds:
        game = _set_up(players, rng)
        while seat := game.to_act:
            if len(set(game.legal_actions()) - {STORM}) > 1:
                compare(game.view(seat))
            game = game.play(bot.choose(game.view(seat)))
    return Pair(ours.rate, baseline.rate)


def memory(players: int, seconds: float) -> Pair:
    """The bytes that this whole process holds at the end of a timed search, and before it."""
    rng, process, budget = Random(1), psutil.Process(), Budget(seconds, None)
    before = process.memory_info().rss
    search = _guided(_set_up(players, rng).view(1), rng, capacity(budget))
    finish(search.run(budget))
    return Pair(process.memory_info().rss, before)


def _set_up(players: int, rng: Random) -> Game:
    game = Game.new(players)
    for _ in range(players):
        game = game.play(rng.choice(game.legal_actions()))
    return game


def _guided(view: View, rng: Random, nodes: int) -> Search:
    """A search that does not stop early when its choice is clear."""
    assert view.viewer is not None
    terrain, net = landscape(view.board).terrain, net_for(shipped(view.players), view.board)
    return GuidedSearch(terrain, pack(view), view.viewer - 1, rng, nodes, net=net, aim=JUDGE_BEST)


def _grown(search: Search, simulations: int) -> int:
    finish(search.grow(simulations))
    return search.simulations
