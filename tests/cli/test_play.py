import errno
import os
from pathlib import Path

import pytest

from goldener_drache.cli._terminal.save_file import SaveFile
from goldener_drache.records import Record, parse_record, read_record, write_record
from tests.cli.drache import drache
from tests.games import SMALL_BOARD, play

START = "start N S SE SW E W"


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def files():
    return [file.name for file in Path().iterdir()]


def saved(name="g.drache"):
    return read_record(Path(name).read_bytes())


def test_a_whole_game_by_numbers_against_the_computer():
    status, out, _ = drache("play", typed="1\n" * 500)
    [file] = Path().iterdir()
    record = saved(file)
    assert (status, record.ending, record.levels) == (0, "gold", (None, "level3"))
    assert f"Result: seat {record.winner} wins" in out
    assert "\x1b" not in out


def test_five_seats_on_a_board_file():
    Path("crater.board").write_text(str(SMALL_BOARD))
    seats = ["Anna", "random", "greedy", "beginner", "Ben"]
    drache("play", *seats, "--board", "crater.board", "--save", "g.drache", typed="1\n" * 2000)
    record = saved()
    assert record.game.is_over
    assert (record.game.board, record.board_name) == (SMALL_BOARD, "crater")
    assert record.names == ("Anna", None, None, None, "Ben")


def test_a_wrong_answer_gets_the_reason_and_another_try():
    typed = "n n\nz n zo zw o w\n\n9\nfly\npass\nmove 1\nhelp\nstorm\nquit\n"
    out = drache("play", "Anna", "--save", "g.drache", typed=typed).out
    for reason in ("names each of", "an action, 'help'", "'fly' is not", "would fly off", "A turn"):
        assert reason in out
    assert saved().actions[0] == "start S N SE SW E W"
    assert saved().actions[-1] == "storm"


def test_the_end_of_input_loses_nothing_even_in_a_lightning_question():
    typed = f"\n{START}\n\n{START}\n\nmove 2\n"
    status, out, _ = drache("play", "Anna", "Ben", "--save", "g.drache", typed=typed)
    assert status == 0
    assert out.endswith("drache play --resume g.drache\n")
    out = drache("play", "--resume", "g.drache", typed="\nlightning\n").out
    assert "Ben: Anna wants to fly your dragon S." in out
    assert saved().actions == [START, START, "move 2", "lightning"]
    assert files() == ["g.drache"]


def test_resigning_ends_a_game_of_two():
    drache("play", "--save", "g.drache", typed=f"{START}\nresign\nno\nstorm\nresign\nyes\n")
    assert (saved().ending, saved().winner, saved().actions[2:]) == ("resigned", 2, ["storm"])
    assert "This game is over" in drache("play", "--resume", "g.drache").out


def test_among_three_a_bot_takes_a_resigned_seat():
    drache("play", "Anna", "greedy", "greedy", "--save", "g.drache", typed="resign\nyes\n")
    assert (saved().ending, saved().resignations) == ("gold", ((1, 0),))


def test_a_file_that_exists_is_never_taken_for_a_new_game():
    Path("notes.txt").write_text("mine")
    assert "this file exists" in drache("play", "--save", "notes.txt").error
    assert Path("notes.txt").read_text() == "mine"
    drache("play", typed="1\n")
    drache("play")
    assert sorted(len(saved(file).actions) for file in Path().glob("*.drache")) == [0, 2]


def test_a_record_with_someones_notes_is_continued_in_a_copy():
    text = f"My game\n{START}  # bold\n{START}\n"
    Path("g.txt").write_text(text)
    out = drache("play", "Anna", "greedy", "--resume", "g.txt", typed="move 1\n").out
    assert Path("g.txt").read_text() == text
    assert "--resume g_2.drache" in out
    assert (saved("g_2.drache").actions[-1], saved("g_2.drache").levels[1]) == ("move 1", "greedy")


def test_a_file_that_changes_during_the_game_is_left_alone():
    file = SaveFile.create(Path("g.drache"))
    file.save(Record(play("")))
    Path("g.drache").write_text("something else")
    file.save(Record(play(START)))
    assert Path("g.drache").read_text() == "something else"
    assert saved(file.path).actions == [START]


def test_on_a_full_disk_the_old_save_stays_and_the_record_is_printed(monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    before = Record(play(f"{START}; {START}"), levels=(None, "greedy"))
    Path("g.drache").write_bytes(write_record(before).encode())
    monkeypatch.setattr(os, "fsync", full)
    status, out, error = drache("play", "--resume", "g.drache", typed="move 1\nstorm\n")
    assert (status, saved(), files()) == (1, before, ["g.drache"])
    assert "No space left" in error
    assert parse_record(out[out.index("[Format") :]).actions[2:] == ["move 1", "storm"]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["Anna", "mastr"], "did you mean master"),
        (["human"] * 6, "at most 5 seats"),
        (["old.drache"], "--resume"),
        (["my.bots:Sprinter"], "there is no module 'my.bots'"),
        (["--save", "nowhere/g.drache"], "cannot be written"),
        (["--resume", "missing"], "no such file"),
        (["--seconds", "0"], "seconds must be"),
    ],
)
def test_a_game_that_cannot_start_leaves_no_file(arguments, cause):
    status, _, error = drache("play", *arguments)
    assert (status, files()) == (1, [])
    assert cause in error


def test_the_printed_command_never_takes_the_file_for_a_stream_or_an_option():
    assert (drache("play", "--save", "-").status, files()) == (2, [])
    out = drache("play", "--save=-g.drache", typed="resign\nyes\n").out
    assert drache(*out.split()[-2:]).out.endswith("by resignation (level3)\n")


def test_an_own_bot_plays_until_it_fails_and_only_the_command_line_brings_it_back():
    Path("mine.py").write_text(
        "class Bot:\n"
        "    def __init__(self, seed): pass\n"
        "    def choose(self, v): return v.legal_actions()[0 if v.position.in_setup else 9]"
    )
    out = drache("play", "mine:Bot", "Me", "--save", "g.drache", typed="quit\n").out
    assert out.endswith("drache play --resume g.drache mine:Bot Me\n")
    out = drache(*out.split()[-5:], typed="1\n" * 500).out
    assert "level3 stands in for mine:Bot: it raised IndexError" in out
    assert (saved().ending, saved().levels) == ("gold", ("level3", None))


@pytest.mark.parametrize("bot", ["mine:Bot", "Agent"])
def test_a_record_cannot_name_code_to_run_and_goes_on_with_a_stand_in(bot):
    Path("mine.py").write_text("open('imported', 'w')")
    Path("g.drache").write_bytes(write_record(Record(play(""), levels=(bot, None))).encode())
    status, out, _ = drache("play", "--resume", "g.drache")
    assert f"level3 stands in for {bot}: " in out
    assert out.endswith("drache play --resume g.drache\n")
    assert (status, saved().levels, len(saved().actions)) == (0, ("level3", None), 1)
    assert not Path("imported").exists()


def test_fewer_cards_are_announced_saved_and_resumed():
    cards = "--cards", "2:1:0", "--cards", "1:0:2"
    out = drache("play", "Anna", *cards, "--save", "g.drache", typed=f"{START}\nstorm\n").out
    assert "House rule: seat 2 starts with storm 1, lightning 0" in out
    assert "no storm card is left" in out
    drache("play", "--resume", "g.drache", typed="1\n" * 500)
    assert (saved().game.is_over, saved().game.cards) == (True, {1: (0, 2), 2: (1, 0)})


@pytest.mark.parametrize(
    ("cards", "cause"),
    [("1,0", "as in"), ("3:1:0", "no seat 3"), ("2:3:0", "each 0"), ("2:1:0 2:0:0", "twice")],
)
def test_impossible_cards_start_no_game(cards, cause):
    status, _, err = drache("play", *(f"--cards={one}" for one in cards.split()))
    assert (status, files()) == (2, [])
    assert cause in " ".join(err.replace("│", "").split())
