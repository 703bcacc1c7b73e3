"""Why one line is better than another. Lessons name these ideas, and puzzles have them as themes.

Each idea is a fact that holds in one of the two lines and not in the other. Both lines begin with
an action of the viewer, and use only stones that it knows.
"""

from collections.abc import Mapping

from goldener_drache.coach.ideas import facts
from goldener_drache.coach.ideas.causes import weigh
from goldener_drache.coach.ideas.courses import Course
from goldener_drache.coach.ideas.idea import (
    IDEA_CODES,
    Cause,
    Fact,
    Idea,
    IdeaCode,
    LineName,
    Obstacle,
)
from goldener_drache.coach.ideas.prospects import of_the_prospects
from goldener_drache.coach.lines import worked_out
from goldener_drache.coach.plans import Plan
from goldener_drache.rules.game import View
from goldener_drache.work import Work

__all__ = ["IDEA_CODES", "Idea", "IdeaCode", "LineName", "Obstacle", "ideas", "weighed_ideas"]

MOST_IDEAS = 2
LEAST_WEIGHT = 0.5  # of an idea's cause, as a part of the weightiest difference between the lines


def ideas(view: View, better: Plan, worse: Plan) -> tuple[Idea, ...]:
    """With no search, the earliest first. That will do for short lines that are proven.

    It leaves out the prospects, which only a search can tell from chance.
    """
    view = worked_out(view)
    return _named(Course(view, better), Course(view, worse), None)


def weighed_ideas(view: View, better: Plan, worse: Plan) -> Work[tuple[Idea, ...]]:
    """Only those that the search finds to matter, the point first."""
    view = worked_out(view)
    courses = Course(view, better), Course(view, worse)
    return _named(*courses, (yield from weigh(*courses)))


def _named(
    better: Course, worse: Course, weights: Mapping[Cause, float] | None
) -> tuple[Idea, ...]:
    found = sorted(facts.of_the_play(better, worse), key=lambda fact: fact.idea.turn)
    if weights is not None:
        found = _weighty([*found, *of_the_prospects(better, worse)], weights)
    named: dict[IdeaCode, Idea] = {}
    for idea in (
        *facts.of_the_end(better, worse),
        *facts.of_the_card(better, worse),
        *(fact.idea for fact in found),
    ):
        named.setdefault(idea.code, idea)
    return tuple(named.values())[:MOST_IDEAS]


def _weighty(found: list[Fact], weights: Mapping[Cause, float]) -> list[Fact]:
    def weight(fact: Fact) -> float:
        return max(weights.get(cause, 0) for cause in fact.causes)

    least = LEAST_WEIGHT * max(weights.values(), default=0)
    return sorted((fact for fact in found if weight(fact) > least), key=weight, reverse=True)
