"""What each code stands for, so that a code alone leads to its table or its device.

That is an item under the code's own id, and the item's id is the kind of code.
"""

from dataclasses import dataclass
from typing import Literal, TypedDict

from goldener_drache.service import items
from goldener_drache.service.context import Service
from goldener_drache.service.ports import Item, Step
from goldener_drache.service.use_cases import use_case
from goldener_drache.tables import codes, recovery, tokens
from goldener_drache.tables.callers import Caller
from goldener_drache.tables.errors import Conflict, Forbidden
from goldener_drache.tables.limits import Word
from goldener_drache.tables.table import Table

CodeKind = Literal["invitation", "seat", "device"]


class Meaning(TypedDict):
    kind: CodeKind
    table: str | None  # None for a device's code


@dataclass(frozen=True)
class _Way:
    """It is stored for the code of an invitation or a seat."""

    table: str  # at which it was last shown
    mark: str = ""  # of a seat's member: see `recovery.mark_of`


@dataclass(frozen=True)
class _Shown:
    """It is stored for a member's mark: their code, which ends with any device that saw it."""

    code: str
    devices: tuple[str, ...] = ()


@use_case("POST", "codes", needs_server=True)
async def read_code(service: Service, caller: Caller, *, code: Word) -> Meaning:
    """What a code is for. It changes nothing."""
    kind, text = await look_up(service, caller, code)
    if kind == "device":
        return {"kind": kind, "table": None}
    table = _way(text).table
    if kind == "invitation" and not _has_room(await service.table(table)):
        raise Conflict("table_full")
    return {"kind": kind, "table": table}


def id_of(code: str) -> str:
    return tokens.id_from(f"code {codes.read(code)}")


async def look_up(service: Service, caller: Caller, code: str) -> tuple[CodeKind, str]:
    """Every code that somebody enters comes through here, and a wrong one counts."""
    code_id = id_of(code)
    with service.guesses.trying(caller.address):
        found = await service.store.items(code_id, "code")
        for kind in ("invitation", "seat", "device"):
            if kind in found:
                return kind, found[kind]
        raise Forbidden("bad_code")


async def for_invitation(service: Service, table: Table) -> str | None:
    """None once the seats are full."""
    if not _has_room(table):
        return None
    code = codes.made_from(table.id)
    await _keep(service, code, "invitation", _Way(table.id))
    return code


async def for_seat(service: Service, caller: Caller, table: Table) -> str:
    mark = recovery.own_mark(table, caller)
    while True:
        shown, text = await _shown(service, mark)
        shown = shown or _Shown(codes.new())
        new = items.text_of(_Shown(shown.code, tuple(sorted({*shown.devices, *caller.origins}))))
        step = Step(items=[Item(mark, "code", items.ONLY, new, text)])
        if new == text or await service.store.save(step):
            await _keep(service, shown.code, "seat", _Way(table.id, mark))
            return shown.code


async def mark_for(service: Service, caller: Caller, code: str) -> str:
    """The member whose seat code this is."""
    kind, text = await look_up(service, caller, code)
    if kind != "seat":
        raise Forbidden("not_a_seat_code")
    shown, _ = await _shown(service, mark := _way(text).mark)
    if shown is None or shown.code != codes.read(code):
        raise Forbidden("code_ended")
    return mark


async def _shown(service: Service, mark: str) -> tuple[_Shown | None, str | None]:
    """The member's code unless it has ended, and the stored text."""
    shown = items.read(_Shown, text := await items.one(service.store, mark, "code"))
    for device in shown.devices if shown else ():
        if (await service.keys.device(device)).has_ended:
            return None, text
    return shown, text


async def _keep(service: Service, code: str, kind: CodeKind, way: _Way) -> None:
    text = await items.one(service.store, id_of(code), "code", kind)
    if (new := items.text_of(way)) != text:  # if this loses a race, the winner's will do
        await service.store.save(Step(items=[Item(id_of(code), "code", kind, new, text)]))


def _way(text: str) -> _Way:
    if way := items.read(_Way, text):
        return way
    raise Forbidden("bad_code")


def _has_room(table: Table) -> bool:
    return not table.ending and any(seat.kind == "open" for seat in table.seats)
