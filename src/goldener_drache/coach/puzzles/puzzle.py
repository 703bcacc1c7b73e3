"""A puzzle, and the name that it gets from its position."""

import hashlib
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

from goldener_drache.coach.ideas import IdeaCode
from goldener_drache.coach.puzzles.task import Line, PuzzleKind
from goldener_drache.rules.actions import STORM
from goldener_drache.rules.game import Game

# No vowels and no digits, so that an id is never a word or a number.
_ID_LETTERS = "bcdfghjkmnpqrstvwxz"
_ID_LENGTH = 8


@dataclass(frozen=True)
class Puzzle:
    id: str
    kind: PuzzleKind
    players: int
    replay: Callable[[], Game]  # most puzzles are only ever listed, which needs no game
    solution: Line  # the main line, with the rivals' actions
    themes: tuple[IdeaCode, ...] = ()
    rating: int | None = None  # a player's own puzzle has none
    ways: int = 0  # `ways_of` it, as a file has them: choosing a puzzle needs no game either

    @cached_property
    def game(self) -> Game:
        """Its seat to act is the solver."""
        return self.replay()


def ways_of(start: Game, solution: Line) -> int:
    """Someone who acts at random finds the solution once in so many tries."""
    game, ways = start, 1
    for action in solution:
        if game.to_act == start.to_act:
            ways *= sum(one != STORM or game.moves_left == 1 for one in game.legal_actions())
        game = game.play(action)
    return ways


def id_of(game: Game) -> str:
    """It depends on the position alone, so that links and progress outlast a new mining."""
    turn, winds = game.position.turn, game.winds
    words: list[object] = [*game.board.rows, turn.mover, turn.moves_left, int(turn.stormed)]
    words += [turn.asked or 0, *sorted(turn.vetoed)]
    for place in game.position.places:
        stones = (winds[stone] for stone in (place.under, *place.holder))
        words += [place.field, *stones, place.storms, place.lightning]
    number = int.from_bytes(hashlib.sha256(" ".join(map(str, words)).encode()).digest())
    base = len(_ID_LETTERS)
    return "".join(_ID_LETTERS[number // base**place % base] for place in range(_ID_LENGTH))
