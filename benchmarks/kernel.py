"""The search as WebAssembly in Chromium, beside the native one in the same run.

python -m benchmarks.kernel [--rounds N]
"""

import argparse
from time import perf_counter

from goldener_drache import Game, engine
from goldener_drache.bots import create_bot

SIMULATIONS = 50_000
POSITIONS = 8


def rate(players: int) -> float:
    """Simulations a second in whole analyses, of every third position after a seeded set-up."""
    game, bot = Game.new(players), create_bot("level3", seed=1)
    engine.estimate(game.view(None))  # loads the net
    simulations, seconds = 0, 0.0
    for number in range(-players, 3 * POSITIONS):
        view = game.view(game.to_act)
        if number >= 0 and number % 3 == 0:
            began = perf_counter()
            found = engine.analyse(
                view, seed=1, simulations=SIMULATIONS, thorough=False, plan=False
            )
            seconds += perf_counter() - began
            simulations += found.simulations
        game = game.play(bot.choose(view))
    return simulations / seconds


def main() -> None:
    # Pyodide imports this module too, and has none of these.
    from playwright.sync_api import sync_playwright

    from harness.browser.chromium import launch
    from harness.browser.pyodide import pyodide

    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5, help="the best one counts")
    rounds = range(parser.parse_args().rounds)
    print("| Players | Native, simulations a second | Chromium | Share | WebAssembly's memory |")
    print("| --- " * 5 + "|")
    with sync_playwright() as playwright, pyodide(launch(playwright)) as python:
        for players in (2, 5):
            pairs = [(rate(players), python.call(rate, players)) for _ in rounds]
            native, browser = map(max, zip(*pairs, strict=True))
            figures = f"{native:,.0f} | {browser:,.0f} | {browser / native:.0%}"
            print(f"| {players} | {figures} | {python.memory / 1e6:.0f} MB |", flush=True)


if __name__ == "__main__":
    main()
