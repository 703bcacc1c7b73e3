"""What the page is told of puzzles. Positions and events come from the solver's view alone."""

import datetime
from collections.abc import Iterable
from typing import Literal, TypedDict

from goldener_drache.coach.documents import IdeaDocument, PlannedDocument
from goldener_drache.coach.ideas import IdeaCode
from goldener_drache.coach.plans import plan_of
from goldener_drache.coach.puzzles.collection import shipped
from goldener_drache.coach.puzzles.puzzle import Puzzle
from goldener_drache.coach.puzzles.task import KINDS, Line, PuzzleKind
from goldener_drache.coach.puzzles.themes import TOPICS, Topic, is_about
from goldener_drache.players.documents import Profile, profile
from goldener_drache.players.player import Player
from goldener_drache.players.puzzle_choice import daily, difficulty, is_beginner, offered
from goldener_drache.players.puzzling import FIRST, Puzzling
from goldener_drache.rules.game import View
from goldener_drache.tables.positions import GameEvent, PositionDocument, position_document
from goldener_drache.tables.studies import imagined

PAST_DAYS = 27  # that are listed: with today, four weeks


class Count(TypedDict):
    solved: int
    total: int


class KindCount(Count):
    kind: PuzzleKind


class ThemeCount(Count):
    theme: Topic


class ListedPuzzle(TypedDict):
    id: str
    kind: PuzzleKind
    players: int
    solved: bool


class OwnPuzzle(ListedPuzzle):
    when: str  # the game ended


class PastPuzzle(ListedPuzzle):
    date: str  # on which it was the daily one


class PuzzlesOverview(Count):
    """Own puzzles count once they are solved. A beginner's total is that of the first few."""

    player: Profile | None  # None until there is one
    strength: int
    is_beginner: bool  # so the strength is still a guess
    first_try: int  # solved with no wrong action and no help
    streak: int
    best_streak: int
    daily: ListedPuzzle
    past: list[PastPuzzle]  # the oldest first
    kinds: list[KindCount]
    themes: list[ThemeCount]
    own: list[OwnPuzzle]  # the latest first


class PuzzleDocument(ListedPuzzle):
    seat: int
    rating: int | None  # None for an own puzzle, like the difficulty
    difficulty: int | None  # from 1 to 5
    own: bool
    is_back: bool  # it was missed, and this is the second chance
    position: PositionDocument


class PuzzleProgress(TypedDict):
    """The player's, with what has just happened."""

    player: Profile
    first_try: bool  # this puzzle was solved with no wrong action and no help
    is_beginner: bool
    before: int  # the strength
    after: int
    solved: int
    daily: bool  # this is the puzzle of the date that was given
    streak: int


class PuzzleLine(TypedDict):
    events: list[GameEvent]
    position: PositionDocument  # after them; with choices only if the solver is to go on


class TrickDocument(TypedDict):
    """The action of the solution that matters most, and what it achieves."""

    step: PlannedDocument
    idea: IdeaDocument | None


class PuzzleAnswer(PuzzleLine):
    """The events begin with the action that was tried."""

    verdict: Literal["right", "solved", "wrong"]
    why: Literal["rival_wins", "vetoed", "no_win"] | None  # it was wrong
    ideas: list[IdeaDocument]  # if it was wrong, those that show in these events
    trick: TrickDocument | None  # once it is solved
    progress: PuzzleProgress | None  # None while it is neither solved nor wrong


class PuzzleNudge(TypedDict):
    idea: IdeaCode | None  # that is behind the next step
    fields: list[str]  # at which it shows
    stone: int | None  # that it is about, by its number
    progress: PuzzleProgress


class PuzzleSolution(TypedDict):
    actions: list[str]  # the solver's own, from here
    progress: PuzzleProgress


def overview(player: Player | None, today: datetime.date) -> PuzzlesOverview:
    progress, puzzles = player.puzzling if player else Puzzling(), offered()
    solved = progress.solved

    def count(some: Iterable[Puzzle]) -> Count:
        ids = {puzzle.id for puzzle in some}
        return {"solved": len(ids & solved), "total": len(ids)}

    whole = len(solved.union(one.id for one in puzzles))
    first_day = max(1, today.toordinal() - PAST_DAYS)
    days = map(datetime.date.fromordinal, range(first_day, today.toordinal()))
    return {
        "solved": len(solved),
        "total": max(len(FIRST), len(solved)) if is_beginner(progress) else whole,
        "player": profile(player) if player else None,
        "strength": progress.strength,
        "is_beginner": is_beginner(progress),
        "first_try": sum(one.is_clean for one in progress.tried),
        "streak": progress.streak(today),
        "best_streak": progress.best_streak,
        "daily": _listed(daily(today), today.toordinal() in progress.days),
        "past": [
            {**_listed(daily(day), daily(day).id in solved), "date": day.isoformat()}
            for day in days
        ],
        "kinds": [
            {"kind": kind, **count(one for one in puzzles if one.kind == kind)} for kind in KINDS
        ],
        "themes": [
            {"theme": topic, **count(one for one in puzzles if is_about(one, topic))}
            for topic in TOPICS
        ],
        "own": [
            {
                "id": win.puzzle,
                "kind": win.kind,
                "players": win.players,
                "solved": win.puzzle in solved,
                "when": datetime.datetime.fromtimestamp(win.at, datetime.UTC).isoformat(),
            }
            for win in reversed(progress.own)
        ],
    }


def puzzle_document(puzzle: Puzzle, view: View, progress: Puzzling) -> PuzzleDocument:
    assert view.viewer is not None
    tried = progress.by_puzzle.get(puzzle.id)
    return {
        **_listed(puzzle, bool(tried and tried.solved)),
        "seat": view.viewer,
        "rating": puzzle.rating,
        "difficulty": difficulty(puzzle),
        "own": puzzle.id not in shipped(),
        "is_back": puzzle.id in progress.due,
        "position": position_document(view, view),
    }


def progress_document(
    puzzle: Puzzle, before: Puzzling, player: Player, today: datetime.date
) -> PuzzleProgress:
    after = player.puzzling
    return {
        "player": profile(player),
        "first_try": after.by_puzzle[puzzle.id].is_clean,
        "is_beginner": is_beginner(before),
        "before": before.strength,
        "after": after.strength,
        "solved": len(after.solved),
        "daily": puzzle.id == daily(today).id,
        "streak": after.streak(today),
    }


def line_document(view: View, line: Line, goes_on: bool = False) -> PuzzleLine:
    positions = [step.after for step in plan_of(view, line)]
    end = View(positions[-1], view.winds, view.viewer)
    return {
        "events": imagined(view, positions),
        "position": position_document(end, end if goes_on else None),
    }


def _listed(puzzle: Puzzle, solved: bool) -> ListedPuzzle:
    return {"id": puzzle.id, "kind": puzzle.kind, "players": puzzle.players, "solved": solved}
