"""What the build takes from elsewhere, or is slow to make. Each is made once, and kept."""

import gzip
import hashlib
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
CACHE = ROOT / ".cache" / "app"
WHEEL_PINS = ROOT / "requirements" / "app-wheels.txt"
# Pyodide's Python and its ABI.
PLATFORM = ["--python-version=3.14", "--platform=pyemscripten_2026_0_wasm32"]


class BuildError(Exception):
    """The app cannot be built, for a reason that whoever builds it can mend."""


def pyodide() -> Path:
    """The folder of npm's package, which npm has checked against the hash in the lock file."""
    pins = [HERE / "package.json", HERE / "package-lock.json"]

    def install(folder: Path) -> None:
        for file in pins:
            shutil.copy(file, folder)
        run(program("npm"), "ci", "--ignore-scripts", "--no-audit", "--no-fund", folder=folder)

    return kept("pyodide", install, *(file.read_bytes() for file in pins)) / "node_modules/pyodide"


def wheels() -> dict[str, Path]:
    """Each package that runs inside Pyodide, by its name."""

    def download(folder: Path) -> None:
        strictly = ["--require-hashes", "--no-deps", "--only-binary=:all:", *PLATFORM]
        run(sys.executable, "-m", "pip", "download", *strictly, "-r", WHEEL_PINS, "-d", folder)

    folder = kept("wheels", download, WHEEL_PINS.read_bytes())
    return {wheel.name.split("-")[0]: wheel for wheel in sorted(folder.glob("*.whl"))}


def precompiled(archive: bytes, *, docstrings: bool = True) -> bytes:
    """The same zip file with bytecode for sources, which only Pyodide's own Python can make."""
    script = HERE / "precompile.mjs"
    optimize = "0" if docstrings else "2"

    def compile_all(folder: Path) -> None:
        (folder / "archive.zip").write_bytes(archive)
        run(program("node"), script, pyodide(), folder / "archive.zip", optimize)

    inputs = [archive, script.read_bytes(), optimize.encode(), pyodide().parts[-3].encode()]
    return (kept("bytecode", compile_all, *inputs) / "archive.zip").read_bytes()


def gzipped(content: bytes) -> bytes:
    def pack(folder: Path) -> None:
        (folder / "packed").write_bytes(gzip.compress(content, mtime=0))

    return (kept("gzip", pack, content) / "packed").read_bytes()


def kept(name: str, make: Callable[[Path], None], *inputs: bytes) -> Path:
    """The folder that `make` fills from these inputs. One that was cut short is never used."""
    folder = CACHE / f"{name}-{fingerprint(*inputs)}"
    if not folder.exists():
        CACHE.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=CACHE) as scratch:
            (unfinished := Path(scratch, name)).mkdir()
            make(unfinished)
            if not folder.exists():  # another build may have been quicker
                unfinished.rename(folder)
    return folder


def fingerprint(*parts: bytes) -> str:
    return hashlib.sha256(b"".join(hashlib.sha256(p).digest() for p in parts)).hexdigest()[:12]


def program(name: str) -> str:
    if not (path := shutil.which(name)):
        raise BuildError(f"Found no {name}. The app is built with Node 20 or later, and its npm.")
    return path


def run(*command: str | Path, folder: Path | None = None) -> None:
    ended = subprocess.run(command, cwd=folder, capture_output=True, text=True, errors="replace")
    if ended.returncode:
        said = (ended.stdout + ended.stderr)[-3000:].strip()
        raise BuildError(f"{said}\nThis failed: {' '.join(map(str, command))}")
