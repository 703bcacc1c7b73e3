"""Use cases: a household of which the server keeps no copy, but only its games with other devices.

Such a household has an item "copy", which says when the server last cleared it out.
"""

from collections.abc import Sequence
from typing import TypedDict

from goldener_drache.service import belongings, branches, items
from goldener_drache.service.context import Service
from goldener_drache.service.ports import SENT_KINDS, Item, Step
from goldener_drache.service.use_cases import use_case
from goldener_drache.tables.callers import Caller
from goldener_drache.tables.errors import Conflict
from goldener_drache.tables.limits import Word

KEPT_SECONDS = 86_400  # a finished game stays for its rematch


class Copy(TypedDict):
    is_kept: bool


@use_case("PUT", "my/copy", needs_server=True)
async def keep_copy(service: Service, caller: Caller) -> Copy:
    """Keep a copy again. Every device of the household then sends all that it has."""
    if await holds(service, caller):
        await items.forget_partners(service.store, caller.need_key())
        await items.delete(service.store, caller.need_key(), "copy")
    return {"is_kept": True}


@use_case("DELETE", "my/copy", needs_server=True)
async def delete_copy(service: Service, caller: Caller, *, partner: Word) -> Copy:
    """`partner` must have got all that the server has."""
    owner, store, now = caller.need_key(), service.store, service.clock.now()
    if not await holds(service, caller):
        is_known = await items.one(store, owner, "partner", partner)
        if not is_known or await store.unsent(owner, partner, 1):
            raise Conflict("not_in_step")
        await items.forget_partners(store, owner)
        await store.save(Step(items=[Item(owner, "copy", items.ONLY, "0", None)]))
        await _clear_out(service, caller, now)
    return {"is_kept": False}


async def holds(service: Service, caller: Caller) -> bool:
    return await items.one(service.store, caller.need_key(), "copy") is not None


async def tidy_up(service: Service, caller: Caller, partners: Sequence[str]) -> None:
    """Once a day, when these have got everything. It also finishes a deletion that broke off."""
    owner, now = caller.need_key(), service.clock.now()
    cleared_at = items.read(float, await items.one(service.store, owner, "copy")) or 0
    is_due = now > cleared_at + KEPT_SECONDS
    if is_due and not [one for one in partners if await service.store.unsent(owner, one, 1)]:
        await _clear_out(service, caller, now - KEPT_SECONDS * bool(cleared_at))


async def _clear_out(service: Service, caller: Caller, until: float) -> None:
    """All goes but the games with other devices that were not over by then, and their results."""
    owner, store, staying = caller.need_key(), service.store, set[str]()
    places = await belongings.places_of(service, {owner})
    async for here in belongings.tables(service, caller, {owner}, places):
        is_recent = here and not here.is_all_own and (here.table.ended_at or 0) > until
        if here and (here.is_away or is_recent):
            staying.add(here.table.game_id)
        elif here:
            await service.tables.save(await branches.removal(service, caller, [here]))
    for kind in (*SENT_KINDS, "ledger"):
        await items.delete(store, owner, kind, lambda item_id: item_id not in staying)
    if old := await items.one(store, owner, "copy"):
        await store.save(
            Step(items=[Item(owner, "copy", items.ONLY, f"{service.clock.now()}", old)])
        )
