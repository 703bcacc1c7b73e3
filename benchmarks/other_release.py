"""The top level of the checkout that is on the path. It trades JSON lines with `releases.py`."""

import json
import sys
import time
from contextlib import ExitStack
from functools import cache
from pathlib import Path
from random import Random
from typing import Any
from unittest.mock import patch

GAMES = 300_000  # that a rival's net learns from


def action(game: Any, seed: int, budget: dict[str, Any], rival: list[Any] | None) -> str:
    """A rival is a folder for nets, its net's seed and wide units, and whether it sees all."""
    from goldener_drache.bots import create_bot

    with ExitStack() as changes:
        if rival:
            from goldener_drache.engine import decision
            from goldener_drache.engine.kernel.state import pack

            *made, sees_all = rival
            weights = net(*made, game.players)
            changes.enter_context(patch.object(decision, "shipped", lambda _: weights))
            if sees_all:
                changes.enter_context(patch.object(decision, "pack", lambda _: pack(game)))
        # Every release knows the top level by this name.
        return str(create_bot("master", seed=seed, **budget).choose(game.view(game.to_act)))


@cache
def net(folder: str, seed: int, units: int, players: int) -> Any:
    """It is trained when first needed. A unit whose weights start at zero never comes to life."""
    from goldener_drache.engine.net.weights import Weights
    from goldener_drache.engine.training.run import Plan, Run

    path = Path(folder, f"{seed}-{units}-{players}.npz")
    if not path.exists():
        run = Run(Plan(players, GAMES, seed))
        run._layers[0][:, units:] = 0
        while not run.is_done:
            run.step()
        run.weights().save(path)
    return Weights.load(path)


def timing(game: Any, simulations: int) -> tuple[int, float]:
    """The simulations that the search makes here, and its seconds, as `drache bench` has them."""
    from goldener_drache.arena import bench

    search = bench._guided(game.view(game.to_act), Random(1), 20 * simulations)
    began = time.process_time()
    return bench._grown(search, simulations), time.process_time() - began


def main() -> None:
    time.perf_counter = time.process_time  # before the engine takes its clock from there
    from goldener_drache import Board, Game, engine

    engine.warm_up()
    game = Game.new(2)
    for line in sys.stdin:
        start, actions, task, arguments = json.loads(line)
        if start:
            game = Game.new(start[0], Board.parse(start[1]))
        for played in actions:
            game = game.play(played)
        print(json.dumps(globals()[task](game, **arguments)), flush=True)


if __name__ == "__main__":
    main()
