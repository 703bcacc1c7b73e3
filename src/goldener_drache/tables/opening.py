"""The first entry of a new table, and of a rematch."""

from collections.abc import Sequence
from dataclasses import dataclass, fields, replace

from goldener_drache.rules import RULES_VERSION
from goldener_drache.rules.actions import MAX_PLAYERS
from goldener_drache.rules.board import Board
from goldener_drache.rules.cards import Cards
from goldener_drache.tables import handicaps, questions
from goldener_drache.tables.callers import Caller
from goldener_drache.tables.entries import Create, FirstSeat, Pace
from goldener_drache.tables.errors import Conflict, Invalid
from goldener_drache.tables.limits import Look, Name, Word
from goldener_drache.tables.options import Options, SeatSettings
from goldener_drache.tables.seats import FIRST_MEMBER, Grant, Seat, SeatedPlayer, SeatKind
from goldener_drache.tables.table import Table


@dataclass(frozen=True)
class NewSeat(SeatSettings):
    """A seat as a request describes it."""

    kind: SeatKind
    name: Name | None = None
    level: Word | None = None
    dragon: Look | None = None
    player: Word | None = None  # of the caller's household

    def __post_init__(self) -> None:
        if self.kind == "bot" and self.level is None:
            raise ValueError("a bot needs a level")
        if self.kind != "human" and self.player is not None:
            raise ValueError("only a human seat can have a player")

    @property
    def settings(self) -> SeatSettings:
        return SeatSettings(**{one.name: getattr(self, one.name) for one in fields(SeatSettings)})


def create(
    seats: Sequence[NewSeat],
    grants: list[Grant],
    board: Board,
    board_name: str | None,
    round_limit: int,
    options: Options,
    actions: list[str],
    household: str = "",
    fewer_questions: bool = False,
) -> Create:
    """With `actions`, the table plays on from their position. `household` owns the players."""
    if options.as_in_box:
        options, fewer_questions = replace(options, memory_aid=False, hints=False), False
    if options.hints is None:
        options = replace(options, hints=sum(seat.kind != "bot" for seat in seats) == 1)
    standing = questions.fitting([seat.level for seat in seats if seat.kind == "bot"])
    first = [
        FirstSeat(
            seat.kind,
            tidy(seat.name),
            seat.level if seat.kind == "bot" else None,
            FIRST_MEMBER if seat.kind == "human" else None,
            look,
            seat.settings,
            standing if fewer_questions and seat.kind != "bot" else "ask",
            player=SeatedPlayer(seat.player, household) if seat.player else None,
        )
        for seat, look in zip(seats, _looks([seat.dragon for seat in seats]), strict=True)
    ]
    return Create(
        rows=list(board.rows),
        board_name=tidy(board_name),
        round_limit=round_limit,
        options=options,
        seats=first,
        grants=grants,
        actions=actions,
        rules=RULES_VERSION,
    )


def paced(created: Create, pace: Pace, days: int | None) -> Create:
    """A live game's timers act by themselves, which nothing does in a slow game."""
    if pace == "live" and days:
        raise Invalid("bad_field", field="days", cause='needs "pace": "slow"')
    if pace == "slow" and (created.options.turn_seconds or created.options.lightning_seconds):
        raise Invalid("bad_field", field="options", cause="a slow game has days, and no timers")
    return replace(created, pace=pace, days=days)


def rematch(table: Table, shift: bool = False) -> Create:
    """Everyone moves up with their look, score and settings, and whoever began sits last."""
    cards = handicap_shift(table) if shift else {}
    seats = [_brought_along(seat, cards.get(number)) for number, seat in table.numbered]
    members = {table.host, *(seat.member for seat in seats)}
    earlier = {member for seat in seats for member in seat.codes}  # their tokens give the codes
    return Create(
        rows=list(table.current.board.rows),
        board_name=table.board_name,
        round_limit=table.current.round_limit,
        options=table.options,
        seats=[*seats[1:], seats[0]],
        grants=[
            grant
            for grant in table.grants
            if grant.member in members or (grant.member in earlier and not grant.is_key)
        ],
        actions=[],
        rules=RULES_VERSION,
        host=table.host,
        rematches=table.rematches + 1,
        pace=table.pace,
        days=table.days,
    )


def handicap_shift(table: Table) -> dict[int, Cards]:
    """The new cards that a rematch offers, by this table's seats. None if the winner resigned."""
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


def _brought_along(seat: Seat, cards: Cards | None) -> FirstSeat:
    """What a seat brings to the rematch. `cards` replace those that it started with."""
    first = FirstSeat(**{one.name: getattr(seat, one.name) for one in fields(FirstSeat)})
    settings = replace(seat.settings, **cards._asdict()) if cards else seat.settings
    # An answer that spends lightning was meant for one game.
    standing = "ask" if seat.standing in ("stop", "stop_late") else seat.standing
    return replace(first, settings=settings, codes=list(seat.codes), standing=standing)


def _looks(wishes: list[int | None]) -> list[int]:
    """A seat with no wish gets the look of its number if that is free, or else the first free."""
    wished = [wish for wish in wishes if wish]
    if len(set(wished)) < len(wished):
        raise Conflict("dragon_taken")
    looks = [wish or (0 if n in wished else n) for n, wish in enumerate(wishes, start=1)]
    free = (look for look in range(1, MAX_PLAYERS + 1) if look not in looks)
    return [look or next(free) for look in looks]
