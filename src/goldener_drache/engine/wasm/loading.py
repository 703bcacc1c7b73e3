"""Calling the kernel's WebAssembly build from Pyodide.

The build is a side module, which shares Python's memory. So it works on NumPy's arrays in place.
"""

import ctypes
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numpy as np

_Function = TypeVar("_Function", bound=Callable[..., Any])

KERNEL = Path(__file__).with_name("kernel.wasm")


def load() -> None:
    _library()


def symbol(function: Callable[..., Any]) -> str:
    """The name under which the build exports an entry."""
    return f"{function.__module__}.{function.__name__}".replace(".", "_")


def entry(function: _Function) -> _Function:
    """Call this function's compiled form. It returns a whole number or nothing."""

    def call(*arguments: Any) -> int:
        result, error = ctypes.c_int64(), ctypes.c_void_p()
        parts = [part for argument in arguments for part in _parts(argument)]
        compiled = getattr(_library(), symbol(function))
        compiled(ctypes.byref(result), ctypes.byref(error), *parts)
        return result.value

    return cast(_Function, call)


def inner(function: _Function) -> _Function:
    """What only compiled code may call is in the build already, and its source is never run."""
    return function


outlined = inner


def operation(definition: Callable[..., Any]) -> Callable[..., Any]:
    return definition


@cache
def _library() -> ctypes.CDLL:
    return ctypes.CDLL(str(KERNEL))


def _parts(argument: Any) -> list[ctypes.c_void_p | ctypes.c_int64]:
    """An argument as Numba passes it: a struct by its address, and an array as its fields."""
    if isinstance(argument, np.void):
        return [ctypes.c_void_p(np.frombuffer(argument, np.uint8).ctypes.data)]
    if not isinstance(argument, np.ndarray):
        return [ctypes.c_int64(int(argument))]
    no_owner = ctypes.c_void_p()
    return [
        no_owner,
        no_owner,
        *map(ctypes.c_int64, (argument.size, argument.itemsize)),
        ctypes.c_void_p(argument.ctypes.data),
        *map(ctypes.c_int64, (*argument.shape, *argument.strides)),
    ]
