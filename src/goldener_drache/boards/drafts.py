"""Drafts: grids of symbols that need not be valid boards yet."""

import re
from collections.abc import Iterator, Sequence
from typing import ClassVar

from goldener_drache.rules.board import Grid, faults
from goldener_drache.rules.board_text import MAX_SIZE, SYMBOLS, read_rows
from goldener_drache.rules.errors import Refusal
from goldener_drache.rules.text import split_lines

# Stands where a file had a stray symbol, or none. To guess would silently change the board.
UNCLEAR = "?"


class DraftFault(Refusal):
    MESSAGES: ClassVar[dict[str, str]] = {"board_unclear": "the file leaves some fields unclear"}


def read_draft(text: str) -> tuple[str, ...]:
    """The rows of a board file, faults and all. Refuses what is too large, or mostly unclear."""
    rows, lines = read_rows(text)
    width = max(map(len, rows), default=0)
    if rows and max(width, len(rows)) <= MAX_SIZE:
        draft = tuple(
            "".join(s if s in SYMBOLS else UNCLEAR for s in row).ljust(width, UNCLEAR)
            for row in rows
        )
        if 2 * "".join(draft).count(UNCLEAR) < width * len(rows):
            return draft
    raise next(faults(rows, lines))


def name_in(text: str) -> str:
    """The note on a file's first line, where the editor writes the name. Empty if there is none."""
    # A spreadsheet adds a separator for each empty cell, and may add quotes.
    first = re.sub(r"[,;|]{2,}$", "", split_lines(text)[0].strip()[:1000])
    if first.startswith('"#'):
        first = first[1:].removesuffix('"').replace('""', '"')
    return first[1:].strip() if first.startswith("#") else ""


def located_faults(rows: Sequence[str]) -> Iterator[tuple[Refusal, list[str]]]:
    """Every fault of a draft, with the names of the fields at fault."""
    grid = Grid(tuple(rows))
    if unclear := grid.fields_with(UNCLEAR):
        yield DraftFault("board_unclear"), list(map(str, unclear))
    for fault in faults([row.replace(UNCLEAR, ".") for row in rows]):
        params = fault.params
        if "field" in params:
            yield fault, [params["field"]]
        elif "start" in params and params["found"] > params["expected"]:
            yield fault, list(map(str, grid.fields_with(str(params["start"]))))
        else:
            yield fault, []
