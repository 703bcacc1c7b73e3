"""A plan: actions within the turn in progress, each with what it does on the board."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from goldener_drache.rules.actions import Action
from goldener_drache.rules.events import Event
from goldener_drache.rules.game import View
from goldener_drache.rules.position import Position


class Planned(NamedTuple):
    action: Action
    after: Position

    @property
    def event(self) -> Event:
        return self.after.events[-1]


Plan = tuple[Planned, ...]


def plan_of(view: View, actions: Iterable[Action]) -> Plan:
    """The actions must be legal, and the viewer must know their stones."""
    return tuple(_follow(view, actions))


def _follow(view: View, actions: Iterable[Action]) -> Iterator[Planned]:
    position = view.position
    for action in actions:
        wind = view.winds[position.front]
        assert wind is not None, "a turn has no more moves than a holder has stones"
        position = position.after(action, wind)
        yield Planned(action, position)
