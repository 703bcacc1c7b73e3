"""`drache replay`: tell a record's game."""

from pathlib import Path
from typing import Annotated

import typer


def register(app: typer.Typer) -> None:
    app.command()(replay)


def replay(
    file: Annotated[
        Path,
        typer.Argument(
            help="A record or a bare list of actions, or - for standard input.", readable=False
        ),
    ],
) -> None:
    """Print a record's game and result."""
    from goldener_drache.cli._files import load_record
    from goldener_drache.cli._terminal import narration
    from goldener_drache.cli._terminal.screen import Screen

    record = load_record(file)
    screen = Screen()
    screen.say(*narration.heading(record), "", *narration.story(record), "")
    screen.draw(record.game, narration.names(record))
    screen.say("", narration.result(record))
