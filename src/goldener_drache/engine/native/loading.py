"""Compiling the engine, or loading it from the cache.

Numba compiles in Python, and would hold the interpreter's lock against a server's event loop for
seconds. So a child process fills the cache, and this process only loads from it.
"""

import os
import subprocess
import sys
from contextlib import suppress

from goldener_drache.engine.native import cache


def load() -> None:
    if not cache.is_full():
        _compile_in_child()
    fill_cache()  # if the child failed, this compiles, or raises the cause


def fill_cache() -> None:
    from goldener_drache.engine.exercise import exercise

    exercise()
    cache.mark_full()


def _compile_in_child() -> None:
    environment = os.environ | {
        "NUMBA_CACHE_DIR": str(cache.folder().parent),
        "PYTHONPATH": os.pathsep.join(filter(None, sys.path)),
    }
    command = [sys.executable, "-P", "-c", f"import {__name__}; {__name__}.fill_cache()"]
    with suppress(OSError):
        subprocess.run(
            command, env=environment, stdin=subprocess.DEVNULL, capture_output=True, check=False
        )
