"""A player's progress with puzzles.

Only facts are stored. Strength and streak are worked out from them, so nothing counts twice.
"""

import datetime
import math
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import reduce
from itertools import groupby
from typing import Annotated, Literal

from goldener_drache.coach.ideas import IDEA_CODES
from goldener_drache.coach.puzzles.posing import has_one_world
from goldener_drache.coach.puzzles.puzzle import Puzzle
from goldener_drache.coach.puzzles.task import PuzzleKind
from goldener_drache.players.ladder import POINTS
from goldener_drache.records import Record, parse_record, write_record
from goldener_drache.rules.actions import parse_action
from goldener_drache.rules.game import Game
from goldener_drache.tables.entries import Time
from goldener_drache.tables.errors import NotFound
from goldener_drache.tables.limits import Count, Word
from goldener_drache.tables.parsing import Between, Length

# Beyond these, the oldest are forgotten.
MOST_TRIED = 3_000
MOST_DAYS = 3_700
MOST_OWN = 20

FIRST_STRENGTH, LEAST_STRENGTH = 400, 100
FIRST_STAKE, LEAST_STAKE = 120, 40  # the most points that one puzzle moves; it halves over ten
COMES_BACK_AFTER = 4  # other puzzles

# A newcomer's puzzles, all with two dragons. Each row brings something new.
FIRST = (
    *("vxvjckjb", "sgzvmmzb", "gsfhdhpx", "wjfpqxtn", "rgbzjhnt"),  # who flies on which stone
    *("vqmrgjtk", "fztcbnkc", "gtkrncnb", "htdkkhwz", "wrzqgsns"),  # a storm
    *("zxrbvmrt", "pwbhfnfb", "shcbqmbx", "ccxwmxtc", "vjnpnbsv", "kckztnqj"),  # longer ways
    *("ngknnspd", "phpsbgzg", "bgrzwxgw", "pgvdbnch"),  # the rival's stones, and lightning
)
FIRST_RATING = 250  # what each of them counts as, since one prepares for the next

Happening = Literal["nudged", "missed", "solved"]
Day = Annotated[int, Between(1, datetime.date.max.toordinal())]


@dataclass(frozen=True)
class Tried:
    """One puzzle, up to the first time that it was solved; and whether it must come back."""

    puzzle: Word
    at: Time
    rating: Annotated[int, Between(0, 10_000)] | None = None  # the puzzle's, at that time
    nudged: bool = False
    missed: bool = False  # by a wrong action, or by asking for the solution
    solved: bool = False
    number: Count = 0  # above that of every try which its device had seen
    returned: Count = 0  # such a number for the latest time that the player came back to it
    mended: bool = False  # it was missed, and has been solved with no slip since it came back

    @property
    def order(self) -> tuple[int, float, str, int]:
        """The time decides only between tries that knew nothing of each other."""
        return self.number, self.at, self.puzzle, self.rating or 0

    @property
    def is_clean(self) -> bool:
        return self.solved and not (self.nudged or self.missed)

    @property
    def is_owed(self) -> bool:
        return self.missed and not self.mended

    @property
    def latest(self) -> int:
        return max(self.number, self.returned)

    def merged(self, other: "Tried") -> "Tried":
        """Of two separate tries the earlier counts, since the later one knew the puzzle."""
        first = min(self, other, key=lambda tried: tried.order)
        if self.order == other.order:
            nudged, missed = self.nudged or other.nudged, self.missed or other.missed
            first = replace(first, nudged=nudged, missed=missed)
        return replace(
            first,
            solved=self.solved or other.solved,
            returned=max(self.returned, other.returned),
            mended=self.mended or other.mended,
        )


@dataclass(frozen=True)
class MissedWin:
    """A puzzle from the player's own game. It needs no table."""

    puzzle: Word
    at: Time  # when that game ended
    kind: PuzzleKind
    players: int
    record: Annotated[str, Length(10_000)]
    solution: Annotated[tuple[Word, ...], Length(200)]
    themes: Annotated[tuple[Word, ...], Length(10)] = ()

    @staticmethod
    def of(puzzle: Puzzle, at: float) -> "MissedWin":
        record, solution = write_record(Record(puzzle.game)), tuple(map(str, puzzle.solution))
        return MissedWin(
            puzzle.id, at, puzzle.kind, puzzle.players, record, solution, puzzle.themes
        )

    def as_puzzle(self) -> Puzzle:
        return Puzzle(
            self.puzzle,
            self.kind,
            self.players,
            self._game,
            tuple(map(parse_action, self.solution)),
            tuple(theme for theme in self.themes if theme in IDEA_CODES),
        )

    def _game(self) -> Game:
        game = parse_record(self.record).game
        end = reduce(Game.play, self.solution, game)
        if not (game.mover and end.winner == game.to_act and has_one_world(game)):
            raise NotFound("no_such_puzzle")  # only a damaged backup brings such a one
        return game


@dataclass(frozen=True)
class Puzzling:
    """It is stored with the player: a new field needs a default. Each part has the oldest first."""

    tried: Annotated[tuple[Tried, ...], Length(MOST_TRIED)] = ()
    days: Annotated[tuple[Day, ...], Length(MOST_DAYS)] = ()  # whose daily puzzle was solved
    own: Annotated[tuple[MissedWin, ...], Length(MOST_OWN)] = ()

    @property
    def by_puzzle(self) -> dict[str, Tried]:
        return {tried.puzzle: tried for tried in self.tried}

    @property
    def solved(self) -> set[str]:
        return {tried.puzzle for tried in self.tried if tried.solved}

    @property
    def strength(self) -> int:
        """An Elo rating from first tries. A puzzle that is solved after a nudge leaves it alone."""
        points, counted = float(FIRST_STRENGTH), 0
        for tried in self.tried:
            if tried.rating is not None and (tried.is_clean or tried.missed):
                expected = 1 / (1 + math.exp((tried.rating - points) / POINTS))
                stake = max(LEAST_STAKE, FIRST_STAKE / (1 + counted / 10))
                points = max(LEAST_STRENGTH, points + stake * (tried.is_clean - expected))
                counted += 1
        return round(points)

    def streak(self, today: datetime.date) -> int:
        """The days in a row up to today; or up to yesterday, while today's puzzle is open."""
        days = set(self.days)
        day = last = today.toordinal() - (today.toordinal() not in days)
        while day in days:
            day -= 1
        return last - day

    @property
    def best_streak(self) -> int:
        runs = groupby(day - index for index, day in enumerate(self.days))
        return max((len(list(run)) for _, run in runs), default=0)

    @property
    def _by_latest(self) -> list[Tried]:
        return sorted(self.tried, key=lambda one: one.latest)

    @property
    def recent(self) -> list[Tried]:
        """The last few that the player worked on, the latest last."""
        return self._by_latest[-COMES_BACK_AFTER:]

    @property
    def due(self) -> list[str]:
        """The missed puzzles that have rested long enough to come back, the longest first."""
        return [one.puzzle for one in self._by_latest[:-COMES_BACK_AFTER] if one.is_owed]

    def after(self, puzzle: Puzzle, happening: Happening, now: float) -> "Puzzling":
        """Once a puzzle has been solved, nothing changes what it did for the strength."""
        tried = self.by_puzzle
        latest = max((one.latest for one in self.tried), default=0)
        rating = FIRST_RATING if puzzle.rating and puzzle.id in FIRST else puzzle.rating
        one = tried.get(puzzle.id) or Tried(puzzle.id, now, rating, number=latest + 1)
        if one.solved and not one.is_owed:
            return self
        is_due = puzzle.id in self.due
        # A nudge does not use up the second chance.
        if happening != "nudged" and (is_due or one.latest < latest):
            one = replace(one, returned=latest + 1, mended=is_due and happening == "solved")
        if not one.solved:
            one = replace(
                one,
                nudged=one.nudged or happening == "nudged",
                missed=one.missed or happening == "missed",
                solved=happening == "solved",
            )
        return self._with_tried((tried | {puzzle.id: one}).values())

    def with_days(self, days: Iterable[int]) -> "Puzzling":
        return replace(self, days=tuple(sorted({*self.days, *days})[-MOST_DAYS:]))

    def with_own(self, wins: Iterable[MissedWin]) -> "Puzzling":
        latest_first = sorted(
            [*wins, *self.own], key=lambda win: (win.at, win.record), reverse=True
        )
        own = {win.puzzle: win for win in latest_first}
        ordered = sorted(own.values(), key=lambda win: (win.at, win.puzzle))
        return replace(self, own=tuple(ordered[-MOST_OWN:]))

    def merged(self, saved: "Puzzling") -> "Puzzling":
        """With the same player's progress on another device."""
        tried = self.by_puzzle
        for one in saved.tried:
            tried[one.puzzle] = tried.get(one.puzzle, one).merged(one)
        return self._with_tried(tried.values()).with_days(saved.days).with_own(saved.own)

    def _with_tried(self, tried: Iterable[Tried]) -> "Puzzling":
        return replace(self, tried=tuple(sorted(tried, key=lambda one: one.order)[-MOST_TRIED:]))
