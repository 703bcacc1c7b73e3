"""The use cases by their names.

A use case is an async function of the service, the caller, and keyword arguments. Its signature is
the one statement of its request and its answer: arguments are checked against it, and the page's
types are generated from it.
"""

import inspect
from collections.abc import Awaitable, Callable, Mapping
from functools import cache
from typing import Any

from goldener_drache.records import MAX_BYTES
from goldener_drache.service import (
    about,
    backups,
    coaching,
    earlier,
    games,
    players,
    playing,
    puzzles,
    seating,
    shelf,
    workshop,
)
from goldener_drache.service.context import Service
from goldener_drache.tables.callers import Caller
from goldener_drache.tables.errors import Invalid
from goldener_drache.tables.parsing import parse

UseCase = Callable[..., Awaitable[Any]]

USE_CASES: dict[str, UseCase] = {
    name: function
    for module in (
        about,
        backups,
        coaching,
        earlier,
        games,
        players,
        playing,
        puzzles,
        seating,
        shelf,
        workshop,
    )
    for name, function in vars(module).items()
    if inspect.iscoroutinefunction(function) and function.__module__ == module.__name__
    if not name.startswith("_")
}


async def call(service: Service, name: str, caller: Caller, given: Mapping[str, object]) -> Any:
    """The answer, for `json.dumps(answer, default=vars)`. It raises a `Refusal` for a no."""
    use_case = USE_CASES[name]
    return await use_case(service, caller, **arguments(use_case, given))


def arguments(use_case: UseCase, given: Mapping[str, Any]) -> dict[str, Any]:
    """What was given as JSON values, checked and typed. A `file` is given as an open one."""
    found = {}
    for name, parameter in parameters(use_case).items():
        if name == "file":  # a small one is read here, up to just past the limit for such files
            is_small = parameter.annotation is bytes
            found[name] = given[name].read(MAX_BYTES + 1) if is_small else given[name]
        elif name in given:
            found[name] = parse(parameter.annotation, given[name], name)
        elif parameter.default is parameter.empty:
            raise Invalid("bad_field", field=name, cause="is missing")
    return found


@cache
def parameters(use_case: UseCase) -> dict[str, inspect.Parameter]:
    every = inspect.signature(use_case).parameters
    return {name: one for name, one in every.items() if one.kind is one.KEYWORD_ONLY}
