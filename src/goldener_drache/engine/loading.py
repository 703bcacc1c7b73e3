"""Compiling the engine, or loading it from the cache.

Numba compiles in Python, and would hold the interpreter's lock against a server's event loop for
seconds. So a child process fills the cache, and this process only loads from it.
"""

import os
import subprocess
import sys
import threading
from contextlib import suppress
from importlib.metadata import version
from pathlib import Path

from goldener_drache.engine import cache
from goldener_drache.rules.game import Game

_lock = threading.Lock()
_ready = threading.Event()


def is_ready() -> bool:
    """Whether a bot can decide without waiting for `warm_up`."""
    return _ready.is_set()


def warm_up() -> None:
    """Return once the engine is ready. Any number of threads and processes may call it at once."""
    if _ready.is_set():
        return
    with _lock:
        if _ready.is_set():
            return
        if not _stamp().exists():
            _compile_in_child()
        exercise()  # if the child failed, this compiles, or raises the cause
        _ready.set()


def exercise() -> None:
    """Call every compiled function that play and analysis need."""
    from goldener_drache.engine import decision, judgement, levels
    from goldener_drache.engine.search.searches import exercise_pruning

    game = Game.new()
    master, uct = (levels.create(level, seed=0, simulations=1) for level in ("master", "uct"))
    for bot in (master, uct):
        game = game.play(decision.decide(bot, game.view(game.to_act)))
    decision.decide(uct, game.view(1))
    judgement.analyse(game.view(1), 0, None, 1, thorough=True, plan=True)
    judgement.estimate(game.view(None))
    exercise_pruning()
    with suppress(OSError):
        _stamp().touch()


def _stamp() -> Path:
    """A file that says the cache is full. Numba also goes by each source's path and time."""
    files = [(str(path), path.stat().st_mtime) for path in cache.sources()]
    key = repr((files, sys.version, version("numba")))
    return cache.folder() / f"ready-{cache.digest([key.encode()])}"


def _compile_in_child() -> None:
    environment = os.environ | {
        "NUMBA_CACHE_DIR": str(cache.folder().parent),
        "PYTHONPATH": os.pathsep.join(filter(None, sys.path)),
    }
    command = [sys.executable, "-P", "-c", f"import {__name__}; {__name__}.exercise()"]
    with suppress(OSError):
        subprocess.run(
            command, env=environment, stdin=subprocess.DEVNULL, capture_output=True, check=False
        )
