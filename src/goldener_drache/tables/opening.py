"""The first entry of a new table, and of a rematch."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

from goldener_drache.rules import RULES_VERSION
from goldener_drache.rules.actions import MAX_PLAYERS
from goldener_drache.rules.board import Board
from goldener_drache.rules.cards import CARDS, Cards, dealt
from goldener_drache.tables import handicaps
from goldener_drache.tables.callers import Caller
from goldener_drache.tables.entries import Create, FirstSeat
from goldener_drache.tables.errors import Conflict
from goldener_drache.tables.limits import CardCount, Dragon, Name, Word
from goldener_drache.tables.options import Options
from goldener_drache.tables.seats import FIRST_MEMBER, Grant, SeatedPlayer, SeatKind
from goldener_drache.tables.table import Table


@dataclass(frozen=True)
class NewSeat:
    """A seat as a request describes it."""

    kind: SeatKind
    name: Name | None = None
    level: Word | None = None
    dragon: Dragon | None = None
    storms: CardCount = CARDS
    lightning: CardCount = CARDS
    hints: bool = False  # even if the table has none
    open_holder: bool = False  # the same
    player: Word | None = None  # of the caller's household

    def __post_init__(self) -> None:
        if self.kind == "bot" and self.level is None:
            raise ValueError("a bot needs a level")
        if self.kind != "human" and self.player is not None:
            raise ValueError("only a human seat can have a player")


def create(
    seats: Sequence[NewSeat],
    grants: list[Grant],
    board: Board,
    board_name: str | None,
    round_limit: int,
    options: Options,
    actions: list[str],
    household: str = "",
) -> Create:
    """With `actions`, the table plays on from their position. `household` has its players."""
    if options.hints is None:
        options = replace(options, hints=sum(seat.kind != "bot" for seat in seats) == 1)
    first = [
        FirstSeat(
            seat.kind,
            tidy(seat.name),
            seat.level if seat.kind == "bot" else None,
            FIRST_MEMBER if seat.kind == "human" else None,
            player=SeatedPlayer(seat.player, household) if seat.player else None,
        )
        for seat in seats
    ]
    numbered = list(enumerate(seats, start=1))
    cards = dealt(len(seats), {n: (seat.storms, seat.lightning) for n, seat in numbered})
    return Create(
        rows=list(board.rows),
        board_name=tidy(board_name),
        round_limit=round_limit,
        options=options,
        seats=first,
        grants=grants,
        actions=actions,
        format=_format(cards),
        rules=RULES_VERSION,
        dragons=_dragons([seat.dragon for seat in seats]),
        cards=list(cards),
        hint_seats=[number for number, seat in numbered if seat.hints],
        open_seats=[number for number, seat in numbered if seat.open_holder],
    )


def rematch(table: Table, shift: bool = False) -> Create:
    """Everyone moves up with their dragon, score and handicap, and whoever began sits last."""
    moved = partial(seat_in_rematch, table)
    hands = table.current.cards | (handicap_shift(table) if shift else {})
    cards = dealt(len(table.seats), {moved(number): hand for number, hand in hands.items()})
    seats = [*table.seats[1:], table.seats[0]]
    members = {table.host, *(seat.member for seat in seats)}
    earlier = {member for seat in seats for member in seat.codes}  # their tokens give the codes
    return Create(
        rows=list(table.current.board.rows),
        board_name=table.board_name,
        round_limit=table.current.round_limit,
        options=table.options,
        seats=[
            FirstSeat(s.kind, s.name, s.level, s.member, s.standing, s.wins, s.player, [*s.codes])
            for s in seats
        ],
        grants=[
            grant
            for grant in table.grants
            if grant.member in members or (grant.member in earlier and not grant.is_key)
        ],
        actions=[],
        format=_format(cards),
        rules=RULES_VERSION,
        dragons=[seat.dragon for seat in seats],
        host=table.host,
        cards=list(cards),
        hint_seats=sorted(map(moved, table.hint_seats)),
        open_seats=sorted(map(moved, table.sight.open_seats)),
        rematches=table.rematches + 1,
    )


def handicap_shift(table: Table) -> dict[int, Cards]:
    """The new cards that a rematch offers, by this table's seats. A resigned seat wins none."""
    if table.winner is None or table.seat(table.winner).resigned:
        return {}
    return handicaps.shifted(table.current.position.starting_cards, table.winner)


def may_shift(table: Table, caller: Caller) -> bool:
    """A shift is at the winner's cost, so it is theirs to choose, unless they are the computer."""
    if table.winner is None or table.seat(table.winner).kind != "human":
        return True
    return table.winner in caller.holds(table)


def seat_in_rematch(table: Table, number: int) -> int:
    return number - 1 or len(table.seats)


def tidy(name: str | None) -> str | None:
    return (name or "").strip() or None


def _format(cards: Sequence[Cards]) -> int:
    """The oldest that can hold the table. A release that knows no handicap must not misplay one."""
    return 2 if cards else 1


def _dragons(wishes: list[int | None]) -> list[int]:
    """A seat with no wish gets the dragon of its number if that is free, or else the first free."""
    wished = [wish for wish in wishes if wish]
    if len(set(wished)) < len(wished):
        raise Conflict("dragon_taken")
    dragons = [wish or (0 if n in wished else n) for n, wish in enumerate(wishes, start=1)]
    free = (dragon for dragon in range(1, MAX_PLAYERS + 1) if dragon not in dragons)
    return [dragon or next(free) for dragon in dragons]
