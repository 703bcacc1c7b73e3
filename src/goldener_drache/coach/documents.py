"""Advice and reviews as JSON documents. docs/coach.md describes them."""

from collections.abc import Sequence
from typing import Any

from goldener_drache.coach.advice import Advice
from goldener_drache.coach.review import Decision, costliest, last_chances
from goldener_drache.coach.steps import Step, walk
from goldener_drache.engine.findings import Verdict
from goldener_drache.records import Record

FORMAT_NAME = "goldener-drache-review"
FORMAT_VERSION = 1

Document = dict[str, Any]


def advice_document(advice: Advice) -> Document:
    return {
        "seat": advice.seat,
        "chances": rounded(advice.best.chances),
        "best": str(advice.best.action),
        "reasons": [reason._asdict() for reason in advice.reasons],
        "plan": [_step(step) for step in advice.plan],
        "choices": [_choice(advice, verdict) for verdict in advice.verdicts],
    }


def decision_document(decision: Decision) -> Document:
    return {
        "index": decision.index,
        "round": decision.advice.view.round,
        "action": str(decision.played.action),
        "kind": decision.kind,
        "cost": round(decision.cost, 4),
        **advice_document(decision.advice),
    }


def review_document(record: Record, decisions: Sequence[Decision]) -> Document:
    return {
        "format": FORMAT_NAME,
        "version": FORMAT_VERSION,
        "players": record.game.players,
        "names": record.names,
        "winner": record.winner,
        "ending": record.ending,
        "costliest": [decision.index for decision in costliest(decisions)],
        "decisions": [decision_document(decision) for decision in decisions],
        "last_chances": rounded(last_chances(record.game)),
    }


def rounded(chances: Sequence[float] | None) -> list[float] | None:
    return None if chances is None else [round(chance, 4) for chance in chances]


def _choice(advice: Advice, verdict: Verdict) -> Document:
    (step,) = walk(advice.view, [verdict.action])
    proven = "win" if verdict.win else "loss" if verdict.loss else None
    return _step(step) | {"chance": round(advice.chance(verdict), 4), "proven": proven}


def _step(step: Step) -> Document:
    event = step.event
    return {
        "seat": event.seat,
        "action": str(step.action),
        "dragon": event.dragon,
        "wind": event.wind,
        "source": event.source and str(event.source),
        "target": event.target and str(event.target),
    }
