"""Reading all that a household has, for a backup or for another household's merge."""

from collections.abc import AsyncIterator, Sequence
from typing import NamedTuple, TypeVar

from goldener_drache.service import items
from goldener_drache.service.branches import Here
from goldener_drache.service.context import Service
from goldener_drache.service.merge import Merging
from goldener_drache.service.ports import Kind
from goldener_drache.tables import portable
from goldener_drache.tables.callers import Caller
from goldener_drache.tables.entries import Logged
from goldener_drache.work import Work

T = TypeVar("T")

EVERY_TABLE = 10**9


class Leaving(NamedTuple):
    """A table in its portable form."""

    table: str
    members: Sequence[int]
    place: float
    log: list[Logged]

    @staticmethod
    def of(here: Here, keys: set[str]) -> Work["Leaving | None"]:
        """None for a running game with others, whose stones are secret."""
        if here.own is None:
            return None
        log = yield from portable.decoded(here.texts)
        game = None if here.table.game_id == here.table.id else here.table.game_id
        log = portable.carried(log, game, dict.fromkeys(keys, ""))
        return Leaving(here.table.id, here.members, here.place, log)


async def every(
    service: Service, caller: Caller, owner: str, kind: Kind, form: type[T]
) -> dict[str, T]:
    """By their ids. A damaged item is left out."""
    return await service.chore(caller, items.read_all(form, await service.store.items(owner, kind)))


async def of_all(
    service: Service, caller: Caller, owners: set[str], kind: Kind, form: type[Merging]
) -> dict[str, Merging]:
    """What these owners have, as it would be after a merge."""
    found: dict[str, Merging] = {}
    for owner in sorted(owners):
        for item_id, one in (await every(service, caller, owner, kind, form)).items():
            found[item_id] = one.merged(found[item_id]) if item_id in found else one
    return found


async def places_of(service: Service, keys: set[str]) -> dict[str, float]:
    """Every table in these owners' lists, the latest first."""
    listed = [one for key in keys for one in await service.store.listed(key, None, EVERY_TABLE)]
    return {one.head.table: one.place for one in sorted(listed, key=lambda one: -one.place)}


async def tables(
    service: Service, caller: Caller, keys: set[str], places: dict[str, float]
) -> AsyncIterator[Here | None]:
    """None for one that is damaged."""
    for table_id, place in places.items():
        if stored := await service.store.read(table_id):
            yield await service.chore(caller, Here.of(table_id, stored, place, keys))
