"""Which puzzle comes next: the day's, or one that fits the player."""

import datetime
from bisect import bisect
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cache

from goldener_drache.coach.puzzles.collection import shipped
from goldener_drache.coach.puzzles.puzzle import Puzzle
from goldener_drache.coach.puzzles.task import KINDS
from goldener_drache.players.puzzling import FIRST, Puzzling

DIFFICULTY_STEPS = (500, 750, 1000, 1250)  # the ratings at which difficulties 2 to 5 begin
DAILY_PUZZLES = 400
DAILY_WAYS = 8  # a daily puzzle is guessed at most once in so many tries
COMFORT = 120  # a puzzle that is this much below a player's strength is solved two times in three

# For variety, a puzzle counts as so many points further from the player for each one of its kind
# that comes just before it.
_SAMENESS = 50
# Dragons join one by one: a further one after so many puzzles. Until then, each one too many
# counts as so many points.
_PUZZLES_PER_DRAGON, _CROWDING = 15, 300


def difficulty(puzzle: Puzzle) -> int | None:
    """From 1 to 5."""
    return None if puzzle.rating is None else 1 + bisect(DIFFICULTY_STEPS, puzzle.rating)


def offered() -> list[Puzzle]:
    """A single choice of two is a coin flip. Such a puzzle opens only by its link."""
    return [puzzle for puzzle in shipped().values() if puzzle.ways > 2]


def is_beginner(progress: Puzzling) -> bool:
    """Until they have tried all of the first puzzles, or as many others."""
    first = sum(one.puzzle in FIRST for one in progress.tried)
    return max(first, len(progress.tried) - first) < len(FIRST)


def daily(date: datetime.date) -> Puzzle:
    return shipped()[_days()[date.toordinal() % len(_days())]]


@cache
def _days() -> list[str]:
    """Ids are as good as random, so their order serves as a shuffle that is the same everywhere."""
    deep = (puzzle for puzzle in shipped().values() if puzzle.ways >= DAILY_WAYS)
    chosen = sorted(deep, key=lambda puzzle: (puzzle.rating, puzzle.id))[:DAILY_PUZZLES]
    kinds = [sorted(puzzle.id for puzzle in chosen if puzzle.kind == kind) for kind in KINDS]
    # Each kind is spread evenly over all the days.
    days = sorted(((n + 0.5) / len(ids), name) for ids in kinds for n, name in enumerate(ids))
    return [name for _, name in days]


def next_of(
    puzzles: Sequence[Puzzle], progress: Puzzling, after: str | None, easiest: bool = False
) -> Puzzle | None:
    """A missed one that is due, or else a new one; failing those, an unsolved one, or any.

    `after` is the puzzle that the player is leaving. If it would come again, the next one does.
    """
    tried, is_easy = progress.by_puzzle, easiest or is_beginner(progress)

    def wear(puzzle: Puzzle) -> int:
        return 1 + tried[puzzle.id].solved if puzzle.id in tried else 0

    least = min((wear(puzzle) for puzzle in puzzles if puzzle.id != after), default=None)
    fresh = [puzzle for puzzle in puzzles if wear(puzzle) == least]
    ordered = sorted(fresh, key=_ease) if is_easy else _varied(fresh, progress)
    may_return = [one for one in puzzles if one.players == 2 or not is_easy]
    if back := _coming_back(may_return, progress):
        ordered = [back, *(puzzle for puzzle in ordered if puzzle is not back)]
    left = next((index for index, puzzle in enumerate(ordered) if puzzle.id == after), -1)
    return ordered[(left + 1) % len(ordered)] if ordered else None


def _coming_back(puzzles: Iterable[Puzzle], progress: Puzzling) -> Puzzle | None:
    """Never two in a row, so that a player who misses many still meets new ones."""
    if any(last.returned for last in progress.recent[-1:]):
        return None
    by_id = {puzzle.id: puzzle for puzzle in puzzles}
    return next((by_id[name] for name in progress.due if name in by_id), None)


def _ease(puzzle: Puzzle) -> tuple[int, int, int]:
    place = FIRST.index(puzzle.id) if puzzle.id in FIRST else len(FIRST)
    return place, puzzle.players, puzzle.rating or 0


def _varied(puzzles: Iterable[Puzzle], progress: Puzzling) -> list[Puzzle]:
    """The nearest to the player first, but not too many of one kind."""
    aim = progress.strength - COMFORT
    dragons = 2 + len(progress.tried) // _PUZZLES_PER_DRAGON

    def distance(puzzle: Puzzle) -> int:
        return abs((puzzle.rating or 0) - aim) + _CROWDING * max(0, puzzle.players - dragons)

    recent = (shipped()[one.puzzle] for one in progress.recent if one.puzzle in shipped())
    nearest, kinds, costs = sorted(puzzles, key=distance), Counter(one.kind for one in recent), {}
    for puzzle in nearest:
        kinds[puzzle.kind] += 1
        costs[puzzle.id] = distance(puzzle) + _SAMENESS * kinds[puzzle.kind]
    return sorted(nearest, key=lambda puzzle: costs[puzzle.id])
