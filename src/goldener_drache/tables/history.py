"""A game's actions as a table remembers them.

A `Game` carries all its events, so each action costs more than the one before. A table keeps the
history itself, and plays on a game that carries only its last event. So a long log loads in time
proportional to its length, and a take-back is a look-up.
"""

from collections.abc import Iterable
from typing import NamedTuple

from goldener_drache.rules.events import Event
from goldener_drache.rules.game import Game
from goldener_drache.rules.position import Position
from goldener_drache.tables.entries import By
from goldener_drache.work import Work, in_slices


class Played(NamedTuple):
    """One action, and the position after it. Neither holds a secret."""

    n: int  # its number among the table's events, from 1
    place: int  # among the game's actions, from 0
    by: By
    position: Position  # with this action as its only event
    revealing: bool  # somebody learned a stone by it

    @staticmethod
    def between(before: Position, after: Position, n: int, place: int, by: By) -> "Played":
        alone = after._replace(events=after.events[-1:])
        return Played(n, place, by, alone, before.seen_by != after.seen_by)

    @property
    def event(self) -> Event:
        return self.position.events[-1]


def retrace(game: Game, actions: Iterable[str]) -> Work[tuple[Game, list[Played]]]:
    """A new game after these actions, with its whole history, and each of them as played."""
    line: list[Played] = []
    for some in in_slices(actions):
        if line:
            yield
        for action in some:
            after = game.play(action)
            n = len(line) + 1
            line.append(Played.between(game.position, after.position, n, n - 1, "person"))
            game = Game(line[-1].position, after.winds)
    return with_history(game, line), line


def with_history(game: Game, line: Iterable[Played]) -> Game:
    return Game(game.position._replace(events=tuple(played.event for played in line)), game.winds)
