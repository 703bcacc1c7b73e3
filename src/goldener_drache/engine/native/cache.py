"""Where compiled code is kept between runs.

Numba does not notice a change to a function or constant in another module, and would run stale
code. So each version of the compiled sources gets a folder of its own. Each file in it begins with
its checksum, since damaged machine code could crash the process.
"""

import atexit
import hashlib
import logging
import os
import shutil
import sys
import tempfile
import uuid
from collections.abc import Iterable
from contextlib import suppress
from functools import cache
from importlib.metadata import version
from pathlib import Path

from platformdirs import user_cache_path

log = logging.getLogger(__name__)

_APP = "goldener-drache"
_COMPILED_PACKAGES = ("kernel", "net", "search", "training")
_RULES_WITH_CONSTANTS = ("actions.py", "cards.py", "position.py", "stones.py")
_CONTENTS = "contents"  # names the files that play and analysis need, once all are there
_CHECKSUM_SIZE = hashlib.sha256().digest_size


def read(name: str) -> bytes | None:
    """What was written under this name. A damaged file is reported and removed."""
    path = folder() / name
    try:
        stored = path.read_bytes()
    except OSError:
        return None
    checksum, content = stored[:_CHECKSUM_SIZE], stored[_CHECKSUM_SIZE:]
    if hashlib.sha256(content).digest() == checksum:
        return content
    log.warning("The engine's cache file %s is damaged, so it is compiled again.", path)
    with suppress(OSError):
        path.unlink()
    return None


def write(name: str, content: bytes) -> None:
    """Write a file whole or not at all. A full disk only means compiling again next time."""
    draft = folder() / f"{name}.{uuid.uuid4().hex}.part"
    with suppress(OSError):
        try:
            draft.write_bytes(hashlib.sha256(content).digest() + content)
            draft.replace(folder() / name)
        finally:
            draft.unlink(missing_ok=True)


def is_full() -> bool:
    """Whether the engine will load with no compiling. It checks every file, damaged or not."""
    contents = read(_CONTENTS)
    missing = [name for name in (contents or b"").decode().split() if not read(name)]
    return bool(contents) and not missing


def mark_full() -> None:
    write(_CONTENTS, "\n".join(path.name for path in folder().glob("*.nbc")).encode())


def sources() -> list[Path]:
    """Every file whose code or constants may end up in compiled code."""
    engine = Path(__file__).parents[1]
    rules = engine.parent / "rules"
    compiled = [path for name in _COMPILED_PACKAGES for path in (engine / name).glob("*.py")]
    compiled.append(engine / "native" / "compiler.py")
    return sorted([*compiled, *(rules / name for name in _RULES_WITH_CONSTANTS)])


def digest(contents: Iterable[bytes]) -> str:
    return hashlib.sha256(b"\0".join(contents)).hexdigest()[:16]


@cache
def folder() -> Path:
    """A writable folder for the compiled form of today's sources."""
    tools = f"{sys.implementation.cache_tag} {version('numba')} {version('llvmlite')}"
    name = f"kernel-{digest([tools.encode(), *(path.read_bytes() for path in sources())])}"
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
