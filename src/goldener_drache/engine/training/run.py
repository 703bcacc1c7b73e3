"""One run of training: its schedule, its checkpoints and its learning curve."""

import random
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path

import numpy as np

from goldener_drache.engine.kernel.dice import new_dice
from goldener_drache.engine.kernel.jit import Array, Struct, struct, structs
from goldener_drache.engine.kernel.state import pack
from goldener_drache.engine.kernel.terrain import landscape
from goldener_drache.engine.net.features import FIELD_ROWS, learned_rows
from goldener_drache.engine.net.forward import NET, PAD, fit_to_board
from goldener_drache.engine.net.quick import coarsen
from goldener_drache.engine.net.traits import traits
from goldener_drache.engine.net.weights import (
    Weights,
    WeightsError,
    net_for,
    read_arrays,
    write_arrays,
)
from goldener_drache.engine.training.backward import blame_traits, descend
from goldener_drache.engine.training.boards import random_board
from goldener_drache.engine.training.exam import Point, examine
from goldener_drache.engine.training.searched import new_searcher
from goldener_drache.engine.training.selfplay import MAX_ACTIONS, MOMENT, play_games, study
from goldener_drache.rules.board import Board
from goldener_drache.rules.game import Game

_BOARDS_IN_USE, _BATCHES_PER_BOARD = 64, 32  # then a new generated board replaces the oldest
_CLASSIC_SHARE = 0.4
_RIVAL_SHARE = 0.25  # of the batches
_GENTLE_PACE = 0.3  # for a net that has been trained before
_BATCH_ACTIONS = 2048
_PEAK_RATES = (2e-3, 6e-4)  # of the lower layer, whose rows each learn seldom, and of the upper
_WARM_UP_STEPS = 300
_COOLING_SHARE = 0.5  # over this last part of a run, the rates fall to zero


@dataclass(frozen=True)
class Plan:
    """All that decides a run. The same plan gives the same weights, however often it is resumed."""

    players: int
    games: int
    seed: int
    simulations: int = 0  # for each action; with none, the players look one action ahead
    start: Weights | None = None
    rivals: tuple[Weights, ...] = ()  # other nets, which take some seats in some games

    @property
    def command(self) -> str:
        command = f"drache train --players {self.players} --games {self.games} --seed {self.seed}"
        if self.simulations:
            command += f" --simulations {self.simulations}"
        command += "".join(f" --rival ({rival.command})" for rival in self.rivals)
        return f"{command} --start ({self.start.command})" if self.start else command


class Run:
    """A net in training. Each step plays a batch of games on one board, and learns from them."""

    def __init__(self, plan: Plan) -> None:
        self.plan = plan
        self.games = self.steps = 0
        self.curve: list[Point] = []
        self._net, self._gradient, self._pad = struct(NET), struct(NET), struct(PAD)
        self._moments = structs(MOMENT, _BATCH_ACTIONS + MAX_ACTIONS)
        self._state = pack(Game.new(plan.players))
        self._layers, self._slopes = self._learned(self._net), self._learned(self._gradient)
        self._adam = [np.zeros((2, layer.size), np.float32) for layer in self._layers]
        noise = np.random.default_rng(random.Random(plan.seed).getrandbits(64))
        for layer, spread in zip(self._layers, (0.02, 0.1), strict=True):
            layer[:] = noise.normal(0, spread, layer.shape)
        if plan.start:
            self._layers[0][:], self._layers[1][:] = plan.start.lower, plan.start.upper

    @property
    def is_done(self) -> bool:
        return self.games >= self.plan.games

    def step(self) -> None:
        plan, net, gradient = self.plan, self._net, self._gradient
        rng = random.Random(f"{plan.seed} step {self.steps}")
        generated = self.steps // _BATCHES_PER_BOARD + rng.randrange(_BOARDS_IN_USE)
        number = None if rng.random() < _CLASSIC_SHARE else generated
        board, terrain, field_traits = _training_board(plan.seed, number)
        fit_to_board(net, field_traits, plan.players)
        if plan.simulations:
            coarsen(net, FIELD_ROWS + len(field_traits) * plan.players)
        pupil = rival = new_searcher(net, plan.simulations)
        if plan.rivals and rng.random() < _RIVAL_SHARE:
            rival = new_searcher(net_for(rng.choice(plan.rivals), board), plan.simulations)
        start = terrain, self._pad, new_dice(rng), self._state, self._moments
        games, count = play_games(*start, pupil, rival, rival is not pupil)
        study(terrain, net, self._moments[:count], self._pad, gradient)
        blame_traits(gradient, field_traits, plan.players)
        left = 1 - self.games / plan.games
        pace = min(1, (self.steps + 1) / _WARM_UP_STEPS, left / _COOLING_SHARE)
        pace *= _GENTLE_PACE if plan.start else 1
        for layer, slope, moments, rate in zip(
            self._layers, self._slopes, self._adam, _PEAK_RATES, strict=True
        ):
            descend(layer.reshape(-1), slope.reshape(-1), moments, pace * rate)
        self.games += games
        self.steps += 1

    def examine(self, rival: Weights) -> Point:
        """Add a point to the learning curve."""
        self.curve.append(examine(self.weights(), rival, self.games))
        return self.curve[-1]

    def weights(self) -> Weights:
        lower, upper = self._layers
        return Weights(self.plan.players, lower.copy(), upper.copy(), self.plan.command)

    def save(self, path: Path) -> None:
        progress = {"games": self.games, "steps": self.steps, "curve": np.array(self.curve)}
        write_arrays(path, command=self.plan.command, **progress, **self._arrays())

    def restore(self, path: Path) -> None:
        command = str(read_arrays(path, "command")["command"])
        if command != self.plan.command:
            raise WeightsError("other_run", path=str(path), command=command)
        saved = read_arrays(path, "games", "steps", "curve", *self._arrays())
        for name, array in self._arrays().items():
            if saved[name].shape != array.shape:
                raise WeightsError("not_weights", path=str(path))
            array[:] = saved[name]
        self.games, self.steps = int(saved["games"]), int(saved["steps"])
        self.curve = [Point(int(games), *rest) for games, *rest in saved["curve"].tolist()]

    def _learned(self, net: Struct) -> tuple[Array, Array]:
        return net.lower[: learned_rows(self.plan.players)], net.upper

    def _arrays(self) -> dict[str, Array]:
        names = ("lower", "upper", "lower_moments", "upper_moments")
        return dict(zip(names, (*self._layers, *self._adam), strict=True))


@lru_cache(maxsize=2 * _BOARDS_IN_USE)
def _training_board(seed: int, number: int | None) -> tuple[Board, Struct, Array]:
    """One of a run's generated boards, or the classic one for None."""
    rng = random.Random(f"{seed} board {number}")
    board = Board.classic() if number is None else random_board(rng)
    return board, landscape(board).terrain, traits(board)
