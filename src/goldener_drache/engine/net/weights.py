"""Weights on disk: a NumPy archive of plain arrays, which runs no code when it is loaded."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import Any
from zipfile import BadZipFile
from zlib import error as ZlibError  # noqa: N812

import numpy as np

from goldener_drache.engine.home import IN_BROWSER
from goldener_drache.engine.kernel.jit import Array, Struct, struct
from goldener_drache.engine.net.features import FIELD_ROWS, learned_rows, threat_rows
from goldener_drache.engine.net.forward import NARROW, NET, UPPER_ROWS, WIDE, fit_to_board
from goldener_drache.engine.net.quick import coarsen
from goldener_drache.engine.net.traits import traits
from goldener_drache.rules.actions import MAX_PLAYERS
from goldener_drache.rules.board import Board
from goldener_drache.rules.errors import Refusal
from goldener_drache.rules.game import MIN_PLAYERS

FORMAT = 2  # format 1 has a lower layer of floats, without the rows of threats
_STEPS, _FINEST = 127, 0.003  # coarser ones cost strength, and finer ones only bytes
SHIPPED = Path(__file__).parents[1] / "weights"


class WeightsError(Refusal):
    """A file of weights, or a checkpoint, that cannot be used."""

    MESSAGES = {  # noqa: RUF012
        "unreadable": "cannot read {path}: {cause}",
        "not_weights": "{path} is damaged, or was not written by drache train",
        "format": "{path} has format {found}, and this release reads format {expected}",
        "unwritable": "cannot write {path}: {cause}",
        "other_run": "{path} belongs to another run: {command}",
        "other_players": "{path} is for {found} players, not {expected}",
        "unfinished": "{path} holds an unfinished run: add --resume, or choose another --out",
    }


@dataclass(frozen=True, eq=False)
class Weights:
    players: int
    lower: Array
    upper: Array
    command: str  # the command that made them

    def save(self, path: Path) -> None:
        """Each row of the lower layer is rounded to whole steps of a size of its own."""
        lower = self.lower.astype(np.float32)
        step = np.maximum(np.abs(lower).max(axis=1, keepdims=True) / _STEPS, _FINEST)
        step = step.astype(np.float16)
        steps = np.rint(lower / step).astype(np.int8)
        write_arrays(
            path,
            np.savez_compressed,
            players=self.players,
            lower=steps,
            step=step,
            upper=self.upper,
            command=self.command,
        )

    @staticmethod
    def load(path: Path) -> "Weights":
        arrays = read_arrays(path, formats=(1, FORMAT))
        try:
            return _unpacked(arrays)
        except (KeyError, TypeError, ValueError):
            raise WeightsError("not_weights", path=str(path)) from None

    @staticmethod
    def load_for(players: int, path: Path) -> "Weights":
        weights = Weights.load(path)
        if (found := weights.players) != players:
            raise WeightsError("other_players", path=str(path), found=found, expected=players)
        return weights


def _unpacked(arrays: dict[str, Array]) -> Weights:
    players = int(arrays["players"])
    if not MIN_PLAYERS <= players <= MAX_PLAYERS:
        raise ValueError("no game has so many players")
    lower = np.zeros((learned_rows(players), WIDE), np.float32)
    rows = np.arange(len(lower))
    if arrays["format"] == 1:
        rows = np.delete(rows, threat_rows(players))
    step = 1 if arrays["format"] == 1 else arrays["step"]
    stored = np.asarray_chkfinite(arrays["lower"].astype(np.float32) * step)
    upper = np.asarray_chkfinite(arrays["upper"], np.float32)
    if (stored.shape, upper.shape) != ((len(rows), WIDE), (UPPER_ROWS, NARROW)):
        raise ValueError("the layers have other shapes")
    lower[rows] = stored
    return Weights(players, lower, upper, str(arrays["command"]))


@cache
def shipped(players: int) -> Weights:
    return Weights.load_for(players, SHIPPED / f"{players}-players.npz")


@lru_cache(maxsize=2 if IN_BROWSER else 8)
def net_for(weights: Weights, board: Board) -> Struct:
    """A net that is ready for this board. Searches share it, and never change it."""
    net = struct(NET)
    net.lower[: len(weights.lower)], net.upper = weights.lower, weights.upper
    field_traits = traits(board)
    fit_to_board(net, field_traits, weights.players)
    coarsen(net, FIELD_ROWS + len(field_traits) * weights.players)
    return net


def write_arrays(path: Path, save: Callable[..., None] = np.savez, /, **arrays: Any) -> None:
    """Write an archive whole or not at all."""
    draft = path.with_name(f"{path.name}.part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("wb") as file:
            save(file, format=FORMAT, **arrays)
        draft.replace(path)
    except OSError as error:
        raise WeightsError("unwritable", path=str(path), cause=error.strerror) from None


def read_arrays(path: Path, *names: str, formats: tuple[int, ...] = (FORMAT,)) -> dict[str, Array]:
    """The arrays of these names, or all of them."""
    try:
        with path.open("rb") as file, np.lib.npyio.NpzFile(file, allow_pickle=False) as archive:
            found = int(archive["format"])
            if found in formats:
                return {name: archive[name] for name in names or archive}
    except OSError as error:
        raise WeightsError("unreadable", path=str(path), cause=error.strerror) from None
    except (BadZipFile, EOFError, KeyError, RuntimeError, TypeError, ValueError, ZlibError):
        raise WeightsError("not_weights", path=str(path)) from None
    raise WeightsError("format", path=str(path), found=found, expected=FORMAT)
