"""How Numba compiles the kernel.

Compiled code is built without Numba's runtime, so it counts no references and cannot allocate.
"""

import inspect
import pickle
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from llvmlite import ir
from numba.core import caching, serialize, types
from numba.core.compiler import CompileResult
from numba.core.types.misc import unliteral
from numba.extending import intrinsic, models, register_model

from goldener_drache.engine.native import cache

_Function = TypeVar("_Function", bound=Callable[..., Any])

_OPTIONS = {"nogil": True, "_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}

ENTRIES: list[Any] = []  # every function that Python may call, as Numba's dispatcher


def entry(function: _Function) -> _Function:
    """Compile a function that Python calls, and keep the result on disk."""
    compiled = numba.njit(**_OPTIONS)(function)
    compiled._cache = _CheckedCache(function)
    ENTRIES.append(compiled)
    return cast(_Function, compiled)


def inner(function: _Function) -> _Function:
    """Compile a function that only compiled code may call, and that becomes part of its callers."""
    return _for_compiled_code(function, inline=True)


def outlined(function: _Function) -> _Function:
    """As `inner`, for a function so large that copies of it would only slow the compiler."""
    return _for_compiled_code(function, inline=False)


def operation(definition: Callable[..., Any]) -> Callable[..., Any]:
    """Define an operation in LLVM's own instructions: a typed form of Numba's `intrinsic`."""
    return cast(Callable[..., Any], intrinsic(definition))


class Vector(types.Type):
    """The type of a row of numbers that is held in registers."""

    def __init__(self, lane: Any, width: int) -> None:
        self.lane, self.width = lane, width
        super().__init__(f"{lane}x{width}")


@register_model(Vector)
class _VectorModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, vector: Vector) -> None:
        lane = manager.lookup(vector.lane).get_value_type()
        super().__init__(manager, vector, ir.VectorType(lane, vector.width))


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


class _CheckedCache(caching.NullCache):  # type: ignore[misc]
    """Stands in for Numba's own cache, which would run a damaged file as machine code."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function

    def load_overload(self, signature: Any, context: Any) -> Any:
        context.refresh()
        stored = cache.read(self._name(signature, context))
        return CompileResult._rebuild(context, *pickle.loads(stored)) if stored else None

    def save_overload(self, signature: Any, result: Any) -> None:
        name = self._name(signature, result.target_context)
        cache.write(name, serialize.dumps(result._reduce()))

    def _name(self, signature: Any, context: Any) -> str:
        """It differs with the function's own file, its arguments' types and the processor."""
        source = Path(inspect.getfile(self._function))
        kind = repr(([str(argument) for argument in signature], context.codegen().magic_tuple()))
        digest = cache.digest([source.read_bytes(), kind.encode()])
        return f"{source.stem}.{self._function.__name__}-{digest}.nbc"
