"""The database of `drache serve` and `drache tables`."""

import os
from typing import TYPE_CHECKING, Annotated

import typer

if TYPE_CHECKING:
    from sqlalchemy import Engine

# A password in a command line can be seen by every user of the machine.
_VARIABLE = "DRACHE_DATABASE"

DatabaseOption = Annotated[
    str | None,
    typer.Option(
        metavar="URL",
        envvar=_VARIABLE,
        help="sqlite:///FILE or postgresql://USER@HOST/NAME.",
        show_default="a file in your data folder",
    ),
]


def database_from_environment() -> str | None:
    return os.environ.get(_VARIABLE)


def chosen_database(context: typer.Context, database: str | None) -> str | None:
    """The option may come before a subcommand or after it, and either beats the environment."""
    source = context.get_parameter_source("database")
    return database if source is not None and source.name == "COMMANDLINE" else context.obj


def location_of(url: str | None) -> str:
    from goldener_drache.server.launch import default_database

    return url or default_database()


def open_database(url: str | None, *, serve: bool = False) -> "Engine":
    """Only a server creates a file that is named: elsewhere the name may be mistyped."""
    from goldener_drache.storage.engines import open_engine

    return open_engine(location_of(url), create=serve or not url, serve=serve)
