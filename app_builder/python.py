"""The files that the app's worker needs: Pyodide, and Python code cut down to what can run."""

import io
import json
from collections.abc import Mapping
from fnmatch import fnmatchcase
from pathlib import Path
from zipfile import ZipFile, ZipInfo

from app_builder import supplies
from goldener_drache.engine.wasm import build as kernel

PACKAGE = supplies.ROOT / "src" / "goldener_drache"
# A game can start without these.
LATE = ("numpy.zip", "kernel.zip", "nets.zip")

# Each of these names a module or a package, with all that is in it.
UNUSED_GAME = """
    __main__ adapters cli server storage web engine/native engine/training engine/weights
    engine/exercise engine/wasm/build engine/wasm/compiler engine/wasm/shortcuts
    engine/wasm/kernel.wasm arena/bench arena/match arena/standings arena/workers *__pycache__
"""
UNUSED_STDLIB = """
    __hello__ __phello__ _pydatetime _pyio _pyrepl antigravity argparse bdb cProfile cmd compileall
    configparser doctest filecmp fileinput ftplib getopt getpass html http imaplib mailbox mimetypes
    modulefinder multiprocessing netrc optparse pdb pickletools plistlib poplib profile pstats pty
    pyclbr pydoc rlcompleter sched shelve smtplib socketserver sqlite3 symtable tabnanny tarfile
    this timeit tomllib trace tty unittest urllib/request urllib/robotparser wave webbrowser wsgiref
    xml xmlrpc zipapp asyncio/windows_* asyncio/__main__
"""
UNUSED_NUMPY = """
    */tests *_tests.*.so *.pxd *.h *.a */include _core/lib _pyinstaller conftest f2py fft ma
    polynomial testing random/_examples
"""


def worker_files() -> dict[str, bytes]:
    folder, wheels = supplies.pyodide(), supplies.wheels()
    stdlib = without(unzipped(folder / "python_stdlib.zip"), UNUSED_STDLIB)
    # Pyodide reads its own docstrings when it starts.
    own = {name: stdlib.pop(name) for name in list(stdlib) if "pyodide" in name.split("/")[0]}
    game = own_files()
    libraries = {
        name: without(unzipped(wheel), "*.dist-info *.pyi") for name, wheel in wheels.items()
    }
    numpy = libraries.pop("numpy")
    for files in libraries.values():
        game |= files
    lock = json.loads((folder / "pyodide-lock.json").read_bytes()) | {"packages": {}}
    nets = files_in(PACKAGE / "engine" / "weights", "goldener_drache/engine/weights/")
    return {
        "pyodide.asm.wasm": (folder / "pyodide.asm.wasm").read_bytes(),
        "pyodide.asm.mjs": (folder / "pyodide.asm.mjs").read_bytes(),
        "pyodide.mjs": (folder / "pyodide.mjs").read_bytes(),
        "pyodide-lock.json": json.dumps(lock).encode(),
        "stdlib.zip": zipped(compiled(stdlib, docstrings=False) | compiled(own)),
        "game.zip": zipped(compiled(game)),
        "numpy.zip": zipped(compiled(without(numpy, UNUSED_NUMPY, "numpy/"))),
        "kernel.zip": zipped({"goldener_drache/engine/wasm/kernel.wasm": kernel.build()}),
        "nets.zip": zipped(nets),
    }


def own_files() -> dict[str, bytes]:
    return without(files_in(PACKAGE, "goldener_drache/"), UNUSED_GAME, "goldener_drache/")


def compiled(files: Mapping[str, bytes], *, docstrings: bool = True) -> dict[str, bytes]:
    return unzipped(io.BytesIO(supplies.precompiled(zipped(files), docstrings=docstrings)))


def without(files: Mapping[str, bytes], unused: str, prefix: str = "") -> dict[str, bytes]:
    patterns = [prefix + name + end for name in unused.split() for end in ("", ".py", "/*")]
    return {
        name: content
        for name, content in files.items()
        if not any(fnmatchcase(name, pattern) for pattern in patterns)
    }


def files_in(folder: Path, prefix: str = "") -> dict[str, bytes]:
    found = (file for file in sorted(folder.rglob("[!.]*")) if file.is_file())
    return {prefix + file.relative_to(folder).as_posix(): file.read_bytes() for file in found}


def unzipped(file: Path | io.BytesIO) -> dict[str, bytes]:
    with ZipFile(file) as archive:
        return {name: archive.read(name) for name in archive.namelist() if name[-1] != "/"}


def zipped(files: Mapping[str, bytes]) -> bytes:
    """Not compressed: the whole packs better, and is then unpacked once and not at each start."""
    buffer = io.BytesIO()
    with ZipFile(buffer, "w") as archive:
        for name in sorted(files):
            archive.writestr(ZipInfo(name), files[name])
    return buffer.getvalue()
