"""How the people at a table have agreed to play: for the whole table, and for each seat.

Requests, the log, documents and the page's types all use these classes. A new field needs a default
that keeps the tables that were stored without it as they were.
"""

from dataclasses import dataclass, replace

from goldener_drache.rules.cards import CARDS
from goldener_drache.tables.limits import CardCount, Seconds
from goldener_drache.tables.parsing import forbid_unknown_fields


@dataclass(frozen=True, kw_only=True)
class SeatSettings:
    """They stay with the seat whoever sits down, and move along with it in a rematch."""

    storms: CardCount = CARDS
    lightning: CardCount = CARDS
    hints: bool = False
    open_holder: bool = False  # everyone sees its stones


@forbid_unknown_fields  # a mistyped option must not quietly leave a table without its timer
@dataclass(frozen=True)
class Options:
    memory_aid: bool = True
    open_holders: bool = False
    hints: bool | None = None  # None in a request: on for a person who is alone with bots
    lightning_seconds: Seconds | None = None
    turn_seconds: Seconds | None = None
    as_in_box: bool = False  # no memory aid, plan, undo, hints or standing answers

    def applied_to(self, seat: SeatSettings) -> SeatSettings:
        """`hints` and `open_holders` are short for that setting at every seat."""
        hints, open_holder = self.hints or seat.hints, self.open_holders or seat.open_holder
        return replace(seat, hints=hints and not self.as_in_box, open_holder=open_holder)
