"""The rows of symbols in a board file's text."""

import re

from goldener_drache.rules.spreadsheet import plain_lines
from goldener_drache.rules.text import plain, split_lines

VOLCANO, GOLD, NO_FIELD = "V", "G", "-"
SYMBOLS = frozenset(".VG-12345")
MAX_SIZE = 26

_CAPITALS = str.maketrans("vg", "VG")
_WORD = re.compile(r"[^\W\d_]{2,}")


def read_rows(text: str) -> tuple[tuple[str, ...], tuple[int, ...]]:
    """The rows and their line numbers, without spaces, comments, blank lines or a title."""
    numbered = []
    for number, line in enumerate(plain_lines(split_lines(plain(text))), start=1):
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
    """Whether a first line is prose, and not a row with a slip in it.

    Skipping a mistyped row would silently change the board, so a doubtful line is no title.
    """
    strays = [symbol for symbol in row if symbol not in SYMBOLS]
    letters = {symbol.lower() for symbol in strays if symbol.isalpha()}
    mostly_strays = 2 * len(strays) >= len(row.strip(NO_FIELD))
    if len(letters) < 2:
        return False
    if not _WORD.search(line):  # single letters, as a row has them
        return len(letters) > 3 and mostly_strays
    if len(letters) == 2:
        return mostly_strays and (len(row) != width or 2 * len(strays) > width)
    opens_with_word = _WORD.fullmatch(line.split()[0])
    return bool(opens_with_word) or not _holds_row(_WORD.sub("", line), len(strays), width)


def _holds_row(rest: str, strays: int, width: int) -> bool:
    """Whether what is left of a line without its words is most of a row."""
    digits = set(filter(str.isdigit, rest))
    has_fields = "." in rest or (len(digits) >= 3 and digits <= SYMBOLS)
    return has_fields and sum(symbol in SYMBOLS for symbol in row_of(rest)) >= max(
        strays, width / 2
    )
