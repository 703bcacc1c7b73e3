"""What the page is told of puzzles. Positions and events come from the solver's view alone."""

import datetime
from collections.abc import Iterable
from typing import Literal, TypedDict

from goldener_drache.coach.documents import IdeaDocument
from goldener_drache.coach.ideas import IDEA_CODES, IdeaCode
from goldener_drache.coach.plans import plan_of
from goldener_drache.coach.puzzles.collection import shipped
from goldener_drache.coach.puzzles.puzzle import Puzzle
from goldener_drache.coach.puzzles.task import KINDS, Line, PuzzleKind
from goldener_drache.players.documents import Profile, profile
from goldener_drache.players.player import Player
from goldener_drache.players.puzzle_choice import daily, difficulty
from goldener_drache.players.puzzling import Puzzling
from goldener_drache.rules.game import View
from goldener_drache.tables.positions import GameEvent, PositionDocument, position_document
from goldener_drache.tables.studies import imagined

LEAST_FOR_PRACTICE = 8  # a theme with fewer puzzles is not listed


class Count(TypedDict):
    solved: int
    total: int


class KindCount(Count):
    kind: PuzzleKind


class ThemeCount(Count):
    theme: IdeaCode


class ListedPuzzle(TypedDict):
    id: str
    kind: PuzzleKind
    players: int
    solved: bool


class OwnPuzzle(ListedPuzzle):
    when: str  # the game ended


class PuzzlesOverview(Count):
    """The counts are of the puzzles that come with the game."""

    player: Profile | None  # None until there is one
    strength: int
    first_try: int  # solved with no wrong action and no help
    streak: int
    best_streak: int
    daily: ListedPuzzle
    kinds: list[KindCount]
    themes: list[ThemeCount]
    own: list[OwnPuzzle]  # the latest first


class PuzzleDocument(ListedPuzzle):
    seat: int
    themes: list[IdeaCode]  # an own puzzle may have none
    rating: int | None  # None for an own puzzle, like the difficulty
    difficulty: int | None  # from 1 to 5
    own: bool
    position: PositionDocument


class PuzzleProgress(TypedDict):
    """The player's, with what has just happened."""

    player: Profile
    first_try: bool  # this puzzle was solved with no wrong action and no help
    before: int  # the strength
    after: int
    solved: int
    daily: bool  # this is the puzzle of the date that was given
    streak: int


class PuzzleLine(TypedDict):
    events: list[GameEvent]
    position: PositionDocument  # after them; with choices only if the solver is to go on


class PuzzleAnswer(PuzzleLine):
    """The events begin with the action that was tried."""

    verdict: Literal["right", "solved", "wrong"]
    why: Literal["rival_wins", "vetoed", "no_win"] | None  # it was wrong
    # If it was wrong, those that show in these events. Once solved, the puzzle's point first.
    ideas: list[IdeaDocument]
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
    progress, puzzles = player.puzzling if player else Puzzling(), shipped().values()
    solved = {tried.puzzle for tried in progress.tried if tried.solved}

    def count(some: Iterable[Puzzle]) -> Count:
        ids = {puzzle.id for puzzle in some}
        return {"solved": len(ids & solved), "total": len(ids)}

    themes = {theme: count(one for one in puzzles if theme in one.themes) for theme in IDEA_CODES}
    return {
        **count(puzzles),
        "player": profile(player) if player else None,
        "strength": progress.strength,
        "first_try": sum(one.is_clean for one in progress.tried if one.puzzle in shipped()),
        "streak": progress.streak(today),
        "best_streak": progress.best_streak,
        "daily": _listed(daily(today), today.toordinal() in progress.days),
        "kinds": [
            {"kind": kind, **count(one for one in puzzles if one.kind == kind)} for kind in KINDS
        ],
        "themes": [
            {"theme": theme, **found}
            for theme, found in themes.items()
            if found["total"] >= LEAST_FOR_PRACTICE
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
        "themes": list(puzzle.themes),
        "rating": puzzle.rating,
        "difficulty": difficulty(puzzle),
        "own": puzzle.id not in shipped(),
        "position": position_document(view, view),
    }


def progress_document(
    puzzle: Puzzle, before: Puzzling, player: Player, today: datetime.date
) -> PuzzleProgress:
    after = player.puzzling
    return {
        "player": profile(player),
        "first_try": after.by_puzzle[puzzle.id].is_clean,
        "before": before.strength,
        "after": after.strength,
        "solved": sum(one.solved for one in after.tried if one.puzzle in shipped()),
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
