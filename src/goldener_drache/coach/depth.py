"""How far ahead a player can see, and a lesson that is cut down to that."""

from dataclasses import replace
from typing import Literal

from goldener_drache.bots.ladder import LADDER
from goldener_drache.coach.ideas import Idea, IdeaCode
from goldener_drache.coach.lessons import Lesson, Line
from goldener_drache.coach.lines import next_turn_of, turns_between, until

Depth = Literal["this turn", "next turn", "any"]

# They say no more than what a card does.
_RULES: frozenset[IdeaCode] = frozenset(
    ["storm_missed", "storm_early", "lightning_missed", "lightning_wasted"]
)
# They hold when this turn ends, but are about the turns after it.
_OUTLOOKS: frozenset[IdeaCode] = frozenset(
    [
        "stranded",
        "strands_rival",
        "path_to_gold",
        "path_left_open",
        "open_spot",
        "tight_spot",
        "lightning_needed",
    ]
)


def depth_at(level: str) -> Depth:
    """For a player whose match is this level of the ladder."""
    step = LADDER.index(level) + 1
    return "this turn" if step <= 3 else "next turn" if step <= 6 else "any"


def cut(lesson: Lesson, depth: Depth) -> Lesson:
    """Without the ideas that repeat a rule, and without what shows only beyond this depth."""
    ideas = tuple(idea for idea in lesson.ideas if idea.code not in _RULES)
    if depth == "any":
        return replace(lesson, ideas=ideas)
    view, start = lesson.view, lesson.view.position
    last = next_turn_of(start, lesson.seat) if depth == "next turn" else 0
    own_turns = (start.turn.mover == lesson.seat) + (last > 0)
    ideas = tuple(
        idea for idea in ideas if idea.turn <= last and (last or not _looks_ahead(lesson, idea))
    )

    def shortened(line: Line) -> Line:
        end = line.steps[-1].after
        ends_in_time = end.is_over and turns_between(start, end) <= last
        if ends_in_time and (line.turns or 0) <= own_turns:
            return line
        steps = until(view, line.steps, max((idea.turn for idea in ideas), default=0))
        verdict = replace(line.verdict, win=None, loss=None, winner=None)
        return replace(line, verdict=verdict, steps=steps, turns=None, unseen=False)

    worse = lesson.worse and shortened(lesson.worse)
    return replace(lesson, better=shortened(lesson.better), worse=worse, ideas=ideas)


def has_reason(lesson: Lesson) -> bool:
    return bool(lesson.worse and (lesson.ideas or lesson.better.verdict.win))


def _looks_ahead(lesson: Lesson, idea: Idea) -> bool:
    """A blocked stone is one of the next turn if this turn is over when it shows."""
    line = lesson.worse if idea.line == "worse" and lesson.worse else lesson.better
    is_after_turn = idea.step == len(until(lesson.view, line.steps, 0))
    is_block = idea.code in ("blocked_stone", "blocks_rival")
    return idea.code in _OUTLOOKS or (is_block and is_after_turn)
