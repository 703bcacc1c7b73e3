"""Compiling once, in a child process, into a cache that cannot go stale or do harm."""

import os
import shutil
import subprocess
import sys
import tempfile

import pytest

from goldener_drache.engine.native import cache

NO_COMPILING = """
import sys
from goldener_drache import Game
from goldener_drache import engine
from goldener_drache.bots import create_bot

bots = [create_bot(level, seed=1, simulations=50) for level in ("master", "uct", "strong")]
assert "numba" not in sys.modules and not engine.is_ready()

from numba.core import event

with event.install_recorder("numba:compile") as compiled:
    engine.warm_up()
    assert engine.is_ready()
    game = Game.new(3)
    while not game.is_over:
        game = game.play(bots[game.to_act - 1].choose(game.view(game.to_act)))
assert not compiled.buffer, compiled.buffer[0][1].data
"""


def test_a_second_process_plays_from_the_cache_without_compiling():
    subprocess.run([sys.executable, "-c", NO_COMPILING], check=True)


def drache(*arguments, before="", **environment):
    code = f"import sys; {before}\nfrom goldener_drache.cli import main; main()"
    command = [sys.executable, "-c", code, *arguments]
    return subprocess.run(
        command, env=os.environ | environment, input="", capture_output=True, text=True
    )


DAMAGE = {
    "empty": lambda content: b"",
    "cut": lambda content: content[: len(content) // 2],
    "garbage": lambda content: b"\x80\x04garbage" * 100,
    "one bit": lambda content: content[:-9] + bytes([content[-9] ^ 1]) + content[-8:],
}


@pytest.mark.parametrize("damage", DAMAGE.values(), ids=DAMAGE)
@pytest.mark.parametrize("name", ["a.nbc", "contents"])
def test_a_damaged_file_is_named_and_never_used(name, damage, tmp_path, monkeypatch, caplog):
    monkeypatch.setattr(cache, "folder", lambda: tmp_path)
    cache.write("a.nbc", b"machine code" * 10)
    cache.mark_full()
    assert cache.is_full()
    (tmp_path / name).write_bytes(damage((tmp_path / name).read_bytes()))
    assert not cache.is_full()
    assert cache.read(name) is None
    assert caplog.text.count(f"{tmp_path / name} is damaged") == 1


def test_a_damaged_cache_heals_and_the_game_is_the_same(tmp_path):
    copy = shutil.copytree(
        cache.folder(), tmp_path / cache.folder().name, ignore=shutil.ignore_patterns("*.part")
    )
    match = ["match", "strong", "casual", "--games=2", "--seed=1", "--jobs=1"]
    damaged = {  # those that are quick to compile
        next(copy.glob("tree.prune-*.nbc")): DAMAGE["empty"],
        next(copy.glob("playout.advance-*.nbc")): DAMAGE["one bit"],
    }
    for path, damage in damaged.items():
        path.write_bytes(damage(path.read_bytes()))
    healing, healed = (drache(*match, NUMBA_CACHE_DIR=str(tmp_path)) for _ in range(2))
    assert all(f"{path} is damaged" in healing.stderr for path in damaged)
    assert all(path.exists() for path in damaged)
    assert "damaged" not in healed.stderr
    assert "Games: 2" in healing.stdout
    assert healing.stdout == healed.stdout


WITHOUT_NUMBA = "sys.modules.update(numba=None, llvmlite=None)"
BROKEN_NUMBA = "sys.modules['numba.core'] = None"


@pytest.mark.parametrize(
    ("arguments", "before", "said"),
    [
        ("match master casual", WITHOUT_NUMBA, "need Numba"),
        ("play master", WITHOUT_NUMBA, "need Numba"),
        ("analyse tests/records/version1.drache", WITHOUT_NUMBA, "need Numba"),
        ("bench", WITHOUT_NUMBA, "need Numba"),
        ("train --players 2 --games 1 --out unwritten.npz", WITHOUT_NUMBA, "need Numba"),
        ("play master", BROKEN_NUMBA, "cannot be loaded: ModuleNotFoundError"),
    ],
)
def test_a_command_that_needs_a_missing_engine_fails_and_says_why(arguments, before, said):
    ended = drache(*arguments.split(), before=before)
    assert ended.returncode == 1
    assert said in " ".join(ended.stderr.split())
    assert "Traceback" not in ended.stderr


def test_the_simple_levels_and_a_trial_need_no_library():
    code = """
import sys
sys.modules.update(numba=None, numpy=None, platformdirs=None, multiprocessing=None)
from goldener_drache import Board, Game, bots, engine
from goldener_drache.arena.trial import Tally, add_game
from goldener_drache.work import finish

assert not engine.is_installed()
assert finish(bots.think("casual", Game.new().view(1))) in Game.new().legal_actions()
finish(add_game(Board.classic(), 2, Tally()))
"""
    subprocess.run([sys.executable, "-c", code], check=True)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """`cache.folder` without its memory, on a machine whose folders all lie in `tmp_path`."""
    (tmp_path / "temporary").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "temporary"))
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path / "home"))
    return cache.folder.__wrapped__


def test_a_change_to_any_source_gives_a_new_folder(folder, tmp_path, monkeypatch):
    assert {"rules.py", "forward.py", "guided.py"} <= {path.name for path in cache.sources()}
    sources = [tmp_path / "caller.py", tmp_path / "callee.py"]
    monkeypatch.setattr(cache, "sources", lambda: sources)
    for source in sources:
        source.write_text("SIZE = 1")
    before = folder()
    assert folder() == before
    sources[1].write_text("SIZE = 2")
    assert folder() != before


def test_a_home_that_cannot_be_written_falls_back_to_a_lasting_folder(folder, tmp_path):
    (tmp_path / "home").write_text("a file, which even root cannot make a folder in")
    assert folder().is_relative_to(tmp_path / "temporary")
    assert folder() == folder()


@pytest.mark.skipif(sys.platform == "win32", reason="each user has a temporary folder there")
def test_a_folder_that_others_can_write_is_not_trusted(folder, tmp_path):
    (tmp_path / "home").write_text("")
    planted = tmp_path / "temporary" / f"goldener-drache-{os.getuid()}"
    planted.mkdir()
    planted.chmod(0o777)
    assert folder().is_dir()
    assert not folder().is_relative_to(planted)
