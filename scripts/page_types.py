"""Write the page's routes, types, levels and limits: `python -m scripts.page_types`."""

import dataclasses
import inspect
import json
from collections.abc import AsyncIterator, Mapping, Sequence
from enum import EnumType
from types import NoneType, UnionType
from typing import (
    Annotated,
    Any,
    BinaryIO,
    Literal,
    Union,
    get_args,
    get_origin,
    get_type_hints,
    is_typeddict,
)

from goldener_drache.bots import SEARCHING
from goldener_drache.bots.ladder import ALIASES, LADDER
from goldener_drache.players.ladder import PLACES
from goldener_drache.players.matching import FIRST_MATCH
from goldener_drache.players.ratings import GUESSES
from goldener_drache.records import MAX_BYTES
from goldener_drache.rules.board import START_COUNTS, Board
from goldener_drache.rules.board_text import MAX_SIZE
from goldener_drache.server import endpoints, page  # noqa: F401 (the server's use cases)
from goldener_drache.service.session import parameters
from goldener_drache.service.use_cases import USE_CASES
from goldener_drache.service.workshop import TRIAL_GAMES
from goldener_drache.tables import handicaps, limits

FOLDER = page.FOLDER / "js" / "api"
HEADER = "// Generated from the Python types by `python -m scripts.page_types`. Do not edit.\n\n"
PLAIN = {
    str: "string",
    int: "number",
    float: "number",
    bool: "boolean",
    bytes: "Blob",
    BinaryIO: "Blob",
    NoneType: "null",
    Any: "any",
}
LEVELS = {
    "LADDER": LADDER,
    "WITHOUT_ENGINE": [level for level in LADDER if level not in SEARCHING],
    "ALIASES": ALIASES,
    "PLACES": PLACES,
    "FIRST_MATCH": FIRST_MATCH,
    "GUESSES": GUESSES,
}
LIMITS = {
    "NAME_LENGTH": limits.NAME_LENGTH,
    "ROUND_LIMIT": limits.ROUND_LIMIT,
    "HOUSEHOLD": limits.HOUSEHOLD,
    "RECORD_BYTES": MAX_BYTES,
    "BOARD_SIZE": MAX_SIZE,
    "START_COUNTS": START_COUNTS,
    "TRIAL_GAMES": TRIAL_GAMES,
    "HANDICAPS": [handicaps.cards_document(step) for step in handicaps.STEPS],
}


class Types:
    """Translates types, and collects a declaration for each class that it meets."""

    def __init__(self) -> None:
        self.declarations: dict[str, str] = {}
        self._classes: dict[str, type] = {}

    def of(self, kind: Any, sent: bool = False) -> str:
        """In what the page has `sent`, a dataclass's fields with a default may be left out."""
        origin, parts = get_origin(kind), get_args(kind)
        if origin is Annotated:
            return self.of(parts[0], sent)
        if origin is Literal:
            return " | ".join(map(json.dumps, parts))
        if origin in (Union, UnionType):
            return " | ".join(self.of(part, sent) for part in parts)
        if origin in (list, Sequence) or Ellipsis in parts:
            return f"Array<{self.of(parts[0], sent)}>"
        if origin is AsyncIterator:  # the parts of a file
            return "Blob"
        if origin is tuple:
            return f"[{', '.join(self.of(part, sent) for part in parts)}]"
        if origin is dict:
            record = f"Record<{self.of(parts[0])}, {self.of(parts[1], sent)}>"
            return f"Partial<{record}>" if get_origin(parts[0]) is Literal else record
        return PLAIN.get(kind) or self._declare(kind, sent)

    def fields(self, kinds: dict[str, Any], optional: set[str], sent: bool, indent: str) -> str:
        lines = [
            f"{indent}  {name}{'?' * (name in optional)}: {self.of(kind, sent)};\n"
            for name, kind in kinds.items()
        ]
        return f"{{\n{''.join(lines)}{indent}}}"

    def _declare(self, kind: Any, sent: bool) -> str:
        name: str = kind.__name__ + "Sent" * (sent and dataclasses.is_dataclass(kind))
        if self._classes.setdefault(name, kind) is not kind:
            raise TypeError(f"two classes are named {name}")
        if isinstance(kind, EnumType):
            body = " | ".join(json.dumps(member.value) for member in list[Any](kind))
        elif is_typeddict(kind):
            body = self.fields(get_type_hints(kind), set(vars(kind)["__optional_keys__"]), sent, "")
        else:
            given = inspect.signature(kind).parameters.values()
            optional = {one.name for one in given if sent and one.default is not one.empty}
            body = self.fields({one.name: one.annotation for one in given}, optional, sent, "")
        self.declarations[name] = f"export type {name} = {body};\n"
        return name


def constants(values: Mapping[str, object]) -> str:
    lines = (f"export const {name} = {json.dumps(value)};\n" for name, value in values.items())
    return HEADER + "".join(lines)


def files() -> dict[str, str]:
    types, calls, routes = Types(), [], []
    use_cases = sorted(USE_CASES.items())
    for name, use_case in use_cases:
        given = parameters(use_case.function).values()
        optional = {one.name for one in given if one.default is not one.empty}
        args = types.fields({one.name: one.annotation for one in given}, optional, True, "    ")
        answer = types.of(use_case.function.__annotations__["return"])
        calls.append(f"  {name}: {{\n    args: {args};\n    answer: {answer};\n  }};\n")
        routes.append(f'  {name}: ["{use_case.method}", "{use_case.path}"],\n')
    policies = {
        "NEED_SERVER": [name for name, use_case in use_cases if use_case.needs_server],
        "FREE_ROOM": [name for name, use_case in use_cases if use_case.frees_room],
    }
    declared = [text for _, text in sorted(types.declarations.items())]
    return {
        # The rules are drawn without the service.
        "classic.js": constants({"CLASSIC_ROWS": Board.classic().rows}),
        "ladder.js": constants(LEVELS),
        "limits.js": constants(LIMITS),
        "routes.js": f"{constants(policies)}export const ROUTES = {{\n{''.join(routes)}}};\n",
        "types.d.ts": "\n".join(
            [f"{HEADER}export type Calls = {{\n{''.join(calls)}}};\n", *declared]
        ),
    }


if __name__ == "__main__":
    for file_name, content in files().items():
        (FOLDER / file_name).write_text(content, encoding="utf-8", newline="\n")
