"""OpenSpiel's observations and information states, as tensors and as text. Internal."""

from functools import lru_cache
from typing import Any

import numpy as np

from goldener_drache.adapters.actions import FIRST_WORD, NAMES, Draft, number_of
from goldener_drache.adapters.encoding import Encoding
from goldener_drache.rules.actions import ALLOW, SecretStart
from goldener_drache.rules.cards import CARDS
from goldener_drache.rules.events import Event
from goldener_drache.rules.game import Game, View
from goldener_drache.rules.position import EXTRA_MOVES, TURN_MOVES
from goldener_drache.rules.stones import origin_of

_HISTORY_WORDS = 3  # pass, storm and lightning; an allow follows from what comes after it


def longest_history(game: Game) -> int:
    """The most actions that a game can have, without set-up and without `allow`."""
    storm = 1 + EXTRA_MOVES  # the card, and the moves that it adds
    veto = 2  # the vain move, and the card
    return game.players * (game.round_limit * TURN_MOVES + CARDS * (storm + veto))


class Observer:
    """The encoding's observation; with `recall`, followed by the public actions so far.

    Together they are perfect recall: the actions say how every stone came to its place, and so
    at which moment the viewer saw each wind that it knows.
    """

    def __init__(self, encoding: Encoding, recall: bool, private: bool) -> None:
        self._encoding, self._recall, self._private = encoding, recall, private
        game = encoding.new_game
        rows, columns = longest_history(game) if recall else 0, game.players + _HISTORY_WORDS
        self.tensor = np.zeros(encoding.size + rows * columns, np.float32)
        self.dict = encoding.split(self.tensor[: encoding.size])
        if recall:
            self.dict["history"] = self.tensor[encoding.size :].reshape(rows, columns)

    def set_from(self, state: Any, player: int) -> None:
        view, draft = self._known(state, player)
        self.tensor[: self._encoding.size] = self._encoding.observe(view, draft)
        if self._recall:
            columns = _history_columns(view)
            self.dict["history"].fill(0)
            self.dict["history"][range(len(columns)), columns] = 1

    def string_from(self, state: Any, player: int) -> str:
        view, draft = self._known(state, player)
        viewer = f"seat {view.viewer}" if view.viewer else "spectator"
        drafted = ["set-up: " + ", ".join(NAMES[number] for number in draft)] if draft else []
        return "\n".join([viewer, *(_recalled if self._recall else _present)(view), *drafted])

    def _known(self, state: Any, player: int) -> tuple[View, Draft]:
        known: tuple[View, Draft] = state.episode.known_to(player + 1 if self._private else None)
        return known


def _history_columns(view: View) -> list[int]:
    """For each action: its dragon, counted from the viewer, or its word after the dragons."""
    numbers = (
        number_of(event.action, view.viewer or 1, view.players)
        for event in view.position.events
        if not isinstance(event.action, SecretStart) and event.action != ALLOW
    )
    return [n if n < FIRST_WORD else n - FIRST_WORD + view.players for n in numbers]


def _recalled(view: View) -> list[str]:
    """The known winds, in the order in which the stones were set up, and all the actions."""
    return [
        "winds: " + " ".join([wind or "?" for wind in view.winds]),
        "; ".join(map(_told, view.position.events)),
    ]


@lru_cache(maxsize=4096)
def _told(event: Event) -> str:
    shown = f" ({event.wind})" if event.wind and event.seat == event.mover else ""
    return f"{event.seat}: {event.action}{shown}"


def _present(view: View) -> list[str]:
    """The diagram, and what it leaves out."""
    position, turn = view.position, view.position.turn
    lines = [str(view), f"stormed: {turn.stormed}, vetoed: {sorted(turn.vetoed)}"]
    for seat, place in enumerate(position.places, start=1):
        stones = (_provenance(view, stone) for stone in (place.under, *place.holder))
        lines.append(f"seat {seat}, origin/seen by: " + " ".join(stones))
    return lines


def _provenance(view: View, stone: int) -> str:
    seen_by = view.position.seen_by[stone]
    seats = "all" if None in seen_by else "".join(sorted(map(str, seen_by)))
    return f"{origin_of(stone)}/{seats}"
