"""Random steps a second on one core, observations included: python benchmarks/environments.py"""

import argparse
import random
from collections.abc import Callable
from functools import partial
from statistics import median
from time import perf_counter
from typing import Any

import numpy as np
from pettingzoo.classic.connect_four import connect_four

from goldener_drache.adapters import pettingzoo
from goldener_drache.adapters.batch import BatchEnv

BATCH = 1024
ROUNDS = 5


def one_game_at_a_time(env: Any, seconds: float) -> float:
    """The usual PettingZoo loop. Choosing an action is not timed, here or in the batch."""
    rng, steps, spent = random.Random(0), 0, 0.0
    while spent < seconds:
        began = perf_counter()
        env.reset()
        for _ in env.agent_iter():
            seen, _, terminated, truncated, _ = env.last()
            spent += perf_counter() - began
            action = None
            if not (terminated or truncated):
                action = rng.choice(np.flatnonzero(seen["action_mask"]).tolist())
                steps += 1
            began = perf_counter()
            env.step(action)
        spent += perf_counter() - began
    return steps / spent


def many_games_at_once(env: BatchEnv, seconds: float) -> float:
    rng, steps, spent = np.random.default_rng(0), 0, 0.0
    step = env.reset()
    while spent < seconds:
        actions = (rng.random(step.masks.shape) * step.masks).argmax(axis=1)
        began = perf_counter()
        step = env.step(actions)
        spent += perf_counter() - began
        steps += len(actions)
    return steps / spent


def main(seconds: float) -> None:
    runs: dict[str, Callable[[float], float]] = {
        "connect_four_v3": partial(one_game_at_a_time, connect_four.env())
    }
    baselines: dict[str, str] = {}
    for players in (2, 5):
        adapter, batch = f"PettingZoo, {players} players", f"batch, {players} players"
        runs[adapter] = partial(one_game_at_a_time, pettingzoo.env(players))
        runs[batch] = partial(many_games_at_once, BatchEnv(BATCH, players))
        baselines |= {adapter: "connect_four_v3", batch: adapter}
    # In turns, so that a busy moment hits all alike. The median also drops the one that compiles.
    rounds = [{name: run(seconds) for name, run in runs.items()} for _ in range(ROUNDS)]
    rates = {name: median(found[name] for found in rounds) for name in runs}
    for name, rate in rates.items():
        baseline = baselines.get(name)
        ratio = f"{rate / rates[baseline]:6.1f} times {baseline}" if baseline else ""
        print(f"{name:22} {rate:12,.0f} steps/s {ratio}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=0.5, help="for each measurement")
    main(parser.parse_args().seconds)
