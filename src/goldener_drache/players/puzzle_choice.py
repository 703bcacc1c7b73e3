"""Which puzzle comes next: the day's, or one that fits the player."""

import datetime
from bisect import bisect
from collections.abc import Sequence

from goldener_drache.coach.puzzles.collection import shipped
from goldener_drache.coach.puzzles.puzzle import Puzzle
from goldener_drache.players.puzzling import Puzzling

DIFFICULTY_STEPS = (500, 750, 1000, 1250)  # the ratings at which difficulties 2 to 5 begin
DAILY_PUZZLES = 400  # those in the middle: neither the easiest nor the hardest
COMFORT = 120  # a puzzle that is this much below a player's strength is solved two times in three


def difficulty(puzzle: Puzzle) -> int | None:
    """From 1 to 5."""
    return None if puzzle.rating is None else 1 + bisect(DIFFICULTY_STEPS, puzzle.rating)


def daily(date: datetime.date) -> Puzzle:
    """Ids are as good as random, so their order serves as a shuffle that is the same everywhere."""
    by_rating = sorted(shipped().values(), key=lambda puzzle: (puzzle.rating, puzzle.id))
    easier = max(0, len(by_rating) - DAILY_PUZZLES) // 2
    ids = sorted(puzzle.id for puzzle in by_rating[easier : easier + DAILY_PUZZLES])
    return shipped()[ids[date.toordinal() % len(ids)]]


def next_of(
    puzzles: Sequence[Puzzle], progress: Puzzling, after: str | None, easiest: bool = False
) -> Puzzle | None:
    """New ones come first, and then those left unsolved; of these, the nearest to the player.

    `after` is the puzzle that the player is leaving. If it would come again, the next one does.
    """
    tried, aim = progress.by_puzzle, 0 if easiest else progress.strength - COMFORT

    def wear(puzzle: Puzzle) -> int:
        return 1 + tried[puzzle.id].solved if puzzle.id in tried else 0

    least = min((wear(puzzle) for puzzle in puzzles if puzzle.id != after), default=None)
    ordered = sorted(
        (puzzle for puzzle in puzzles if wear(puzzle) == least),
        key=lambda puzzle: abs((puzzle.rating or 0) - aim),
    )
    left = next((index for index, puzzle in enumerate(ordered) if puzzle.id == after), -1)
    return ordered[(left + 1) % len(ordered)] if ordered else None
