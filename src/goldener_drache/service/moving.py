"""Moving all that a household had into the one that its devices have joined.

Each of those devices is marked with the earlier household until all is done, and its calls wait for
that. So none sees half of it, and after a crash the next call finishes it. Steps can be repeated.
"""

import asyncio
from contextlib import suppress
from dataclasses import replace
from typing import get_args

from goldener_drache.players.results import Result
from goldener_drache.service import belongings, devices, households, items, notifications
from goldener_drache.service.additions import addition
from goldener_drache.service.belongings import Leaving
from goldener_drache.service.branches import Arriving, Here
from goldener_drache.service.context import Service
from goldener_drache.service.keys import CACHE_SECONDS, Device
from goldener_drache.service.merge import STEP_ITEMS, News, merge, merge_all
from goldener_drache.service.ports import Addition, Item, Kind, Listed, Step
from goldener_drache.tables import entries
from goldener_drache.tables.callers import Caller
from goldener_drache.tables.drawings import KeptBoard
from goldener_drache.tables.entries import Logged
from goldener_drache.tables.errors import Conflict
from goldener_drache.tables.kept_games import KeptGame


async def settled(service: Service, sent: Caller) -> Caller:
    """The caller with its household, once nothing is on its way into that."""
    caller = await service.keys.resolve(sent)
    for device_id in caller.origins:
        device = await service.keys.device(device_id)
        if device.household and device.earlier:
            owner = Caller(device.household, device.household, caller.address)
            with suppress(Conflict):  # a household that has grown too big can still play
                await asyncio.shield(_move_once(service, owner, device.earlier))
    return caller


def _move_once(service: Service, caller: Caller, earlier: str) -> asyncio.Task[None]:
    """All calls wait for the same move, which goes on if they give up."""
    if earlier not in service.moves:
        service.moves[earlier] = asyncio.create_task(_move(service, caller, earlier))
        service.moves[earlier].add_done_callback(lambda _: service.moves.pop(earlier))
    return service.moves[earlier]


async def _move(service: Service, caller: Caller, earlier: str) -> None:
    household = caller.need_key()
    if service.has_peers:  # until no other process takes a key for the earlier household's
        await service.clock.sleep(CACHE_SECONDS)
    results = await belongings.every(service, caller, earlier, "result", Result)
    own = await belongings.every(service, caller, household, "result", Result)
    news = News(
        (await households.read(service, earlier)).everyone,
        await belongings.every(service, caller, earlier, "board", KeptBoard),
        {game: _shared(one, own.get(game, one)) for game, one in results.items()},
        await belongings.every(service, caller, earlier, "game", KeptGame),
    )
    await merge_all(service, caller, news, "")
    games = {*news.games, *await service.store.items(household, "game")}
    while listed := await service.store.listed(earlier, None, STEP_ITEMS):
        for one in listed:
            await _move_table(service, caller, earlier, one, games)
    # A game that ended meanwhile has left its result there.
    late = await belongings.every(service, caller, earlier, "result", Result)
    await merge_all(service, caller, News(results=dict(late.items() - results.items())), "")
    for device, text in (await service.store.items(earlier, "push")).items():
        await service.store.save(Step(items=[Item(household, "push", device, text, None)]))
    await items.forget_partners(service.store, earlier)
    for kind in get_args(Kind):
        await items.delete(service.store, earlier, kind)
    await _unmark(service, household, earlier)


def _shared(one: Result, other: Result) -> Result:
    """If the two households played each other, the game goes on counting for both players."""
    if (one.ended, len(one.seats)) != (other.ended, len(other.seats)):
        return one
    seats = tuple(a if a.player else b for a, b in zip(one.seats, other.seats, strict=True))
    if seats in (one.seats, other.seats):
        return one
    # The lowest stamp counts, on every device.
    return replace(one, seats=seats, stamp=(min(one.stamp, other.stamp)[0], ""))


async def _move_table(
    service: Service, caller: Caller, earlier: str, listed: Listed, games: set[str]
) -> None:
    """If somebody plays on just now, it stays in the earlier list, and comes up again."""
    household, (head, place) = caller.need_key(), listed
    if (stored := await service.store.read(head.table)) is None:
        return
    here = await service.chore(caller, Here.of(head.table, stored, place, {earlier}))
    step = Step([Addition(head, [], [household], place)])  # all that a damaged one allows
    if here:
        new = [Logged(entries.Rehouse(earlier, household), here.table.updated_at)]
        moved = addition(table := here.table.after(new), new)
        due_at = head.due_at and moved.head.due_at  # a table that rests is not woken
        moved = Addition(moved.head._replace(due_at=due_at), moved.entries, [household], place)
        step = Step([moved], notifications=notifications.of_change(here.table, table, new))
    is_saved = await service.tables.save(step._replace(unlisted=[(head.table, earlier)]))
    if here and is_saved and table.game_id in games:
        # The merge takes away what the household now has twice, or has deleted.
        both = await service.store.read(head.table)
        here = both and await service.chore(caller, Here.of(head.table, both, place, {household}))
        if here and (leaving := await service.chore(caller, Leaving.of(here, {household}))):
            arriving = await service.chore(caller, Arriving.of(caller, *leaving))
            await merge(service, caller, News(tables=[arriving]))


async def _unmark(service: Service, household: str, earlier: str) -> None:
    while True:
        joined, _ = await devices.read(service, household)
        changes = [await devices.change(service, one.id, Device(household)) for one in joined]
        marked = Device(household, earlier=earlier)
        changes = [item for item in changes if items.read(Device, item.replaces) == marked]
        if await devices.save(service, changes):
            return
