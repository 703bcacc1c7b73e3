"""Advice and reviews as JSON documents. docs/coach.md describes them."""

from collections.abc import Sequence
from typing import Literal, TypedDict

from goldener_drache.coach.advice import Advice
from goldener_drache.coach.moments import Highlights, costliest, highlights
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


class ReviewSliceDocument(TypedDict):
    """Some more of a review. The next request sends `next` as `start`, and `highlights` back."""

    decisions: list[DecisionDocument]
    highlights: Highlights  # of the whole review so far
    costliest: list[int]  # the same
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
    decisions: list[DecisionDocument]
    last_chances: list[float] | None


def advice_document(advice: Advice) -> AdviceDocument:
    return {
        "seat": advice.seat,
        "chances": rounded(advice.best.chances),
        "best": str(advice.best.action),
        "reasons": [_reason(reason) for reason in advice.reasons],
        "plan": [_planned(planned) for planned in advice.plan],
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
    return {
        "format": FORMAT_NAME,
        "version": FORMAT_VERSION,
        "players": record.game.players,
        "names": list(record.names),
        "winner": record.winner,
        "ending": record.ending,
        "costliest": costliest(highlights(decisions)),
        "decisions": [decision_document(decision) for decision in decisions],
        "last_chances": rounded(last) if last else None,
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
        **_planned(planned),
        "chance": round(advice.chance(verdict), 4),
        "proven": "win" if verdict.win else "loss" if verdict.loss else None,
    }


def _planned(planned: Planned) -> PlannedDocument:
    event = planned.event
    return {
        "seat": event.seat,
        "action": str(planned.action),
        "dragon": event.dragon,
        "wind": event.wind,
        "source": str(event.source) if event.source else None,
        "target": str(event.target) if event.target else None,
    }
