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


def open_database(url: str | None, *, create: bool = True) -> "Engine":
    """Without `create`, a file that is named must exist: its name may be mistyped."""
    from goldener_drache.server.launch import default_database
    from goldener_drache.storage.engines import open_engine

    return open_engine(url or default_database(), create=create or not url)
