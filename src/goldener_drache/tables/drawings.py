"""A board as its owner keeps it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import ClassVar

from goldener_drache.rules.board import Board
from goldener_drache.tables.limits import Name, Rows
from goldener_drache.tables.stamps import Stamped


@dataclass(frozen=True)
class Drawing:
    name: Name
    rows: Rows

    @staticmethod
    def of(name: str, rows: Sequence[str]) -> "Drawing":
        """Refuses rows that are no valid board."""
        return Drawing(name.strip(), list(Board(tuple(rows)).rows))


@dataclass(frozen=True)
class KeptBoard(Stamped):
    """It is stored, like the log's entries: a new field needs a default."""

    FIELDS: ClassVar[tuple[str, ...]] = ("name", "rows", "deleted")

    name: Name
    rows: Rows

    @property
    def drawing(self) -> Drawing:
        return Drawing(self.name, self.rows)

    def is_news_after(self, old: "KeptBoard | None") -> bool:
        return not self.deleted and (old is None or old.deleted or old.drawing != self.drawing)
