"""The first entry of a new table, and of a rematch."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from goldener_drache.rules import RULES_VERSION
from goldener_drache.rules.actions import MAX_PLAYERS
from goldener_drache.rules.board import Board
from goldener_drache.tables.entries import LOG_FORMAT, Create, FirstSeat
from goldener_drache.tables.errors import Conflict
from goldener_drache.tables.limits import Dragon, Name, Word
from goldener_drache.tables.options import Options
from goldener_drache.tables.seats import FIRST_MEMBER, Grant, SeatKind
from goldener_drache.tables.table import Table


@dataclass(frozen=True)
class NewSeat:
    """A seat as a request describes it."""

    kind: SeatKind
    name: Name | None = None
    level: Word | None = None
    dragon: Dragon | None = None

    def __post_init__(self) -> None:
        if self.kind == "bot" and self.level is None:
            raise ValueError("a bot needs a level")


def create(
    seats: Sequence[NewSeat],
    grants: list[Grant],
    board: Board,
    board_name: str | None,
    round_limit: int,
    options: Options,
    actions: list[str],
) -> Create:
    """With `actions`, the table plays on from their position."""
    if options.hints is None:
        options = replace(options, hints=sum(seat.kind != "bot" for seat in seats) == 1)
    first = [
        FirstSeat(
            seat.kind,
            tidy(seat.name),
            seat.level if seat.kind == "bot" else None,
            FIRST_MEMBER if seat.kind == "human" else None,
        )
        for seat in seats
    ]
    rows, versions = list(board.rows), (LOG_FORMAT, RULES_VERSION)
    name, dragons = tidy(board_name), _dragons([seat.dragon for seat in seats])
    return Create(rows, name, round_limit, options, first, grants, actions, *versions, dragons)


def rematch(table: Table) -> Create:
    """Everyone moves up with their dragon and their score, and whoever began sits last."""
    seats = [*table.seats[1:], table.seats[0]]
    members = {table.host, *(seat.member for seat in seats)}
    return Create(
        rows=list(table.now.board.rows),
        board_name=table.board_name,
        round_limit=table.now.round_limit,
        options=table.options,
        seats=[FirstSeat(s.kind, s.name, s.level, s.member, s.standing, s.wins) for s in seats],
        grants=[grant for grant in table.grants if grant.member in members],
        actions=[],
        format=LOG_FORMAT,
        rules=RULES_VERSION,
        dragons=[seat.dragon for seat in seats],
        host=table.host,
    )


def seat_in_rematch(table: Table, number: int) -> int:
    return number - 1 or len(table.seats)


def tidy(name: str | None) -> str | None:
    return (name or "").strip() or None


def _dragons(wishes: list[int | None]) -> list[int]:
    """A seat with no wish gets the dragon of its number if that is free, or else the first free."""
    wished = [wish for wish in wishes if wish]
    if len(set(wished)) < len(wished):
        raise Conflict("dragon_taken")
    dragons = [wish or (0 if n in wished else n) for n, wish in enumerate(wishes, start=1)]
    free = (dragon for dragon in range(1, MAX_PLAYERS + 1) if dragon not in dragons)
    return [dragon or next(free) for dragon in dragons]
