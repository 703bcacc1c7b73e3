"""A review in words."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from goldener_drache.arena.shares import rounded_shares
from goldener_drache.cli._terminal import narration
from goldener_drache.cli._terminal.lesson import taught
from goldener_drache.coach.advice import Advice
from goldener_drache.coach.lessons import lesson_of
from goldener_drache.coach.moments import costliest, highlights, seat_moments
from goldener_drache.coach.plans import plan_of
from goldener_drache.coach.reasons import SENTENCES, Reason
from goldener_drache.coach.review import Decision, last_chances
from goldener_drache.engine.findings import Verdict
from goldener_drache.records import Record
from goldener_drache.rules.actions import Move
from goldener_drache.work import finish


def report(record: Record, decisions: Sequence[Decision]) -> Iterator[str]:
    called = narration.names(record)
    yield from narration.heading(record)
    yield from _chances(record, decisions, called)
    found, by_index = highlights(decisions), {decision.index: decision for decision in decisions}
    for costly in costliest(found):
        yield ""
        yield from _costly(by_index[costly], called)
    if not costliest(found):
        yield from ("", "No decision cost much." if decisions else "There is no decision to judge.")
    yield ""
    for name, seat in zip(called, seat_moments(found, len(called)), strict=True):
        if index := seat["turning_point"]:
            yield f"{_when(by_index[index])}: the turning point for {name}."
        if index := seat["best_move"]:
            best = by_index[index]
            yield (
                f"{_when(best)}: the best move of {name}, {_choice(best.advice, best.played)},"
                f" and not {_choice(best.advice, best.natural)}."
            )
    for moment in found["moments"]:
        if moment["kind"] == "proven win":
            name = called[moment["seat"] - 1]
            yield f"{_when(by_index[moment['index']])}: {name} has a proven win."
    yield narration.result(record)


def _chances(record: Record, decisions: Sequence[Decision], called: list[str]) -> Iterator[str]:
    rounds = groupby(decisions, lambda decision: decision.advice.view.round)
    rows = [(f"Round {number}", next(first).advice.best.chances) for number, first in rounds]
    if (last := finish(last_chances(record.game, record.sight))) is None:
        return
    widths = [max(len(name), 4) for name in called]
    yield ""
    yield "Chance to win  " + "  ".join(map(str.rjust, called, widths))
    for label, chances in [*rows, ("At the end", last)]:
        percents = map(_percent, rounded_shares(chances))
        yield f"{label:15}" + "  ".join(map(str.rjust, percents, widths))


def _costly(decision: Decision, called: list[str]) -> Iterator[str]:
    advice = decision.advice
    yield f"{_when(decision)}, {called[advice.seat - 1]}: {decision.kind}"
    yield f"  played  {_choice(advice, decision.played)}"
    yield f"  better  {_choice(advice, advice.best)}"
    if reasons := advice.reasons:
        yield f"          It {' and '.join(_sentence(reason, called) for reason in reasons)}."
    yield from taught(finish(lesson_of(decision)), called)


def _when(decision: Decision) -> str:
    return f"Round {decision.advice.view.round}, action {decision.index + 1}"


def _choice(advice: Advice, verdict: Verdict) -> str:
    (planned,) = plan_of(advice.view, [verdict.action])
    event = planned.event
    flight = f" ({event.wind} to {event.target})" if isinstance(planned.action, Move) else ""
    proof = "a proven win" if verdict.win else "a proven loss" if verdict.loss else None
    return f"{planned.action}{flight}: {proof or _percent(advice.chance(verdict))}"


def _sentence(reason: Reason, called: list[str]) -> str:
    name = reason.seat and called[reason.seat - 1]
    return SENTENCES[reason.code].format(name=name, wind=reason.wind)


def _percent(chance: float) -> str:
    """Only a certainty is 0% or 100%."""
    return f"{chance if chance in (0, 1) else min(max(chance, 0.01), 0.99):.0%}"
