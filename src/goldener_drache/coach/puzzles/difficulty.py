"""A puzzle's rating: an estimate from which levels solve it. No person's play is in it."""

import math
from bisect import bisect
from collections.abc import Mapping

from goldener_drache.bots import create_bot
from goldener_drache.bots.bot import Bot
from goldener_drache.coach.puzzles.attempt import Attempt
from goldener_drache.coach.puzzles.puzzle import Puzzle
from goldener_drache.rules.actions import STORM
from goldener_drache.work import finish

TRIES = 4  # for each level
SIMULATIONS = 3_000  # the most for one decision
GUESSER = 0  # the rating of someone who acts at random
BEYOND = 400  # someone this far above the best level is taken to solve every puzzle
_RATINGS = range(100, 3_000, 10)


def estimate(puzzle: Puzzle, levels: Mapping[str, int]) -> int:
    """The rating at which Elo's formula expects as many solutions as these levels find.

    Someone with that rating solves the puzzle every other time.
    """
    attempt = Attempt(puzzle)
    shares = {
        rating: sum(
            solves(create_bot(level, seed=seed, simulations=SIMULATIONS), attempt)
            for seed in range(TRIES)
        )
        / TRIES
        for level, rating in levels.items()
    }
    shares |= {GUESSER: chance_of_guessing(puzzle), max(levels.values()) + BEYOND: 1.0}

    def failures(rating: int) -> float:
        return sum(1 / (1 + 10 ** ((solver - rating) / 400)) for solver in shares)

    place = bisect(_RATINGS, len(shares) - sum(shares.values()), key=failures)
    return _RATINGS[min(place, len(_RATINGS) - 1)]


def solves(bot: Bot, attempt: Attempt) -> bool:
    """Whether it gets to the end with no wrong action, as a person would have to."""
    attempt.restart()
    while not attempt.is_solved:
        if not finish(attempt.play(bot.choose(attempt.game.view(attempt.seat)))):
            return False
    return True


def chance_of_guessing(puzzle: Puzzle) -> float:
    game, options = puzzle.game, []
    for action in puzzle.solution:
        if game.to_act == puzzle.game.to_act:
            options.append(
                sum(one != STORM or game.moves_left == 1 for one in game.legal_actions())
            )
        game = game.play(action)
    return 1 / math.prod(options)
