import codecs

import pytest

from goldener_drache.records import MAX_BYTES, RecordError, decode, read_board, read_record
from tests.games import SMALL_BOARD

SAVED = [
    (b"", "utf-8"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
    (b"", "utf-16-le"),
    (b"", "utf-16-be"),
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (b"", "cp1252"),
]


@pytest.mark.parametrize(("mark", "encoding"), SAVED)
def test_files_as_editors_save_them(mark, encoding):
    def saved(text):
        return mark + text.replace("\n", "\r\n").encode(encoding)

    assert read_board(saved(f"Jörgs Brett\n{SMALL_BOARD}".replace(" ", "\xa0"))) == SMALL_BOARD
    record = read_record(saved('[Seat1\xa0"Zoë\xa0€"]\nstart N S SE SW E W\n'))
    assert (record.names[0], record.actions) == ("Zoë €", ["start N S SE SW E W"])


@pytest.mark.parametrize("name", ["€uro", "ÀÉ", "½", "“Opa”", "שרה", "李明", "ǲƺᬃ", "🐉", "~{ab~}"])
def test_the_shortest_files_that_we_write_keep_any_name(name):
    assert read_record(f'[Seat1 "{name}"]'.encode()).names[0] == name
    assert decode(f"# {name}\n5 3 1 2 4 5 G\n".encode()).startswith(f"# {name}\n")


@pytest.mark.parametrize(
    "data", [b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", b"PK\3\4\x14\0\0\0", b"\0" * 9, b"{\\rtf1 531245G}"]
)
def test_what_is_not_plain_text_is_refused(data):
    with pytest.raises(RecordError, match="not a plain text file"):
        read_board(data)


def test_the_size_limit():
    full = b"531245G #".ljust(MAX_BYTES)
    assert read_board(full).width == 7
    with pytest.raises(RecordError, match="limit of 1 MB"):
        read_board(full + b" ")


@pytest.mark.parametrize(
    ("read", "title", "rest"),
    [
        (read_board, "2024", str(SMALL_BOARD)),
        (read_board, "X", str(SMALL_BOARD)),
        (read_record, "Storm", "start N S SE SW E W"),
        (read_record, "Moves!", "start N S SE SW E W"),
    ],
)
def test_a_refused_title_is_told_how_to_pass(read, title, rest):
    with pytest.raises(ValueError, match=r"^line 1: .* title, put # before it$"):
        read(f"{title}\n{rest}".encode())
    assert read(f"# {title}\n{rest}".encode()) == read(rest.encode())
