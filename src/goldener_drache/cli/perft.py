"""`drache perft`: count positions, to compare another implementation of the rules with this one."""

from pathlib import Path
from typing import Annotated

import typer

from goldener_drache.rules import perft as counting
from goldener_drache.rules.actions import MAX_PLAYERS
from goldener_drache.rules.game import MIN_PLAYERS, Game

START = "start N S SE SW E W"
MAX_DEPTH = 100


def register(app: typer.Typer) -> None:
    app.command()(perft)


def perft(
    depth: Annotated[int, typer.Argument(min=1, max=MAX_DEPTH, help="The number of actions.")],
    record: Annotated[
        Path | None,
        typer.Argument(help=f"Count from this record's end, not from '{START}' for all seats."),
    ] = None,
    players: Annotated[
        int | None, typer.Option(min=MIN_PLAYERS, max=MAX_PLAYERS, help="2 unless given.")
    ] = None,
    board: Annotated[
        Path | None, typer.Option(help="A board file, or a built-in board's id.")
    ] = None,
    divide: Annotated[bool, typer.Option("--divide", help="Count by first action.")] = False,
) -> None:
    """Count the sequences of legal actions of each length up to DEPTH."""
    from goldener_drache.cli._files import load_board, load_record

    if record is None:
        game = Game.new(players or MIN_PLAYERS, load_board(board) if board else None)
        for seat in range(1, game.players + 1):
            game = game.play(f"{START} left" if seat == MAX_PLAYERS else START)
    elif players or board:
        raise typer.BadParameter("a record has its own players and board")
    else:
        game = load_record(record).game

    if not divide:
        for length in range(1, depth + 1):
            print(f"depth {length}: {counting.perft(game, length)}", flush=True)
        return
    total = 0
    for action in game.legal_actions():
        count = counting.perft(game.play(action), depth - 1)
        total += count
        print(f"{action}: {count}", flush=True)
    print(f"total: {total}")
