"""The game as everyone sees it, and how an action changes it.

A position holds no wind that has not been shown. The one secret that the rules ever need, the
wind of the mover's front stone, is passed in by whoever knows it.
"""

from typing import NamedTuple

from goldener_drache.rules.actions import (
    ALLOW,
    LIGHTNING,
    PASS,
    STORM,
    Action,
    Move,
    SecretStart,
    Side,
    Start,
)
from goldener_drache.rules.board import Board, Field
from goldener_drache.rules.cards import ALL_CARDS, Cards
from goldener_drache.rules.events import Event
from goldener_drache.rules.stones import STONES_PER_SEAT, Wind, stones_of

TURN_MOVES = 3
STORM_MOVES = 5
EXTRA_MOVES = STORM_MOVES - TURN_MOVES  # that a storm adds

# Among those who have seen a stone, None stands for the spectators.
EVERYONE: frozenset[int | None] = frozenset([None, 1, 2, 3, 4, 5])


class Place(NamedTuple):
    """What one seat has on the table. Stones go by their numbers."""

    field: Field
    under: int
    holder: tuple[int, ...]
    storms: int
    lightning: int


class Turn(NamedTuple):
    """The turn in progress."""

    round: int = 1
    mover: int = 1
    moves_left: int = TURN_MOVES
    stormed: bool = False
    asked: int | None = None  # the seat that must answer a laid stone
    vetoed: frozenset[int] = frozenset()  # dragons that are safe from the front stone


class Position(NamedTuple):
    """Everything about a game that is no secret."""

    players: int
    board: Board
    round_limit: int
    places: tuple[Place, ...] = ()  # of the seats that have set up
    turn: Turn = Turn()
    seen_by: tuple[frozenset[int | None], ...] = ()  # for each stone
    events: tuple[Event, ...] = ()
    winner: int | None = None
    is_over: bool = False
    cards: tuple[Cards, ...] = ()  # what each seat starts with; empty without a handicap

    @property
    def in_setup(self) -> bool:
        return len(self.places) < self.players

    @property
    def to_act(self) -> int | None:
        if self.in_setup:
            return len(self.places) + 1
        return None if self.is_over else self.turn.asked or self.turn.mover

    @property
    def front(self) -> int:
        """The stone that the mover plays next. A laid stone counts until it is flown onto."""
        return self.places[self.turn.mover - 1].holder[0]

    @property
    def starting_cards(self) -> tuple[Cards, ...]:
        return self.cards or (ALL_CARDS,) * self.players

    def after(self, action: Action, wind: Wind) -> "Position":
        """The position after a legal action. `wind` is that of the front stone."""
        assert not isinstance(action, Start), "set-up goes through after_start"
        turn = self.turn
        if action == STORM:
            return self._storm()
        if action == PASS:
            return self._pass(wind)
        if isinstance(action, Move):
            dragon = action.dragon
            event = self._flight(turn.mover, action, dragon, wind)
            if dragon != turn.mover and self.places[dragon - 1].lightning:
                return self._show()._log(event._replace(kind="lay"), turn._replace(asked=dragon))
            return self._show()._fly(event)
        assert turn.asked is not None
        if action == LIGHTNING:
            return self._veto(turn.asked, wind)
        return self._fly(self._flight(turn.asked, ALLOW, turn.asked, wind))

    def after_start(self, side: Side | None) -> "Position":
        """The position after the next seat has set up."""
        seat = len(self.places) + 1
        under, *holder = stones_of(seat)
        field = self.board.start_field(seat, side)
        event = Event("start", seat, SecretStart(side), round=0, dragon=seat, target=field)
        place = Place(field, under, tuple(holder), *self.starting_cards[seat - 1])
        return self._replace(
            places=(*self.places, place),
            seen_by=self.seen_by + (frozenset([seat]),) * STONES_PER_SEAT,
            events=(*self.events, event),
        )

    def _storm(self) -> "Position":
        turn = self.turn
        place = self.places[turn.mover - 1]
        moves_left = turn.moves_left + EXTRA_MOVES
        return self._with(turn.mover, place._replace(storms=place.storms - 1))._log(
            Event("storm", turn.mover, STORM, turn.round, turn.mover),
            turn._replace(moves_left=moves_left, stormed=True),
        )

    def _pass(self, wind: Wind) -> "Position":
        mover, stone = self.turn.mover, self.front
        event = Event("pass", mover, PASS, self.turn.round, mover, stone=stone, wind=wind)
        return self._show()._requeue(stone)._end_move(event)

    def _veto(self, owner: int, wind: Wind) -> "Position":
        place = self.places[owner - 1]
        return self._with(owner, place._replace(lightning=place.lightning - 1))._log(
            self._flight(owner, LIGHTNING, owner, wind)._replace(kind="veto"),
            self.turn._replace(asked=None, vetoed=self.turn.vetoed | {owner}),
        )

    def _flight(self, seat: int, action: Action, dragon: int, wind: Wind) -> Event:
        assert not isinstance(action, Start)
        turn, source = self.turn, self.places[dragon - 1].field
        target = source.towards(wind)
        return Event(
            "fly", seat, action, turn.round, turn.mover, dragon, self.front, wind, source, target
        )

    def _fly(self, event: Event) -> "Position":
        dragon, target = event.dragon, event.target
        assert dragon is not None
        assert target is not None
        place = self.places[dragon - 1]
        freed = place.under
        seen_by = self.seen_by[freed] | {self.turn.mover}
        event = event._replace(freed=freed, freed_seen_by=seen_by)
        flown = (
            self._with(dragon, place._replace(field=target, under=self.front))
            ._requeue(freed)
            ._seen(freed, seen_by)
        )
        if self.board.is_gold(target):
            return flown._end_game(event, winner=dragon)
        return flown._end_move(event)

    def _end_move(self, event: Event) -> "Position":
        turn = self.turn
        if turn.moves_left > 1:
            return self._log(event, Turn(turn.round, turn.mover, turn.moves_left - 1, turn.stormed))
        if turn.mover < self.players:
            return self._log(event, Turn(turn.round, turn.mover + 1))
        if turn.round < self.round_limit:
            return self._log(event, Turn(turn.round + 1))
        return self._end_game(event, winner=None)

    def _end_game(self, event: Event, winner: int | None) -> "Position":
        turn = Turn(self.turn.round, self.turn.mover, moves_left=0)
        seen_by = (EVERYONE,) * len(self.seen_by)
        return self._log(event, turn)._replace(winner=winner, is_over=True, seen_by=seen_by)

    def _requeue(self, stone: int) -> "Position":
        """The front stone leaves the mover's holder, and `stone` enters at the back."""
        place = self.places[self.turn.mover - 1]
        return self._with(self.turn.mover, place._replace(holder=(*place.holder[1:], stone)))

    def _show(self) -> "Position":
        return self._seen(self.front, EVERYONE)

    def _seen(self, stone: int, seen_by: frozenset[int | None]) -> "Position":
        if self.seen_by[stone] == seen_by:
            return self
        return self._replace(seen_by=(*self.seen_by[:stone], seen_by, *self.seen_by[stone + 1 :]))

    def _with(self, seat: int, place: Place) -> "Position":
        return self._replace(places=(*self.places[: seat - 1], place, *self.places[seat:]))

    def _log(self, event: Event, turn: Turn) -> "Position":
        return self._replace(events=(*self.events, event), turn=turn)
