"""Where the engine runs: on a machine, compiled by Numba, or in a browser, as WebAssembly."""

import sys
from functools import cache
from importlib.util import find_spec

IN_BROWSER = sys.platform == "emscripten"


@cache
def is_installed() -> bool:
    """Whether the engine can be expected to run. Numba has no wheel for some machines."""
    try:
        return IN_BROWSER or all(find_spec(name) for name in ("numpy", "numba"))
    except ImportError:  # an import hook forbids it
        return False
