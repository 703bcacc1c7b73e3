"""What the net knows of a field: its surroundings and its way to gold, never its name.

That is why one net plays on any board. Only on the classic board does each field also have a
trait of its own.
"""

import numpy as np

from goldener_drache.engine.kernel.jit import Array
from goldener_drache.engine.kernel.terrain import GRADES, NOWHERE, landscape
from goldener_drache.rules.board import Board
from goldener_drache.rules.stones import WINDS

_DISTANCES = 20
_ZONES = (2, 4)  # distances at which a wind's effect is learned anew
_GAINS = (-4.0, -2.2, -1.2, -0.3, 0.3, 1.2, 2.2, 4.0)  # bounds on the effort that a flight saves
_EFFECTS = len(_GAINS) + 3  # those classes, no flight, and a flight onto gold
_EXPOSURES = (0.3, 0.6, 0.9, 1.2, 1.5, 1.9, 2.4, 3.0, 4.0, 6.0, 10.0)
_CLASSIC_FIELDS = 77

_SIZES = (
    _DISTANCES,
    GRADES,
    *[(len(_ZONES) + 1) * _EFFECTS] * len(WINDS),
    len(_EXPOSURES) + 1,
    _CLASSIC_FIELDS,
)
TRAITS = sum(_SIZES)


def traits(board: Board) -> Array:
    """For each field number, the numbers of its traits."""
    found = landscape(board)
    effort, count = found.effort, len(found.effort)
    step = found.terrain.step[:count, : len(WINDS)]
    glide = found.terrain.glide[:count, : len(WINDS)]
    distance = found.terrain.distance[:count]

    effect = np.select(
        [step == NOWHERE, distance[step] == 0],
        [_EFFECTS - 2, _EFFECTS - 1],
        np.digitize(effort[:, None] - effort[step], _GAINS),
    )
    # How far rivals can set a dragon back with two random stones.
    once = np.maximum(effort[glide], effort[:, None]).mean(axis=1)
    twice = np.maximum(once[glide], once[:, None]).mean(axis=1)
    columns = np.column_stack(
        [
            np.minimum(distance, _DISTANCES - 1),
            found.terrain.grade[:count],
            np.digitize(distance, _ZONES)[:, None] * _EFFECTS + effect,
            np.digitize(twice - effort, _EXPOSURES),
            np.arange(count) * (board == Board.classic()),
        ]
    )
    return np.ascontiguousarray(columns + np.cumsum((0, *_SIZES[:-1])), np.int32)
