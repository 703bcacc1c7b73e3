import os
import signal
import subprocess
import sys
import sysconfig
import time
from pathlib import Path

import pytest

from goldener_drache.cli import main
from goldener_drache.records import parse_record, read_record
from tests.games import SMALL_BOARD

# The installed command, which unlike `python -m` does not look in the current folder by itself.
DRACHE = str(Path(sysconfig.get_path("scripts"), "drache"))

OWN_BOTS = """
import goldener_drache, os, pathlib, statistics, time

class First:
    def __init__(self, seed):
        self.decisions = 0

    def choose(self, view):
        self.decisions += 1
        return self.third() if self.decisions == 3 else str(view.legal_actions()[0])

class Raises(First):
    def third(self):
        return 1 / 0

class Exits(First):
    def third(self):
        raise SystemExit(0)

class Illegal(First):
    def third(self):
        return "move 5"

class Silent(First):
    def third(self):
        pass

class Crashes(First):
    def third(self):
        os._exit(3)

class Hangs(First):
    def choose(self, view):
        if len(list(pathlib.Path("games").iterdir())) >= 2:
            pathlib.Path("hanging").touch()
            time.sleep(60)
        return view.legal_actions()[0]

class Panics(First):
    def third(self):
        raise BaseException("panic")

class Miscalls(First):
    def third(self):
        return goldener_drache.Game.new(9)

class Averages(First):
    def third(self):
        return statistics.mean([])

def no_seed():
    pass

def no_bot(seed):
    pass
"""


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    (tmp_path / "own_bots.py").write_text(OWN_BOTS)
    (tmp_path / "needs_more.py").write_text("import not_installed_anywhere")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", sys.path.copy())
    monkeypatch.setattr(os, "environ", os.environ.copy())
    return tmp_path


@pytest.fixture
def match(monkeypatch):
    """Runs the command in this process, and gives its exit status or message."""

    def run(arguments):
        monkeypatch.setattr(sys, "argv", ["drache", "match", "--jobs", "1", *arguments.split()])
        with pytest.raises(SystemExit) as exit_:
            main()
        return exit_.value.code

    return run


def in_parallel(arguments):
    return [DRACHE, "match", "--jobs", "2", *arguments.split()]


def test_the_saved_records_bear_out_the_figures(match, folder, capsys):
    (folder / "small.board").write_text(str(SMALL_BOARD), encoding="utf-16")
    assert match("casual random greedy --games 9 --board small.board --save a/b") == 0
    records = [read_record(path.read_bytes()) for path in (folder / "a/b").iterdir()]
    assert [record.game.board for record in records] == [SMALL_BOARD] * 9
    winners = [record.levels[record.winner - 1] for record in records if record.winner]
    rows = [line.split()[:2] for line in capsys.readouterr().out.splitlines()[1:4]]
    assert rows == [[name, str(winners.count(name))] for name in ("casual", "random", "greedy")]


def test_the_printed_seed_repeats_the_match_and_no_record_is_overwritten(match, folder, capsys):
    match("greedy greedy --games 2 --save games")
    seed = capsys.readouterr().out.split("Seed: ")[1]
    match(f"greedy greedy --games 2 --save games --seed {seed}")
    texts = [(folder / f"games/game-000{n}.drache").read_text() for n in (1, 2, 3, 4)]
    assert texts[:2] == texts[2:]


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("greedy", "2 to 5 bots"),
        ("greedy " * 6, "2 to 5 bots"),
        ("greedy gredy", "no bot 'gredy': use one of level1"),
        ("greedy own_bots.py:First", "without .py"),
        ("greedy some/folder:First", "must be package.module:name"),
        ("greedy no.such:First", "no module 'no.such'"),
        ("greedy needs_more:First", "raised ModuleNotFoundError: No module named 'not_installed"),
        ("greedy own_bots:Second", "nothing callable named 'Second'"),
        ("greedy own_bots:no_seed", "own_bots:no_seed(seed=...) raised TypeError"),
        ("greedy own_bots:no_bot", "returned None, which has no choose(view)"),
        ("greedy greedy --seconds nan", "seconds must be"),
        ("greedy greedy --seconds 1 --simulations 5", "not both"),
        ("greedy greedy --board none.board", "none.board: there is no such file"),
        ("greedy greedy --save own_bots.py", "own_bots.py: it is a file"),
    ],
)
def test_a_match_that_cannot_start_says_why(match, arguments, cause):
    assert cause in match(arguments)


@pytest.mark.parametrize(
    ("bot", "fault"),
    [
        ("Raises", "raised ZeroDivisionError: division by zero (own_bots.py, line 14)"),
        ("Exits", "raised SystemExit: 0"),
        ("Illegal", "chose 'move 5', but there is no dragon 5 in this game"),
        ("Silent", "returned None, which is no action or notation"),
        ("Panics", "raised BaseException: panic (own_bots.py, line 41)"),
        ("Miscalls", "raised ValueError: a game has 2 to 5 players, not 9 (own_bots.py, line 45)"),
        (
            "Averages",
            "raised StatisticsError: mean requires at least one data point (own_bots.py, line 49)",
        ),
    ],
)
def test_a_failing_bot_is_named_with_the_record_so_far(match, bot, fault):
    cause, record = match(f"own_bots:{bot} random --seed 1").split("The record so far:")
    assert f"game 1: own_bots:{bot} in seat 1 {fault}" in cause
    game = parse_record(record).game
    assert game.to_act == 1
    assert [event.seat for event in game.position.events].count(1) == 2


@pytest.mark.parametrize(
    ("bot", "cause"), [("Raises", "own_bots:Raises in seat 1"), ("Crashes", "died")]
)
def test_a_failure_in_a_worker_reads_as_plainly(bot, cause):
    done = subprocess.run(in_parallel(f"own_bots:{bot} random"), capture_output=True, text=True)
    assert done.returncode == 1
    assert cause in done.stderr
    assert "Traceback" not in done.stderr


@pytest.mark.skipif(os.name == "nt", reason="sends Ctrl-C as a POSIX terminal does")
def test_ctrl_c_stops_even_a_hanging_bot_and_prints_the_figures(folder):
    with subprocess.Popen(
        in_parallel("own_bots:Hangs greedy --games 100000 --save games"),
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        start_new_session=True,
        # A test run in the background has inherited an ignored Ctrl-C.
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as process:
        try:
            deadline = time.monotonic() + 30
            while not (folder / "hanging").exists() and time.monotonic() < deadline:
                time.sleep(0.05)
            os.killpg(process.pid, signal.SIGINT)
            # The pipes close only once every worker is gone.
            out, err = process.communicate(timeout=30)
        finally:
            process.kill()
    assert process.returncode == 130
    assert "95% interval" in out
    assert err.startswith("Stopped after")
    assert "Traceback" not in err
