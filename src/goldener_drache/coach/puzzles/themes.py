"""A puzzle's themes: the ideas that tell its solution from the wrong actions."""

from collections import Counter

from goldener_drache.coach.ideas import Idea, IdeaCode, LineName
from goldener_drache.coach.puzzles.attempt import Attempt
from goldener_drache.coach.puzzles.puzzle import Puzzle
from goldener_drache.work import Work

MOST_THEMES = 3

# Every win has the one and every defence the other, so they say the least.
_PLAIN: frozenset[IdeaCode] = frozenset(["gold_in_reach", "threat_overlooked"])


def themes_of(puzzle: Puzzle) -> Work[tuple[IdeaCode, ...]]:
    """The telling ones first, and then those that explain the most steps."""
    attempt, steps = Attempt(puzzle), Counter[IdeaCode]()
    while not attempt.is_solved:
        steps.update(list(dict.fromkeys(idea.code for idea in (yield from attempt.ideas()))))
        yield from attempt.play((yield from attempt.solution())[0])
    return tuple(sorted(steps, key=lambda code: (code in _PLAIN, -steps[code]))[:MOST_THEMES])


def point_of(attempt: Attempt, line: LineName | None = None) -> Work[Idea | None]:
    """The most telling idea behind the next step, if need be of those that show in this line."""
    ideas = [idea for idea in (yield from attempt.ideas()) if line in (None, idea.line)]
    return min(ideas, key=lambda idea: idea.code in _PLAIN, default=None)
