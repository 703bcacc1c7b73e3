"""A lesson on one decision: a better and a worse line, and the ideas that tell them apart."""

from dataclasses import dataclass, replace

from goldener_drache.coach.advice import advise_view
from goldener_drache.coach.ideas import Idea, weighed_ideas
from goldener_drache.coach.lines import play_out, turns_between, until, worked_out
from goldener_drache.coach.plans import Plan
from goldener_drache.coach.review import LAST_LOOK, Decision
from goldener_drache.engine.findings import Verdict
from goldener_drache.rules.actions import Action
from goldener_drache.rules.game import View
from goldener_drache.work import Work


@dataclass(frozen=True)
class Line:
    verdict: Verdict  # on its first action
    chance: float  # the deciding seat's own
    steps: Plan
    turns: int | None  # of the seat's own that a proven win takes at most, with one in progress
    unseen: bool  # it is proven, but stops at a stone that the seat had not seen


@dataclass(frozen=True)
class Lesson:
    view: View  # what the seat knew
    seat: int
    action: Action  # played, or tried in its place
    good: tuple[Action, ...]  # as good as the best, which comes first
    better: Line
    worse: Line | None  # None if every action is good
    ideas: tuple[Idea, ...]  # the point first


def lesson_of(decision: Decision, tried: Action | None = None) -> Work[Lesson]:
    """On the played action, or on a legal one that is tried in its place.

    A bad action is set against the best. A good one is set against the played one if that is bad,
    or else against the natural one, or else against the best of the bad ones.
    """
    decision = yield from _with_every_proof(decision)
    advice, good = decision.advice, decision.good
    chosen = advice.of(tried) if tried else decision.played
    others = (chosen, decision.played, decision.natural, *advice.verdicts)
    bad = next((verdict for verdict in others if verdict not in good), None)
    view = worked_out(advice.view)
    right = chosen if chosen in good else advice.best
    right_steps = yield from play_out(view, right)
    bad_steps = (yield from play_out(view, bad)) if bad else ()
    found = (yield from weighed_ideas(view, right_steps, bad_steps)) if bad else ()

    def line(verdict: Verdict, steps: Plan) -> Line:
        """What is not proven ends where the difference shows: the rest is guesswork."""
        is_proven = bool(verdict.win or verdict.loss)
        if not is_proven:
            steps = until(view, steps, max((idea.turn for idea in found), default=0))
        end = steps[-1].after
        unseen = is_proven and not (end.is_over or view.winds[end.front])
        return Line(verdict, advice.chance(verdict), steps, _turns(view, verdict, steps), unseen)

    better, worse = line(right, right_steps), line(bad, bad_steps) if bad else None
    actions = tuple(verdict.action for verdict in good)
    return Lesson(view, advice.seat, chosen.action, actions, better, worse, found)


def _with_every_proof(decision: Decision) -> Work[Decision]:
    """Where a win is proven, no other action is called wrong without the longest search."""
    advice = decision.advice
    if not advice.best.win or all(verdict.win or verdict.loss for verdict in advice.verdicts):
        return decision
    if decision.kind == "missed win" and not decision.played.loss:  # it has had that search
        return decision
    advice = yield from advise_view(advice.view, LAST_LOOK)
    if not advice.best.win:  # a longer search takes other ways, and need not come upon the proof
        return decision
    return replace(decision, advice=advice, played=advice.of(decision.played.action))


def _turns(view: View, verdict: Verdict, steps: Plan) -> int | None:
    """The line can take longer than the proof, since each of its actions has a shorter search."""
    if not verdict.win:
        return None
    assert view.viewer
    last = max(verdict.win.turns, turns_between(view.position, steps[-1].after))
    first = (view.viewer - view.position.turn.mover) % view.players
    return len(range(first, last + 1, view.players))
