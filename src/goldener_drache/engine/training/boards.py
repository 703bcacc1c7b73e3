"""Random boards to train on: mostly like a printed one, and some of every other shape."""

import random

from goldener_drache.rules.board import Board, faults
from goldener_drache.rules.board_text import GOLD, NO_FIELD, VOLCANO


def random_board(rng: random.Random) -> Board:
    while True:
        rows = _draft(rng)
        if not any(faults(rows)):
            return Board(rows)


def _draft(rng: random.Random) -> tuple[str, ...]:
    low, high = rng.choices([(8, 12), (4, 9), (6, 16), (4, 24)], weights=[10, 4, 5, 1])[0]
    width, height = max(6, rng.randint(low, high)), rng.randint(low, high)
    volcanoes = rng.choice([0.02, 0.06, 0.08, 0.1, 0.15, 0.22])
    north, south = (rng.randint(0, min(width, height) // 2 - 1) for _ in range(2))
    north = min(north, (width - 6) // 2)

    def symbol(column: int, row: int) -> str:
        from_side = min(column, width - 1 - column)
        if from_side + row < north or from_side + height - 1 - row < south:
            return NO_FIELD
        return VOLCANO if rng.random() < volcanoes else "."

    grid = [[symbol(column, row) for column in range(width)] for row in range(height)]
    if rng.random() < 0.5:
        grid = [row[: (width + 1) // 2] + row[: width // 2][::-1] for row in grid]
    if rng.random() < 0.15:
        wall = grid[rng.randrange(1, height - 1)]
        wall[:] = [VOLCANO if rng.random() < 0.7 else found for found in wall]
    _place_gold(rng, grid)
    _place_starts(rng, grid)
    return tuple("".join(row) for row in grid)


def _place_gold(rng: random.Random, grid: list[list[str]]) -> None:
    width, height = len(grid[0]), len(grid)
    for _ in range(rng.choices([1, 2], weights=[9, 1])[0]):
        size = rng.choices([1, 2, 3, 4], weights=[5, 12, 2, 1])[0]
        row = height - 1 if rng.random() < 0.8 else rng.randrange(height // 2, height)
        column = (width - size) // 2 if rng.random() < 0.6 else rng.randint(0, width - size)
        grid[row][column : column + size] = GOLD * size


def _place_starts(rng: random.Random, grid: list[list[str]]) -> None:
    width, height = len(grid[0]), len(grid)
    style = rng.random()
    if style < 0.6:
        places = [((width - 6) // 2 + offset, 0) for offset in range(6)]
    else:
        rows = 1 if style < 0.85 else 2 if style < 0.95 else height
        places = sorted(rng.sample([(x, y) for x in range(width) for y in range(rows)], 6))
    order = rng.choice(["531245", "512345", "".join(rng.sample("123455", 6))])
    for (column, row), start in zip(places, order, strict=True):
        grid[row][column] = start
