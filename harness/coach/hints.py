"""A game that follows its hints, with every sentence checked."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from goldener_drache import Game, engine
from goldener_drache.coach.advice import advise
from goldener_drache.coach.documents import advice_document
from goldener_drache.rules.actions import Action
from goldener_drache.rules.game import View
from goldener_drache.rules.sight import Sight
from goldener_drache.work import finish
from harness.coach.sentences import Checker, Finding

ROUND_LIMIT = 30
SIGHTS = [Sight(), Sight(open_holders=frozenset(range(1, 6))), Sight(memory_aid=False)]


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
