"""Use cases: a household's players, their next game, and what a game did for them."""

from dataclasses import replace
from typing import TypedDict

from goldener_drache import bots, engine
from goldener_drache.players.documents import (
    PlayerDocument,
    PlayerOutcome,
    Profile,
    outcome_document,
    player_document,
    profile,
)
from goldener_drache.players.household import Household, tidy_name
from goldener_drache.players.ledger import Ledger
from goldener_drache.players.matching import against, match
from goldener_drache.players.player import Player
from goldener_drache.players.results import Result, results_of
from goldener_drache.players.tallies import Effect
from goldener_drache.rules.cards import CARDS
from goldener_drache.service import households, items
from goldener_drache.service.context import Service
from goldener_drache.service.games import Deleted, ended
from goldener_drache.service.playing import NewTable, create_table, need_level
from goldener_drache.service.use_cases import use_case
from goldener_drache.tables import tokens
from goldener_drache.tables.callers import Caller
from goldener_drache.tables.errors import Invalid, NotFound
from goldener_drache.tables.limits import BoardText, Look, Name, Word
from goldener_drache.tables.opening import NewSeat
from goldener_drache.tables.options import Options


class OwnPlayers(TypedDict):
    players: list[PlayerDocument]  # the oldest first


class NewMatch(NewTable):
    player: Profile


class Outcomes(TypedDict):
    players: list[PlayerOutcome]  # of the caller's household


@use_case("GET", "my/players")
async def my_players(service: Service, caller: Caller) -> OwnPlayers:
    household = await households.read(service, caller.need_key())
    found = (await _ledger(service, caller, household)).tallies()
    players = [player_document(p, found[p.id], household, _levels()) for p in household.players]
    return {"players": players}


@use_case("POST", "my/player", stores_new=True)
async def own_player(service: Service, caller: Caller, *, player: Word | None = None) -> Profile:
    """With no id, the household's first player. If it has none, an unnamed one comes into being."""
    return profile(await households.change_player(service, caller, player))


@use_case("POST", "my/players", status=201, stores_new=True)
async def add_player(
    service: Service,
    caller: Caller,
    *,
    name: Name,
    dragon: Look | None = None,
    hide_numbers: bool = False,
    player: Word | None = None,
) -> Profile:
    """With an id of the caller's making in `player`, the same request again adds no second one."""
    player_id, name = player or tokens.new_id(), tidy_name(name)
    if not tokens.is_id(player_id):
        raise NotFound("no_such_player")

    def add(household: Household) -> Household:
        new = Player(player_id, name, dragon or household.free_dragon, hide_numbers)
        return household if household.find(player_id) else household.with_player(new)

    return profile((await households.change(service, caller.need_key(), add)).player(player_id))


@use_case("PUT", "my/players/{player}")
async def edit_player(
    service: Service,
    caller: Caller,
    *,
    player: Word,
    name: Name | None = None,
    dragon: Look | None = None,
    hide_numbers: bool | None = None,
) -> Profile:
    """What is not given stays as it is."""

    def edit(old: Player) -> Player:
        return replace(
            old,
            name=old.name if name is None else tidy_name(name),
            dragon=dragon or old.dragon,
            hide_numbers=old.hide_numbers if hide_numbers is None else hide_numbers,
        )

    return profile(await households.change_player(service, caller, player, edit))


@use_case("DELETE", "my/players/{player}", frees_room=True)
async def delete_player(service: Service, caller: Caller, *, player: Word) -> Deleted:
    """Their tables stay, and so do the ratings of those who played against them."""
    await households.change(service, caller.need_key(), lambda old: old.without(player))
    return {"id": player}


@use_case("POST", "my/players/{player}/join")
async def join_players(service: Service, caller: Caller, *, player: Word, other: Word) -> Profile:
    """Two players of one name are one person, who gets the games and puzzles of both."""

    def join(household: Household) -> Household:
        first, second = household.player(player), household.player(other)
        if not first.is_called(second.name):
            raise Invalid("bad_field", field="other", cause="must have the same name")
        return household.merged([first.merged(second)])

    return profile((await households.change(service, caller.need_key(), join)).player(player))


@use_case("POST", "matches", status=201, stores_new=True)
async def start_match(
    service: Service,
    caller: Caller,
    *,
    player: Word | None = None,
    level: Word | None = None,
    dragon: Look | None = None,
    board: BoardText | None = None,
    board_name: Name | None = None,
    options: Options | None = None,
    fewer_questions: bool = False,
) -> NewMatch:
    """A game against `level`, or else the next rival. `player` is as for `own_player`.

    The rival gets `dragon`, unless the player has that. The rest is as for `create_table`.
    """
    if level is not None:
        need_level(level)
    found = await households.change_player(service, caller, player)
    household = await households.read(service, caller.need_key())
    tally = (await _ledger(service, caller, household)).tallies()[found.id]
    chosen = match(tally, _levels()) if level is None else against(tally, level)
    cards = 0 if chosen["without_cards"] else CARDS
    dragon = None if dragon == found.dragon else dragon
    seats = [
        NewSeat("human", player=found.id),
        NewSeat("bot", level=chosen["level"], dragon=dragon, storms=cards, lightning=cards),
    ]
    table = await create_table(
        service,
        caller,
        seats=seats if chosen["starts"] else seats[::-1],
        board=board,
        board_name=board_name,
        options=options,
        fewer_questions=fewer_questions,
    )
    return {**table, "player": profile(found)}


@use_case("GET", "tables/{table}/outcome")
async def outcome(service: Service, caller: Caller, *, table: str) -> Outcomes:
    """Of a game that has ended. It changes nothing: a game is counted with its last move."""
    owner, played = caller.need_key(), ended(await service.table(table))
    household = await households.read(service, owner)
    ledger, own = await _ledger(service, caller, household), results_of(played).get(owner)
    counted = items.read(Result, await items.one(service.store, owner, "result", played.game_id))
    is_replayed = bool(counted and own and _ending(counted) != _ending(own))
    effects = await _effects(service, caller, ledger, counted) if counted else {}
    outcomes, found, levels = [], ledger.tallies(), _levels()
    for number, seat in played.numbered:
        is_own = seat.player and seat.player.household == owner
        if seat.player and is_own and (player := household.find(seat.player.id)):
            now = player_document(player, found[player.id], household, levels)
            effect = effects.get(player.id)
            outcomes.append(outcome_document(played, number, now, effect, is_replayed))
    return {"players": outcomes}


def _ending(result: Result) -> object:
    return result.ended, [seat.outcome for seat in result.seats]


async def _ledger(service: Service, caller: Caller, household: Household) -> Ledger:
    return await households.ledger(service, caller, caller.need_key(), household)


async def _effects(
    service: Service, caller: Caller, ledger: Ledger, game: Result
) -> dict[str, Effect]:
    """A game from before the ledger's tail takes adding up all that came before it."""
    if (effects := ledger.effects(game.table)) is None:
        results = await households.results(service, caller, caller.need_key())
        until = (result for result in results if result.order <= game.order)
        effects = (await service.chore(caller, Ledger.of(ledger.ids, until))).effects(game.table)
    return effects or {}


def _levels() -> list[str]:
    return [level for level in bots.LADDER if engine.is_installed() or level not in bots.SEARCHING]
