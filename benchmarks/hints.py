"""Follow hints through whole games, and check each of their sentences.

Run it from the checkout: `python -m benchmarks.hints`. It fails if a sentence is false.
The checks are in tests/coach/sentences.py.
"""

import argparse
import sys
from collections import Counter
from collections.abc import Iterator
from random import Random
from typing import NamedTuple, get_args

from goldener_drache import Game, engine
from goldener_drache.coach.advice import advise
from goldener_drache.coach.documents import advice_document
from goldener_drache.rules.actions import Action
from goldener_drache.rules.game import View
from goldener_drache.rules.sight import Sight
from goldener_drache.work import finish
from tests.coach.sentences import Checker, Finding

ROUND_LIMIT = 30
SIGHTS = [Sight(), Sight(open_holders=True), Sight(memory_aid=False)]


class Checked(NamedTuple):
    code: str
    finding: Finding
    game: Game


def follow_hints(seed: int, simulations: int) -> Iterator[Checked]:
    """One game in which every seat takes a hint at every decision, and does as it says."""

    def strong(game: Game) -> Action:
        view = View(game.position, game.winds, game.to_act)
        found = engine.analyse(view, seed=0, simulations=simulations, thorough=False, plan=False)
        return found.best.action

    rng, sight = Random(seed), SIGHTS[seed % len(SIGHTS)]
    game, checker = (
        Game.new(2 + seed % 4, round_limit=ROUND_LIMIT),
        Checker(strong, sight.memory_aid),
    )
    while game.position.in_setup:
        game = game.play(rng.choice(game.legal_actions()))
    while not game.is_over:
        hint = advice_document(finish(advise(game, sight, simulations)))
        for reason in hint["reasons"]:
            code = reason["code"]
            yield Checked(code, checker.check(game, hint, code, dict(reason["params"])), game)
        game = game.play(hint["best"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=500)
    parser.add_argument("--simulations", type=int, default=1000, help="for each hint")
    args = parser.parse_args()
    counts: Counter[tuple[str, Finding]] = Counter()
    for seed in range(args.games):
        for code, finding, game in follow_hints(seed, args.simulations):
            counts[code, finding] += 1
            if finding == "false":
                print(f"False: {code} in game {seed}, after", "; ".join(map(str, game.history)))
    findings = get_args(Finding)
    print(f"{'':16}", *(f"{finding:>10}" for finding in findings))
    for code in sorted({code for code, _ in counts}):
        print(f"{code:16}", *(f"{counts[code, finding]:10}" for finding in findings))
    sys.exit(any(finding == "false" for _, finding in counts))


if __name__ == "__main__":
    main()
