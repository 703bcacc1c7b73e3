"""Use cases: a device's side of keeping its household in step. `copies.py` is the server's.

The page carries the parcel of `begin_step` to the server's `take_step`, and the answer to
`finish_step`. Nothing counts as sent before that, so a step can break off anywhere.
"""

import json
from dataclasses import dataclass, field, replace
from typing import Annotated, BinaryIO, Literal, TypedDict

from goldener_drache.players.puzzling import Puzzling
from goldener_drache.service import branches, households, items, parcels
from goldener_drache.service.context import Service
from goldener_drache.service.copies import NO_COPY
from goldener_drache.service.games import TextFile
from goldener_drache.service.merge import merge_all
from goldener_drache.service.parcels import Marks, Note, Parcel
from goldener_drache.service.ports import Item, Step
from goldener_drache.service.use_cases import use_case
from goldener_drache.tables import limits, tokens
from goldener_drache.tables.callers import Caller
from goldener_drache.tables.limits import Word
from goldener_drache.tables.parsing import Length

SERVER = "server"  # a device's one partner


@dataclass(frozen=True)
class _Server:
    """What a device knows of its server."""

    own_id: str
    token: str = ""
    taken: Marks = field(default_factory=list)  # to be told in the next step
    refuses: str = ""


class Stepped(TypedDict):
    partner: str  # this device, as the server knows it
    refuses: str  # see `Note`
    is_first: bool
    has_news: bool
    has_more: bool  # another step should follow at once
    away: dict[str, bool]  # the tables that were told of, and whether the server drives them


class Whereabouts(TypedDict):
    # A finished game with another device is on both, and its rematch is the server's.
    on: Literal["device", "server", "both"]


@use_case("POST", "device/steps", on_device=True)
async def begin_step(service: Service, caller: Caller) -> TextFile:
    parcel = Parcel(service, caller, is_from_server=False)
    server, _ = await _server(service, caller.need_key())
    if server.token and server.refuses != NO_COPY:
        await parcel.add_unsent(SERVER)
    return parcel.file(partner=server.own_id, token=server.token, taken=server.taken)


@use_case("POST", "device/steps/table", on_device=True)
async def pack_table(
    service: Service,
    caller: Caller,
    *,
    players: Annotated[list[Word], Length(limits.HOUSEHOLD)],
    table: Word | None = None,
) -> TextFile:
    """For the server's `prepare_table`: these players, and a table that moves with its own."""
    parcel = Parcel(service, caller, is_from_server=False)
    if table:
        await parcel.add_table(table)
        seats = (await service.table(table)).seats
        players = [*players, *(seat.player.id for seat in seats if seat.player)]
    found = map((await households.read(service, caller.need_key())).find, players)
    parcel.add_players([replace(one, puzzling=Puzzling()) for one in found if one])
    return parcel.file()


@use_case("PUT", "device/steps", on_device=True)
async def finish_step(service: Service, caller: Caller, *, file: BinaryIO) -> Stepped:
    owner, store = caller.need_key(), service.store
    note, news = await parcels.unpack(service, caller, file)
    if note.is_first:
        await store.start_over(owner, SERVER)
    await merge_all(service, caller, news, SERVER)
    away = dict.fromkeys((table.head.table for table in news.tables), None) | note.away
    for table in [table for table, row in away.items() if row]:
        here = await branches.listed_table(service, caller, table)
        if here and here.table.ending:  # and the server was restored from before its end
            away[table] = None
    await _note_away(service, owner, note, away)
    old, text = await _server(service, owner)
    if (new := replace(old, token=note.token, taken=note.marks, refuses=note.refuses)) != old:
        await store.save(Step(items=[Item(owner, "partner", SERVER, items.text_of(new), text)]))
    if note.taken:  # only now: with the old token, a restored server would pass for up to date
        await store.note_sent(owner, SERVER, parcels.sent(note.taken))
    is_unsent = note.refuses != NO_COPY and await store.unsent(owner, SERVER, 1)
    return {
        "partner": new.own_id,
        "refuses": note.refuses,
        "is_first": note.is_first,
        "has_news": bool(news or note.away),
        "has_more": bool(note.marks or is_unsent),
        "away": {table: row is not None for table, row in away.items()},
    }


@use_case("GET", "device/tables/{table}", on_device=True)
async def whereabouts(service: Service, caller: Caller, *, table: str) -> Whereabouts:
    """A table that has moved to the server stays here as it was, until the game comes home."""
    is_away = await items.one(service.store, caller.need_key(), "away", table)
    if not (tokens.is_id(table) and await service.store.versions([table])):
        return {"on": "server"}
    here = await branches.listed_table(service, caller, table)
    if here and here.table.ending:
        return {"on": "device" if here.is_all_own and not here.has_own_bot else "both"}
    return {"on": "server" if is_away else "device"}


async def _server(service: Service, owner: str) -> tuple[_Server, str]:
    while True:
        text = await items.one(service.store, owner, "partner", SERVER)
        if text and (server := items.read(_Server, text)):
            return server, text
        new = items.text_of(_Server(tokens.new_id()))
        await service.store.save(Step(items=[Item(owner, "partner", SERVER, new, text)]))


async def _note_away(service: Service, owner: str, note: Note, rows: dict[str, object]) -> None:
    old = await service.store.items(owner, "away", None if note.is_first else [*rows])
    new = dict.fromkeys(old) | {table: json.dumps(row) for table, row in rows.items() if row}
    changed = [
        Item(owner, "away", t, row, old.get(t)) for t, row in new.items() if row != old.get(t)
    ]
    if changed:
        await service.store.save(Step(items=changed))
