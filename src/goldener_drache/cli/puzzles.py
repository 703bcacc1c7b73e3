"""`drache puzzles`: the puzzles that come with the game, and how to find more."""

import datetime
import json
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer

from goldener_drache.cli._files import load, save_text
from goldener_drache.cli.match import INTERRUPTED
from goldener_drache.records import Record, write_record
from goldener_drache.work import finish

if TYPE_CHECKING:
    from goldener_drache.coach.puzzles.puzzle import Puzzle

T = TypeVar("T")

PuzzleFile = Annotated[Path, typer.Argument(metavar="FILE", dir_okay=False)]

_TASKS = {
    "win this turn": "wins in this turn",
    "win next turn": "wins in its next turn",
    "defend": "keeps every rival from winning before its next turn",
}


def register(app: typer.Typer) -> None:
    group = typer.Typer(invoke_without_command=True)
    group.callback()(puzzles)
    for command in (show, mine, rate):
        group.command()(command)
    app.add_typer(group, name="puzzles")


def puzzles(
    context: typer.Context,
    as_json: Annotated[
        bool, typer.Option("--json", help="Print every puzzle, with its record and solution.")
    ] = False,
) -> None:
    """Show today's puzzle, and what others there are."""
    if context.invoked_subcommand:
        return
    from goldener_drache.coach.puzzles.collection import shipped
    from goldener_drache.players.puzzle_choice import daily

    if as_json:
        print(json.dumps({"puzzles": [_document(puzzle) for puzzle in shipped().values()]}))
        return
    counts = Counter[tuple[str, int]](
        (puzzle.kind, puzzle.players) for puzzle in shipped().values()
    )
    print(f"{f'{counts.total()} puzzles':<16}" + "".join(f"{n:>3} players" for n in range(2, 6)))
    for kind in _TASKS:
        print(f"{kind:<16}" + "".join(f"{counts[kind, n]:>11}" for n in range(2, 6)))
    print("\nToday's puzzle:\n")
    _show(daily(datetime.date.today()), solution=False)


def show(
    puzzle: Annotated[str, typer.Argument(metavar="ID", help="As at the end of its link.")],
    solution: Annotated[bool, typer.Option("--solution", help="Also print the solution.")] = False,
) -> None:
    """Show one puzzle."""
    from goldener_drache.coach.puzzles.collection import shipped
    from goldener_drache.tables.errors import NotFound

    if puzzle not in shipped():
        raise NotFound("no_such_puzzle")
    _show(shipped()[puzzle], solution)


def mine(
    file: PuzzleFile,
    each: Annotated[
        int,
        typer.Option(
            min=1, max=200, help="Of each kind and number of players; twice as many for two."
        ),
    ] = 44,
    seed: Annotated[int, typer.Option(help="The same seed gives the same puzzles.")] = 1,
) -> None:
    """Find puzzles in self-play, and add them to FILE. Run it again to go on where it stopped."""
    from goldener_drache import engine
    from goldener_drache.coach.puzzles import collection, mining

    found = _load(file) if file.exists() else []
    if not engine.is_installed():
        raise engine.EngineUnavailable("no_engine")
    new, wanted = mining.mine(seed, each, found), len(mining.missing(each, found))
    is_open_line = (
        file.exists() and file.read_bytes()[-1:] not in b"\n"
    )  # as an editor may leave it
    try:
        with file.open("a", encoding="utf-8", newline="\n") as out:
            out.write("\n" if is_open_line else "")
            for puzzle in _with_progress(new, wanted, "Mining"):
                print(collection.write_puzzles([puzzle]), end="", file=out, flush=True)
    except KeyboardInterrupt:
        print("Stopped. The same command goes on from here.", file=sys.stderr)
        raise typer.Exit(INTERRUPTED) from None
    print(f"{file} has {len(found) + wanted} puzzles. Next: drache puzzles rate {file}")


def rate(file: PuzzleFile) -> None:
    """Give each puzzle in FILE its themes and rating anew. One that has no theme is taken out."""
    from goldener_drache.coach.puzzles.collection import write_puzzles
    from goldener_drache.coach.puzzles.difficulty import estimate
    from goldener_drache.coach.puzzles.themes import themes_of
    from goldener_drache.players.ladder import RATINGS

    found = _load(file)
    rated = [
        replace(puzzle, themes=themes, rating=estimate(puzzle, RATINGS))
        for puzzle in _with_progress(found, len(found), "Rating")
        if (themes := finish(themes_of(puzzle)))
    ]
    save_text(file, write_puzzles(rated), force=True)
    print(f"Rated {len(rated)} puzzles, and took out {len(found) - len(rated)} with no theme.")


def _show(puzzle: "Puzzle", solution: bool) -> None:
    game, seat = puzzle.game, puzzle.game.to_act
    view = game.view(seat)
    print(view, end="\n\n")
    print(f"Seat {seat} {_TASKS[puzzle.kind]}, whatever the others do. How?")
    print(f"It can choose: {', '.join(map(str, view.legal_actions()))}")
    print(f"Difficulty: about {puzzle.rating}, an estimate from which levels solve it")
    if not solution:
        print(f"The solution: drache puzzles show {puzzle.id} --solution")
        return
    print(f"Themes: {', '.join(theme.replace('_', ' ') for theme in puzzle.themes)}\n")
    for action in puzzle.solution:
        print(f"Seat {game.to_act}: {action}")
        game = game.play(action)


def _document(puzzle: "Puzzle") -> dict[str, object]:
    return {
        "id": puzzle.id,
        "record": write_record(Record(puzzle.game)),
        "kind": puzzle.kind,
        "solution": [str(action) for action in puzzle.solution],
        "rating": puzzle.rating,
    }


def _load(file: Path) -> "list[Puzzle]":
    from goldener_drache.coach.puzzles.collection import read_puzzles

    return load(file, lambda content: read_puzzles(content.decode(errors="replace")))


def _with_progress(items: Iterable[T], total: int, title: str) -> Iterator[T]:
    from rich.console import Console
    from rich.progress import track

    yield from track(items, title, total, console=Console(stderr=True))
