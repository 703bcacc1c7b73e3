"""A board that was drawn in a spreadsheet, one field a cell, as the lines of a plain board file."""

import csv
import re
from collections.abc import Sequence
from itertools import islice, zip_longest

# Keeps the place of a cell that is empty or has several symbols, so that no row shifts.
BAD_CELL = "\0"

_SEPARATORS = ";\t|,"  # the comma is last, since it may also be a decimal mark
_DECLARED = re.compile(r'"?sep=([^" ])"?[,;\s]*', re.IGNORECASE)
# `'-` and `="-"` keep a spreadsheet from reading a formula; `5,00` is a formatted number.
_DRESSED = re.compile(r"""'(.)|="(.)"|([0-9])[.,]0+""")
_WORDS = re.compile(r"[^-.,\sVvGg1-5]")
_WIDEST = 20_000  # a line of Excel's 16,384 columns fits
_ROWS_READ = 50  # enough to see that a board is too tall


def plain_lines(lines: Sequence[str]) -> Sequence[str]:
    """As many lines as were given. Those of a file that is no spreadsheet stay as they are."""
    if declared := _DECLARED.fullmatch(lines[0]):
        lines = ["", *lines[1:]]
    separator = declared[1] if declared else _separator(lines)
    if not separator or max(map(len, lines)) > _WIDEST:
        return lines
    split = ((number, _cells(line, separator)) for number, line in enumerate(lines))
    cells = dict(islice(((number, row) for number, row in split if any(row)), _ROWS_READ))
    prose = {n: " ".join(row) for n, row in cells.items() if _is_prose(row)}
    grid = {n: row for n, row in cells.items() if n not in prose}
    if separator == "\t" and _is_typed_by_hand([*grid.values()]):
        return lines
    written = prose | dict(zip(grid, _rows([*grid.values()], separator == "\t"), strict=True))
    return [written.get(number, "") for number in range(len(lines))]


def _separator(lines: Sequence[str]) -> str | None:
    """The one that most lines have. A sheet of one column has none, but may have quotes."""
    filled = [text for line in lines if (text := line.partition("#")[0]).strip(' "')]
    for mark in (*_SEPARATORS, '"'):
        if 2 * sum(mark in line for line in filled) > len(filled):
            return "," if mark == '"' else mark
    return None


def _cells(line: str, separator: str) -> list[str]:
    """A note empties the rest of its row."""
    cells, noted = [], False
    for cell in next(csv.reader([line], delimiter=separator, skipinitialspace=True), []):
        cells.append("" if noted else _bare(cell.partition("#")[0].strip()))
        noted |= "#" in cell
    return cells


def _bare(cell: str) -> str:
    if dressed := _DRESSED.fullmatch(cell):
        return "".join(dressed.groups(""))
    return "." if cell == "," else cell  # where the number pad's point types a comma


def _is_prose(row: Sequence[str]) -> bool:
    """Whether this is a title, or a whole row in one cell, and not a cell for each field."""
    filled = [cell for cell in row if cell]
    return any(len(cell) > 1 and (len(filled) == 1 or _WORDS.search(cell)) for cell in filled)


def _is_typed_by_hand(grid: Sequence[Sequence[str]]) -> bool:
    """Whether tabs are mere spacing. A spreadsheet puts as many in each row."""
    widths = {len("".join("".join(row).split())) for row in grid}
    uneven = len({*map(len, grid)}) > 1 or any(" " in cell for row in grid for cell in row)
    return len(widths) == 1 and uneven


def _rows(grid: Sequence[Sequence[str]], tabs: bool) -> list[str]:
    columns = list(zip_longest(*grid, fillvalue=""))
    used = [number for number, column in enumerate(columns) if any(column)]
    if used and not tabs:  # between columns, two tabs are only a wider space
        used = list(range(used[0], used[-1] + 1))
    rows = list(zip(*(columns[number] for number in used), strict=True))
    # Whoever marks the open fields, but no missing one, has left the outside empty.
    symbols = {cell for row in rows for cell in row}
    outside = "-" if "." in symbols and "-" not in symbols else BAD_CELL
    return [" ".join(_fields(row, outside)) for row in rows]


def _fields(row: Sequence[str], outside: str) -> list[str]:
    filled = [number for number, cell in enumerate(row) if cell]
    return [
        cell if len(cell) == 1 else BAD_CELL if filled[0] <= number <= filled[-1] else outside
        for number, cell in enumerate(row)
    ]
