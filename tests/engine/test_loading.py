"""Compiling once, in a child process, into a cache that cannot go stale."""

import os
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
