"""From the bytes that editors save to text."""

from goldener_drache.records.errors import RecordError
from goldener_drache.rules.board import Board
from goldener_drache.rules.text import split_lines

MAX_BYTES = 1_000_000

_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]
_ANY_MESS = 100.0  # a board is all punctuation, which the library would take for noise
_DOCUMENTS = (b"{\\rtf", b"%PDF-")


def read_board(data: bytes) -> Board:
    """The board in a file's bytes."""
    return Board.parse(decode(data))


def decode(data: bytes) -> str:
    """The text of a file in UTF-8, UTF-16 or Windows-1252."""
    from charset_normalizer import from_bytes  # only now: most games never open a file

    if len(data) > MAX_BYTES:
        raise RecordError("file_too_big", limit=MAX_BYTES // 1_000_000)
    readings = from_bytes(
        data, cp_isolation=_ENCODINGS, threshold=_ANY_MESS, preemptive_behaviour=False
    )
    # The likeliest reading comes first. But we write UTF-8, and no odd name may outvote that.
    chosen = min(readings, key=lambda one: one.encoding != "utf_8" or b"\0" in data, default=None)
    if chosen is None or data.startswith(_DOCUMENTS):
        raise RecordError("file_not_text", line=1)
    text = str(chosen)
    before, null, _ = text.partition("\0")
    if null:
        raise RecordError("file_not_text", line=len(split_lines(before)))
    return text
