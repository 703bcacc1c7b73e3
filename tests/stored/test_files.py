"""The records and the board file that the release wrote still open."""

import pytest

from goldener_drache.records import read_board, read_record
from tests.stored.release import FOLDER, WITH_PLAYERS


@pytest.mark.parametrize(
    ("name", "players", "ending"),
    [
        ("won", 2, "gold"),
        ("resigned", 2, "resigned"),
        ("round-limit", 3, "round_limit"),
        ("timed-out", 2, "abandoned"),
    ],
)
def test_a_record_opens(name, players, ending):
    record = read_record((FOLDER / f"{name}.drache").read_bytes())
    assert (record.game.players, record.ending) == (players, ending)


def test_awkward_names_come_back_whole():
    record = read_record((FOLDER / "won.drache").read_bytes())
    assert record.names == ('<b>O\'Hara</b> "50%" \\n', "שרה 🐉\x00\n{€};#")
    assert record.board_name == "Krater 'ß'"


def test_a_record_with_fewer_cards_opens():
    record = read_record((WITH_PLAYERS / "handicap.drache").read_bytes())
    assert (record.names, record.game.winner) == (("Anna", "Bën 🐉"), 1)
    assert record.game.position.starting_cards == ((1, 0), (2, 2))


def test_a_board_from_the_editor_opens():
    rows = "--1--2-- -5.34.5- ........ ...VV... ........ -......- --.GG.--"
    assert read_board((FOLDER / "downloaded.board").read_bytes()).rows == tuple(rows.split())
