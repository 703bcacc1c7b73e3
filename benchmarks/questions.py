"""How many lightning questions a standing answer drops, and how many of those that matter.

A question matters if the review would call allowing a mistake. The rule of `hurts` was chosen on
the even-numbered games, so the odd-numbered ones are its test.
Run it from the checkout: `python -m benchmarks.questions CACHE`.
"""

import argparse
import json
from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random

from goldener_drache import Game
from goldener_drache.arena.interval import interval
from goldener_drache.bots import create_bot
from goldener_drache.bots.race import setback
from goldener_drache.coach.review import judge
from goldener_drache.rules.actions import ALLOW
from goldener_drache.rules.sight import Sight
from goldener_drache.tables.questions import is_asked
from goldener_drache.work import finish

LEVELS = ("beginner", "casual", "master")
SIMULATIONS = 100

# Whether each asks. All are judged by the same reviews, which have the memory aid.
RULES: dict[str, Callable[[Game], bool]] = {
    "hurts": lambda game: is_asked("hurts", Sight().shown(game, None)),
    "hurts, no memory aid": lambda game: is_asked(
        "hurts", Sight(memory_aid=False).shown(game, None)
    ),
    "distance alone": lambda game: setback(game.position) > 0,
    "gains": lambda game: is_asked("gains", game.view(None)),
}


def labelled_game(seed: int) -> str:
    """A line of JSON: a game's actions, and the indexes of the answers that must be lightning."""
    rng, game = Random(seed), Game.new(2 + seed // 2 % 4)
    bots = [
        create_bot(rng.choice(LEVELS), seed=rng.getrandbits(32), simulations=SIMULATIONS)
        for _ in range(game.players)
    ]
    matter = []
    while game.to_act:
        if game.position.turn.asked:
            decision = finish(judge(game, ALLOW, Sight()))
            if decision.kind in ("mistake", "missed win"):
                matter.append(decision.index)
        game = game.play(bots[game.to_act - 1].choose(game.view(game.to_act)))
    actions = list(map(str, game.history))
    return json.dumps({"players": game.players, "actions": actions, "matter": matter})


def labelled_games(count: int, cache: Path) -> list[str]:
    with cache.open("a+", buffering=1) as file:
        file.seek(0)
        lines = file.readlines()
        for seed in range(len(lines), count):
            lines.append(labelled_game(seed))
            print(lines[-1], file=file)
    return lines[:count]


def questions(lines: list[str]) -> Iterator[tuple[Game, bool]]:
    """Each question, and whether it matters."""
    for labelled in map(json.loads, lines):
        game = Game.new(labelled["players"])
        for index, action in enumerate(labelled["actions"]):
            if game.position.turn.asked:
                yield game, index in labelled["matter"]
            game = game.play(action)


def share(dropped: list[bool]) -> str:
    least, most = interval(sum(dropped), len(dropped))
    return f"{sum(dropped) / max(len(dropped), 1):5.1%} ({least:.0%} to {most:.0%})"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("cache", type=Path, help="a file that keeps the games for the next run")
    parser.add_argument("--games", type=int, default=590)
    given = parser.parse_args()
    lines = labelled_games(given.games, given.cache)
    for half, games in ("Even", lines[::2]), ("Odd", lines[1::2]):
        asked = list(questions(games))
        matter = [game for game, matters in asked if matters]
        print(f"{half}: {len(games)} games, {len(asked)} questions, {len(matter)} that matter")
        for name, asks in RULES.items():
            of_all = share([not asks(game) for game, _ in asked])
            of_those = share([not asks(game) for game in matter])
            print(f"  {name:21} drops {of_all} of all, {of_those} of those that matter")


if __name__ == "__main__":
    main()
