"""A game's actions as a table remembers them."""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from goldener_drache.rules.actions import Action
from goldener_drache.rules.events import Event
from goldener_drache.rules.game import Game
from goldener_drache.rules.knowledge import Knowledge

By = Literal["person", "bot", "timer", "standing"]


class Then(NamedTuple):
    """Whose decision it is."""

    to_act: int | None
    mover: int | None
    moves_left: int
    round: int
    stormed: bool

    @staticmethod
    def of(game: Knowledge) -> "Then":
        stormed = game.position.turn.stormed
        return Then(game.to_act, game.mover, game.moves_left, game.round, stormed)


class Played(NamedTuple):
    """One action. Like the event in it, it holds no secret."""

    n: int  # its number among the table's events
    event: Event
    by: By
    then: Then
    revealing: bool  # somebody learned a stone by it

    @staticmethod
    def between(before: Knowledge, after: Knowledge, n: int, by: By = "person") -> "Played":
        revealing = before.position.seen_by != after.position.seen_by
        return Played(n, after.position.events[-1], by, Then.of(after), revealing)


def retraced(game: Game, actions: Iterable[Action | str]) -> Iterator[tuple[Game, Played]]:
    """The game after each of these actions, with the action."""
    for n, action in enumerate(actions, start=1):
        before, game = game, game.play(action)
        yield game, Played.between(before, game, n)


def rewound(game: Game, length: int) -> Game:
    """The game after its first `length` actions."""
    earlier = Game.new(game.players, game.board, game.round_limit)
    for action in game.history[:length]:
        earlier = earlier.play(action if isinstance(action, Action) else str(action))
    return earlier
