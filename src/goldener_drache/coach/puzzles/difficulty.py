"""A puzzle's rating: an estimate from which levels solve it. No person's play is in it."""

import math
from bisect import bisect
from collections.abc import Mapping
from statistics import mean

from goldener_drache.bots import TIMED, create_bot
from goldener_drache.bots.bot import Bot
from goldener_drache.coach.puzzles.attempt import Attempt
from goldener_drache.coach.puzzles.puzzle import Puzzle
from goldener_drache.work import finish

TRIES = 4  # for each level but the best, which hardly varies
SIMULATIONS = 20_000  # for one decision of the best level, in place of its clock
GUESSER = 400  # the rating of someone who acts at random
GUESSERS_WEIGHT = 1 / 3
BEYOND = 400  # this far below the levels nobody solves a puzzle, and this far above them everybody
_RATINGS = range(3_000)


def estimate(puzzle: Puzzle, levels: Mapping[str, int]) -> int:
    """Someone with this rating should solve the puzzle every other time. `levels` have theirs.

    Levels that search see a long line as easily as a short one. People do not, so the odds of
    guessing the whole line count too.
    """
    attempt = Attempt(puzzle)
    by_levels = _performance({rating: _share(level, attempt) for level, rating in levels.items()})
    by_guessing = GUESSER + 400 * math.log10(puzzle.ways - 1)
    return round(round(by_levels + GUESSERS_WEIGHT * (by_guessing - by_levels)), -1)


def solves(bot: Bot, attempt: Attempt) -> bool:
    """Whether it gets to the end with no wrong action, as a person would have to."""
    attempt.restart()
    while not attempt.is_solved:
        if not finish(attempt.play(bot.choose(attempt.game.view(attempt.seat)))):
            return False
    return True


def _share(level: str, attempt: Attempt) -> float:
    seeds = range(1 if level in TIMED else TRIES)
    bots = (create_bot(level, seed=seed, simulations=SIMULATIONS) for seed in seeds)
    return mean(solves(bot, attempt) for bot in bots)


def _performance(shares: dict[int, float]) -> int:
    """The rating at which Elo's formula expects as many failures as solvers so rated have had."""
    shares = shares | {min(shares) - BEYOND: 0, max(shares) + BEYOND: 1}

    def failures(rating: int) -> float:
        return sum(1 / (1 + 10 ** ((solver - rating) / 400)) for solver in shares)

    return bisect(_RATINGS, len(shares) - sum(shares.values()), key=failures)
