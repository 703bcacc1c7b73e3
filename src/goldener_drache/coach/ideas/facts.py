"""The facts that tell two lines apart."""

from collections.abc import Iterator

from goldener_drache.coach.ideas.courses import Course
from goldener_drache.coach.ideas.idea import Idea


def facts(better: Course, worse: Course) -> Iterator[Idea]:
    seat = better.seat
    winner = worse.end.winner
    survives = better.end.winner == seat or better.last_turn >= better.next_turn
    if winner and winner != seat and worse.last_turn < worse.next_turn and survives:
        field = worse.end.places[winner - 1].field
        yield Idea("threat_overlooked", "worse", len(worse.steps), (field,), seat=winner)
    for key, good in better.uses.items():
        bad = worse.uses.get(key)
        if bad and good.mover == seat and good.gain(seat) > 0 and (obstacle := bad.obstacle(seat)):
            yield Idea(
                "blocked_stone",
                "worse",
                bad.first,
                bad.way(seat),
                bad.stone,
                wind=bad.wind,
                obstacle=obstacle,
            )
    if better.end.winner == seat and better.last_turn == 0:
        field = better.end.places[seat - 1].field
        yield Idea("gold_in_reach", "better", len(better.steps), (field,))
