"""A game with what people want to remember about it."""

import datetime
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from goldener_drache.rules import RULES_VERSION
from goldener_drache.rules.game import Game
from goldener_drache.rules.sight import Sight

FORMAT_NAME = "goldener-drache"
FORMAT_VERSION = 2

Ending = Literal["gold", "round_limit", "resigned", "abandoned"]


class Resignation(NamedTuple):
    """It ends a game of two. Among more, a bot plays the seat from here on."""

    seat: int
    after: int  # the number of actions that had been played

    @staticmethod
    def ends_game(players: int) -> bool:
        return players == 2

    def winner(self, players: int) -> int | None:
        """The seat that wins by it, if it ends the game."""
        return 3 - self.seat if self.ends_game(players) else None


@dataclass(frozen=True)
class Record:
    """A game, finished or not. The game holds its board, round limit, cards and actions."""

    game: Game
    names: tuple[str | None, ...] = ()  # by seat, filled up with None
    levels: tuple[str | None, ...] = ()  # the same; None is a person
    board_name: str | None = None
    date: datetime.date | None = None
    assisted: bool = False
    abandoned: bool = False
    resignations: tuple[Resignation, ...] = ()
    # By the index of the action that they follow; -1 comes before the first.
    comments: Mapping[int, str] = field(default_factory=dict)
    sight: Sight = field(default_factory=Sight)
    rules: int = RULES_VERSION  # the version that the game was played by
    # The indexes of the actions that a stand-in or a timer played for a person. Those after a
    # resignation need not be given.
    stood_in: frozenset[int] = frozenset()

    def __post_init__(self) -> None:
        for name in ("names", "levels"):
            given = getattr(self, name)
            object.__setattr__(self, name, (*given, *[None] * (self.game.players - len(given))))
        object.__setattr__(self, "stood_in", self.stood_in | self.after_resigning)

    @property
    def format(self) -> int:
        """The oldest that can hold it. A release that knows no handicap must not misplay one."""
        return 2 if self.game.cards else 1

    @property
    def after_resigning(self) -> frozenset[int]:
        """The indexes of the actions of seats that had resigned."""
        events = self.game.position.events
        return frozenset(
            index
            for seat, after in self.resignations
            for index in range(after, len(events))
            if events[index].seat == seat
        )

    @property
    def actions(self) -> list[str]:
        return [str(action) for action in self.game.history]

    @property
    def ending(self) -> Ending | None:
        """How the game ended; None if it can go on."""
        if self.game.is_over:
            return "gold" if self.game.winner else "round_limit"
        if self.winner:
            return "resigned"
        return "abandoned" if self.abandoned else None

    @property
    def winner(self) -> int | None:
        if self.game.is_over or not self.resignations:
            return self.game.winner
        return self.resignations[0].winner(self.game.players)

    @property
    def result(self) -> str:
        """The value of the Result tag."""
        return {
            "gold": f"seat {self.winner} wins",
            "resigned": f"seat {self.winner} wins by resignation",
            "round_limit": "undecided",
            "abandoned": "abandoned",
            None: "unfinished",
        }[self.ending]
