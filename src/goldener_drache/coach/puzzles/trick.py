"""The point of a solved puzzle: one action of its solution, and what that achieved."""

from typing import NamedTuple

from goldener_drache.coach.ideas import Idea
from goldener_drache.coach.natural import natural_actions
from goldener_drache.coach.plans import Planned, plan_of
from goldener_drache.coach.puzzles.attempt import Attempt
from goldener_drache.coach.puzzles.task import Line
from goldener_drache.coach.puzzles.themes import points
from goldener_drache.rules.actions import ALLOW, LIGHTNING, STORM
from goldener_drache.work import Work


class Trick(NamedTuple):
    step: Planned
    idea: Idea | None  # None if it simply leads to the puzzle's goal


def trick_of(attempt: Attempt) -> Work[Trick]:
    """The first action that does not come to mind by itself, or else the first real choice."""
    attempt.restart()
    actions, choices = attempt.own_actions((yield from attempt.solution())), []
    for done, action in enumerate(actions):
        if len(attempt.game.legal_actions()) > 1:
            choices.append((action in natural_actions(attempt.view), done))
        yield from attempt.play(action)
    _, done = min(choices, default=(True, 0))
    attempt.restart()
    for action in actions[:done]:
        yield from attempt.play(action)
    (step,) = plan_of(attempt.view, [actions[done]])
    found = yield from points(attempt)
    return Trick(step, next((one for one in found if _explains(one, step, actions[done:])), None))


def _explains(idea: Idea, step: Planned, rest: Line) -> bool:
    """Whether it is a reason for this action, and says more than the action does."""
    match idea.code:
        case "gold_in_reach" | "threat_overlooked" | "lightning_missed":
            return False
        case "storm_missed":
            return step.action == STORM
        case "storm_early":
            return STORM in rest
        case "lightning_wasted":
            return step.action == ALLOW and LIGHTNING in rest
        case "stone_wasted" | "push_missed":
            return idea.stone != step.event.stone
    return True
