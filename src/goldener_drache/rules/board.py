"""The board: fields, volcanoes, start fields and the ways to gold."""

from collections import Counter, deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from string import ascii_lowercase
from typing import NamedTuple

from goldener_drache.rules.actions import Side
from goldener_drache.rules.board_text import GOLD, MAX_SIZE, NO_FIELD, SYMBOLS, VOLCANO, read_rows
from goldener_drache.rules.errors import NotationError
from goldener_drache.rules.spreadsheet import BAD_CELL
from goldener_drache.rules.stones import STEPS, Wind
from goldener_drache.rules.text import quoted

START_COUNTS = {1: 1, 2: 1, 3: 1, 4: 1, 5: 2}

# A reconstruction: the rulebook has no picture of the board. See docs/play/rules.md.
_CLASSIC = """
- - 5 3 1 2 4 5 - -
- . . . . . . . . -
. . . . . . . . . .
. . . V . . V . . .
. . . . . . . . . .
. V . . . . . . V .
. . . . . . . . . .
- . . V . . V . . -
- - . . . . . . - -
- - - . G G . - - -
"""


class Field(NamedTuple):
    """A place on the grid, counted from 0 in the north-west. It prints as its name: e1."""

    column: int
    row: int

    def __str__(self) -> str:
        return f"{ascii_lowercase[self.column]}{self.row + 1}"

    def towards(self, wind: Wind) -> "Field":
        """The neighbouring place, which may lie outside the grid."""
        east, south = STEPS[wind]
        return Field(self.column + east, self.row + south)


@dataclass(frozen=True)
class Grid:
    """Rows of symbols, from the north. It need not be a valid board: an editor's draft is one."""

    rows: tuple[str, ...]

    @property
    def width(self) -> int:
        return len(self.rows[0])

    @property
    def height(self) -> int:
        return len(self.rows)

    @cached_property
    def symbols(self) -> dict[Field, str]:
        """The symbol of every field, red volcanoes included."""
        return {
            Field(column, row): symbol
            for row, symbols in enumerate(self.rows)
            for column, symbol in enumerate(symbols)
            if symbol != NO_FIELD
        }

    def fields_with(self, symbol: str) -> list[Field]:
        """From west to east, and within a column from north to south."""
        return sorted(field for field, found in self.symbols.items() if found == symbol)

    def is_gold(self, field: Field) -> bool:
        return self.symbols.get(field) == GOLD

    def can_land(self, field: Field) -> bool:
        """Whether a dragon may land here if no other dragon is in the way."""
        return self.symbols.get(field, VOLCANO) != VOLCANO

    @cached_property
    def distances(self) -> dict[Field, int]:
        """The fewest flights to gold on an empty board, for each field that has a way."""
        found = dict.fromkeys(self.fields_with(GOLD), 0)
        queue = deque(found)
        while queue:
            field = queue.popleft()
            for east, south in STEPS.values():
                before = Field(field.column - east, field.row - south)
                if before not in found and self.can_land(before):
                    found[before] = found[field] + 1
                    queue.append(before)
        return found

    @cached_property
    def _stranded(self) -> int:
        return max(self.distances.values(), default=0) + 1

    def flights_to_gold(self, field: Field) -> int:
        """As `distances`; a field with no way counts as further than any other."""
        return self.distances.get(field, self._stranded)

    def __str__(self) -> str:
        return "\n".join(" ".join(row) for row in self.rows)


@dataclass(frozen=True)
class Board(Grid):
    """A valid board. `str(board)` is its board file."""

    def __post_init__(self) -> None:
        for fault in faults(self.rows):
            raise fault

    @staticmethod
    @cache
    def classic() -> "Board":
        """The default board, a reconstruction of the printed one."""
        return Board.parse(_CLASSIC)

    @staticmethod
    def parse(text: str) -> "Board":
        """Read a board file's text. A `NotationError` gives the first fault and its line."""
        if not isinstance(text, str):
            raise TypeError(f"Board.parse takes a file's text, not {type(text).__name__}")
        rows, lines = read_rows(text)
        for fault in faults(rows, lines):
            if fault.code in ("board_symbol", "board_ragged") and fault.line == lines[0]:
                fault.params["maybe_title"] = True
            raise fault
        return Board(rows)

    def start_field(self, seat: int, side: Side | None = None) -> Field:
        return self.fields_with(str(seat))[-1 if side == "right" else 0]

    def __deepcopy__(self, memo: object) -> "Board":
        return self

    def __reduce__(self) -> tuple[object, ...]:
        # Without the cached properties, which are large and depend on what has been asked.
        return Board, (self.rows,)


def faults(rows: Sequence[str], lines: Sequence[int] = ()) -> Iterator[NotationError]:
    """All that keeps these rows from being a board. `lines` are their line numbers in a file."""
    lines = lines or range(1, len(rows) + 2)
    if not rows:
        yield NotationError("board_empty", line=1)
    elif misshapen := list(_shape_faults(rows, lines)):
        yield from misshapen
    else:
        yield from _field_faults(Grid(tuple(rows)), lines)


def _shape_faults(rows: Sequence[str], lines: Sequence[int]) -> Iterator[NotationError]:
    if len(rows) > MAX_SIZE:
        yield NotationError("board_too_tall", limit=MAX_SIZE, line=lines[MAX_SIZE])
    # The odd row out is the mistyped one, even if it is the first.
    width = Counter(map(len, rows)).most_common(1)[0][0]
    for row, line in zip(rows[:MAX_SIZE], lines, strict=False):
        stray = next((symbol for symbol in row if symbol not in SYMBOLS), None)
        if stray == BAD_CELL:
            yield NotationError("board_cell", cell=row.index(stray) + 1, line=line)
        elif stray:
            yield NotationError("board_symbol", text=quoted(stray), line=line)
        elif len(row) > MAX_SIZE:
            yield NotationError("board_too_wide", limit=MAX_SIZE, line=line)
        elif len(row) != width:
            yield NotationError("board_ragged", found=len(row), expected=width, line=line)


def _field_faults(grid: Grid, lines: Sequence[int]) -> Iterator[NotationError]:
    starts = {start: grid.fields_with(str(start)) for start in START_COUNTS}
    first_row = min((field.row for fields in starts.values() for field in fields), default=0)
    for start, expected in START_COUNTS.items():
        if (found := len(starts[start])) != expected:
            line = lines[max((field.row for field in starts[start]), default=first_row)]
            yield NotationError(
                "board_start_count", start=start, expected=expected, found=found, line=line
            )
    if not grid.distances:
        yield NotationError("board_no_gold", line=lines[grid.height - 1])
        return
    for start, fields in starts.items():
        for field in fields:
            if field not in grid.distances:
                line = lines[field.row]
                yield NotationError("board_no_way", start=start, field=str(field), line=line)
