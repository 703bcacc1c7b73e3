"""Use cases: an owner's list of tables, their records, and games that belong to no table."""

import datetime
import json
import logging
from collections.abc import AsyncIterator
from dataclasses import dataclass, field, replace
from typing import Annotated, TypedDict

from goldener_drache.records import read_record, write_record
from goldener_drache.rules.game import ROUND_LIMIT, Game
from goldener_drache.rules.sight import Sight
from goldener_drache.service import branches, households, items
from goldener_drache.service.additions import addition
from goldener_drache.service.context import Service
from goldener_drache.service.playing import board_of
from goldener_drache.service.ports import Item, Listed, Step
from goldener_drache.service.use_cases import use_case
from goldener_drache.tables import play, studies, summaries, tokens
from goldener_drache.tables.callers import Caller
from goldener_drache.tables.entries import Entry
from goldener_drache.tables.errors import Conflict, Invalid, NotFound
from goldener_drache.tables.handicaps import EverySeatsCards
from goldener_drache.tables.kept_games import KeptGame
from goldener_drache.tables.limits import Actions, BoardText, Count, Players, SeatNumbers, Word
from goldener_drache.tables.loading import Damaged
from goldener_drache.tables.parsing import Between
from goldener_drache.tables.portable import Course
from goldener_drache.tables.summaries import DamagedTable, ListedTable
from goldener_drache.tables.table import Table
from goldener_drache.work import at_once

log = logging.getLogger(__name__)

PAGE = 50
Row = ListedTable | DamagedTable
UtcOffset = Annotated[int, Between(-1439, 1439)]  # minutes east: the asker's date goes by it


@dataclass(frozen=True)
class GameRequest:
    """A game that belongs to no table, so the request carries all of it."""

    players: Players
    actions: Actions = field(default_factory=list)
    board: BoardText | None = None
    round_limit: Annotated[int, Between(1)] = ROUND_LIMIT  # a record may have more than a table
    cards: EverySeatsCards | None = None
    memory_aid: bool = True
    open_holders: SeatNumbers = field(default_factory=list)

    def before_setup(self) -> Game:
        if self.cards and len(self.cards) != self.players:
            raise Invalid("bad_field", field="game.cards", cause="must have an item for each seat")
        hands = [(hand["storms"], hand["lightning"]) for hand in self.cards or ()]
        cards = dict(enumerate(hands, start=1))
        return Game.new(self.players, board_of(self.board), self.round_limit, cards)

    @property
    def sight(self) -> Sight:
        return Sight(self.memory_aid, frozenset(self.open_holders))


class TableList(TypedDict):
    tables: list[Row]
    more: bool


class Deleted(TypedDict):
    id: str


class TextFile(TypedDict):
    name: str
    text: AsyncIterator[str]  # in parts, since it may be long


@use_case("GET", "my/tables")
async def my_tables(service: Service, caller: Caller, *, before: Word | None = None) -> TableList:
    """`before` is the `updated` of the last table that the caller has."""
    owner = caller.need_key()
    found = await service.store.listed(owner, _time(before) if before else None, PAGE + 1)
    rows = [await _row(service, one, caller) for one in found[:PAGE]]
    if away := await service.store.items(owner, "away"):
        rows = _with_those_on_the_server(rows, away, is_first_page=not before)
    household = await households.read(service, owner)
    for seat in (seat for row in rows if not row["damaged"] for seat in row["seats"]):
        if player := household.find(seat["player"] or ""):
            seat["player"], seat["name"] = player.id, player.name or seat["name"]
    return {"tables": rows, "more": len(found) > PAGE}


@use_case("DELETE", "tables/{table}", frees_room=True)
async def delete_table(
    service: Service, caller: Caller, *, table: str, seat: int | None = None
) -> Deleted:
    """The host deletes the table. A guest resigns, and takes it off their own list.

    A game that is under way is a loss for `seat`, or else for every seat of the caller's.
    """

    def give_up(latest: Table) -> list[Entry]:
        leaving = play.leave(latest, caller, seat)
        return leaving if any(other.player for other in latest.seats) else []

    branch = await _deleted_branch(service, caller, table)
    try:
        found = await service.tables.change(table, give_up)
    except Damaged as damaged:
        if not (damaged.table and caller.is_host(damaged.table)):
            await service.tables.save(Step(unlisted=[(table, caller.need_key())]))
            return {"id": table}
        found = damaged.table
    members = caller.members(found)
    keys = [grant.digest for grant in found.grants if grant.is_key and grant.member in members]
    unlisted = [(table, key) for key in keys]
    is_last = members >= {grant.member for grant in found.grants}  # as of a restored guest's game
    step = Step(deleted=[table]) if caller.is_host(found) or is_last else Step(unlisted=unlisted)
    while not await service.tables.save(
        step._replace(items=await _deletion(service, caller, found, branch))
    ):
        pass
    return {"id": table}


@use_case("GET", "tables/{table}/record")
async def record(
    service: Service,
    caller: Caller,
    *,
    table: str,
    utc_offset: UtcOffset | None = None,
) -> TextFile:
    """A damaged table gives its record as far as it goes."""
    try:
        found = ended(await service.table(table))
    except Damaged as damaged:
        if not (damaged.table and caller.members(damaged.table)):
            raise
        found = damaged.table
    game = found.record(zone_of(utc_offset))
    whole = await service.chore(caller, at_once(lambda: write_record(game)))

    async def text() -> AsyncIterator[str]:
        yield whole

    return {"name": f"goldener-drache-{game.date}-{table[:4]}.drache", "text": text()}


@use_case("GET", "tables/{table}/replay")
async def replay(service: Service, caller: Caller, *, table: str) -> studies.Replay:
    found = ended(await service.table(table))
    looks = [seat.look for seat in found.seats]
    players = [await households.present(service, seat.player) for seat in found.seats]
    hide_numbers = [bool(player and player.hide_numbers) for player in players]
    names = [  # only their own household is told of a new name
        (player.name if player and seat.player and seat.player.household == caller.key else None)
        or seat.name
        for player, seat in zip(players, found.seats, strict=True)
    ]
    game = replace(found.record(), names=tuple(names))
    return await service.chore(caller, studies.replay(game, looks, hide_numbers))


@use_case("POST", "records")
async def open_record(service: Service, caller: Caller, *, file: bytes) -> studies.Replay:
    found = await service.chore(caller, at_once(lambda: read_record(file)))
    return await service.chore(caller, studies.replay(found))


@use_case("POST", "positions")
async def position(
    service: Service,
    caller: Caller,
    *,
    game: GameRequest,
    viewer: studies.Viewer | None = None,
    after: Count = 0,
) -> studies.Study:
    work = studies.tried(game.before_setup(), game.actions, viewer, after)
    return await service.chore(caller, work)


def zone_of(utc_offset: int | None) -> datetime.tzinfo | None:
    return None if utc_offset is None else datetime.timezone(datetime.timedelta(minutes=utc_offset))


async def _deleted_branch(service: Service, caller: Caller, table: str) -> Course | None:
    """As other devices know it, which is before it is given up."""
    is_listed = caller.key and tokens.is_id(table)
    here = await branches.listed_table(service, caller, table) if is_listed else None
    return here.course if here else None


async def _deletion(
    service: Service, caller: Caller, table: Table, branch: Course | None
) -> list[Item]:
    """The item that tells other devices that the game is deleted, or this branch of it."""
    if not (owner := caller.key):
        return []
    text = await items.one(service.store, owner, "game", table.game_id)
    old = items.read(KeptGame, text) or KeptGame()
    places = await service.store.places(owner, [table.game_id, *old.tables])
    others = await branches.tables_of(
        service, caller, table.game_id, [*places.keys() - {table.id}], places
    )
    if table.id not in places or (others and not branch):
        return []
    stamp = await items.next_stamp(service.store, owner, old.counter)
    if others and branch:
        new = old.without(branch, [one.course for one in others], stamp)
    else:
        new = replace(old, deleted=True, tables=()).changed_from(old, stamp)
    return [Item(owner, "game", table.game_id, items.text_of(new), text)]


def _with_those_on_the_server(
    rows: list[Row], away: dict[str, str], is_first_page: bool
) -> list[Row]:
    """On a device. They all come first, since the last row says where the next page begins."""
    theirs = [json.loads(row) for row in away.values()] if is_first_page else []
    return theirs + [row for row in rows if row["id"] not in away]


async def _row(service: Service, listed: Listed, caller: Caller) -> Row:
    (head, place), viewer = listed, (caller.need_key(), caller.device_id)
    if head.table in service.tables.damaged:
        head = head._replace(summary="")  # so that its log is tried again
    row = summaries.listed(head.table, place, head.updated_at, head.summary, *viewer)
    if not row["damaged"]:
        return row
    try:
        healed = addition(await service.table(head.table), [])._replace(place=place)
    except (Conflict, NotFound):
        return row
    await service.tables.save(Step([healed]))
    log.warning("Table %s: its summary was damaged, and is made anew", tokens.short(head.table))
    return summaries.listed(head.table, place, healed.head.updated_at, healed.head.summary, *viewer)


def ended(table: Table) -> Table:
    """A record holds every secret, so there is none while the game runs."""
    if not table.ending:
        raise Conflict("table_running")
    return table


def _time(text: str) -> float:
    try:
        # The time that a row shows is rounded to a microsecond.
        return datetime.datetime.fromisoformat(text).timestamp() - 1e-6
    except (ValueError, OverflowError, OSError):
        raise Invalid("bad_field", field="before", cause="must be a date and time") from None
