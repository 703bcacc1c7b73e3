"""The rows of symbols in a board file's text."""

import re

from goldener_drache.rules.text import plain, split_lines

VOLCANO, GOLD, NO_FIELD = "V", "G", "-"
SYMBOLS = frozenset(".VG-12345")
MAX_SIZE = 26

_CAPITALS = str.maketrans("vg", "VG")


def read_rows(text: str) -> tuple[tuple[str, ...], tuple[int, ...]]:
    """The rows and their line numbers, without spaces, comments, blank lines or a title."""
    numbered = []
    for number, line in enumerate(split_lines(plain(text)), start=1):
        if content := line.partition("#")[0].strip():
            numbered.append((number, content))
    rows = [row_of(content) for _, content in numbered]
    if len(rows) > 1 and _is_title(numbered[0][1], rows[0], width=len(rows[1])):
        del rows[0], numbered[0]
    return tuple(rows), tuple(number for number, _ in numbered)


def row_of(line: str) -> str:
    """The symbols on one line."""
    return "".join(plain(line).split()).translate(_CAPITALS)


def _is_title(line: str, row: str, width: int) -> bool:
    """Whether a first line is prose, and not a row with a slip in it."""
    strays = sum(symbol not in SYMBOLS for symbol in row)
    words = re.findall(r"[^\W\d_]+", line.upper())
    letters = max((len(set(word) - SYMBOLS) for word in words), default=0)
    if len(row) == width:
        return letters >= 3 or (letters == 2 and 2 * strays > len(row))
    return letters >= 3 or (letters >= 1 and strays >= 2 and 2 * strays >= len(row))
