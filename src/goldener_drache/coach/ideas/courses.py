"""A line, told stone by stone."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from goldener_drache.coach.ideas.idea import Obstacle
from goldener_drache.coach.lines import next_turn_of, turns_between
from goldener_drache.coach.plans import Plan
from goldener_drache.rules import legality
from goldener_drache.rules.actions import STORM
from goldener_drache.rules.board import Field
from goldener_drache.rules.events import Event
from goldener_drache.rules.game import View
from goldener_drache.rules.position import Position
from goldener_drache.rules.stones import Wind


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

    def way(self, seat: int) -> tuple[Field, ...]:
        """Where this seat's dragon stands, and the field that the stone points to, if any."""
        field = self.before.places[seat - 1].field
        return tuple(
            one for one in (field, field.towards(self.wind)) if one in self.before.board.symbols
        )

    def obstacle(self, seat: int) -> Obstacle | None:
        """What keeps this seat's dragon from flying on it."""
        target = self.before.places[seat - 1].field.towards(self.wind)
        if not self.before.board.can_land(target):
            return "volcano" if target in self.before.board.symbols else "edge"
        return "dragon" if any(place.field == target for place in self.before.places) else None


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
        """By mover and stone: its first use, up to the end of the seat's next turn."""
        found: dict[tuple[int, int], Use] = {}
        for use in self._uses():
            if use.turn <= self.next_turn:
                found.setdefault((use.mover, use.stone), use)
        return found

    def events(self, last_turn: int) -> Iterator[tuple[int, Event]]:
        """Up to the end of that turn, each with the number of steps after which it shows."""
        before = self.view.position
        for number, step in enumerate(self.steps, start=1):
            if turns_between(self.view.position, before) <= last_turn:
                yield number, step.event
            before = step.after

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
