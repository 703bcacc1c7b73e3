"""From JSON values to typed ones, strictly: `true` is no seat, and "3" no step.

Requests and the log both come through here. A type states its bounds with `Annotated`.
"""

import math
from collections.abc import Callable, Sized
from dataclasses import dataclass
from typing import Annotated, Any, Literal, TypeVar, get_args, get_origin

from cattrs import (
    BaseValidationError,
    Converter,
    ForbiddenExtraKeysError,
    IterableValidationError,
    IterableValidationNote,
)
from cattrs.gen import make_dict_structure_fn

from goldener_drache.rules.text import quoted
from goldener_drache.tables.errors import Invalid

T = TypeVar("T")

_NOUNS = {
    bool: "true or false",
    int: "a whole number",
    float: "a number",
    str: "text",
}


@dataclass(frozen=True)
class Between:
    least: float
    most: float = math.inf

    def check(self, value: float) -> None:
        if not self.least <= value <= self.most:
            upper = "or more" if self.most == math.inf else f"to {self.most}"
            raise ValueError(f"must be {self.least} {upper}")


@dataclass(frozen=True)
class Length:
    most: int
    least: int = 0
    is_name: bool = False  # people type names, so the page has words of its own for this one

    def check(self, value: Sized) -> None:
        if len(value) > self.most and self.is_name:
            raise Invalid("name_too_long", limit=self.most)
        if not self.least <= len(value) <= self.most:
            bound = f"at most {self.most}" if len(value) > self.most else f"at least {self.least}"
            raise ValueError(f"must have {bound} items or characters")


def parse(kind: Any, value: object, name: str) -> Any:
    """The value as that type, or a refusal that names the first field at fault."""
    try:
        return _converter.structure(value, kind)
    except Exception as error:
        raise _refusal(error, name) from None


def _refusal(error: Exception, path: str) -> Invalid:
    # The input is left out: it may be huge, or a secret.
    while isinstance(error, BaseValidationError):
        error = error.exceptions[0]
        for note in getattr(error, "__notes__", ()):
            path += f".{getattr(note, 'name', getattr(note, 'index', ''))}"
    if isinstance(error, Invalid):
        return error
    cause = str(error) if type(error) is ValueError else "has the wrong form"
    if isinstance(error, KeyError):
        cause = "is missing"
    if isinstance(error, ForbiddenExtraKeysError):
        path, cause = f"{path}.{min(error.extra_fields)}", "is unknown"
    return Invalid("bad_field", field=quoted(path), cause=cause)


def _is(origin: object) -> Callable[[Any], bool]:
    return lambda kind: get_origin(kind) == origin


def _exactly(value: object, kind: type) -> object:
    if type(value) is not kind and (type(value), kind) != (int, float):
        raise ValueError(f"must be {_NOUNS[kind]}")
    if isinstance(value, str):
        value.encode()  # no answer could hold half of a surrogate pair
    return value


def _one_of(value: object, kind: Any) -> object:
    if not any(value == choice and type(value) is type(choice) for choice in get_args(kind)):
        raise ValueError(f"must be one of {', '.join(map(str, get_args(kind)))}")
    return value


def _bounded(kind: Any) -> Callable[[object, Any], object]:
    inner, bound = get_args(kind)
    structure = _converter.get_structure_hook(inner)

    def check(value: Any, _: Any) -> object:
        if isinstance(bound, Length) and isinstance(value, Sized):
            bound.check(value)  # first, so that a huge value costs nothing
        bound.check(parsed := structure(value, inner))
        return parsed

    return check


def _list(kind: Any) -> Callable[[object, Any], object]:
    """cattrs' own would take any text for a list, and go on past the first fault."""
    (item,) = get_args(kind)
    structure = _converter.get_structure_hook(item)

    def check(value: object, _: Any) -> object:
        if not isinstance(value, list):
            raise ValueError("must be a list")
        parsed: list[object] = []
        try:
            for each in value:
                parsed.append(structure(each, item))
        except Exception as error:
            error.add_note(IterableValidationNote("", len(parsed), item))
            raise IterableValidationError("", [error], kind) from None
        return parsed

    return check


def forbid_unknown_fields(kind: type[T]) -> type[T]:
    """A class decorator. Elsewhere a field that nobody knows is passed over."""
    hook = make_dict_structure_fn(kind, _converter, _cattrs_forbid_extra_keys=True)
    _converter.register_structure_hook(kind, hook)
    return kind


_converter = Converter()
for _plain in _NOUNS:
    _converter.register_structure_hook(_plain, _exactly)
_converter.register_structure_hook_func(_is(Literal), _one_of)
_converter.register_structure_hook_factory(_is(Annotated), _bounded)
_converter.register_structure_hook_factory(_is(list), _list)
