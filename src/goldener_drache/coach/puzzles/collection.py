"""Puzzles on the classic board as text, one a line; and those that come with the game.

A line has the id, the kind, the rating, the ways to guess it, the themes, the seats' set-ups, the
actions up to the puzzle, and the solution. An action is one character: a dragon's number, or a
word's first letter.
"""

from collections.abc import Iterable
from functools import cache, partial, reduce
from importlib.resources import files
from typing import ClassVar, cast

from goldener_drache.coach.ideas import IdeaCode
from goldener_drache.coach.puzzles.puzzle import Puzzle, id_of, ways_of
from goldener_drache.coach.puzzles.task import KINDS, Line, Task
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
    """Their games are played only on demand. A test has checked them."""
    puzzles = (_read(*line.split()) for line in SHIPPED.read_text("utf-8").splitlines())
    return {puzzle.id: puzzle for puzzle in puzzles}


def read_puzzles(text: str) -> list[Puzzle]:
    puzzles = []
    for number, line in enumerate(text.splitlines(), start=1):
        try:
            puzzles.append(_checked(_read(*line.split())))
        except (KeyError, TypeError, ValueError, Refusal):
            raise NotAPuzzle("not_a_puzzle", line=number) from None
    return puzzles


def write_puzzles(puzzles: Iterable[Puzzle]) -> str:
    return "".join(f"{_written(puzzle)}\n" for puzzle in puzzles)


def _written(puzzle: Puzzle) -> str:
    history = puzzle.game.history
    starts = (",".join(str(start).split()[1:]) for start in history[: puzzle.players])
    words = (
        puzzle.id,
        puzzle.kind.replace(" ", "-"),
        _UNRATED if puzzle.rating is None else str(puzzle.rating),
        str(ways_of(puzzle.game, puzzle.solution)),
        ",".join(puzzle.themes),
        "/".join(starts),
        "".join(map(_CHARACTERS.__getitem__, history[puzzle.players :])),
        "".join(map(_CHARACTERS.__getitem__, puzzle.solution)),
    )
    return " ".join(words)


def _read(
    name: str, kind: str, rating: str, ways: str, themes: str, starts: str, actions: str, line: str
) -> Puzzle:
    return Puzzle(
        name,
        _KINDS[kind],
        starts.count("/") + 1,
        partial(_replay, starts, actions),
        _line(line),
        cast(tuple[IdeaCode, ...], tuple(themes.split(","))),
        None if rating == _UNRATED else int(rating),
        int(ways),
    )


def _checked(puzzle: Puzzle) -> Puzzle:
    """A line that was changed or cut short may still be legal. This is no proof."""
    game, solution = puzzle.game, puzzle.solution
    if game.is_over or (puzzle.id, puzzle.ways) != (id_of(game), ways_of(game, solution)):
        raise ValueError
    task, last = Task(game, puzzle.kind, limit=0), reduce(Game.play, solution[:-1], game)
    if task.has_ended(last.position) or not task.has_ended(last.play(solution[-1]).position):
        raise ValueError
    return puzzle


def _replay(starts: str, actions: str) -> Game:
    set_ups = [f"start {start.replace(',', ' ')}" for start in starts.split("/")]
    return reduce(Game.play, _line(actions), reduce(Game.play, set_ups, Game.new(len(set_ups))))


def _line(characters: str) -> Line:
    return tuple(map(_ACTIONS.__getitem__, characters))
