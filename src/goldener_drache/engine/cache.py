"""Where compiled code is kept between runs.

Numba does not notice a change to a function or constant in another module, and would run stale
code. So each version of the compiled sources gets a folder of its own.
"""

import atexit
import hashlib
import os
import shutil
import sys
import tempfile
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from platformdirs import user_cache_path

_APP = "goldener-drache"
_COMPILED_PACKAGES = ("kernel", "net", "search", "training")
_RULES_WITH_CONSTANTS = ("actions.py", "position.py", "stones.py")


def sources() -> list[Path]:
    """Every file whose code or constants may end up in compiled code."""
    engine = Path(__file__).parent
    rules = engine.parent / "rules"
    compiled = [path for name in _COMPILED_PACKAGES for path in (engine / name).glob("*.py")]
    return sorted([*compiled, *(rules / name for name in _RULES_WITH_CONSTANTS)])


def digest(contents: Iterable[bytes]) -> str:
    return hashlib.sha256(b"\0".join(contents)).hexdigest()[:16]


@cache
def folder() -> Path:
    """A writable folder for the compiled form of today's sources."""
    name = f"kernel-{digest(path.read_bytes() for path in sources())}"
    chosen = os.environ.get("NUMBA_CACHE_DIR")
    for root in (Path(chosen) if chosen else user_cache_path(_APP, False), _own_temporary_root()):
        if root and _is_writable(root / name):
            return root / name
    root = Path(tempfile.mkdtemp(prefix=f"{_APP}-"))
    atexit.register(shutil.rmtree, root, ignore_errors=True)
    (root / name).mkdir()
    return root / name


def _own_temporary_root() -> Path | None:
    """A cache holds code, so a folder that another user could write to will not do."""
    if sys.platform == "win32":
        return Path(tempfile.gettempdir(), _APP)
    try:
        root = Path(tempfile.gettempdir(), f"{_APP}-{os.getuid()}")
        root.mkdir(mode=0o700, exist_ok=True)
        status = root.lstat()
    except OSError:
        return None
    return root if status.st_uid == os.getuid() and not status.st_mode & 0o022 else None


def _is_writable(path: Path) -> bool:
    try:
        path.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=path).close()
    except OSError:
        return False
    return True
