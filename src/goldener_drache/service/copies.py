"""Use cases: the server's side of keeping a household in step. `in_step.py` is the device's."""

import io
from dataclasses import dataclass, replace
from typing import BinaryIO, TypedDict

from goldener_drache.service import belongings, branches, items, parcels
from goldener_drache.service.context import Service
from goldener_drache.service.games import TextFile
from goldener_drache.service.merge import STEP_ITEMS, News, merge_all
from goldener_drache.service.parcels import Parcel
from goldener_drache.service.ports import SENT_KINDS, Item, Kind, Step
from goldener_drache.service.use_cases import use_case
from goldener_drache.tables import limits, tokens
from goldener_drache.tables.callers import Caller
from goldener_drache.tables.errors import Conflict, Invalid
from goldener_drache.work import in_slices

MOST_PARTNERS = 20  # the one that has been silent longest makes room, and starts over if it returns
NO_COPY = "no_copy"


@dataclass(frozen=True)
class _Partner:
    """A device's store, as its server knows it.

    A device shows the last token that it got. If that is neither of these two, one of the stores
    has been lost or restored, and both send all that they have.
    """

    token: str
    previous: str | None = None  # since an answer can get lost
    seen_at: float = 0
    room: int = 0  # what it may send before the household is measured again. None left means full


class Copy(TypedDict):
    is_kept: bool


@use_case("POST", "my/steps", needs_server=True)
async def take_step(service: Service, caller: Caller, *, file: BinaryIO) -> TextFile:
    """Take in a device's parcel, and answer with what is new to it. It is safe to send again."""
    owner, store, size = caller.need_key(), service.store, file.seek(0, io.SEEK_END)
    file.seek(0)
    note, news = await parcels.unpack(service, caller, file)
    if not tokens.is_id(note.partner):
        raise Invalid("bad_field", field="partner", cause="is no id")
    text = await items.one(store, owner, "partner", note.partner)
    old, answer = items.read(_Partner, text), Parcel(service, caller, is_from_server=True)
    known = old if old and note.token in (old.token, old.previous) else None
    room = known.room if known else await _room(service, owner)
    was_full, refuses = room <= 0, await items.one(store, owner, "copy")
    if news and (note.is_for_table or not refuses):
        await merge_all(service, caller, _deletions(news) if was_full else news, note.partner)
        room = room - size if room > size else await _room(service, owner)
    refuses = refuses or "full" * (room <= 0)
    is_first = not known or (was_full and room > 0)

    token = tokens.new_id()
    new = _Partner(token, None if is_first else note.token, service.clock.now(), room)
    partner = Step(items=[Item(owner, "partner", note.partner, items.text_of(new), text)])
    if is_first:
        await _save_partner(service, partner)
        await store.start_over(owner, note.partner)
        await _forget_silent_partners(service, owner)
    elif note.taken:
        await store.note_sent(owner, note.partner, parcels.sent(note.taken))
    await answer.add_unsent(note.partner)
    for table in news.tables:  # such as one with an open seat, from a backup
        if not table.is_over:
            await answer.add_if_away(table.head.table)
    if not is_first and (news or note.taken or answer.marks):
        await _save_partner(service, partner)
    elif not is_first:
        token = note.token
    return answer.file(token=token, taken=note.marks, is_first=is_first, refuses=refuses)


@use_case("PUT", "my/copy", needs_server=True)
async def keep_copy(service: Service, caller: Caller) -> Copy:
    """Keep a copy again. Every device of the household then sends all that it has."""
    if await items.one(service.store, caller.need_key(), "copy"):
        await forget_partners(service, caller.need_key())
        await delete_items(service, caller.need_key(), "copy")
    return {"is_kept": True}


@use_case("DELETE", "my/copy", needs_server=True)
async def delete_copy(service: Service, caller: Caller, *, partner: limits.Word) -> Copy:
    """Keep only the running games with other devices. `partner` must have got all the rest."""
    owner, store = caller.need_key(), service.store
    if not await items.one(store, owner, "copy"):
        is_known = await items.one(store, owner, "partner", partner)
        if not is_known or await store.unsent(owner, partner, 1):
            raise Conflict("not_in_step")
        await store.save(Step(items=[Item(owner, "copy", items.ONLY, NO_COPY, None)]))
    await forget_partners(service, owner)
    places = await belongings.places_of(service, {owner})
    async for here in belongings.tables(service, caller, {owner}, places):
        if here and (here.table.ending or not here.is_away):
            await service.tables.save(await branches.removal(service, caller, [here]))
    for kind in (*SENT_KINDS, "ledger"):
        await delete_items(service, owner, kind)
    return {"is_kept": False}


async def forget_partners(service: Service, owner: str, which: list[str] | None = None) -> None:
    for partner in await delete_items(service, owner, "partner", which):
        await service.store.start_over(owner, partner)


async def _room(service: Service, owner: str) -> int:
    """One partner's share, so that measuring, which reads the whole household, is rare."""
    return (limits.HOUSEHOLD_BYTES - await service.store.size(owner)) // MOST_PARTNERS


def _deletions(news: News) -> News:
    """All that a full household still takes in. Games with other devices need the players."""
    boards = {board: kept for board, kept in news.boards.items() if kept.deleted}
    games = {game: kept for game, kept in news.games.items() if kept.deleted}
    return replace(news, boards=boards, results={}, games=games, tables=())


async def _save_partner(service: Service, step: Step) -> None:
    if not await service.store.save(step):
        raise Conflict("not_in_step")  # an earlier request of this device was still on its way


async def _forget_silent_partners(service: Service, owner: str) -> None:
    texts = await service.store.items(owner, "partner")
    seen = {
        one: (items.read(_Partner, text) or _Partner("")).seen_at for one, text in texts.items()
    }
    if silent := sorted(seen, key=seen.__getitem__)[:-MOST_PARTNERS]:
        await forget_partners(service, owner, silent)


async def delete_items(
    service: Service, owner: str, kind: Kind, ids: list[str] | None = None
) -> set[str]:
    deleted = set[str]()
    while texts := await service.store.items(owner, kind, ids):
        deleted |= texts.keys()
        for some in in_slices(texts.items(), STEP_ITEMS):
            await service.store.save(Step(items=[Item(owner, kind, i, None, t) for i, t in some]))
    return deleted
