"""A use of every compiled function that play and analysis need. Numba compiles at a first call."""

from random import Random

from goldener_drache.engine.decision import decide
from goldener_drache.engine.judgement import estimate, judge
from goldener_drache.engine.search.budget import Budget
from goldener_drache.engine.search.searches import exercise_pruning
from goldener_drache.engine.style import Style
from goldener_drache.rules.game import Game
from goldener_drache.work import finish


def exercise() -> None:
    game, rng, budget = Game.new(), Random(0), Budget(None, 1)
    for guided in (True, False, False):  # two set-ups and a move
        view = game.view(game.to_act)
        game = game.play(finish(decide(view, Style(guided), rng, budget)))
    finish(judge(view, rng, budget, thorough=True, plan=True))
    estimate(view)
    exercise_pruning()
