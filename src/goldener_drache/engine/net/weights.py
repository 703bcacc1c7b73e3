"""Weights on disk: a NumPy archive of plain arrays, which runs no code when it is loaded."""

from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import Any
from zipfile import BadZipFile
from zlib import error as ZlibError  # noqa: N812

import numpy as np

from goldener_drache.engine.home import IN_BROWSER
from goldener_drache.engine.kernel.jit import Array, Struct, struct
from goldener_drache.engine.net.features import FIELD_ROWS, learned_rows
from goldener_drache.engine.net.forward import NARROW, NET, UPPER_ROWS, WIDE, fit_to_board
from goldener_drache.engine.net.quick import coarsen
from goldener_drache.engine.net.traits import traits
from goldener_drache.rules.board import Board
from goldener_drache.rules.errors import Refusal

FORMAT = 1  # goes up when the inputs or the layers change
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
        lower = self.lower.astype(np.float16)
        write_arrays(
            path, players=self.players, lower=lower, upper=self.upper, command=self.command
        )

    @staticmethod
    def load(path: Path) -> "Weights":
        arrays = read_arrays(path, "players", "lower", "upper", "command")
        players, lower, upper = int(arrays["players"]), arrays["lower"], arrays["upper"]
        if (lower.shape, upper.shape) != ((learned_rows(players), WIDE), (UPPER_ROWS, NARROW)):
            raise WeightsError("not_weights", path=str(path))
        return Weights(players, lower, upper, str(arrays["command"]))


@cache
def shipped(players: int) -> Weights:
    return Weights.load(SHIPPED / f"{players}-players.npz")


@lru_cache(maxsize=2 if IN_BROWSER else 8)
def net_for(weights: Weights, board: Board) -> Struct:
    """A net that is ready for this board. Searches share it, and never change it."""
    net = struct(NET)
    net.lower[: len(weights.lower)], net.upper = weights.lower, weights.upper
    field_traits = traits(board)
    fit_to_board(net, field_traits, weights.players)
    coarsen(net, FIELD_ROWS + len(field_traits) * weights.players)
    return net


def write_arrays(path: Path, **arrays: Any) -> None:
    """Write an archive whole or not at all."""
    draft = path.with_name(f"{path.name}.part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with draft.open("wb") as file:
            np.savez(file, format=FORMAT, **arrays)
        draft.replace(path)
    except OSError as error:
        raise WeightsError("unwritable", path=str(path), cause=error.strerror) from None


def read_arrays(path: Path, *names: str) -> dict[str, Array]:
    try:
        with path.open("rb") as file, np.lib.npyio.NpzFile(file, allow_pickle=False) as archive:
            found = int(archive["format"])
            if found == FORMAT:
                return {name: archive[name] for name in names}
    except OSError as error:
        raise WeightsError("unreadable", path=str(path), cause=error.strerror) from None
    except (BadZipFile, KeyError, TypeError, ValueError, ZlibError):
        raise WeightsError("not_weights", path=str(path)) from None
    raise WeightsError("format", path=str(path), found=found, expected=FORMAT)
