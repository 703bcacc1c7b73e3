"""What a game and a view have in common: a position, and the winds of some of its stones."""

from dataclasses import dataclass
from typing import Self

from goldener_drache.rules import legality
from goldener_drache.rules.actions import Action, SecretStart, Start
from goldener_drache.rules.board import Board, Field
from goldener_drache.rules.cards import ALL_CARDS, CARDS, Cards
from goldener_drache.rules.position import Position
from goldener_drache.rules.stones import Stone, Wind, origin_of, stones_of


@dataclass(frozen=True, slots=True)
class Seat:
    """One seat's dragon, stones and cards. Before its set-up it has no field and no stones."""

    field: Field | None = None
    under: Stone | None = None
    holder: tuple[Stone, ...] = ()
    storms: int = CARDS
    lightning: int = CARDS


@dataclass(frozen=True, slots=True, repr=False)
class Knowledge:
    """The base of `Game` and `View`. `position` and `winds` are internal."""

    position: Position
    winds: tuple[Wind | None, ...]  # by stone number

    @property
    def players(self) -> int:
        return self.position.players

    @property
    def board(self) -> Board:
        return self.position.board

    @property
    def round_limit(self) -> int:
        return self.position.round_limit

    @property
    def cards(self) -> dict[int, Cards]:
        """The storms and lightning of each seat that started with fewer, by the house rule."""
        hands = enumerate(self.position.cards, start=1)
        return {seat: hand for seat, hand in hands if hand != ALL_CARDS}

    @property
    def round(self) -> int:
        """The round in progress, or the last one played; 0 in set-up."""
        return 0 if self.position.in_setup else self.position.turn.round

    @property
    def to_act(self) -> int | None:
        """The seat that must decide now; None once the game is over."""
        return self.position.to_act

    @property
    def mover(self) -> int | None:
        """The seat whose turn it is; None in set-up and once the game is over."""
        return None if self.position.in_setup or self.is_over else self.position.turn.mover

    @property
    def moves_left(self) -> int:
        """The moves left in this turn, with the one in progress; 0 when there is no mover."""
        return 0 if self.position.in_setup else self.position.turn.moves_left

    @property
    def winner(self) -> int | None:
        return self.position.winner

    @property
    def is_over(self) -> bool:
        return self.position.is_over

    @property
    def history(self) -> tuple[Action | SecretStart, ...]:
        """The actions so far. A set-up that is not open prints as `start ? ? ? ? ? ?`."""
        return tuple(
            self._start(event.seat, event.action)
            if isinstance(event.action, SecretStart)
            else event.action
            for event in self.position.events
        )

    def seat(self, number: int) -> Seat:
        """The dragon, stones and cards of seat `number`, counted from 1."""
        self._check_seat(number)
        if number > len(self.position.places):
            return Seat(None, None, (), *self.position.starting_cards[number - 1])
        field, under, holder, storms, lightning = self.position.places[number - 1]
        return Seat(field, self._stone(under), tuple(map(self._stone, holder)), storms, lightning)

    def legal_actions(self) -> list[Action]:
        """The actions open to the seat to act; `str(action)` is an action's notation."""
        if self.to_act is None:
            return []
        if self.position.in_setup:
            return legality.legal_starts(self.to_act)
        return legality.legal_actions(self.position, self._front_wind())

    def __deepcopy__(self, memo: object) -> Self:
        return self

    def _sees_start_of(self, seat: int) -> bool:
        return True

    def _start(self, seat: int, secret: SecretStart) -> Start | SecretStart:
        if not self._sees_start_of(seat):
            return secret
        return Start(tuple(filter(None, (self.winds[s] for s in stones_of(seat)))), secret.side)

    def _stone(self, stone: int) -> Stone:
        return Stone(self.winds[stone], origin_of(stone))

    def _front_wind(self) -> Wind:
        wind = self.winds[self.position.front]
        assert wind is not None, "the seat to act always knows the front stone"
        return wind

    def _check_seat(self, number: int) -> None:
        if number not in range(1, self.players + 1):
            raise ValueError(f"there is no seat {number!r}: seats count from 1 to {self.players}")
