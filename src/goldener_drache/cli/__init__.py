"""The `drache` command. Internal: the commands and their flags are what is offered.

Each module here whose name has no leading underscore is one command, and has a `register(app)`.
It imports slow libraries only when it runs, so that every command starts quickly.
"""

import io
import pkgutil
import sys
from importlib import import_module

import typer

from goldener_drache.rules.errors import Refusal


def build_app() -> typer.Typer:
    app = typer.Typer(
        help="Goldener Drache, a race of dragons for 2 to 5 players.",
        add_completion=False,
        pretty_exceptions_enable=False,
    )
    for module in pkgutil.iter_modules(__path__):
        if not module.name.startswith("_"):
            import_module(f"{__name__}.{module.name}").register(app)
    return app


def main() -> None:
    # A player's name must not crash a terminal or pipe whose encoding lacks one of its letters.
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        build_app()(prog_name="drache")
    except (Refusal, OSError) as error:  # the latter: output to a full disk, say
        sys.exit(f"drache: {error}")
