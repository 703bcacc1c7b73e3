import errno
import io
from pathlib import Path

import pytest

from goldener_drache.boards import built_in_board
from goldener_drache.records import Record, write_record
from tests.cli.drache import drache
from tests.games import SMALL_BOARD, play, random_game

SAMPLE = Path(__file__).parents[1] / "records" / "version1.drache"
STARTS = "start N S SE SW E W; start S N SE SW E W"


class Endless(io.RawIOBase):
    def readable(self):
        return True

    def readinto(self, buffer):
        buffer[:] = b"#" * len(buffer)
        return len(buffer)


def test_board_prints_the_board_clean(tmp_path):
    file = tmp_path / "mine.txt"
    file.write_text(f"My board\n{SMALL_BOARD}".lower().replace(" ", ""), encoding="utf-16")
    assert drache("board", file) == (0, f"{SMALL_BOARD}\n", "")


def test_replay_tells_the_game_and_its_result():
    status, out, _ = drache("replay", SAMPLE)
    assert status == 0
    assert "  lightning  Jan plays lightning: dragon 2 stays on d1.\n" in out
    assert "Jan resigns, and a bot takes the seat." in out
    assert "| After dinner." in out
    assert out.endswith("Result: seat 2 wins (Jan)\n")


def test_replay_takes_a_bare_unfinished_list():
    out = drache("replay", "-", typed=f"Sunday's game\n{STARTS}; move 1").out
    assert "flies dragon 1 S from e1 to e2" in out
    assert out.endswith("Result: unfinished\n")


def test_replay_names_the_bots_and_a_built_in_board():
    game = play("", 4, built_in_board("twins"))
    record = Record(game, ("Anna", None, "uct", "Rex"), (None, "casual", "uct", "master"))
    assert drache("replay", "-", typed=write_record(record)).out.splitlines()[:5] == [
        "Goldener Drache: 4 players, the board Twin Fires",
        "Seat 1: Anna",
        "Seat 2: casual (bot)",
        "Seat 3: uct (bot)",
        "Seat 4: Rex (master bot)",
    ]


def test_output_to_a_full_disk_gets_a_plain_message(monkeypatch):
    def full(*_):
        raise OSError(errno.ENOSPC, "No space left on device")

    monkeypatch.setattr("builtins.print", full)
    assert drache("board", "classic").error.endswith("No space left on device")


def test_replay_of_an_undecided_game():
    record = write_record(Record(random_game(1, round_limit=1)[-1]))
    assert drache("replay", "-", typed=record).out.endswith("undecided at the round limit\n")


def test_names_and_comments_stay_text():
    text = "[/red]:smile:\x1b[2J\r\x9b"
    record = Record(play(STARTS), (text, "B\nResult: seat 1 wins"), comments={0: text})
    out = drache("replay", "-", typed=write_record(record)).out
    assert out.replace("\n", "").isprintable()
    assert out.count("[/red]:smile:\\x1b[2J") == 4
    assert out.count("\nResult") == 1


@pytest.mark.parametrize("command", ["board", "replay"])
def test_files_that_are_refused(command, tmp_path):
    (tmp_path / "picture").write_bytes(b"\x89PNG\0\0\0\rIHDR")
    (tmp_path / "huge").write_bytes(b"." * 2_000_000)
    (tmp_path / "prose").write_text("A title\n\nand more")
    (tmp_path / "folder").mkdir()
    for name, cause in {
        "missing": "there is no such file",
        "folder": "this is a folder",
        "picture": "line 1: this is not a plain text file",
        "huge": "the file is larger than the limit of 1 MB",
        "prose": "line 3: ",
    }.items():
        status, out, error = drache(command, tmp_path / name)
        assert (status, out) == (1, "")
        assert f"{name}: {cause}" in error
    endless = io.TextIOWrapper(io.BufferedReader(Endless()))
    assert "limit of 1 MB" in drache(command, "-", typed=endless).error
