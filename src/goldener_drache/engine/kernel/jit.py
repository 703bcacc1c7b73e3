"""What compiled code is made of: its decorators, its structs, and a few machine operations.

A struct is one element of a structured NumPy array, which is passed as a bare pointer.
"""

from typing import Any

import numpy as np

from goldener_drache.engine.home import IN_BROWSER

if IN_BROWSER:
    from goldener_drache.engine.wasm.loading import entry, inner, operation, outlined
else:  # only the compiler runs the definition of an operation
    from llvmlite import ir
    from numba.core import cgutils, types

    from goldener_drache.engine.native.compiler import entry, inner, operation, outlined

__all__ = ["entry", "inner", "operation", "outlined"]

Struct = Any  # its fields are attributes
Array = np.ndarray[Any, np.dtype[Any]]

_CACHE_LINE = 64


def layout(**fields: Any) -> np.dtype[Any]:
    """A struct type. A field is a NumPy type, or a tuple of a type and a shape."""
    return np.dtype((np.record, np.dtype(list(fields.items()), align=True)))


def in_whole_lines(dtype: np.dtype[Any]) -> np.dtype[Any]:
    """The same struct type, padded so that each in an array starts on a cache line."""
    spare = -dtype.itemsize % _CACHE_LINE
    return layout(**{name: dtype[name] for name in dtype.names or ()}, spare=(np.uint8, spare))


def structs(dtype: np.dtype[Any], count: int, *, zeroed: bool = True) -> Array:
    """Structs that start on a cache line.

    Zeroing takes a browser time and memory. Without it, a field must be set before it is read.
    """
    raw = (np.zeros if zeroed else np.empty)(count * dtype.itemsize + _CACHE_LINE, np.uint8)
    return np.ndarray(count, dtype, raw, -raw.ctypes.data % _CACHE_LINE)


def struct(dtype: np.dtype[Any]) -> Struct:
    return structs(dtype, 1)[0]


def _copy(builder: Any, target: Any, source: Any, size: int) -> None:
    """As one vector. `memcpy` would write overlapping pieces, or be a call into the browser."""
    whole = ir.VectorType(ir.IntType(8), size).as_pointer()
    content = builder.load(builder.bitcast(source, whole), align=1)
    builder.store(content, builder.bitcast(target, whole), align=1)


@operation
def overwrite(_: Any, target: Any, source: Any) -> Any:
    """Copy one struct over another."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> None:
        _copy(builder, args[0], args[1], source.size)

    return types.void(target, source), build


@operation
def clone(_: Any, source: Any) -> Any:
    """A copy of a struct on the stack. It must not outlive the function that made it."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        with builder.goto_entry_block():
            copy = builder.alloca(context.get_data_type(source))
            copy.align = _CACHE_LINE
        _copy(builder, copy, args[0], source.size)
        return copy

    return source(source), build


@operation
def prefetch(_: Any, wanted: Any) -> Any:
    """Have the processor fetch the start of a struct, which will be read soon."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> None:
        number = ir.IntType(32)
        kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, *[number] * 3])
        fetch = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        address = builder.bitcast(args[0], cgutils.voidptr_t)
        builder.call(fetch, [address, *map(number, (0, 3, 1))])  # to read, to keep, as data

    return types.void(wanted), build


@operation
def natural(_: Any, number: Any) -> Any:
    """The same number, which must not be negative. As an index it then needs no test for that."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        builder.assume(builder.icmp_signed(">=", args[0], args[0].type(0)))
        return args[0]

    return types.int64(types.int64), build


@operation
def rotated(_: Any, bits: Any, places: Any) -> Any:
    """64 bits turned to the left, by a number of which only the lowest six bits count."""

    def build(context: Any, builder: Any, signature: Any, args: Any) -> Any:
        word = args[0].type
        turn = builder.module.declare_intrinsic(
            "llvm.fshl", [word], ir.FunctionType(word, [word] * 3)
        )
        return builder.call(turn, [args[0], *args])

    return types.int64(types.int64, types.int64), build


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
