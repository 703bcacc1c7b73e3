"""From the bytes that editors save to text."""

import codecs

from goldener_drache.records.errors import RecordError
from goldener_drache.rules.board import Board
from goldener_drache.rules.text import split_lines

MAX_BYTES = 1_000_000

# UTF-32 comes first: its little-endian mark begins with that of UTF-16.
_MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
_DOCUMENTS = (b"{\\rtf", b"%PDF-")


def read_board(data: bytes) -> Board:
    """The board in a file's bytes."""
    return Board.parse(decode(data))


def decode(data: bytes) -> str:
    """The text of a file in UTF-8, UTF-16 or Windows-1252."""
    if len(data) > MAX_BYTES:
        raise RecordError("file_too_big", limit=MAX_BYTES // 1_000_000)
    if data.startswith(_DOCUMENTS):
        raise RecordError("file_not_text", line=1)
    if encoding := _wide_encoding(data):
        text = data.decode(encoding, errors="replace")
    else:
        data = data.removeprefix(codecs.BOM_UTF8)
        try:
            text = data.decode("utf-8")
        except UnicodeDecodeError:
            text = data.decode("cp1252", errors="replace")
    before, null, _ = text.partition("\0")
    if null:
        raise RecordError("file_not_text", line=len(split_lines(before)))
    return text


def _wide_encoding(data: bytes) -> str | None:
    for mark, encoding in _MARKS.items():
        if data.startswith(mark):
            return encoding
    # Without a mark, UTF-16 shows in the zero half of each ASCII character.
    even, odd = data[0::2].count(0), data[1::2].count(0)
    if 4 * abs(even - odd) > len(data):
        return "utf-16-le" if odd > even else "utf-16-be"
    return None
