"""Many games at once, on the compiled kernel. `BatchEnv` is public: docs/program/research.md."""

from itertools import zip_longest
from operator import index
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from goldener_drache.adapters import batch_kernel as kernel
from goldener_drache.adapters.actions import FIRST_SIDE, FIRST_WIND, IllegalNumber
from goldener_drache.adapters.dealer import Dealer, Opponents
from goldener_drache.adapters.encoding import ACTIONS, Bits, Encoding
from goldener_drache.adapters.episode import Episode, payoffs
from goldener_drache.engine.kernel.jit import Array, Struct, struct, structs
from goldener_drache.engine.kernel.state import NOBODY, STATE, UNDECIDED, pack
from goldener_drache.engine.kernel.terrain import landscape
from goldener_drache.rules.board import Board
from goldener_drache.rules.cards import CardsBySeat
from goldener_drache.rules.game import ROUND_LIMIT

__all__ = ["BatchEnv"]


class Batch(NamedTuple):
    """One row for each game. Where a game has just ended, the first three are the next game's."""

    observations: Bits  # of the player to act
    masks: Bits
    to_act: NDArray[np.int64]  # player 0 has seat 1
    rewards: NDArray[np.float32]  # by player
    terminated: NDArray[np.bool_]  # the game was won
    truncated: NDArray[np.bool_]  # it reached the round limit


class Saved(NamedTuple):
    """A copy of an environment's games."""

    kind: tuple[object, ...]  # what an environment must share with it
    states: Array
    notes: Array
    episodes: dict[int, Episode]


class BatchEnv:
    """`games` games that take one action each at every step, and restart when they end."""

    def __init__(
        self,
        games: int,
        players: int = 2,
        *,
        board: Board | str | None = None,
        round_limit: int = ROUND_LIMIT,
        cards: CardsBySeat | None = None,
        opponents: Opponents | None = None,
        random_setups: bool = False,
        seed: int | None = None,
    ) -> None:
        if index(games) < 1:
            raise ValueError(f"a batch needs 1 game or more, not {games}")
        self.encoding = Encoding(players, board, round_limit, cards)
        new_game = self.encoding.new_game
        self._terrain = landscape(new_game.board).terrain
        self._layout = _layout(self.encoding)
        self._states, self._notes = structs(STATE, games), structs(kernel.NOTES, games)
        self._states[:] = pack(new_game)
        self._last = structs(STATE, games), structs(kernel.NOTES, games)  # as each game ended
        self._dealer = Dealer(new_game, opponents, random_setups)
        self._dealer.seed(seed)
        self._episodes: dict[int, Episode] = {}  # by game: opponents need the readable rules' views
        self._kind = (games, new_game, set(self._dealer.opponents))
        # By the kernel's outcome. NOBODY is -1, and so shares the last row with UNDECIDED.
        winners = [seat + 1 if seat < players else None for seat in range(UNDECIDED + 1)]
        self._rewards = np.array([payoffs(players, winner) for winner in winners], np.float32)
        self.reset()

    def reset(self) -> Batch:
        """Start every game anew."""
        kernel.restart(self._terrain, self._layout, self._states, self._notes)
        self._outcomes = np.full(len(self._states), NOBODY, np.int64)
        self._open(np.arange(len(self._states)))
        return self._observed()

    def step(self, actions: ArrayLike) -> Batch:
        """Play one action in each game, and the opponents' replies. If one is illegal, none is."""
        numbers = self._checked(np.asarray(actions))
        replies = {
            game: self._dealer.replies(episode.after(numbers[game]))
            for game, episode in self._episodes.items()
        }
        self._outcomes.fill(NOBODY)
        self._advance(numbers)
        if self._dealer.is_active:
            self._follow(replies)
            self._open(np.flatnonzero(self._outcomes != NOBODY))
        return self._observed()

    def final_observations(self) -> Bits:
        """By game and player: the end of each game that the last step ended. Zeros for the rest."""
        shape = (len(self._states), self.encoding.new_game.players, self.encoding.size)
        observations = np.zeros(shape, np.int8)
        observations[self._outcomes != NOBODY] = np.frombuffer(self.encoding.blank, np.int8)
        kernel.observe_ends(self._layout, *self._last, self._outcomes, observations)
        return observations

    def save(self) -> Saved:
        """A copy of the games, for `restore`."""
        return Saved(self._kind, self._states.copy(), self._notes.copy(), dict(self._episodes))

    def restore(self, saved: Saved) -> Batch:
        """Go back to saved games. The random numbers of set-ups and opponents do not go back."""
        if not isinstance(saved, Saved) or saved.kind != self._kind:
            raise ValueError("restore takes what save() returned in an environment like this one")
        self._states[:], self._notes[:] = saved.states, saved.notes
        self._episodes = dict(saved.episodes)
        self._outcomes.fill(NOBODY)
        return self._observed()

    def _open(self, games: NDArray[np.intp]) -> None:
        """Play these new games up to a learner's first decision."""
        if self._dealer.opponents:
            self._follow({game: self._dealer.opening() for game in games.tolist()})
        else:
            self._play({game: self._dealer.setups() for game in games.tolist()})

    def _follow(self, played: dict[int, tuple[Episode, list[int]]]) -> None:
        """Bring the kernel's games up to these episodes."""
        self._episodes |= {game: episode for game, (episode, _) in played.items()}
        self._play({game: numbers for game, (_, numbers) in played.items()})

    def _play(self, lines: dict[int, list[int]]) -> None:
        games, numbers = list(lines), np.full(len(self._states), kernel.SKIP, np.int64)
        for column in zip_longest(*lines.values(), fillvalue=kernel.SKIP):
            numbers[games] = column
            self._advance(numbers)

    def _advance(self, numbers: NDArray[np.int64]) -> None:
        games = self._states, self._notes
        kernel.advance(self._terrain, self._layout, *games, numbers, self._outcomes, *self._last)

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

    def _observed(self) -> Batch:
        outcomes, games = self._outcomes, len(self._states)
        observations = np.empty((games, self.encoding.size), np.int8)
        observations[:] = np.frombuffer(self.encoding.blank, np.int8)
        masks, to_act = np.empty((games, len(ACTIONS)), np.int8), np.empty(games, np.int64)
        kernel.observe(
            self._terrain, self._layout, self._states, self._notes, observations, masks, to_act
        )
        truncated = outcomes == UNDECIDED
        terminated = (outcomes != NOBODY) & ~truncated
        rewards = self._rewards.take(outcomes, axis=0)
        return Batch(observations, masks, to_act, rewards, terminated, truncated)


def _layout(encoding: Encoding) -> Struct:
    board = encoding.new_game.board
    layout = struct(kernel.LAYOUT)
    for part in kernel.PARTS:
        layout[part] = encoding.offsets[part]
    layout.first_wind, layout.first_side = FIRST_WIND, FIRST_SIDE
    for seat, hand in enumerate(encoding.new_game.position.starting_cards):
        layout.starting_storms[seat], layout.starting_lightning[seat] = hand
    layout.plane = board.height * board.width
    for field, number in landscape(board).numbers.items():
        layout.place[number] = field.row * board.width + field.column
    return layout
