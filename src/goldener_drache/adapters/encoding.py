"""The one encoding of actions and observations. docs/program/research.md describes it."""

from collections.abc import Callable
from functools import cache, lru_cache, partial
from math import prod
from operator import itemgetter
from random import Random
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from goldener_drache.adapters.actions import (
    FIRST_WIND,
    NAMES,
    Draft,
    decode,
    draft_of,
    legal_numbers,
    number_of,
)
from goldener_drache.boards import built_in_board
from goldener_drache.bots.bot import choices
from goldener_drache.rules.actions import MAX_PLAYERS, Action, SecretStart, Start
from goldener_drache.rules.board import Board
from goldener_drache.rules.cards import CARDS, Cards, CardsBySeat
from goldener_drache.rules.game import ROUND_LIMIT, Game, View
from goldener_drache.rules.position import STORM_MOVES, Place
from goldener_drache.rules.stones import STONES_PER_SEAT, WINDS, Wind, origin_of

__all__ = ["ACTIONS", "VERSION", "Encoding", "PolicyBot", "numbers_of"]

# Agents are trained on this layout: another one needs another version, beside this one.
VERSION = 1
ACTIONS = NAMES

ROUND_BITS = 16
_SYMBOLS = ".VG12345"
_ORIGINS = tuple(map(origin_of, range(MAX_PLAYERS * STONES_PER_SEAT)))

Bits = NDArray[np.int8]


class Encoding:
    """Observations for games of this size: `size` zeros and ones, in the named parts of `shapes`.

    Wherever a part lists the seats, the viewer's comes first and the others follow in turn.
    """

    def __init__(
        self,
        players: int = 2,
        board: Board | str | None = None,
        round_limit: int = ROUND_LIMIT,
        cards: CardsBySeat | None = None,
    ) -> None:
        if isinstance(board, str):
            board = built_in_board(board)
        self.new_game = game = Game.new(players, board, round_limit, cards)
        if round_limit >= 1 << ROUND_BITS:
            raise ValueError(f"the encoding holds at most {(1 << ROUND_BITS) - 1} rounds")
        players, grid = game.players, (game.board.height, game.board.width)
        self.shapes: dict[str, tuple[int, ...]] = {
            "stones": (players, STONES_PER_SEAT, len(WINDS) + 2 * players + 1),
            "dragons": (players, *grid),
            "storms": (players, CARDS),
            "lightning": (players, CARDS),
            "to_act": (players,),
            "mover": (players,),
            "vetoed": (players,),
            "winner": (players,),
            "moves_left": (STORM_MOVES,),
            "stormed": (1,),
            "viewer": (players,),
            "round": (ROUND_BITS,),
            "round_limit": (ROUND_BITS,),
            "board": (len(_SYMBOLS), *grid),
        }
        self.offsets: dict[str, int] = {}
        self.size = 0
        for name, shape in self.shapes.items():
            self.offsets[name] = self.size
            self.size += prod(shape)
        self.blank = self._blank(game)

    def split(self, observations: ArrayLike) -> dict[str, NDArray[Any]]:
        """The named parts of one observation or of a batch, in their shapes."""
        bits = np.asarray(observations)
        if bits.shape[-1:] != (self.size,):
            raise ValueError(f"an observation has {self.size} entries, not the shape {bits.shape}")
        batch = bits.shape[:-1]
        return {
            name: bits[..., start : start + prod(shape)].reshape(*batch, *shape)
            for (name, shape), start in zip(self.shapes.items(), self.offsets.values(), strict=True)
        }

    def observe(self, view: View, draft: Draft = ()) -> Bits:
        """What a view holds, without its history. `draft` is the viewer's set-up so far."""
        self._check(view)
        # A bytearray takes single writes several times faster than an array does.
        bits = bytearray(self.blank)
        self._write_stones(bits, view, draft)
        self._write_places(bits, view)
        self._write_turn(bits, view)
        return np.frombuffer(bits, np.int8)

    def _check(self, view: View) -> None:
        if not isinstance(view, View):
            raise TypeError("an observation is of a view: pass game.view(seat)")
        for name in ("players", "board", "round_limit"):
            found, own = getattr(view.position, name), getattr(self.new_game.position, name)
            if found is not own and found != own:
                raise ValueError(f"this view and the encoding differ in their {name}")

    def _write_stones(self, bits: bytearray, view: View, draft: Draft) -> None:
        position, players, first = view.position, view.players, view.viewer or 1
        encoded = partial(_stone, players, first)
        stones = list(map(encoded, view.winds, _ORIGINS, position.seen_by))
        rows = [itemgetter(place.under, *place.holder)(stones) for place in position.places]
        if draft:
            rows.append([encoded(WINDS[n - FIRST_WIND], first, frozenset([first])) for n in draft])
        offset, seat_size = self.offsets["stones"], prod(self.shapes["stones"][1:])
        for seat, row in enumerate(map(b"".join, rows), start=1):
            start = offset + (seat - first) % players * seat_size
            bits[start : start + len(row)] = row

    def _write_places(self, bits: bytearray, view: View) -> None:
        (players, height, width), at = self.shapes["dragons"], self.offsets
        first, places = view.viewer or 1, view.position.places
        for seat, place in enumerate(places, start=1):
            row, field = (seat - first) % players, place.field
            bits[at["dragons"] + (row * height + field.row) * width + field.column] = 1
        # A seat that has yet to set up has the cards that it starts with.
        hands: tuple[Place | Cards, ...] = places + view.position.cards[len(places) :]
        for seat, hand in enumerate(hands, start=1):
            row = (seat - first) % players
            for spent in range(hand.storms, CARDS):
                bits[at["storms"] + row * CARDS + spent] = 0
            for spent in range(hand.lightning, CARDS):
                bits[at["lightning"] + row * CARDS + spent] = 0

    def _write_turn(self, bits: bytearray, view: View) -> None:
        position, at, first = view.position, self.offsets, view.viewer or 1
        marks = [("to_act", position.to_act), ("mover", view.mover), ("winner", position.winner)]
        for name, seat in marks + [("vetoed", dragon) for dragon in position.turn.vetoed]:
            if seat:
                bits[at[name] + (seat - first) % position.players] = 1
        if moves_left := view.moves_left:
            bits[at["moves_left"] + moves_left - 1] = 1
        bits[at["stormed"]] = position.turn.stormed
        bits[at["viewer"] + first - 1] = view.viewer is not None
        bits[at["round"] : at["round"] + ROUND_BITS] = _binary(view.round)

    def _blank(self, game: Game) -> bytes:
        """An observation with only the parts that never change, and with no card spent."""
        bits = np.zeros(self.size, np.int8)
        parts = self.split(bits)
        parts["storms"][:] = parts["lightning"][:] = 1
        parts["round_limit"][:] = list(_binary(game.round_limit))
        for field, symbol in game.board.symbols.items():
            parts["board"][_SYMBOLS.index(symbol), field.row, field.column] = 1
        return bits.tobytes()


class PolicyBot:
    """A bot from a function `policy(observation, mask)` that returns an action's number."""

    def __init__(self, policy: Callable[[Bits, Bits], int]) -> None:
        self._policy = policy

    def choose(self, view: View) -> Action:
        choices(view)
        encoding = _encoding(view.players, view.board, view.round_limit)
        chosen: Action | Draft = ()
        while isinstance(chosen, tuple):
            mask = mask_of(legal_numbers(view, chosen))
            chosen = decode(view, chosen, self._policy(encoding.observe(view, chosen), mask))
        return chosen


def numbers_of(view: View, action: Action | str) -> list[int]:
    """The number of an action of the seat to act, or the six or seven numbers of a set-up."""
    choices(view)
    # Any deal that fits the view judges the action alike, and turns notation into an action.
    played = view.sample(Random(0)).play(action).history[-1]
    assert not isinstance(played, SecretStart)
    if isinstance(played, Start):
        return list(draft_of(played))
    return [number_of(played, view.position.turn.mover, view.players)]


def mask_of(numbers: list[int]) -> Bits:
    mask = bytearray(len(ACTIONS))
    for number in numbers:
        mask[number] = 1
    return np.frombuffer(mask, np.int8)


_encoding = lru_cache(maxsize=8)(Encoding)


@cache
def _stone(
    players: int, first: int, wind: Wind | None, origin: int, seen_by: frozenset[int | None]
) -> bytes:
    seats = [(first - 1 + ahead) % players + 1 for ahead in range(players)]
    return bytes(
        [wind == candidate for candidate in WINDS]
        + [origin == seat for seat in seats]
        + [viewer in seen_by for viewer in (*seats, None)]
    )


@lru_cache(maxsize=256)
def _binary(number: int) -> bytes:
    return bytes(number >> bit & 1 for bit in range(ROUND_BITS))
