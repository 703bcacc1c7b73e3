"""`drache play`: a game in the terminal."""

import datetime
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from goldener_drache.cli._files import Force, load_board, load_record
from goldener_drache.rules.cards_text import parse_cards
from goldener_drache.rules.game import ROUND_LIMIT, Game

MAX_ROUNDS = 300  # so that the longest possible game still fits a record


def register(app: typer.Typer) -> None:
    app.command()(play)


def play(
    seats: Annotated[
        list[str] | None,
        typer.Argument(
            help="2 to 5 seats, each a person's name, 'human', a level from level1 to level10, "
            "or package.module:name for your own bot. Without any, you play against level3.",
            show_default=False,
        ),
    ] = None,
    board: Annotated[
        Path | None, typer.Option(help="A board file, or a built-in board's id.")
    ] = None,
    round_limit: Annotated[
        int | None, typer.Option(min=1, max=MAX_ROUNDS, help=f"{ROUND_LIMIT} unless given.")
    ] = None,
    cards: Annotated[
        list[str] | None,
        typer.Option(
            metavar="SEAT:STORMS:LIGHTNING",
            help="A house rule: this seat starts with fewer cards, as in 2:1:0. May be repeated.",
        ),
    ] = None,
    save: Annotated[
        Path | None, typer.Option(help="A new file for the record, instead of game-DATE.drache.")
    ] = None,
    force: Force = False,
    resume: Annotated[Path | None, typer.Option(help="Go on with this record.")] = None,
    seed: Annotated[int | None, typer.Option(help="The seed of the bots.")] = None,
    seconds: Annotated[float | None, typer.Option(help="Time for a decision of level10.")] = None,
) -> None:
    """Play in the terminal. The game is saved after every action."""
    from goldener_drache.bots import check_budget
    from goldener_drache.cli._terminal import narration, seating
    from goldener_drache.cli._terminal.save_file import SUFFIX, SaveFile
    from goldener_drache.cli._terminal.sitting import Sitting
    from goldener_drache.records import Record

    check_budget(seconds, simulations=None)
    if str(save) == "-":
        raise typer.BadParameter("--save needs a file: the game is saved after every action")
    today = datetime.date.today()
    file = SaveFile(Path(f"game-{today}{SUFFIX}"))
    if resume is None:
        seats = seating.filled_up(seats or [])
        grid = load_board(board) if board else None
        try:
            game = Game.new(len(seats), grid, round_limit or ROUND_LIMIT, parse_cards(cards or []))
        except ValueError as error:
            raise typer.BadParameter(str(error), param_hint="--cards") from None
        record = Record(game, board_name=board.stem if board else None, date=today)
    elif board or round_limit or cards:
        raise typer.BadParameter("a record has its own board, round limit and cards")
    else:
        loaded = load_record(resume)
        record = replace(loaded, abandoned=False)
        if record.ending:
            print("This game is over.", narration.result(record))
            return
        if resume.is_file():
            file = SaveFile(resume, loaded)
    record = seating.seated(record, seats or [])
    with seating.own_bots(seats or []) as own:
        Sitting(record, SaveFile.create(save, force) if save else file, seed, seconds, own).run()
