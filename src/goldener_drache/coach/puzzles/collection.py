"""Puzzles on the classic board as text, one a line; and those that come with the game.

A line has the id, the kind, the rating, the themes, the seats' set-ups, the actions up to the
puzzle, and the solution. An action is one character: a dragon's number, or a word's first letter.
"""

from functools import cache, partial, reduce
from importlib.resources import files
from typing import ClassVar, cast

from goldener_drache.coach.ideas import IdeaCode
from goldener_drache.coach.puzzles.puzzle import Puzzle
from goldener_drache.coach.puzzles.task import KINDS, Line
from goldener_drache.rules.actions import ALLOW, LIGHTNING, MOVES, PASS, STORM, Action
from goldener_drache.rules.errors import Refusal
from goldener_drache.rules.game import Game

SHIPPED = files(__package__).joinpath("shipped.txt")

_ACTIONS: dict[str, Action] = {str(dragon): move for dragon, move in MOVES.items()} | {
    word.name[0]: word for word in (PASS, STORM, LIGHTNING, ALLOW)
}
_CHARACTERS: dict[object, str] = {action: character for character, action in _ACTIONS.items()}
_KINDS = {kind.replace(" ", "-"): kind for kind in KINDS}
_UNRATED = "-"


class NotAPuzzle(Refusal):
    MESSAGES: ClassVar[dict[str, str]] = {
        "not_a_puzzle": "this is not a puzzle as `drache puzzles mine` writes it",
    }


@cache
def shipped() -> dict[str, Puzzle]:
    return {puzzle.id: puzzle for puzzle in read_puzzles(SHIPPED.read_text("utf-8"))}


def read_puzzles(text: str) -> list[Puzzle]:
    puzzles = []
    for number, line in enumerate(text.splitlines(), start=1):
        try:
            puzzles.append(_read(*line.split()))
        except (KeyError, TypeError, ValueError):
            raise NotAPuzzle("not_a_puzzle", line=number) from None
    return puzzles


def write_puzzle(puzzle: Puzzle) -> str:
    history = puzzle.game.history
    starts = (",".join(str(start).split()[1:]) for start in history[: puzzle.players])
    words = (
        puzzle.id,
        puzzle.kind.replace(" ", "-"),
        _UNRATED if puzzle.rating is None else str(puzzle.rating),
        ",".join(puzzle.themes),
        "/".join(starts),
        "".join(map(_CHARACTERS.__getitem__, history[puzzle.players :])),
        "".join(map(_CHARACTERS.__getitem__, puzzle.solution)),
    )
    return " ".join(words)


def _read(
    name: str, kind: str, rating: str, themes: str, starts: str, actions: str, solution: str
) -> Puzzle:
    return Puzzle(
        name,
        _KINDS[kind],
        starts.count("/") + 1,
        partial(_replay, starts, actions),
        _line(solution),
        cast(tuple[IdeaCode, ...], tuple(themes.split(","))),
        None if rating == _UNRATED else int(rating),
    )


def _replay(starts: str, actions: str) -> Game:
    set_ups = [f"start {start.replace(',', ' ')}" for start in starts.split("/")]
    return reduce(Game.play, _line(actions), reduce(Game.play, set_ups, Game.new(len(set_ups))))


def _line(characters: str) -> Line:
    return tuple(map(_ACTIONS.__getitem__, characters))
