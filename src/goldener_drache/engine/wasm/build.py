"""Builds the kernel as WebAssembly: `python -m goldener_drache.engine.wasm.build OUT.wasm`.

Numba turns the same sources into LLVM's code as it does for a machine. LLVM then compiles that for
wasm32, and the linker in the `ziglang` package makes it a side module for Pyodide.
"""

import os
import subprocess
import sys
import warnings
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory

from goldener_drache.engine.native import cache

_HERE = Path(__file__).parent
_LINK = "-shared --experimental-pic --unresolved-symbols=import-dynamic --export-dynamic -O2"


def build() -> bytes:
    """The module, from the engine's cache if no source has changed."""
    recipe = [*sorted(_HERE.glob("*.py")), _HERE.with_name("exercise.py")]
    name = f"{cache.digest([version('ziglang').encode(), *map(Path.read_bytes, recipe)])}.build"
    if not (built := cache.read(name)):
        built = _compile_and_link()
        cache.write(name, built)
    unused, _, module = built.partition(b"\n")
    for shortcut in unused.decode().split():
        warning = f"the shortcut {shortcut} finds no code to replace, so the kernel may be slower"
        warnings.warn(warning, stacklevel=2)
    return module


def _compile_and_link() -> bytes:
    """A line that names the unused shortcuts, and then the module."""
    with TemporaryDirectory() as folder:
        compiled, linked = Path(folder, "kernel.o"), Path(folder, "kernel.wasm")
        # Numba reads these as it starts. Its cache must be empty, for that keeps only machine code.
        settings = {
            "NUMBA_CACHE_DIR": folder,
            "NUMBA_CPU_NAME": "generic",
            "NUMBA_CPU_FEATURES": "",
            "NUMBA_OPT": "0",
        }
        python = [sys.executable, "-m"]
        compiler = [*python, "goldener_drache.engine.wasm.compiler", str(compiled)]
        unused = subprocess.check_output(compiler, env=os.environ | settings)
        linker = [*python, "ziglang", "wasm-ld", *_LINK.split(), str(compiled), "-o", str(linked)]
        subprocess.run(linker, check=True)
        return unused + linked.read_bytes()


if __name__ == "__main__":
    Path(sys.argv[1]).write_bytes(build())
