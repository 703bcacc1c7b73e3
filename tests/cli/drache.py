"""Running the command in this process, as `drache` would."""

import contextlib
import io
import sys
from typing import NamedTuple
from unittest.mock import patch

from goldener_drache.cli import main
from tests.seeded import SEED


class Outcome(NamedTuple):
    status: int
    out: str
    error: str


def drache(*arguments, typed=""):
    """`typed` is standard input: text, or a stream. A game has the tests' seed, or its own."""
    if arguments[:1] == ("play",):
        arguments = ("play", "--seed", SEED, *arguments[1:])
    stdin = io.TextIOWrapper(io.BytesIO(typed.encode())) if isinstance(typed, str) else typed
    out, error, status = io.StringIO(), io.StringIO(), 0
    with (
        patch.multiple(sys, argv=["drache", *map(str, arguments)], stdin=stdin),
        contextlib.redirect_stdout(out),
        contextlib.redirect_stderr(error),
    ):
        try:
            main()
        except SystemExit as stop:
            status = stop.code or 0
    if isinstance(status, str):
        return Outcome(1, out.getvalue(), status)
    return Outcome(status, out.getvalue(), error.getvalue())
