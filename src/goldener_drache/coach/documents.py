"""Advice and reviews as JSON documents. docs/program/analysis.md describes them."""

from collections.abc import Sequence
from typing import Literal, TypedDict

from goldener_drache.coach.advice import Advice
from goldener_drache.coach.ideas import Idea, IdeaCode, LineName, Obstacle
from goldener_drache.coach.lessons import Lesson, Line, lesson_of
from goldener_drache.coach.moments import (
    Highlights,
    SeatMoments,
    costliest,
    highlights,
    seat_moments,
)
from goldener_drache.coach.plans import Planned, plan_of
from goldener_drache.coach.reasons import Reason, ReasonCode
from goldener_drache.coach.review import Decision, DecisionKind, last_chances
from goldener_drache.engine.findings import Verdict
from goldener_drache.records import Ending, Record
from goldener_drache.rules.stones import Wind
from goldener_drache.work import finish

FORMAT_NAME = "goldener-drache-review"
FORMAT_VERSION = 1


class PlannedDocument(TypedDict):
    """An action, with what it does on the board. Only a move and its answer have a flight."""

    seat: int
    action: str
    dragon: int | None
    wind: Wind | None
    source: str | None
    target: str | None


class JudgedDocument(PlannedDocument):
    chance: float  # the deciding seat's own
    proven: Literal["win", "loss"] | None


class ReasonParams(TypedDict, total=False):
    seat: int
    wind: Wind


class ReasonDocument(TypedDict):
    code: ReasonCode
    params: ReasonParams


class AdviceDocument(TypedDict):
    seat: int
    chances: list[float]  # of every seat
    best: str
    reasons: list[ReasonDocument]
    plan: list[PlannedDocument]  # the best action and the rest of the turn
    choices: list[JudgedDocument]  # the best first


class HintDocument(AdviceDocument):
    step: int  # the table's, for which the hint was given


class DecisionDocument(AdviceDocument):
    index: int
    round: int
    action: str
    kind: DecisionKind
    cost: float
    stood_in: bool  # the computer took it in a person's place


class IdeaParams(TypedDict, total=False):
    seat: int  # the rival whom it concerns
    dragon: int
    wind: Wind
    obstacle: Obstacle


class IdeaDocument(TypedDict):
    code: IdeaCode
    params: IdeaParams
    line: LineName  # in which it holds
    step: int  # it shows after so many of that line's steps
    fields: list[str]  # to point at
    stone: int | None  # to point at, by its number


class Outcome(TypedDict):
    """What a line comes to."""

    action: str  # its first
    chance: float  # the deciding seat's own
    proven: Literal["win", "loss"] | None
    turns: int | None  # of the seat's own that a proven win takes at most, with one in progress
    winner: int | None  # at its last step
    unseen: bool  # it is proven, but stops at a stone that the seat had not seen


class LineDocument(Outcome):
    steps: list[PlannedDocument]


class Teaching(TypedDict):
    """A lesson but for its lines."""

    index: int
    seat: int
    action: str  # played, or tried in its place
    right: bool  # whether that is in `good`, and so begins the better line
    good: list[str]  # the actions that are as good as the best, which comes first
    ideas: list[IdeaDocument]  # the point first


class LessonDocument(Teaching):
    better: LineDocument
    worse: LineDocument | None  # None if every action is good


class ReviewSliceDocument(TypedDict):
    """Some more of a review. The next request sends `next` as `start`, and `highlights` back."""

    decisions: list[DecisionDocument]
    highlights: Highlights  # of the whole review so far
    costliest: list[int]  # the same
    seats: list[SeatMoments]  # the same
    next: int | None  # None after the last slice
    last_chances: list[float] | None  # only in the last slice


class ReviewDocument(TypedDict):
    """What `drache analyse --json` prints."""

    format: str
    version: int
    players: int
    names: list[str | None]
    winner: int | None
    ending: Ending | None
    costliest: list[int]
    seats: list[SeatMoments]
    decisions: list[DecisionDocument]
    lessons: list[LessonDocument]
    last_chances: list[float] | None


def advice_document(advice: Advice) -> AdviceDocument:
    return {
        "seat": advice.seat,
        "chances": rounded(advice.best.chances),
        "best": str(advice.best.action),
        "reasons": [_reason(reason) for reason in advice.reasons],
        "plan": [planned_document(planned) for planned in advice.plan],
        "choices": [_judged(advice, verdict) for verdict in advice.verdicts],
    }


def decision_document(decision: Decision) -> DecisionDocument:
    return {
        "index": decision.index,
        "round": decision.advice.view.round,
        "action": str(decision.played.action),
        "kind": decision.kind,
        "cost": round(decision.cost, 4),
        "stood_in": decision.stood_in,
        **advice_document(decision.advice),
    }


def review_document(record: Record, decisions: Sequence[Decision]) -> ReviewDocument:
    last = finish(last_chances(record.game, record.sight))
    found = highlights(decisions)
    taught = {*costliest(found), *(find["index"] for find in found["finds"])}
    return {
        "format": FORMAT_NAME,
        "version": FORMAT_VERSION,
        "players": record.game.players,
        "names": list(record.names),
        "winner": record.winner,
        "ending": record.ending,
        "costliest": costliest(found),
        "seats": seat_moments(found, record.game.players),
        "decisions": [decision_document(decision) for decision in decisions],
        "lessons": [
            lesson_document(finish(lesson_of(decision)))
            for decision in decisions
            if decision.index in taught
        ],
        "last_chances": rounded(last) if last else None,
    }


def lesson_document(lesson: Lesson) -> LessonDocument:
    def written(line: Line) -> LineDocument:
        return {**outcome(line), "steps": [planned_document(planned) for planned in line.steps]}

    worse = written(lesson.worse) if lesson.worse else None
    return {**teaching(lesson), "better": written(lesson.better), "worse": worse}


def teaching(lesson: Lesson) -> Teaching:
    return {
        "index": len(lesson.view.position.events),
        "seat": lesson.seat,
        "action": str(lesson.action),
        "right": lesson.action in lesson.good,
        "good": [str(action) for action in lesson.good],
        "ideas": [idea_document(idea) for idea in lesson.ideas],
    }


def outcome(line: Line) -> Outcome:
    return {
        "action": str(line.verdict.action),
        "chance": round(line.chance, 4),
        "proven": _proven(line.verdict),
        "turns": line.turns,
        "winner": line.steps[-1].after.winner,
        "unseen": line.unseen,
    }


def idea_document(idea: Idea) -> IdeaDocument:
    params = IdeaParams()
    if idea.seat:
        params["seat"] = idea.seat
    if idea.dragon:
        params["dragon"] = idea.dragon
    if idea.wind:
        params["wind"] = idea.wind
    if idea.obstacle:
        params["obstacle"] = idea.obstacle
    return {
        "code": idea.code,
        "params": params,
        "line": idea.line,
        "step": idea.step,
        "fields": [str(field) for field in idea.fields],
        "stone": idea.stone,
    }


def rounded(chances: Sequence[float]) -> list[float]:
    return [round(chance, 4) for chance in chances]


def _reason(reason: Reason) -> ReasonDocument:
    params = ReasonParams()
    if reason.seat:
        params["seat"] = reason.seat
    if reason.wind:
        params["wind"] = reason.wind
    return {"code": reason.code, "params": params}


def _judged(advice: Advice, verdict: Verdict) -> JudgedDocument:
    (planned,) = plan_of(advice.view, [verdict.action])
    return {
        **planned_document(planned),
        "chance": round(advice.chance(verdict), 4),
        "proven": _proven(verdict),
    }


def _proven(verdict: Verdict) -> Literal["win", "loss"] | None:
    return "win" if verdict.win else "loss" if verdict.loss else None


def planned_document(planned: Planned) -> PlannedDocument:
    event = planned.event
    return {
        "seat": event.seat,
        "action": str(planned.action),
        "dragon": event.dragon,
        "wind": event.wind,
        "source": str(event.source) if event.source else None,
        "target": str(event.target) if event.target else None,
    }
