"""Many games at once, on the compiled kernel. `BatchEnv` is public; see docs/research.md."""

from operator import index
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from goldener_drache.adapters import batch_kernel as kernel
from goldener_drache.adapters.actions import FIRST_SIDE, FIRST_WIND, IllegalNumber
from goldener_drache.adapters.encoding import ACTIONS, Bits, Encoding
from goldener_drache.adapters.episode import payoffs
from goldener_drache.engine.kernel.jit import Struct, struct, structs
from goldener_drache.engine.kernel.state import NOBODY, STATE, UNDECIDED, pack
from goldener_drache.engine.kernel.terrain import landscape
from goldener_drache.rules.board import Board
from goldener_drache.rules.game import ROUND_LIMIT

__all__ = ["BatchEnv"]


class Step(NamedTuple):
    """One row for each game. Where a game has just ended, the first three are the next game's."""

    observations: Bits  # of the player to act
    masks: Bits
    to_act: NDArray[np.int64]  # player 0 has seat 1
    rewards: NDArray[np.float32]  # by player
    terminated: NDArray[np.bool_]  # the game was won
    truncated: NDArray[np.bool_]  # it reached the round limit


class BatchEnv:
    """`games` games that take one action each at every step, and restart when they end."""

    def __init__(
        self,
        games: int,
        players: int = 2,
        *,
        board: Board | None = None,
        round_limit: int = ROUND_LIMIT,
    ) -> None:
        if index(games) < 1:
            raise ValueError(f"a batch needs 1 game or more, not {games}")
        self.encoding = Encoding(players, board, round_limit)
        new_game = self.encoding.new_game
        self._terrain = landscape(new_game.board).terrain
        self._layout = _layout(self.encoding)
        self._states, self._notes = structs(STATE, games), structs(kernel.NOTES, games)
        self._states[:] = pack(new_game)
        # By the kernel's outcome. NOBODY is -1, and so shares the last row with UNDECIDED.
        winners = [seat + 1 if seat < players else None for seat in range(UNDECIDED + 1)]
        self._rewards = np.array([payoffs(players, winner) for winner in winners], np.float32)
        self.reset()

    def reset(self) -> Step:
        """Start every game anew. There is no chance in the game, so there is no seed."""
        kernel.restart(self._terrain, self._states, self._notes)
        return self._observed(np.full(len(self._states), NOBODY))

    def step(self, actions: ArrayLike) -> Step:
        """Play one action in each game. If one is illegal, none is played."""
        numbers = self._checked(np.asarray(actions))
        outcomes = np.empty(len(numbers), np.int64)
        kernel.advance(self._terrain, self._layout, self._states, self._notes, numbers, outcomes)
        return self._observed(outcomes)

    def _checked(self, given: NDArray[np.generic]) -> NDArray[np.int64]:
        if given.shape != self._states.shape or given.dtype.kind not in "iu":
            raise ValueError(
                f"actions must be {len(self._states)} whole numbers, one for each game, "
                f"not {given.dtype} of shape {given.shape}"
            )
        numbers = given.astype(np.int64)  # a plain copy, whatever the strides: one compiled form
        if (game := kernel.first_illegal(self._notes, numbers)) >= 0:
            legal = [n for n in range(len(ACTIONS)) if self._notes[game].legal >> n & 1]
            raise IllegalNumber("masked_in_batch", game=game, number=given[game], legal=legal)
        return numbers

    def _observed(self, outcomes: NDArray[np.int64]) -> Step:
        games = len(outcomes)
        observations = np.empty((games, self.encoding.size), np.int8)
        observations[:] = np.frombuffer(self.encoding.blank, np.int8)
        masks, to_act = np.empty((games, len(ACTIONS)), np.int8), np.empty(games, np.int64)
        kernel.observe(
            self._terrain, self._layout, self._states, self._notes, observations, masks, to_act
        )
        truncated = outcomes == UNDECIDED
        terminated = (outcomes != NOBODY) & ~truncated
        rewards = self._rewards.take(outcomes, axis=0)
        return Step(observations, masks, to_act, rewards, terminated, truncated)


def _layout(encoding: Encoding) -> Struct:
    board = encoding.new_game.board
    layout = struct(kernel.LAYOUT)
    for part in kernel.PARTS:
        layout[part] = encoding.offsets[part]
    layout.first_wind, layout.first_side = FIRST_WIND, FIRST_SIDE
    layout.plane = board.height * board.width
    for field, number in landscape(board).numbers.items():
        layout.place[number] = field.row * board.width + field.column
    return layout
