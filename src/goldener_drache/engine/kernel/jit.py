"""How this package compiles, and the few machine operations that Numba lacks.

Compiled code works on NumPy records, which Numba passes as bare pointers. It is built without
Numba's runtime, so it counts no references and cannot allocate.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
import numpy as np
from llvmlite import ir
from numba.core import cgutils, types
from numba.core.types.misc import unliteral
from numba.extending import intrinsic

from goldener_drache.engine import cache

Record = Any  # one element of a structured array; its fields are attributes
Array = np.ndarray[Any, np.dtype[Any]]
_Function = TypeVar("_Function", bound=Callable[..., Any])

_OPTIONS = {"nogil": True, "_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}
_CACHE_LINE = 64


def inner(function: _Function) -> _Function:
    """Compile a function that only compiled code may call, and that becomes part of its callers."""
    return _for_compiled_code(function, inline=True)


def outlined(function: _Function) -> _Function:
    """As `inner`, for a function so large that copies of it would only slow the compiler."""
    return _for_compiled_code(function, inline=False)


def _for_compiled_code(function: _Function, inline: bool) -> _Function:
    compiled = numba.njit(no_cpython_wrapper=True, forceinline=inline, **_OPTIONS)(function)
    specialise = compiled.get_call_template

    # Left to itself, Numba compiles anew for each width of integer and for each constant.
    def widen(args: Any, keywords: Any) -> Any:
        plain = map(unliteral, args)
        wide = [types.int64 if isinstance(arg, types.Integer) else arg for arg in plain]
        return specialise(tuple(wide), keywords)

    compiled.get_call_template = widen
    return cast(_Function, compiled)


def entry(function: _Function) -> _Function:
    """Compile a function that Python calls, and keep the result on disk."""
    # Numba reads the setting here and now; the program's other compiled code keeps its own.
    before, numba.config.CACHE_DIR = numba.config.CACHE_DIR, str(cache.folder())
    try:
        return cast(_Function, numba.njit(cache=True, **_OPTIONS)(function))
    finally:
        numba.config.CACHE_DIR = before


def operation(definition: Callable[..., Any]) -> Callable[..., Any]:
    """Define an operation in LLVM's own instructions: a typed form of Numba's `intrinsic`."""
    return cast(Callable[..., Any], intrinsic(definition))


def layout(**fields: Any) -> np.dtype[Any]:
    """A record type. A field is a NumPy type, or a tuple of a type and a shape."""
    return np.dtype((np.record, np.dtype(list(fields.items()), align=True)))


def records(dtype: np.dtype[Any], count: int) -> Array:
    """Zeroed records that start on a cache line. They take up memory only once they are used."""
    raw = np.zeros(count * dtype.itemsize + _CACHE_LINE, np.uint8)
    return np.ndarray(count, dtype, raw, -raw.ctypes.data % _CACHE_LINE)


def record(dtype: np.dtype[Any]) -> Record:
    return records(dtype, 1)[0]


@operation
def overwrite(_: Any, target: Any, source: Any) -> Any:
    """Copy one record over another."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> None:
        cgutils.raw_memcpy(builder, *args, cgutils.intp_t(source.size), 1)

    return types.void(target, source), build


@operation
def clone(_: Any, source: Any) -> Any:
    """A copy of a record on the stack. It must not outlive the function that made it."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        with builder.goto_entry_block():
            copy = builder.alloca(context.get_data_type(source))
            copy.align = _CACHE_LINE
        cgutils.raw_memcpy(builder, copy, args[0], cgutils.intp_t(source.size), 1)
        return copy

    return source(source), build


@operation
def lowest_bit(_: Any, bits: Any) -> Any:
    """The place of the lowest set bit, of which there must be one."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.cttz(args[0], ir.IntType(1)(1))

    return types.int64(types.int64), build


@operation
def count_bits(_: Any, bits: Any) -> Any:
    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        return builder.ctpop(args[0])

    return types.int64(types.int64), build
