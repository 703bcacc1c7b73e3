"""A game with all its secrets, and one viewer's share of it."""

from collections.abc import MutableSequence
from dataclasses import dataclass
from operator import index
from typing import Any, Protocol

from goldener_drache.rules import legality
from goldener_drache.rules.actions import MAX_PLAYERS, Action, Start, parse_action
from goldener_drache.rules.board import Board
from goldener_drache.rules.cards import CardsBySeat, dealt
from goldener_drache.rules.diagram import diagram
from goldener_drache.rules.errors import IllegalAction
from goldener_drache.rules.knowledge import Knowledge
from goldener_drache.rules.picture import picture
from goldener_drache.rules.position import Position
from goldener_drache.rules.stones import WINDS, stones_of

MIN_PLAYERS = 2
ROUND_LIMIT = 100


class Shuffler(Protocol):
    """A source of randomness, such as `random.Random` or a NumPy `Generator`."""

    def shuffle(self, x: MutableSequence[Any], /) -> None: ...


class _Drawn(Knowledge):
    """Prints as a diagram, and shows as a picture in a notebook."""

    __slots__ = ()

    def __str__(self) -> str:
        return diagram(self)

    def _repr_svg_(self) -> str:
        return picture(self)


@dataclass(frozen=True, slots=True, repr=False)
class Game(_Drawn):
    """A game at one moment. It never changes: `play` returns a new one."""

    @staticmethod
    def new(
        players: int = 2,
        board: Board | None = None,
        round_limit: int = ROUND_LIMIT,
        cards: CardsBySeat | None = None,
    ) -> "Game":
        """A game before set-up, on the classic board unless another is given.

        `cards` is a house rule: with `{2: (1, 0)}`, seat 2 starts with one storm and no lightning.
        """
        if players not in range(MIN_PLAYERS, MAX_PLAYERS + 1):
            raise ValueError(f"a game has {MIN_PLAYERS} to {MAX_PLAYERS} players, not {players!r}")
        if index(round_limit) < 1:
            raise ValueError(f"the round limit must be 1 or more, not {round_limit}")
        if board is not None and not isinstance(board, Board):
            raise TypeError("board must be a Board: use built_in_board(id) or Board.parse(text)")
        hands = () if cards is None else dealt(index(players), cards)
        position = Position(index(players), board or Board.classic(), index(round_limit))
        return Game(position._replace(cards=hands), ())

    def restarted(self) -> "Game":
        """This game before its set-up. Internal."""
        return Game.new(self.players, self.board, self.round_limit, self.cards)

    def play(self, action: Action | str) -> "Game":
        """The game after an action of the seat to act.

        Raises `NotationError` for text that is no action, and `IllegalAction` with the reason.
        """
        if not isinstance(action, Action):
            action = parse_action(str(action))
        position = self.position
        if position.to_act is None:
            raise IllegalAction("game_over")
        if position.in_setup:
            if refusal := legality.start_refusal(position.to_act, action):
                raise refusal
            assert isinstance(action, Start)
            return Game(position.after_start(action.side), self.winds + action.winds)
        wind = self._front_wind()
        if refusal := legality.refusal(position, wind, action):
            raise refusal
        return Game(position.after(action, wind), self.winds)

    def view(self, viewer: int | None) -> "View":
        """What a seat knows; None gives a spectator's view."""
        if viewer is not None:
            self._check_seat(viewer)
        pairs = zip(self.winds, self.position.seen_by, strict=True)
        known = [wind if viewer in seen_by else None for wind, seen_by in pairs]
        return View(self.position, tuple(known), viewer)

    def __repr__(self) -> str:
        return f"<Game of {self.players} after {len(self.position.events)} actions>"


@dataclass(frozen=True, slots=True, repr=False)
class View(_Drawn):
    """What one seat, or a spectator, knows of a game. Equal knowledge gives equal views."""

    viewer: int | None

    def legal_actions(self) -> list[Action]:
        """The viewer's legal actions: none unless it is to act."""
        return Knowledge.legal_actions(self) if self.viewer == self.to_act else []

    def sample(self, rng: Shuffler) -> Game:
        """One of the games that fit this view, each as likely as any other."""
        winds = list(self.winds)
        for seat in range(1, len(self.position.places) + 1):
            seen = {winds[stone] for stone in stones_of(seat)}
            unseen = [wind for wind in WINDS if wind not in seen]
            rng.shuffle(unseen)
            for stone in stones_of(seat):
                winds[stone] = winds[stone] or unseen.pop()
        return Game(self.position, tuple(winds))

    def _sees_start_of(self, seat: int) -> bool:
        return seat == self.viewer or self.is_over

    def __repr__(self) -> str:
        viewer = f"seat {self.viewer}" if self.viewer else "a spectator"
        return f"<View of {viewer} after {len(self.position.events)} actions>"
