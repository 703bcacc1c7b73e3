import csv
import io

import pytest

from goldener_drache import Board
from goldener_drache.boards.drafts import name_in, read_draft
from goldener_drache.records import read_board
from goldener_drache.rules.errors import NotationError

ROWS = ("-531245-", "...V....", ".V....V.", "--.GG.--")
BOARD = Board(ROWS)
GRID = [list(row) for row in ROWS]


def saved(grid, delimiter=",", **options):
    file = io.StringIO()
    csv.writer(file, delimiter=delimiter, **options).writerows(grid)
    return file.getvalue()


def typed(instead):
    return [[instead.get(cell, cell) for cell in row] for row in GRID]


def above(*cells):
    return [[*cells, *[""] * (8 - len(cells))], *GRID]


SHEETS = {
    "plain": GRID,
    "empty rows and columns around": [[""] * 11, *(["", *r, "", ""] for r in GRID), [""] * 11],
    "an empty row between": [*GRID[:2], [""] * 8, *GRID[2:]],
    "a title": above("Oma's isle, 2nd; try"),
    "a title in two cells": above("Board", "", "Small crater"),
    "column letters": above(*"ABCDEFGH"),
    "a note above": above('# a "big", round; isle'),
    "a note beside": [[*row, "# a, b" if row is GRID[1] else ""] for row in GRID],
    "spaces": [[f" {cell} " for cell in row] for row in GRID],
    "decimal commas": typed({"5": "5,00", "1": "1,0", ".": ","}),
    "decimal points": typed({"5": "5.00", "2": "2.0"}),
    "no formula": typed({"-": "'-", "5": '="5"'}),
    "the outside left empty": typed({"-": ""}),
    "a row in a cell": [[" ".join(row), ""] for row in GRID],
    "one column": [[" ".join(row)] for row in GRID],
}


@pytest.mark.parametrize("sheet", SHEETS)
@pytest.mark.parametrize("separator", ",;\t|")
def test_a_sheet_reads_like_the_clean_file(sheet, separator):
    for quoting in (csv.QUOTE_MINIMAL, csv.QUOTE_ALL):
        text = saved(SHEETS[sheet], separator, quoting=quoting)
        assert Board.parse(text) == BOARD
        assert read_board(f"sep={separator}\r\n{text}".encode("utf-8-sig")) == BOARD
        assert read_board(text.encode("utf-16")) == BOARD


@pytest.mark.parametrize("separator", ",;\t")
@pytest.mark.parametrize("cell", ["", " ", ".."])
def test_a_cell_without_one_symbol_never_shifts_a_row(separator, cell):
    grid = [[*row[:2], cell, *row[3:]] if n else [*row[:7], cell] for n, row in enumerate(GRID)]
    with pytest.raises(NotationError, match="line 1: cell 8 of this row must hold one symbol"):
        Board.parse(saved(grid, separator))
    assert read_draft(saved(grid, separator)) == ("-531245?", "..?V....", ".V?...V.", "--?GG.--")


def test_an_empty_cell_between_fields_is_not_guessed():
    with pytest.raises(NotationError, match="line 2: cell 3 of"):
        Board.parse("5,3,1,2,4,5\n.,.,,G,.,.")


@pytest.mark.parametrize(
    "text", ["\t5\t3\t1\t2\t4\t5\n.\t.\t\tG\t.\t.\t.\t\t", "5 3 1\t2 4 5\n. . G\t. . ."]
)
def test_tabs_typed_by_hand_are_still_spaces(text):
    assert Board.parse(text).rows == ("531245", "..G...")


def test_the_name_of_a_sheet_has_no_separators():
    assert name_in(saved(above("# Isle, small"), ";")) == "Isle, small"
    assert name_in(saved(above("# Isle, small"), ",")) == "Isle, small"


def test_only_filled_rows_count_towards_the_height():
    assert Board.parse(saved(GRID + [[""] * 8] * 5000)) == BOARD
    with pytest.raises(NotationError, match=r"^line 27: a board has at most 26 rows"):
        Board.parse(saved(GRID + [["."] * 8] * 5000))
