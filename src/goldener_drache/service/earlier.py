"""Use cases: bringing along what a browser made under an earlier owner key."""

from dataclasses import replace
from typing import TypedDict

from goldener_drache.players.results import Result
from goldener_drache.service import belongings, households, items
from goldener_drache.service.additions import addition
from goldener_drache.service.belongings import Leaving
from goldener_drache.service.branches import Arriving, Here
from goldener_drache.service.context import Service
from goldener_drache.service.merge import News, merge
from goldener_drache.service.ports import Item, Step
from goldener_drache.service.use_cases import use_case
from goldener_drache.tables import entries, tokens
from goldener_drache.tables.callers import Caller
from goldener_drache.tables.drawings import KeptBoard
from goldener_drache.tables.entries import Entry, Logged
from goldener_drache.tables.kept_games import KeptGame
from goldener_drache.tables.limits import Word


class Brought(TypedDict):
    results: int  # the new or changed ones


@use_case("POST", "my/earlier/players", stores_new=True)
async def bring_players(service: Service, caller: Caller, *, key: Word) -> Brought:
    """Merge that key's household into the caller's, who also gets its seats.

    That key keeps all that it has, but its running games count for the caller from here on.
    """
    if (earlier := await service.keys.of_secret(key)) == caller.need_key():
        return {"results": 0}
    keys = {earlier}
    news = News(
        (await households.read(service, earlier)).everyone,
        await belongings.every(service, caller, earlier, "board", KeptBoard),
        games=await belongings.every(service, caller, earlier, "game", KeptGame),
    )
    for step in news.in_steps():
        await merge(service, caller, step)
    games = await belongings.every(service, caller, caller.need_key(), "game", KeptGame)
    places = await belongings.places_of(service, keys)
    async for here in belongings.tables(service, caller, keys, places):
        if here is None or games.get(here.table.game_id, KeptGame()).deleted:
            continue
        # The table itself comes along, so that its link goes on working. The merge then only
        # takes away what the household has twice.
        own = await _take_seats(service, caller, here, earlier)
        if own and (leaving := await service.chore(caller, Leaving.of(own, {caller.need_key()}))):
            table = await service.chore(caller, Arriving.of(caller, *leaving))
            await merge(service, caller, News(tables=[table]))
    return await bring_results(service, caller, key=key)


@use_case("POST", "my/earlier/results")
async def bring_results(service: Service, caller: Caller, *, key: Word) -> Brought:
    """Of the players who were brought: a game that began under that key may have ended since."""
    household, brought = await households.read(service, caller.need_key()), 0
    ids = {player_id for player in household.everyone for player_id in player.ids}
    # The ledger changes with every result, so its digest tells whether there can be any news.
    owner, earlier = caller.need_key(), await service.keys.of_secret(key)
    mark = tokens.digest(f"{await items.one(service.store, earlier, 'ledger')} {sorted(ids)}")
    if mark == (seen := await items.one(service.store, owner, "ledger", earlier[:24])):
        return {"results": 0}
    texts = await service.store.items(earlier, "result")
    known = await service.store.items(owner, "result")
    results = await service.chore(
        caller, items.read_all(Result, dict(texts.items() - known.items()))
    )
    own = {game: one for game, one in results.items() if any(s.player in ids for s in one.seats)}
    for step in News(results=own).in_steps():
        brought += (await merge(service, caller, step))["results"]
    if texts:
        await service.store.save(Step(items=[Item(owner, "ledger", earlier[:24], mark, seen)]))
    return {"results": brought}


async def _take_seats(service: Service, caller: Caller, here: Here, earlier: str) -> Here | None:
    """Make the caller the same members as the earlier key, and its players the caller's."""
    owner, table = caller.need_key(), here.table
    members = {one.member for one in table.grants if one.digest == earlier}
    grants = [grant for member in sorted(members) for grant in caller.key_grants(member)]
    wanted: list[Entry] = [
        entries.Introduce(number, seat.name, replace(seat.player, household=owner))
        for number, seat in table.numbered
        if seat.player and seat.player.household == earlier != owner
    ]
    if new_grants := [grant for grant in grants if grant not in table.grants]:
        wanted.append(entries.AddGrants(new_grants))
    new = [Logged(entry, table.updated_at) for entry in wanted]
    step = Step([addition(table.after(new), new)._replace(place=here.place)])
    is_saved = not new or await service.tables.save(step)
    if not (stored := await service.store.read(table.id)):
        return None
    latest = await service.chore(caller, Here.of(table.id, stored, here.place, {owner}))
    return latest if is_saved or not latest else await _take_seats(service, caller, latest, earlier)
