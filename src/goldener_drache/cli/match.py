"""`drache match`: bots against each other."""

import secrets
import sys
from collections.abc import Iterable, Iterator
from contextlib import closing
from pathlib import Path
from typing import Annotated, TypeVar

import typer

T = TypeVar("T")

INTERRUPTED = 130  # the shells' status for Ctrl-C


def register(app: typer.Typer) -> None:
    app.command()(match)


def match(
    bots: Annotated[
        list[str],
        typer.Argument(
            help="One for each of 2 to 5 seats: level1 to level10, random, greedy, uct, "
            "or package.module:name for your own.",
            show_default=False,
        ),
    ],
    games: Annotated[int, typer.Option(min=1, help="The number of games.")] = 100,
    board: Annotated[
        Path | None, typer.Option(metavar="FILE", help="A board file, or a built-in board's id.")
    ] = None,
    seed: Annotated[int | None, typer.Option(help="Repeats a match that has no clock.")] = None,
    seconds: Annotated[
        float | None, typer.Option(help="Time for a decision of level10 and uct.")
    ] = None,
    simulations: Annotated[
        int | None, typer.Option(help="Simulations for a decision, instead of a time.")
    ] = None,
    jobs: Annotated[
        int | None, typer.Option(min=1, max=1024, help="Games at once; by default, one a core.")
    ] = None,
    save: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Save each game's record in this folder.")
    ] = None,
) -> None:
    """Play bots against each other with rotated seats, and print their win rates."""
    from goldener_drache.arena.match import Match
    from goldener_drache.arena.shelf import Shelf
    from goldener_drache.arena.standings import Standings
    from goldener_drache.arena.workers import keep_libraries_to_one_core, usable_cores
    from goldener_drache.cli._files import load_board
    from goldener_drache.rules.board import Board

    keep_libraries_to_one_core()
    seed = secrets.randbelow(1_000_000) if seed is None else seed
    layout = load_board(board) if board else Board.classic()
    contest = Match(tuple(bots), seed, layout, seconds, simulations, keep_records=bool(save))
    shelf = Shelf(save) if save else None
    standings = Standings(bots)
    try:
        with closing(contest.outcomes(games, jobs or usable_cores())) as outcomes:
            for outcome in _with_progress(outcomes, games):
                if shelf and outcome.record:
                    shelf.add(outcome.record)
                standings.add(outcome)
    except KeyboardInterrupt:
        print(f"Stopped after {standings.games} of {games} games.", file=sys.stderr)
        raise typer.Exit(INTERRUPTED) from None
    finally:
        print(f"{standings}\nSeed: {seed}", flush=True)


def _with_progress(outcomes: Iterable[T], games: int) -> Iterator[T]:
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    console = Console(stderr=True)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    hidden = not console.is_terminal
    with Progress(*columns, console=console, transient=True, disable=hidden) as progress:
        yield from progress.track(outcomes, total=games, description="Playing")
