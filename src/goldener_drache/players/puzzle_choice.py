"""Which puzzle comes next: the day's, or one that fits the player."""

import datetime
from bisect import bisect
from collections import Counter
from collections.abc import Iterable, Sequence

from goldener_drache.coach.puzzles.collection import shipped
from goldener_drache.coach.puzzles.puzzle import Puzzle
from goldener_drache.coach.puzzles.task import KINDS
from goldener_drache.players.puzzling import Puzzling

DIFFICULTY_STEPS = (500, 750, 1000, 1250)  # the ratings at which difficulties 2 to 5 begin
DAILY_PUZZLES = 400
DAILY_WAYS = 8  # a daily puzzle is guessed at most once in so many tries
COMFORT = 120  # a puzzle that is this much below a player's strength is solved two times in three

# For variety, a puzzle counts as so many points further from the player for each one of its sort
# that comes just before it. A coin flip is a single choice of two; the other sorts are the kinds.
_COIN_FLIP = "coin flip"
_SAMENESS = {_COIN_FLIP: 250} | dict.fromkeys(KINDS, 50)
_RECENT = 4


def difficulty(puzzle: Puzzle) -> int | None:
    """From 1 to 5."""
    return None if puzzle.rating is None else 1 + bisect(DIFFICULTY_STEPS, puzzle.rating)


def daily(date: datetime.date) -> Puzzle:
    """Ids are as good as random, so their order serves as a shuffle that is the same everywhere."""
    deep = (puzzle for puzzle in shipped().values() if puzzle.ways >= DAILY_WAYS)
    chosen = sorted(deep, key=lambda puzzle: (puzzle.rating, puzzle.id))[:DAILY_PUZZLES]
    kinds = [sorted(puzzle.id for puzzle in chosen if puzzle.kind == kind) for kind in KINDS]
    # Each kind is spread evenly over all the days.
    days = sorted(((n + 0.5) / len(ids), name) for ids in kinds for n, name in enumerate(ids))
    return shipped()[days[date.toordinal() % len(days)][1]]


def next_of(
    puzzles: Sequence[Puzzle], progress: Puzzling, after: str | None, easiest: bool = False
) -> Puzzle | None:
    """New ones come first, and then those left unsolved; of these, one near the player.

    `after` is the puzzle that the player is leaving. If it would come again, the next one does.
    """
    tried, aim = progress.by_puzzle, 0 if easiest else progress.strength - COMFORT

    def wear(puzzle: Puzzle) -> int:
        return 1 + tried[puzzle.id].solved if puzzle.id in tried else 0

    least = min((wear(puzzle) for puzzle in puzzles if puzzle.id != after), default=None)
    recent = [shipped()[name] for name in tried if name in shipped()][-_RECENT:]
    ordered = _varied((puzzle for puzzle in puzzles if wear(puzzle) == least), aim, recent)
    left = next((index for index, puzzle in enumerate(ordered) if puzzle.id == after), -1)
    return ordered[(left + 1) % len(ordered)] if ordered else None


def _varied(puzzles: Iterable[Puzzle], aim: int, recent: Iterable[Puzzle]) -> list[Puzzle]:
    """The nearest to that rating first, but not too many of one sort."""

    def distance(puzzle: Puzzle) -> int:
        return abs((puzzle.rating or 0) - aim)

    nearest, sorts, costs = sorted(puzzles, key=distance), Counter(map(_sort, recent)), {}
    for puzzle in nearest:
        sorts[sort := _sort(puzzle)] += 1
        costs[puzzle.id] = distance(puzzle) + _SAMENESS[sort] * sorts[sort]
    return sorted(nearest, key=lambda puzzle: costs[puzzle.id])


def _sort(puzzle: Puzzle) -> str:
    return _COIN_FLIP if puzzle.ways == 2 else puzzle.kind
