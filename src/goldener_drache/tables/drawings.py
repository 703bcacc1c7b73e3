"""A board as its owner keeps it."""

import json
from collections.abc import Sequence
from dataclasses import dataclass

from goldener_drache.rules.board import Board
from goldener_drache.tables.limits import Name, Rows
from goldener_drache.tables.parsing import parse


@dataclass(frozen=True)
class Drawing:
    """It is stored, like the log's entries: a new field needs a default."""

    name: Name
    rows: Rows

    @staticmethod
    def of(name: str, rows: Sequence[str]) -> "Drawing":
        """Refuses rows that are no valid board."""
        return Drawing(name.strip(), list(Board(tuple(rows)).rows))

    @staticmethod
    def read(text: str) -> "Drawing | None":
        """None if the text is damaged."""
        try:
            drawing: Drawing = parse(Drawing, json.loads(text), "board")
        except ValueError:
            return None
        return drawing

    @property
    def text(self) -> str:
        return json.dumps(vars(self))
