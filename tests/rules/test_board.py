from pathlib import Path

import pytest

from goldener_drache import Board, NotationError

CLEAN = """\
. . . . . . . . . .
- - 5 3 1 2 4 5 - -
. . . V . . V . . .
- - - . G G . - - -"""
BOARD = Board.parse(CLEAN)


def fault(text):
    with pytest.raises(NotationError) as caught:
        Board.parse(text)
    return caught.value


def test_the_classic_board_fits_the_rulebook_and_the_review():
    board = Board.classic()
    widths = [len(row.strip("-")) for row in board.rows]
    assert (len(widths), min(widths), max(widths)) == (10, 4, 10)
    assert len(board.fields_with("V")) == 6
    assert [str(field) for field in board.fields_with("G")] == ["e10", "f10"]
    assert str(board.start_field(1)) == "e1"


def test_a_board_prints_as_its_file():
    assert str(BOARD) == CLEAN


@pytest.mark.parametrize(
    "text",
    [
        CLEAN.lower(),
        CLEAN.replace(" ", ""),
        CLEAN.replace(" ", "\t"),
        CLEAN.replace(" ", "\xa0"),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace("\n", "\r"),
        CLEAN.replace("\n", "  # a note\n\n"),
        CLEAN.replace("-", "–"),
        CLEAN.replace(" ", "").replace("...", "…"),
        f"\ufeff# mine\n\n{CLEAN}\n\x1a",
    ],
)
def test_boards_as_people_type_them(text):
    assert Board.parse(text) == BOARD


@pytest.mark.parametrize(
    "title",
    [
        "My board",
        "Drachental",  # as long as a row
        "Level 1",
        "Big G",
        "Maps v1.2.3",
        "1. Versuch",
        "3 volcanoes...",
        "2024-12-31 Xmas",
        "Grandma's board (1992)",
        "---- Map 2 ----",
        "M Y  B O A R D",
        "龙岛",
    ],
)
def test_a_title_is_skipped(title):
    assert Board.parse(f"# a comment\n{title}\n\n{CLEAN}") == BOARD


@pytest.mark.parametrize(
    "row",
    [
        ". . . . . . . . .",
        ". . , . . . . . . .",
        ". . x . . y . . z .",
        "o o o o o o o o o",
        "oooooooo",
        "..xy.....",
        "..abc.....",
        "abc.......",
        "----xo----",
        "--5312abc-",
        ". . . . . . . . . . north",
        "- - - . . . . - - - north",
    ],
)
def test_a_mistyped_first_row_is_an_error_and_no_title(row):
    assert fault(f"\n{row}\n{CLEAN}").line == 2


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("", "line 1: the board has no rows"),
        ("531245\n..x...\n..G...", "line 2: 'x' is not a field: use . V G - or 1 to 5"),
        ("531245\n\n.....\n..G...", "line 3: this row has 5 fields, but the other rows have 6"),
        ("531245\n......", "line 2: the board has no golden volcano (G)"),
        ("53124.\n..G...", "line 1: the board needs 2 of start field 5, but has 1"),
        ("531245\n1.G...", "line 2: the board needs 1 of start field 1, but has 2"),
        ("53124G-5", "line 1: no way leads from start field 5 on h1 to the golden volcano"),
        ("531245G" + "." * 20, "line 1: a board has at most 26 columns"),
        ("531245\n" + "..G...\n" * 26, "line 27: a board has at most 26 rows"),
        (
            "Title\nMore prose\n531245\n..G...",
            "line 2: 'M' is not a field: use . V G - or 1 to 5. "
            "If this line is a title, put # before it",
        ),
    ],
)
def test_a_fault_comes_with_its_line(text, message):
    assert str(fault(text)) == message


def test_there_is_no_way_to_the_north_east():
    assert fault("- - - - - - G\n5 3 1 2 4 5 -").code == "board_no_way"


def test_the_largest_board():
    board = Board.parse(
        "531245".ljust(26, ".") + "\n" + ("." * 26 + "\n") * 24 + "G".rjust(26, ".")
    )
    assert str(board.fields_with("G")[0]) == "z26"


@pytest.mark.parametrize("given", [CLEAN.encode(), Path("mine.board")])
def test_only_text_is_parsed(given):
    with pytest.raises(TypeError, match="takes a file's text"):
        Board.parse(given)
