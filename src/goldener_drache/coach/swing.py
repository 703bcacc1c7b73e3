"""The turn in which a game swung furthest towards its winner."""

from itertools import pairwise
from typing import TypedDict

from goldener_drache.coach.documents import rounded
from goldener_drache.coach.review import last_chances
from goldener_drache.records import Record
from goldener_drache.work import Work

TURNS_LOOKED_AT = 40  # the last ones, so that a very long game costs no more than a usual one
LEAST_SWING = 0.05


class Swing(TypedDict):
    index: int  # of the turn's first action, among the game's actions, set-up included
    round: int
    mover: int
    before: float  # the winner's chance, as the review's graph has it
    after: float


def biggest_swing(record: Record) -> Work[Swing | None]:
    """None without a win on gold, or if that was never in doubt. It costs one look a turn."""
    winner = record.game.winner
    if not winner:
        return None
    game = record.game.restarted()
    starts = []
    for action in record.actions:
        before, game = game, game.play(action)
        if game.mover != before.mover or game.is_over:
            starts.append(game)
            yield
    starts = starts[-TURNS_LOOKED_AT - 1 :]
    chances = []
    for start in starts:
        found = yield from last_chances(start, record.sight)
        assert found
        chances.append(rounded(found)[winner - 1])
    turns = [
        Swing(
            index=len(start.history),
            round=start.round,
            mover=start.mover,
            before=before,
            after=after,
        )
        for start, (before, after) in zip(starts, pairwise(chances), strict=False)
        if start.mover and after - before >= LEAST_SWING
    ]
    return max(turns, key=lambda turn: turn["after"] - turn["before"], default=None)
