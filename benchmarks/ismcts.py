"""`master` against OpenSpiel's own ISMCTS at equal time: python benchmarks/ismcts.py"""

import argparse
import sys
from time import process_time
from typing import Any

import numpy as np
import pyspiel
from open_spiel.python.algorithms import ismcts, mcts
from rich.console import Console
from rich.progress import track

from goldener_drache import engine
from goldener_drache.adapters.openspiel import SpielBot
from goldener_drache.arena.interval import interval
from goldener_drache.bots import create_bot
from goldener_drache.rules.game import View

EXPLORATION = 2.0  # for returns from -1 to 1


class TimeIsUp(Exception):
    pass


class TimedIsmcts(ismcts.ISMCTSBot):  # type: ignore[misc]
    """OpenSpiel's search with random playouts, stopped by a clock instead of a count.

    The clock counts processor time and `master`'s does not, so a busy machine hurts only `master`.
    """

    def __init__(self, game: Any, seconds: float, seed: int) -> None:
        rng = np.random.RandomState(seed)
        evaluator = mcts.RandomRolloutEvaluator(random_state=rng)
        super().__init__(game, evaluator, EXPLORATION, sys.maxsize, random_state=rng)
        self.seconds = seconds
        self.simulations, self.spent = 0, 0.0

    def run_search(self, state: Any) -> Any:
        self._began = process_time()
        try:
            return super().run_search(state)
        except TimeIsUp:
            self.spent += process_time() - self._began
            return self.get_final_policy(state, self.lookup_node(state))

    def sample_root_state(self, state: Any) -> Any:
        # A simulation that has begun may finish, so ISMCTS gets a little more than its time.
        late = process_time() - self._began > self.seconds
        if late and self.lookup_node(state).total_visits > 0:
            raise TimeIsUp
        self.simulations += 1
        return super().sample_root_state(state)


def masters_rate(views: list[View], seconds: float) -> float:
    """Simulations a second of the search that `master` runs, which a bot does not report."""
    began = process_time()
    simulations = sum(
        engine.analyse(view, seed=0, seconds=seconds, thorough=False, plan=False).simulations
        for view in views
    )
    return simulations / (process_time() - began)


def main(games: int, seconds: float) -> None:
    engine.warm_up()
    game = pyspiel.load_game("goldener_drache(players=2)")
    rival, wins, views = TimedIsmcts(game, seconds, seed=0), 0, []
    for number in track(range(games), "Playing", console=Console(stderr=True), transient=True):
        player = number % 2
        bots = {player: SpielBot(create_bot("master", seed=number, seconds=seconds))}
        state = game.new_initial_state()
        while not state.is_terminal():
            now = state.episode.game
            if now.mover and len(state.legal_actions()) > 1:
                views.append(now.view(now.to_act))
            state.apply_action(bots.get(state.current_player(), rival).step(state))
        wins += state.returns()[player] > 0
    low, high = interval(wins, games)
    ours = masters_rate(views[:: max(1, len(views) // games)], seconds)
    theirs = rival.simulations / rival.spent
    print(f"master wins {wins} of {games}: {wins / games:.1%} ({low:.1%} to {high:.1%})")
    print(f"simulations/s: master {ours:,.0f}, ISMCTS {theirs:,.0f}: {ours / theirs:,.0f} times")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--seconds", type=float, default=0.05, help="for each decision")
    main(**vars(parser.parse_args()))
