"""The decisions that mattered in a game."""

from collections import Counter
from collections.abc import Iterable
from typing import TypedDict

from goldener_drache.coach.review import Decision, DecisionKind

MISTAKES_SHOWN = 3  # for each seat


class Moment(TypedDict):
    index: int
    seat: int
    kind: DecisionKind
    cost: float


class Find(TypedDict):
    index: int
    seat: int
    gain: float  # over the natural action


class Highlights(TypedDict):
    """All that a review must remember of its earlier decisions, so that it can go on in slices."""

    # Every missed win, each seat's worst mistakes, and the decisions with which a seat's run of
    # proven wins begins, in the order of the game.
    moments: list[Moment]
    winning: list[int]  # the seats whose latest decision was a proven win
    finds: list[Find]  # each seat's greatest, if it has one


class SeatMoments(TypedDict):
    """The indexes of the decisions from which one seat can learn."""

    costliest: list[int]  # the costliest first
    turning_point: int | None  # the first of those
    best_move: int | None


def highlights(decisions: Iterable[Decision], earlier: Highlights | None = None) -> Highlights:
    """Nobody is blamed or praised for what the computer played in their place."""
    moments = list(earlier["moments"]) if earlier else []
    winning = set(earlier["winning"] if earlier else ())
    finds = {find["seat"]: find for find in earlier["finds"]} if earlier else {}
    for decision in decisions:
        if decision.stood_in:
            continue
        seat, kind = decision.advice.seat, decision.kind
        if kind in ("mistake", "missed win") or (kind == "proven win" and seat not in winning):
            moments.append(Moment(index=decision.index, seat=seat, kind=kind, cost=decision.cost))
        winning = winning | {seat} if kind == "proven win" else winning - {seat}
        if (gain := decision.gain) > (finds[seat]["gain"] if seat in finds else 0):
            finds[seat] = Find(index=decision.index, seat=seat, gain=gain)
    return Highlights(
        moments=_without_lesser_mistakes(moments),
        winning=sorted(winning),
        finds=[finds[seat] for seat in sorted(finds)],
    )


def costliest(found: Highlights) -> list[int]:
    """The indexes of the missed wins and the worst mistakes."""
    return [moment["index"] for moment in found["moments"] if moment["kind"] != "proven win"]


def seat_moments(found: Highlights, players: int) -> list[SeatMoments]:
    """By seat. Of two decisions that cost the same, the later one had no second chance."""
    costly = [moment for moment in found["moments"] if moment["kind"] != "proven win"]
    costly.sort(key=lambda moment: (moment["cost"], moment["index"]), reverse=True)
    best_moves = {find["seat"]: find["index"] for find in found["finds"]}
    seats = []
    for seat in range(1, players + 1):
        own = [moment["index"] for moment in costly if moment["seat"] == seat]
        seats.append(
            SeatMoments(
                costliest=own, turning_point=own[0] if own else None, best_move=best_moves.get(seat)
            )
        )
    return seats


def _without_lesser_mistakes(moments: list[Moment]) -> list[Moment]:
    mistakes: Counter[int] = Counter()
    kept = []
    for moment in sorted(moments, key=lambda moment: -moment["cost"]):
        if moment["kind"] == "mistake":
            mistakes[moment["seat"]] += 1
            if mistakes[moment["seat"]] > MISTAKES_SHOWN:
                continue
        kept.append(moment)
    return sorted(kept, key=lambda moment: moment["index"])
