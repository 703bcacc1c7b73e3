"""`drache board`: check a board file."""

from pathlib import Path
from typing import Annotated

import typer


def register(app: typer.Typer) -> None:
    app.command()(board)


def board(
    file: Annotated[
        Path, typer.Argument(help="A board file, or - for standard input.", readable=False)
    ],
) -> None:
    """Check a board file and print it clean."""
    from goldener_drache.cli._files import load_board

    print(load_board(file))
