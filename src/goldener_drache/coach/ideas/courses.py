"""A line, told stone by stone."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from goldener_drache.coach.ideas.idea import Obstacle
from goldener_drache.coach.lines import next_turn_of, turns_between, until
from goldener_drache.coach.plans import Plan
from goldener_drache.rules import legality
from goldener_drache.rules.actions import LIGHTNING, STORM, Action
from goldener_drache.rules.board import Board, Field
from goldener_drache.rules.events import Event
from goldener_drache.rules.game import View
from goldener_drache.rules.position import TURN_MOVES, Position
from goldener_drache.rules.stones import Wind

SOUTHWARD = frozenset([Wind.SE, Wind.S, Wind.SW])


def way(board: Board, field: Field, wind: Wind) -> tuple[Field, ...]:
    """The field, and the one that the wind points to if there is one."""
    return tuple(one for one in (field, field.towards(wind)) if one in board.symbols)


def leads_nearer(board: Board, field: Field, wind: Wind) -> bool:
    return board.flights_to_gold(field.towards(wind)) < board.flights_to_gold(field)


def terrain(board: Board, target: Field) -> Obstacle | None:
    """Why no dragon can ever land there."""
    if board.can_land(target):
        return None
    return "volcano" if target in board.symbols else "edge"


@dataclass(frozen=True)
class Use:
    """One stone, from when it is in front until it is flown onto or passed."""

    turn: int  # 0 is that of the decision
    first: int  # the number of the line's steps before it
    last: int  # and with it
    before: Position
    event: Event  # the flight or the pass
    is_forced: bool  # the mover could lay it nowhere else, and could not pass

    @property
    def mover(self) -> int:
        return self.before.turn.mover

    @property
    def stone(self) -> int:
        return self.before.front

    @property
    def wind(self) -> Wind:
        assert self.event.wind
        return self.event.wind

    @property
    def flight(self) -> tuple[Field, ...]:
        return tuple(filter(None, (self.event.source, self.event.target)))

    def gain(self, seat: int) -> int:
        """The flights by which it brings this seat's dragon nearer to gold."""
        if self.event.dragon != seat:
            return 0
        before, after = map(self.before.board.flights_to_gold, self.flight)
        return before - after

    def could_carry(self, seat: int) -> bool:
        """Whether this seat's dragon could fly nearer to gold on it."""
        field = self.before.places[seat - 1].field
        return not self.obstacle(seat) and leads_nearer(self.before.board, field, self.wind)

    @property
    def hurts_mover(self) -> bool:
        """It sets the mover back, or brings a rival nearer to gold."""
        return self._worth < 0

    @property
    def helps_mover(self) -> bool:
        return self._worth > 0

    @property
    def _worth(self) -> int:
        dragon = self.event.dragon or self.mover
        return self.gain(dragon) if dragon == self.mover else -self.gain(dragon)

    def in_way(self, seat: int) -> int | None:
        """The dragon on the field to which it points this seat's."""
        places = self.before.places
        target = places[seat - 1].field.towards(self.wind)
        return next((n for n, place in enumerate(places, 1) if place.field == target), None)

    def obstacle(self, seat: int) -> Obstacle | None:
        """What keeps this seat's dragon from flying on it."""
        target = self.before.places[seat - 1].field.towards(self.wind)
        return "dragon" if self.in_way(seat) else terrain(self.before.board, target)


@dataclass(frozen=True)
class Course:
    view: View
    steps: Plan

    @property
    def seat(self) -> int:
        assert self.view.viewer
        return self.view.viewer

    @property
    def next_turn(self) -> int:
        """The number of the next turn that the seat begins."""
        return next_turn_of(self.view.position, self.seat)

    @property
    def end(self) -> Position:
        return self.steps[-1].after

    @property
    def last_turn(self) -> int:
        """The turn in which the game ends, or the first that the line does not complete."""
        return turns_between(self.view.position, self.end)

    @cached_property
    def uses(self) -> dict[tuple[int, int], Use]:
        """By mover and stone: the first time that this mover plays it."""
        found: dict[tuple[int, int], Use] = {}
        for use in self._uses():
            found.setdefault((use.mover, use.stone), use)
        return found

    @cached_property
    def first_turn(self) -> Plan:
        """The rest of the turn of the decision."""
        return until(self.view, self.steps, 0)

    @property
    def turn_end(self) -> Position:
        return self.first_turn[-1].after

    def next_stones(self, seat: int) -> tuple[Field, tuple[int, ...]]:
        """Where that turn leaves a seat's dragon, and the stones of the seat's next turn."""
        place = self.turn_end.places[seat - 1]
        return place.field, place.holder[:TURN_MOVES]

    def leading_on(self, seat: int) -> list[int]:
        """Those of them that are known to point nearer to gold from there."""
        (field, stones), board = self.next_stones(seat), self.view.board
        winds = ((stone, self.view.winds[stone]) for stone in stones)
        return [stone for stone, wind in winds if wind and leads_nearer(board, field, wind)]

    def southward_stones(self, seat: int, turn: int) -> set[int]:
        """Those that a seat is known to hold when this turn ends."""
        holder = until(self.view, self.steps, turn)[-1].after.places[seat - 1].holder
        return {stone for stone in holder if self.view.winds[stone] in SOUTHWARD}

    def completes(self, turn: int) -> bool:
        return self.end.is_over or self.last_turn > turn

    def wins_by(self, seat: int, turn: int) -> bool:
        return self.end.winner == seat and self.last_turn <= turn

    def end_field(self, seat: int) -> Field:
        return self.end.places[seat - 1].field

    def step_of(self, card: Action, seat: int) -> int:
        """The step, from 1, by which a seat first plays this card in the decision's turn; or 0."""
        events = enumerate((step.event for step in self.first_turn), start=1)
        return next((n for n, event in events if (event.action, event.seat) == (card, seat)), 0)

    def veto_of(self, seat: int) -> tuple[int, tuple[Field, ...], int | None]:
        """The step of a seat's first lightning in that turn, and the flight and stone it stops."""
        step = self.step_of(LIGHTNING, seat)
        veto = self.steps[step - 1].event
        return step, tuple(filter(None, (veto.source, veto.target))), veto.stone

    def _uses(self) -> Iterator[Use]:
        start = self.view.position
        positions = [start, *(step.after for step in self.steps)]
        first, is_forced = 0, False
        for number, step in enumerate(self.steps):
            before, event = positions[number], step.event
            if event.wind and not before.turn.asked:
                actions = legality.legal_actions(before, event.wind)
                is_forced = len(set(actions) - {STORM}) == 1
            if event.kind in ("fly", "pass"):
                turn = turns_between(start, before)
                yield Use(turn, first, number + 1, positions[first], event, is_forced)
                first = number + 1
