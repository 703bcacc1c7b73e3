"""`drache analyse`: review a record's decisions."""

import json
from pathlib import Path
from typing import Annotated

import typer


def register(app: typer.Typer) -> None:
    app.command()(analyse)


def analyse(
    file: Annotated[
        Path,
        typer.Argument(
            help="A record or a bare list of actions, or - for standard input.", readable=False
        ),
    ],
    as_json: Annotated[
        bool, typer.Option("--json", help="Print every decision, as one JSON document.")
    ] = False,
) -> None:
    """Review a game: the chances to win, missed wins, and the decisions that cost most."""
    from rich.console import Console
    from rich.progress import track

    from goldener_drache.cli._files import load_record
    from goldener_drache.cli._terminal.report import report
    from goldener_drache.cli._terminal.screen import Screen
    from goldener_drache.coach.documents import review_document
    from goldener_drache.coach.review import review

    record = load_record(file)
    console = Console(stderr=True)
    judged = track(
        review(record),
        "Reviewing",
        total=len(record.actions) - record.game.players,
        console=console,
        transient=True,
        disable=not console.is_terminal,
    )
    decisions = list(judged)
    if as_json:
        print(json.dumps(review_document(record, decisions), indent=2))
    else:
        Screen().say(*report(record, decisions))
