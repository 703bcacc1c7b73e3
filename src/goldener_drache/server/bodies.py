"""What requests may contain."""

from typing import Annotated, Literal

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, model_validator

from goldener_drache.records.reader import MAX_ACTIONS
from goldener_drache.rules.actions import MAX_PLAYERS
from goldener_drache.rules.board import Board
from goldener_drache.rules.game import MIN_PLAYERS, ROUND_LIMIT, Game
from goldener_drache.tables import limits
from goldener_drache.tables.seats import HOST, Kind, Options, Seat

# Give every text a length: only then does pydantic refuse a lone surrogate, which no answer holds.
Name = Annotated[str, Field(max_length=limits.NAME_LENGTH), AfterValidator(str.strip)]
Word = Annotated[str, Field(max_length=200)]  # an action, a level or a secret
Actions = Annotated[list[Word], Field(max_length=MAX_ACTIONS)]
Count = Annotated[int, Field(ge=0)]
Players = Annotated[int, Field(ge=MIN_PLAYERS, le=MAX_PLAYERS)]
Seconds = Annotated[float, Field(ge=limits.TIMER_SECONDS[0], le=limits.TIMER_SECONDS[1])]


class Body(BaseModel):
    """Strict: `true` is no seat and "3" no step."""

    model_config = ConfigDict(strict=True)


class GameBody(Body):
    """A game, by its board file's text and its actions so far."""

    board: Annotated[str, Field(max_length=20_000)] | None = None
    round_limit: Annotated[int, Field(ge=1)] = ROUND_LIMIT
    actions: Actions = []

    def new_game(self, players: int) -> Game:
        board = None if self.board is None else Board.parse(self.board)
        return Game.new(players, board, self.round_limit)

    def game(self, players: int) -> Game:
        """This can take a while: call it in `Pool.chore`."""
        game = self.new_game(players)
        for action in self.actions:
            game = game.play(action)
        return game


class SeatBody(Body):
    kind: Kind
    name: Name | None = None
    level: Word | None = None

    @model_validator(mode="after")
    def _check_level(self) -> "SeatBody":
        if self.kind == "bot" and self.level is None:
            raise ValueError("a bot needs a level")
        return self

    def seat(self) -> Seat:
        level = self.level if self.kind == "bot" else None
        return Seat(self.kind, self.name or None, level, HOST if self.kind == "human" else None)


class OptionsBody(Body):
    # A mistyped option must not quietly leave a table without its timer.
    model_config = ConfigDict(extra="forbid")

    memory_aid: bool = True
    open_holders: bool = False
    hints: bool | None = None
    lightning_seconds: Seconds | None = None
    turn_seconds: Seconds | None = None


class TableBody(GameBody):
    seats: Annotated[list[SeatBody], Field(min_length=MIN_PLAYERS, max_length=MAX_PLAYERS)]
    round_limit: Annotated[int, Field(ge=1, le=limits.ROUND_LIMIT)] = ROUND_LIMIT
    board_name: Name | None = None
    options: OptionsBody = OptionsBody()

    def table_options(self) -> Options:
        alone = sum(seat.kind != "bot" for seat in self.seats) == 1
        hints = alone if self.options.hints is None else self.options.hints
        return Options(**self.options.model_dump() | {"hints": hints})


class PositionBody(GameBody):
    players: Players
    viewer: int | Literal["all"] | None = None
    after: Count = 0
