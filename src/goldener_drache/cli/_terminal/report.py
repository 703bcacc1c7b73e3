"""A review in words."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from goldener_drache.cli._terminal import narration
from goldener_drache.coach.advice import Advice
from goldener_drache.coach.reasons import SENTENCES, Reason
from goldener_drache.coach.review import Decision, costliest, last_chances
from goldener_drache.coach.steps import walk
from goldener_drache.engine.findings import Verdict
from goldener_drache.records import Record
from goldener_drache.rules.actions import Move


def report(record: Record, decisions: Sequence[Decision]) -> Iterator[str]:
    called = narration.names(record)
    yield from narration.heading(record)
    yield from _chances(record, decisions, called)
    for decision in costliest(decisions):
        yield ""
        yield from _costly(decision, called)
    if not costliest(decisions):
        yield from ("", "No decision cost much." if decisions else "There is no decision to judge.")
    yield ""
    yield from _proven(decisions, called)
    yield narration.result(record)


def _chances(record: Record, decisions: Sequence[Decision], called: list[str]) -> Iterator[str]:
    rounds = groupby(decisions, lambda decision: decision.advice.view.round)
    rows = [(f"Round {number}", next(first).advice.best.chances) for number, first in rounds]
    if (last := last_chances(record.game)) is None:
        return
    widths = [max(len(name), 4) for name in called]
    yield ""
    yield "Chance to win  " + "  ".join(map(str.rjust, called, widths))
    for label, chances in [*rows, ("At the end", last)]:
        yield f"{label:15}" + "  ".join(map(str.rjust, map(_percent, chances), widths))


def _costly(decision: Decision, called: list[str]) -> Iterator[str]:
    advice = decision.advice
    yield f"{_when(decision)}, {called[advice.seat - 1]}: {decision.kind}"
    yield f"  played  {_choice(advice, decision.played)}"
    yield f"  better  {_choice(advice, advice.best)}"
    if reasons := advice.reasons:
        yield f"          It {' and '.join(_sentence(reason, called) for reason in reasons)}."
    if len(advice.plan) > 1:
        yield f"          The turn: {'; '.join(str(step.action) for step in advice.plan)}"


def _proven(decisions: Sequence[Decision], called: list[str]) -> Iterator[str]:
    """Where a seat's run of decisions that keep a proven win begins."""
    winning: dict[int, bool] = {}
    for decision in decisions:
        seat, wins = decision.advice.seat, decision.kind == "proven win"
        if wins and not winning.get(seat):
            yield f"{_when(decision)}: {called[seat - 1]} has a proven win."
        winning[seat] = wins


def _when(decision: Decision) -> str:
    return f"Round {decision.advice.view.round}, action {decision.index + 1}"


def _choice(advice: Advice, verdict: Verdict) -> str:
    (step,) = walk(advice.view, [verdict.action])
    flight = f" ({step.event.wind} to {step.event.target})" if isinstance(step.action, Move) else ""
    proof = "a proven win" if verdict.win else "a proven loss" if verdict.loss else None
    return f"{step.action}{flight}: {proof or _percent(advice.chance(verdict))}"


def _sentence(reason: Reason, called: list[str]) -> str:
    seat = reason.params.get("seat")
    names = {"seat": called[seat - 1]} if isinstance(seat, int) else {}
    return SENTENCES[reason.code].format(**reason.params | names)


def _percent(chance: float) -> str:
    """Only a certainty is 0% or 100%."""
    return f"{chance if chance in (0, 1) else min(max(chance, 0.01), 0.99):.0%}"
