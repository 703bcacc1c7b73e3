"""How a use case is declared.

A use case is an async function of the service, the caller, and keyword arguments. Its signature is
the one statement of its request and its answer: arguments are checked against it, and the page's
types are generated from it. Only a function with `@use_case` can be called from outside.
"""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any, TypeVar

Function = Callable[..., Awaitable[Any]]
F = TypeVar("F", bound=Function)


@dataclass(frozen=True)
class UseCase:
    function: Function
    method: str
    path: str  # below /api/
    status: int = 200
    stores_new: bool = False  # it counts against the limit on new tables, boards and players
    needs_server: bool = False  # it is about other devices, so the offline app refuses it
    on_device: bool = False  # only the offline app has it
    frees_room: bool = False  # the offline app makes room for it on a full device
    is_busy: bool = False  # its route is tried before the others


USE_CASES: dict[str, UseCase] = {}


def use_case(method: str, path: str, **policy: Any) -> Callable[[F], F]:
    """The keywords are the other fields of `UseCase`."""

    def declare(function: F) -> F:
        assert function.__name__ not in USE_CASES, "two use cases have the same name"
        USE_CASES[function.__name__] = UseCase(function, method, path, **policy)
        return function

    return declare
