"""Use cases: puzzles. The page sends the solver's actions so far, and nothing is kept but progress.

`date` is the asker's own, as 2026-12-25. With no `player`, it is the household's first.
"""

import datetime
from collections.abc import Sequence
from dataclasses import replace
from typing import Annotated, Literal, TypedDict

from goldener_drache.coach.depth import depth_at
from goldener_drache.coach.documents import idea_document, planned_document
from goldener_drache.coach.ideas import IdeaCode
from goldener_drache.coach.puzzles.attempt import Attempt
from goldener_drache.coach.puzzles.collection import shipped
from goldener_drache.coach.puzzles.missed import missed_wins
from goldener_drache.coach.puzzles.puzzle import Puzzle
from goldener_drache.coach.puzzles.task import PuzzleKind
from goldener_drache.coach.puzzles.themes import Topic, is_about, nudge
from goldener_drache.coach.puzzles.trick import trick_of
from goldener_drache.players import puzzle_documents as documents
from goldener_drache.players.matching import match
from goldener_drache.players.player import Player
from goldener_drache.players.puzzle_choice import daily, next_of, offered
from goldener_drache.players.puzzling import Happening, MissedWin, Puzzling
from goldener_drache.rules.actions import parse_action
from goldener_drache.service import households
from goldener_drache.service.context import Service
from goldener_drache.service.games import ended
from goldener_drache.service.use_cases import use_case
from goldener_drache.tables.callers import Caller
from goldener_drache.tables.errors import Invalid, NotFound
from goldener_drache.tables.history import Played
from goldener_drache.tables.limits import Word
from goldener_drache.tables.parsing import Length
from goldener_drache.tables.table import Table
from goldener_drache.work import Work

_MOST_ACTIONS = 40
SoFar = Annotated[list[Word], Length(_MOST_ACTIONS)]
WithNewOne = Annotated[list[Word], Length(_MOST_ACTIONS, least=1)]


class NextPuzzle(TypedDict):
    id: str | None  # None if there is no other such puzzle


class KeptPuzzle(TypedDict):
    id: str
    player: str
    index: int  # of the action that missed the win
    solved: bool


class KeptPuzzles(TypedDict):
    puzzles: list[KeptPuzzle]


@use_case("POST", "my/puzzles")
async def puzzles_overview(
    service: Service, caller: Caller, *, date: Word, player: Word | None = None
) -> documents.PuzzlesOverview:
    return documents.overview(await households.find_player(service, caller, player), _date(date))


@use_case("POST", "my/puzzles/next")
async def next_puzzle(
    service: Service,
    caller: Caller,
    *,
    player: Word | None = None,
    kind: PuzzleKind | None = None,
    theme: Literal[Topic, IdeaCode] | None = None,
    easiest: bool = False,
    after: Word | None = None,
) -> NextPuzzle:
    """`after` is the puzzle that they are leaving."""
    progress = await _progress(service, caller, player)
    of_kind = (one for one in offered() if kind in (None, one.kind))
    fitting = [one for one in of_kind if theme is None or is_about(one, theme)]
    found = next_of(fitting, progress, after, easiest)
    return {"id": found.id if found else None}


@use_case("POST", "puzzles/{puzzle}")
async def open_puzzle(
    service: Service, caller: Caller, *, puzzle: Word, player: Word | None = None
) -> documents.PuzzleDocument:
    progress, found = await _progress(service, caller, player), await _find(service, caller, puzzle)
    attempt = await service.chore(caller, _resumed(found, []))
    return documents.puzzle_document(found, attempt.view, progress)


@use_case("POST", "puzzles/{puzzle}/tries")
async def try_puzzle(
    service: Service,
    caller: Caller,
    *,
    puzzle: Word,
    actions: WithNewOne,
    date: Word,
    player: Word | None = None,
) -> documents.PuzzleAnswer:
    """`actions` are the solver's right ones so far, and then the one to try."""
    today, found = _date(date), await _find(service, caller, puzzle)
    answer = await service.chore(caller, _answer(found, actions))
    if answer["verdict"] != "right":
        happening: Happening = "solved" if answer["verdict"] == "solved" else "missed"
        answer["progress"] = await _note(service, caller, player, found, happening, today)
    return answer


@use_case("POST", "puzzles/{puzzle}/nudge")
async def puzzle_nudge(
    service: Service,
    caller: Caller,
    *,
    puzzle: Word,
    actions: SoFar,
    date: Word,
    player: Word | None = None,
) -> documents.PuzzleNudge:
    today, found = _date(date), await _find(service, caller, puzzle)
    attempt = await service.chore(caller, _resumed(found, actions))
    idea = await service.chore(caller, nudge(attempt))
    return {
        "idea": idea.code if idea else None,
        "fields": [str(field) for field in idea.fields] if idea else [],
        "stone": idea.stone if idea else None,
        "progress": await _note(service, caller, player, found, "nudged", today),
    }


@use_case("POST", "puzzles/{puzzle}/solution")
async def puzzle_solution(
    service: Service,
    caller: Caller,
    *,
    puzzle: Word,
    actions: SoFar,
    date: Word,
    player: Word | None = None,
) -> documents.PuzzleSolution:
    """From after these actions to the end. It counts as a wrong try."""
    today, found = _date(date), await _find(service, caller, puzzle)
    attempt = await service.chore(caller, _resumed(found, actions))
    line = await service.chore(caller, attempt.solution())
    return {
        "actions": [str(action) for action in attempt.own_actions(line)],
        "progress": await _note(service, caller, player, found, "missed", today),
    }


@use_case("POST", "tables/{table}/missed-wins")
async def keep_missed_wins(service: Service, caller: Caller, *, table: str) -> KeptPuzzles:
    """Those of the caller's own players, in a game that they played from its beginning.

    Each gets only those that they can see at their level.
    """
    owner, found = caller.need_key(), ended(await service.table(table))
    household, kept = await households.read(service, owner), list[KeptPuzzle]()
    tallies = (await households.ledger(service, caller, owner, household)).tallies()
    for number, seat in found.numbered if not found.from_position else ():
        is_own = seat.player and seat.player.household == owner
        if not (seat.player and is_own and (player := household.find(seat.player.id))):
            continue
        depth = depth_at(match(tallies[player.id])["level"])
        work = missed_wins(found.game, _decisions(found, number), depth)
        puzzles = await service.chore(caller, work)
        wins = [MissedWin.of(puzzle, found.ended_at or 0) for puzzle in puzzles]

        def keep(one: Player, wins: list[MissedWin] = wins) -> Player:
            return replace(one, puzzling=one.puzzling.with_own(wins))

        player = await households.change_player(service, caller, player.id, keep)
        kept += [
            {
                "id": puzzle.id,
                "player": player.id,
                "index": len(puzzle.game.history),
                "solved": puzzle.id in player.puzzling.solved,
            }
            for puzzle in puzzles
            if any(win.puzzle == puzzle.id for win in player.puzzling.own)
        ]
    return {"puzzles": kept}


def _decisions(table: Table, seat: int) -> set[int]:
    """The indexes of the actions that the seat's present player chose."""
    notices = (event for event in table.events if not isinstance(event, Played))
    joins = (one["n"] for one in notices if (one["kind"], one["seat"]) == ("joined", seat))
    joined = max(joins, default=0)
    own = (one for one in table.line if one.event.seat == seat and one.n > joined)
    return {one.place for one in own if one.by == "person"}


async def _progress(service: Service, caller: Caller, player_id: str | None) -> Puzzling:
    player = await households.find_player(service, caller, player_id)
    return player.puzzling if player else Puzzling()


async def _find(service: Service, caller: Caller, puzzle_id: str) -> Puzzle:
    """A missed win opens for anyone in its player's household."""
    if puzzle_id in shipped():
        return shipped()[puzzle_id]
    for player in (await households.read(service, caller.need_key())).players:
        for win in player.puzzling.own:
            if win.puzzle == puzzle_id:
                return win.as_puzzle()
    raise NotFound("no_such_puzzle")


async def _note(
    service: Service,
    caller: Caller,
    player_id: str | None,
    puzzle: Puzzle,
    happening: Happening,
    today: datetime.date,
) -> documents.PuzzleProgress:
    before, now = await _progress(service, caller, player_id), service.clock.now()
    days = [today.toordinal()] if happening == "solved" and puzzle is daily(today) else []

    def noted(player: Player) -> Player:
        puzzling = player.puzzling.after(puzzle, happening, now).with_days(days)
        return replace(player, puzzling=puzzling)

    player = await households.change_player(service, caller, player_id, noted)
    return documents.progress_document(puzzle, before, player, today)


def _resumed(puzzle: Puzzle, actions: Sequence[str]) -> Work[Attempt]:
    attempt = Attempt(puzzle)
    for action in map(parse_action, actions):
        if not (yield from attempt.play(action)) or attempt.is_solved:
            raise Invalid(
                "bad_field", field="actions", cause="must be right ones, short of the end"
            )
    return attempt


def _answer(puzzle: Puzzle, actions: Sequence[str]) -> Work[documents.PuzzleAnswer]:
    attempt = yield from _resumed(puzzle, actions[:-1])
    view, action = attempt.view, parse_action(actions[-1])
    if line := (yield from attempt.play(action)):
        is_solved = attempt.is_solved
        return {
            **documents.line_document(view, line, goes_on=not is_solved),
            "verdict": "solved" if is_solved else "right",
            "why": None,
            "ideas": [],
            "trick": (yield from _trick(attempt)) if is_solved else None,
            "progress": None,
        }
    line = yield from attempt.refutation(action)
    shown, ideas = documents.line_document(view, line), (yield from attempt.ideas_against(line))
    return {
        **shown,
        "verdict": "wrong",
        "why": _why(shown, attempt.seat),
        "ideas": [idea_document(idea) for idea in ideas if idea.line == "worse"],
        "trick": None,
        "progress": None,
    }


def _trick(attempt: Attempt) -> Work[documents.TrickDocument]:
    step, idea = yield from trick_of(attempt)
    return {"step": planned_document(step), "idea": idea_document(idea) if idea else None}


def _why(line: documents.PuzzleLine, seat: int) -> Literal["rival_wins", "vetoed", "no_win"]:
    if line["position"]["winner"]:
        return "rival_wins"
    is_vetoed = any(event["kind"] == "veto" and event["mover"] == seat for event in line["events"])
    return "vetoed" if is_vetoed else "no_win"


def _date(text: str) -> datetime.date:
    try:
        return datetime.date.fromisoformat(text)
    except ValueError:
        raise Invalid("bad_field", field="date", cause="must be a date") from None
