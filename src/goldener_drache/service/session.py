"""One caller's calls and watches, whether HTTP, a socket or a worker's messages carry them."""

import inspect
from collections.abc import AsyncIterator, Awaitable, Callable, Mapping
from contextlib import aclosing, suppress
from dataclasses import dataclass
from functools import cache
from typing import Any

from goldener_drache.records import MAX_BYTES
from goldener_drache.service import (  # noqa: F401 (importing them declares their use cases)
    about,
    backups,
    coaching,
    codes,
    copies,
    devices,
    earlier,
    games,
    in_step,
    moving,
    no_copy,
    pairing,
    players,
    playing,
    puzzles,
    seating,
    shelf,
    workshop,
)
from goldener_drache.service.context import Service
from goldener_drache.service.rates import Rate
from goldener_drache.service.use_cases import USE_CASES
from goldener_drache.tables.callers import Caller
from goldener_drache.tables.errors import Invalid, Unavailable
from goldener_drache.tables.parsing import parse

Given = Mapping[str, Any]  # JSON values, and perhaps an open `file`


@dataclass
class Session:
    """Its methods raise a `Refusal` for a no. Answers are for `json.dumps(..., default=vars)`."""

    service: Service
    caller: Caller  # with the keys as they were sent
    new_things: Rate | None = None  # a server's limit

    async def call(self, name: str, given: Given, request: object = None) -> Any:
        """The use cases in `server`, such as links, take a `request` in place of the service."""
        use_case = USE_CASES[name]
        checked = _arguments(use_case.function, given)
        if use_case.stores_new and self.new_things:
            self.new_things.take(self.caller.address)
        caller = await moving.settled(self.service, self.caller)
        return await use_case.function(request or self.service, caller, **checked)

    async def watch(self, given: Given, send: Callable[[Any], Awaitable[None]]) -> None:
        """Send a table's document now and at every change, until this is cancelled."""
        checked = _arguments(playing.watch_table, given)
        latest = await moving.settled(self.service, self.caller)
        while True:  # it begins anew when the device has joined another household
            caller = latest
            async with aclosing(playing.watch_table(self.service, caller, **checked)) as documents:
                async for document in documents:
                    with suppress(Unavailable):  # a watch outlasts an outage
                        latest = await moving.settled(self.service, self.caller)
                    if latest != caller:
                        break
                    await send(document)
                    checked["after"] = document["last_event"]


def take_file(answer: dict[str, Any]) -> AsyncIterator[str] | None:
    """If the answer is a file, take its text out, to be sent in parts. Its `name` stays."""
    return answer.pop("text") if isinstance(answer.get("text"), AsyncIterator) else None


@cache
def parameters(function: Callable[..., object]) -> dict[str, inspect.Parameter]:
    every = inspect.signature(function).parameters
    return {name: one for name, one in every.items() if one.kind is one.KEYWORD_ONLY}


def _arguments(function: Callable[..., object], given: Given) -> dict[str, Any]:
    found = {}
    for name, parameter in parameters(function).items():
        if name == "file":  # a small one is read here, up to just past the limit for such files
            is_small = parameter.annotation is bytes
            found[name] = given[name].read(MAX_BYTES + 1) if is_small else given[name]
        elif name in given:
            found[name] = parse(parameter.annotation, given[name], name)
        elif parameter.default is parameter.empty:
            raise Invalid("bad_field", field=name, cause="is missing")
    return found
