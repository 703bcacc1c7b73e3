"""Why one line is better than another. Lessons name these ideas, and puzzles have them as themes.

Each idea is a fact that holds in one of the two lines and not in the other.
"""

from goldener_drache.coach.ideas.courses import Course
from goldener_drache.coach.ideas.facts import facts
from goldener_drache.coach.ideas.idea import IDEA_CODES, Idea, IdeaCode, LineName, Obstacle
from goldener_drache.coach.lines import worked_out
from goldener_drache.coach.plans import Plan
from goldener_drache.rules.game import View

__all__ = ["IDEA_CODES", "Idea", "IdeaCode", "LineName", "Obstacle", "ideas"]

MOST_IDEAS = 2


def ideas(view: View, better: Plan, worse: Plan) -> tuple[Idea, ...]:
    """For the viewer, with whose action both lines begin. The point comes first. No search."""
    view = worked_out(view)
    found: dict[IdeaCode, Idea] = {}
    for idea in facts(Course(view, better), Course(view, worse)):
        found.setdefault(idea.code, idea)
    return tuple(found.values())[:MOST_IDEAS]
