"""The search's speed beside that of another checkout: `python -m benchmarks.speed FOLDER`.

The two take turns on the same positions, from whole games between `level6` bots.
"""

import argparse
from collections.abc import Iterator

import numpy as np

from benchmarks.releases import THIS, checkout, release
from benchmarks.results import count
from goldener_drache import Game
from goldener_drache.arena.workers import keep_libraries_to_one_core
from goldener_drache.bots import create_bot

SIMULATIONS = 10_000
EVERY = 3  # actions


def positions(players: int, seed: int) -> Iterator[Game]:
    game, bot = Game.new(players), create_bot("level6", seed=seed)
    while seat := game.to_act:
        if game.round and len(game.history) % EVERY == 0:
            yield game
        game = game.play(bot.choose(game.view(seat)))


def main() -> None:
    keep_libraries_to_one_core()
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=checkout, help="as `git worktree add` makes it")
    parser.add_argument("--players", nargs="+", type=int, choices=range(2, 6), default=range(2, 6))
    parser.add_argument("--games", type=count, default=10, help="for each number of players")
    given = parser.parse_args()
    sides = release(THIS), release(given.folder)
    print("| Players | Simulations a second | The other's | Ratio | In single games |")
    print("| --- " * 5 + "|")
    for players in given.players:
        # By game and side: the simulations, and their seconds.
        spent = np.zeros((given.games, 2, 2))
        for seed in range(given.games):
            for game in positions(players, seed):
                spent[seed] += [side.ask(game, "timing", simulations=SIMULATIONS) for side in sides]
        ours, theirs = np.divide(*spent.sum(axis=0).T)
        ratios = np.divide(*np.divide(*spent.T))
        spread = f"{ratios.min():.2f} to {ratios.max():.2f}"
        print(
            f"| {players} | {ours:,.0f} | {theirs:,.0f} | {ours / theirs:.2f} | {spread} |",
            flush=True,
        )


if __name__ == "__main__":
    main()
