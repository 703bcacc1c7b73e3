import json
from importlib.resources import files

import pytest

from goldener_drache import Board
from goldener_drache.arena.trial import Tally, add_game
from goldener_drache.boards import NAMES, built_in_board
from goldener_drache.work import finish
from tests.cli.drache import drache

OURS = [board_id for board_id in NAMES if board_id != "classic"]


def test_every_file_is_offered_and_named_in_every_language():
    package = files("goldener_drache")
    found = {file.name for file in (package / "boards").iterdir() if file.name.endswith(".board")}
    assert found == {f"{board_id}.board" for board_id in OURS}
    for language in ("en", "nl", "de"):
        texts = [
            package / f"web/messages/{area}.{language}.json" for area in ("common", "workshop")
        ]
        common, workshop = (json.loads(text.read_text("utf-8")) for text in texts)
        for board_id, name in NAMES.items():
            assert workshop[f"workshop.about.{board_id}"]
            assert common[f"board.{board_id}"] == name or language != "en"


@pytest.mark.parametrize("board_id", OURS)
def test_no_field_is_a_trap(board_id):
    board = built_in_board(board_id)
    assert set(board.distances) == set(filter(board.can_land, board.symbols))


@pytest.mark.parametrize("board_id", OURS)
def test_five_bots_finish(board_id):
    tally = Tally()
    while tally.games < 2:
        finish(add_game(built_in_board(board_id), 5, tally))
    assert tally.winners[0] == 0


def test_a_command_takes_an_id_unless_a_file_has_that_name(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert Board.parse(drache("board", "Sprint").out) == built_in_board("sprint")
    (tmp_path / "sprint").mkdir()  # as `drache match --save sprint` leaves it
    assert Board.parse(drache("board", "sprint").out) == built_in_board("sprint")
    (tmp_path / "lagoon").write_text("512345G")
    assert drache("board", "lagoon").out == "5 1 2 3 4 5 G\n"


def test_a_mistyped_id_lists_the_boards():
    outcome = drache("board", "sprnt")
    assert outcome.status == 1
    assert "classic, sprint, lagoon, twins" in outcome.error
