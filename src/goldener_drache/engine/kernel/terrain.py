"""A board as tables. Fields go by numbers, from the easiest way to gold to the hardest."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from goldener_drache.engine.kernel.jit import Array, Struct, layout, struct
from goldener_drache.engine.kernel.window import COLUMN, FAR_AWAY, WAYS, cell_at
from goldener_drache.rules.actions import MAX_PLAYERS
from goldener_drache.rules.board import Board, Field
from goldener_drache.rules.board_text import MAX_SIZE
from goldener_drache.rules.stones import WINDS

NOWHERE = 0  # the number of every place where no dragon may land
MAX_FIELDS = MAX_SIZE * MAX_SIZE + 1
NO_WAY = 10_000  # the distance and the effort of a field from which gold is out of reach
GRADES = 48

TERRAIN = layout(
    step=(np.uint16, (MAX_FIELDS, 8)),  # by field and wind: the target, or NOWHERE
    glide=(np.uint16, (MAX_FIELDS, 8)),  # the same, but a dragon that cannot fly stays
    # By a run of three winds and field: the best and the worst field that some of them lead to.
    best=(np.uint16, (512, MAX_FIELDS)),
    worst=(np.uint16, (512, MAX_FIELDS)),
    open_near=(np.int64, MAX_FIELDS),  # the cells of its window that are open, and that are golden
    gold_near=(np.int64, MAX_FIELDS),
    distance=(np.int16, MAX_FIELDS),  # flights to gold
    grade=(np.int16, MAX_FIELDS),  # the effort, in GRADES steps; 0 on gold alone
    spot=(np.int16, MAX_FIELDS),  # COLUMN times the column, plus the row
    start=(np.uint16, MAX_PLAYERS + 1),  # by seat; the last is the right field 5
)


@dataclass(frozen=True, eq=False)
class Landscape:
    """A board's tables for compiled code, and what Python needs to know of its fields."""

    terrain: Struct
    numbers: dict[Field, int]
    effort: Array  # by number: the random stones it takes to gold, if one may skip any of them


@lru_cache(maxsize=16)  # each takes 1.4 MB
def landscape(board: Board) -> Landscape:
    fields = [field for field in board.symbols if board.can_land(field)]
    places = {field: place for place, field in enumerate(fields, start=1)}
    step = np.array(
        [[NOWHERE] * len(WINDS)]
        + [[places.get(field.towards(wind), NOWHERE) for wind in WINDS] for field in fields]
    )
    distance = np.array([NO_WAY] + [board.distances.get(field, NO_WAY) for field in fields])
    effort = _effort(step, distance == 0)
    order = np.concatenate([[NOWHERE], 1 + np.argsort(effort[1:], kind="stable")])
    number = np.argsort(order)
    step, distance, effort = number[step[order]], distance[order], effort[order]
    numbers = {fields[place - 1]: new for new, place in enumerate(order.tolist()) if new}

    terrain, count = struct(TERRAIN), len(order)
    own = np.arange(count)[:, None]
    terrain.step[:count, : len(WINDS)] = step
    terrain.glide[:count] = own
    terrain.glide[:count, : len(WINDS)] = np.where(
        (step == NOWHERE) | (distance == 0)[:, None], own, step
    )
    glide, best, worst = terrain.glide[:count].T, own.T, own.T
    for _ in range(3):  # each round puts one more wind in front
        best = np.minimum(best[:, None], best[:, glide]).reshape(-1, count)
        worst = np.maximum(worst[:, None], worst[:, glide]).reshape(-1, count)
    terrain.best[:, :count], terrain.worst[:, :count] = best, worst
    terrain.distance[:count] = distance
    terrain.grade[:count] = _grade(effort)
    terrain.spot[:count] = [FAR_AWAY, *(COLUMN * column + row for column, row in numbers)]
    _fill_windows(terrain, count)
    starts = [board.start_field(seat + 1) for seat in range(MAX_PLAYERS)]
    terrain.start = [numbers[field] for field in (*starts, board.start_field(5, "right"))]
    return Landscape(terrain, numbers, effort)


def _fill_windows(terrain: Struct, count: int) -> None:
    spots, is_gold = terrain.spot[1:count], terrain.distance[1:count] == 0
    around = spots[:, None] + [COLUMN * east + south for east, south in WAYS]
    bits = np.array([1 << cell_at(*way) for way in WAYS], np.int64)
    terrain.open_near[1:count] = np.isin(around, spots[~is_gold]) @ bits
    terrain.gold_near[1:count] = np.isin(around, spots[is_gold]) @ bits


def _effort(step: Array, gold: Array) -> Array:
    """Whoever waits for one of the best k winds draws 6 / k stones, then goes on from there."""
    accepted = np.arange(1, len(WINDS) + 1)
    effort = np.where(gold, 0.0, np.inf)
    for _ in step:
        onward = np.sort(effort[step], axis=1).cumsum(axis=1)
        before, effort = effort, np.where(gold, 0.0, ((len(WINDS) + onward) / accepted).min(axis=1))
        if np.array_equal(before, effort):
            break
    return np.minimum(effort, NO_WAY).round(6)


def _grade(effort: Array) -> Array:
    """Fine steps near gold, where a little effort decides the game, and coarse ones far away."""
    grade = np.clip(np.round(24 * np.log1p(effort / 14)) - 1, 1, GRADES - 2)
    return np.select([effort == 0, effort == NO_WAY], [0, GRADES - 1], grade)
