"""A puzzle's themes: the ideas that tell its solution from the wrong actions."""

from collections.abc import Iterable
from typing import Literal

from goldener_drache.coach.ideas import Idea, IdeaCode
from goldener_drache.coach.puzzles.attempt import MOST_STEPS, Attempt
from goldener_drache.coach.puzzles.puzzle import Puzzle
from goldener_drache.work import Work

MOST_THEMES = 3

# Practice has five groups of themes.
Topic = Literal["stones", "blocks", "forcing", "storm", "lightning"]
TOPICS: dict[Topic, tuple[IdeaCode, ...]] = {
    "stones": ("stone_wasted", "stone_taken", "stone_handed_over", "push_missed"),
    "blocks": ("blocked_stone", "blocks_rival", "sheltered", "stranded", "strands_rival"),
    "forcing": ("forced_move", "forces_rival"),
    "storm": ("storm_missed", "storm_early"),
    "lightning": ("lightning_missed", "lightning_wasted", "lightning_drawn"),
}

# Nearly every win has the one and every defence the other, so they say the least.
_PLAIN: frozenset[IdeaCode] = frozenset(["gold_in_reach", "threat_overlooked"])
# Their titles say which action to take or to avoid, as "Time for a storm" does.
_ANSWERS: frozenset[IdeaCode] = frozenset(
    [
        "storm_missed",
        "storm_early",
        "lightning_missed",
        "lightning_wasted",
        "lightning_drawn",
        "lightning_needed",
        "push_missed",
    ]
)


def is_about(puzzle: Puzzle, theme: Topic | IdeaCode) -> bool:
    codes = next((codes for topic, codes in TOPICS.items() if topic == theme), (theme,))
    return any(code in puzzle.themes for code in codes)


def themes_of(puzzle: Puzzle, limit: int = MOST_STEPS) -> Work[tuple[IdeaCode, ...]]:
    """The telling ones first, in the order of the steps that they explain."""
    attempt, found = Attempt(puzzle, limit), list[Idea]()
    while not attempt.is_solved:
        found += yield from attempt.ideas()
        yield from attempt.play((yield from attempt.solution())[0])
    return tuple(idea.code for idea in _telling_first(found)[:MOST_THEMES])


def points(attempt: Attempt) -> Work[list[Idea]]:
    """The ideas behind the next step, the telling ones first."""
    return _telling_first((yield from attempt.ideas()))


def nudge(attempt: Attempt) -> Work[Idea | None]:
    """The first idea behind the next step that does not give the answer away."""
    found = yield from points(attempt)
    return next((idea for idea in found if idea.code not in _ANSWERS), None)


def _telling_first(ideas: Iterable[Idea]) -> list[Idea]:
    by_code: dict[IdeaCode, Idea] = {}
    for idea in ideas:
        by_code.setdefault(idea.code, idea)
    return sorted(by_code.values(), key=lambda idea: idea.code in _PLAIN)
