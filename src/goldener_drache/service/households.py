"""Reading and changing a household's players, for the use cases."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace

from goldener_drache.players.household import Household
from goldener_drache.players.ledger import Ledger
from goldener_drache.players.player import Player
from goldener_drache.players.results import Result
from goldener_drache.service import items
from goldener_drache.service.context import Service
from goldener_drache.service.ports import Item, Step
from goldener_drache.tables import tokens
from goldener_drache.tables.callers import Caller
from goldener_drache.tables.entries import Create
from goldener_drache.tables.errors import Conflict, Unavailable
from goldener_drache.tables.opening import NewSeat
from goldener_drache.tables.seats import SeatedPlayer


async def read(service: Service, owner: str) -> Household:
    return Household.read(await items.one(service.store, owner, "players"))


async def change(
    service: Service, owner: str, changed: Callable[[Household], Household]
) -> Household:
    """All or nothing. `changed` is called again if another tab or process was faster."""
    while True:
        text = await items.one(service.store, owner, "players")
        if (new := changed(old := Household.read(text))) == old:
            return old
        new = new.changed_from(old, await items.next_stamp(service.store, owner, old.counter))
        if await service.store.save(
            Step(items=[Item(owner, "players", items.ONLY, new.text, text)])
        ):
            return new


async def ledger(service: Service, caller: Caller, owner: str, household: Household) -> Ledger:
    """The stored one. If that is out of date, all results are added up, and it is stored anew."""
    text = await items.one(service.store, owner, "ledger")
    if (found := Ledger.read(text)) and found.ids == household.present_ids:
        return found
    stored = await results(service, caller, owner)
    made = await service.chore(caller, Ledger.of(household.present_ids, stored))
    if stored:
        with suppress(Unavailable):  # a full disk can still be read
            await service.store.save(
                Step(items=[Item(owner, "ledger", items.ONLY, made.text, text)])
            )
    return made


async def results(service: Service, caller: Caller, owner: str) -> list[Result]:
    texts = await service.store.items(owner, "result")
    return [*(await service.chore(caller, items.read_all(Result, texts))).values()]


async def sitting_down(
    service: Service, caller: Caller, owner: str, player: Player
) -> SeatedPlayer:
    """The player as they take a seat, with their present rating."""
    found = await ledger(service, caller, owner, await read(service, owner))
    return player.seated(owner, found.tallies()[player.id].rating.rough)


async def find_player(service: Service, caller: Caller, player_id: str | None) -> Player | None:
    """With no id, the household's first player, if it has one."""
    return _chosen(await read(service, caller.need_key()), player_id)


async def change_player(
    service: Service,
    caller: Caller,
    player_id: str | None,
    changed: Callable[[Player], Player] = lambda player: player,
) -> Player:
    """As `change`. With no id it is the household's first player, who comes into being unnamed."""

    def with_change(household: Household) -> Household:
        return household.with_player(
            changed(_chosen(household, player_id) or Player(tokens.new_id()))
        )

    player = _chosen(await change(service, caller.need_key(), with_change), player_id)
    assert player is not None
    return player


async def seated(service: Service, caller: Caller, seats: Sequence[NewSeat]) -> list[NewSeat]:
    """The seats of a request, with their players' dragons as far as those are free."""
    if all(seat.player is None for seat in seats):
        return list(seats)
    household, filled = await read(service, caller.need_key()), list[NewSeat]()
    for seat in seats:
        if seat.player is not None:
            player = household.player(seat.player)
            if any(other.player == player.id for other in filled):
                raise Conflict("player_seated")
            is_free = all(other.dragon != player.dragon for other in [*seats, *filled])
            dragon = seat.dragon or (player.dragon if is_free else None)
            seat = replace(seat, player=player.id, dragon=dragon)
        filled.append(seat)
    return filled


async def introduced(service: Service, caller: Caller, created: Create) -> Create:
    """A new table with its players' present names, wishes and ratings, and none who was deleted."""
    seats = []
    for seat in created.seats:
        if seat.player and (player := await present(service, seat.player)):
            seated = await sitting_down(service, caller, seat.player.household, player)
            seats.append(replace(seat, name=player.name or seat.name, player=seated))
        elif seat.player and not (await read(service, seat.player.household)).everyone:
            seats.append(seat)  # that household keeps no copy here
        else:
            seats.append(replace(seat, player=None))
    return replace(created, seats=seats)


async def present(service: Service, seated: SeatedPlayer | None) -> Player | None:
    """A seat's player as they are now, unless they have been deleted."""
    return (await read(service, seated.household)).find(seated.id) if seated else None


def _chosen(household: Household, player_id: str | None) -> Player | None:
    return next(iter(household.players), None) if player_id is None else household.player(player_id)
