import pytest

from goldener_drache import NotationError
from goldener_drache.boards.drafts import located_faults, name_in, read_draft


def found(*rows):
    return [(fault.code, fields) for fault, fields in located_faults(rows)]


def test_a_valid_board_has_no_fault():
    assert found("512345", "..G...") == []


def test_every_fault_is_given_with_its_fields():
    assert found("5V1125", "VV.4.?", "..G...") == [
        ("board_unclear", ["f2"]),
        ("board_start_count", ["c1", "d1"]),
        ("board_start_count", []),
        ("board_no_way", ["a1"]),
    ]


def test_a_slip_in_a_file_is_kept_as_unclear_and_never_guessed():
    assert read_draft("5 1 2 3 4 5\n. x . . . .\n. . g .") == ("512345", ".?....", "..G.??")


@pytest.mark.parametrize(
    ("text", "code", "line"),
    [
        ("# nothing", "board_empty", 1),
        ("\n" + "." * 27, "board_too_wide", 2),
        (".\n" * 27, "board_too_tall", 27),
        ("Dear reader,\nthis is a letter\nand not a board", "board_symbol", 2),
    ],
)
def test_what_is_no_grid_is_refused_with_its_line(text, code, line):
    with pytest.raises(NotationError) as refusal:
        read_draft(text)
    assert (refusal.value.code, refusal.value.line) == (code, line)


def test_the_name_is_a_note_on_the_first_line():
    assert name_in("#  # 1 Isle \r\n512345G") == "# 1 Isle"
    assert name_in("512345G # the only row") == ""
