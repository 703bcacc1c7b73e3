"""Use cases: opening, watching and playing a table."""

from collections.abc import AsyncGenerator
from contextlib import suppress
from functools import partial
from random import Random
from typing import Annotated, TypedDict

from goldener_drache import bots, engine
from goldener_drache.bots.planner import planned_start
from goldener_drache.rules.actions import MAX_PLAYERS
from goldener_drache.rules.board import Board
from goldener_drache.rules.game import MIN_PLAYERS, ROUND_LIMIT
from goldener_drache.service import households, thinking
from goldener_drache.service.context import Done, Service, done
from goldener_drache.service.live import LiveTable, Watcher
from goldener_drache.service.use_cases import use_case
from goldener_drache.tables import opening, play, seating, studies
from goldener_drache.tables import undo as take_backs
from goldener_drache.tables.callers import Caller
from goldener_drache.tables.documents import Circumstances, TableDocument, Viewpoint, table_document
from goldener_drache.tables.entries import Number, Pace
from goldener_drache.tables.errors import Conflict, Forbidden, Invalid, NotFound, Unavailable
from goldener_drache.tables.first_flight import FirstFlight, first_flight, unblocked
from goldener_drache.tables.limits import (
    Actions,
    BoardText,
    Count,
    Days,
    Name,
    Rounds,
    TurnActions,
    Word,
)
from goldener_drache.tables.options import Options
from goldener_drache.tables.parsing import Length
from goldener_drache.tables.seats import FIRST_MEMBER, Standing
from goldener_drache.work import at_once

POLLER_SECONDS = 5  # a page that has to poll counts as connected for this long after each time


class NewTable(TypedDict):
    id: str
    token: str


class Rematch(Done):
    id: str


class Suggestion(TypedDict):
    action: str


@use_case("POST", "tables", status=201, stores_new=True)
async def create_table(
    service: Service,
    caller: Caller,
    *,
    seats: Annotated[list[opening.NewSeat], Length(MAX_PLAYERS, MIN_PLAYERS)],
    board: BoardText | None = None,
    board_name: Name | None = None,
    round_limit: Rounds = ROUND_LIMIT,
    options: Options | None = None,
    actions: Actions | None = None,
    fewer_questions: bool = False,
    pace: Pace = "live",
    days: Days | None = None,
) -> NewTable:
    """With `fewer_questions`, whoever meets easy levels is asked only about pushes that hurt."""
    for level in [seat.level for seat in seats if seat.kind == "bot"]:
        if level not in service.tables.autoplay.own_bots:
            need_level(str(level))
        service.thinker.check(caller.address)
    token = caller.new_secret()
    grants, options = caller.grants(FIRST_MEMBER, token), options or Options()
    seats, household = await households.seated(service, caller, seats), caller.key or ""
    created = opening.create(
        seats,
        grants,
        board_of(board),
        board_name,
        round_limit,
        options,
        actions or [],
        household,
        fewer_questions,
    )
    created = await households.introduced(service, caller, opening.paced(created, pace, days))
    return {"id": (await service.tables.create(created, caller.address)).id, "token": token}


@use_case("GET", "tables/{table}", is_busy=True)
async def read_table(
    service: Service,
    caller: Caller,
    *,
    table: str,
    seat: int | None = None,
    screen: bool = False,
    after: Count = 0,
    polling: bool = False,
) -> TableDocument:
    async def stay() -> None:
        async with service.tables.watch(table, Watcher(caller)):
            await service.clock.sleep(POLLER_SECONDS)

    if polling:
        service.tables.spawn(stay())
    elif screen:
        await _introduce_players(service, table)
    live = await service.tables.read(table)
    return await _document(service, live, Viewpoint(caller, seat, screen), after)


async def watch_table(
    service: Service,
    caller: Caller,
    *,
    table: str,
    seat: int | None = None,
    screen: bool = False,
    after: Count = 0,
) -> AsyncGenerator[TableDocument, None]:
    """The document now and at every change, with the events not yet given. Close it when done."""
    watcher, viewpoint = Watcher(caller), Viewpoint(caller, seat, screen)
    async with service.tables.watch(table, watcher) as live:
        while await watcher.changed.wait():
            watcher.changed.clear()
            if live.dropped:
                await service.tables.read(table)  # which says why
                raise NotFound("no_such_table")
            # This checks the token each time: the seat may have moved to another device.
            document = await _document(service, live, viewpoint, after)
            after = document["last_event"]
            yield document


@use_case("POST", "tables/{table}/actions", is_busy=True)
async def act(
    service: Service,
    caller: Caller,
    *,
    table: str,
    seat: int,
    step: int,
    action: Word,
    then: TurnActions | None = None,
) -> Done:
    return await service.command(
        caller, table, lambda t: play.act(t, caller, seat, step, action, then or ())
    )


@use_case("POST", "tables/{table}/then")
async def resend(
    service: Service, caller: Caller, *, table: str, seat: int, step: int, then: TurnActions
) -> Done:
    return await service.command(caller, table, lambda t: play.resend(t, caller, seat, step, then))


@use_case("POST", "tables/{table}/undo")
async def undo(service: Service, caller: Caller, *, table: str, seat: int, step: int) -> Done:
    return await service.command(
        caller, table, lambda t: take_backs.take_back(t, caller, seat, step)
    )


@use_case("POST", "tables/{table}/seats/{seat}/standing")
async def set_standing(
    service: Service, caller: Caller, *, table: str, seat: int, answer: Standing
) -> Done:
    return await service.command(
        caller, table, lambda t: play.set_standing(t, caller, seat, answer)
    )


@use_case("POST", "tables/{table}/seats/{seat}/resign")
async def resign(service: Service, caller: Caller, *, table: str, seat: int) -> Done:
    return await service.command(caller, table, lambda t: play.resign(t, caller, seat))


@use_case("POST", "tables/{table}/abandon")
async def abandon(service: Service, caller: Caller, *, table: str, seat: int | None = None) -> Done:
    """It is a loss for `seat`, or else for every seat of the caller's."""
    return await service.command(caller, table, lambda t: play.abandon(t, caller, seat))


@use_case("POST", "tables/{table}/rematch", stores_new=True)
async def rematch(service: Service, caller: Caller, *, table: str, shift: bool = False) -> Rematch:
    """The next table. It is opened if there is none, or if it has been deleted.

    With `shift`, a table that is opened has its handicap moved a step toward whoever lost.
    """
    while True:
        ended = await service.table(table)
        caller.need_player(ended)
        if not ended.ending:
            raise Conflict("table_running")
        if ended.next_table:
            with suppress(NotFound):
                await service.table(ended.next_table)
                return {**done(ended), "id": ended.next_table}
        if shift and opening.handicap_shift(ended) and not opening.may_shift(ended, caller):
            raise Forbidden("winner_only")
        created = await households.introduced(service, caller, opening.rematch(ended, shift))
        await service.tables.open_rematch(ended, created, caller)


@use_case("GET", "tables/{table}/seats/{seat}/suggestion")
async def suggest_start(service: Service, caller: Caller, *, table: str, seat: int) -> Suggestion:
    found = await service.table(table)
    if caller.need_seat(found, seat).start:
        raise Invalid("start_sent", seat=seat)
    play.need_running(found)
    view = play.bots_view(found, seat)
    work = at_once(lambda: planned_start(view, Random()))
    start = await service.thinker.run(work, "table", caller.address)
    return {"action": str(unblocked(found.game, seat, start))}


@use_case("POST", "tables/{table}/seats/{seat}/flight")
async def preview_start(
    service: Service, caller: Caller, *, table: str, seat: int, action: Word, revision: Number = 0
) -> FirstFlight:
    """With a `revision` above that of the seat's draft, this order becomes the draft."""
    found = await service.tables.change(
        table, lambda t: play.arrange(t, caller, seat, action, revision), caller.address
    )
    return first_flight(found.game, seat, action)


@use_case("POST", "tables/{table}/seats/{seat}/preview")
async def preview(
    service: Service,
    caller: Caller,
    *,
    table: str,
    seat: int,
    actions: TurnActions,
) -> studies.Study:
    found = await service.table(table)
    caller.need_seat(found, seat)
    play.need_running(found)
    return studies.preview(found.sight.shown(found.current, seat), actions, found.board_name)


def need_level(level: str) -> None:
    bots.check_level(level)
    if level in bots.SEARCHING and not engine.is_installed():
        raise engine.EngineUnavailable("no_engine")


def board_of(text: str | None) -> Board:
    return Board.classic() if text is None else Board.parse(text)


async def _introduce_players(service: Service, table_id: str) -> None:
    """Bring a running table up to date with its players, wherever they were changed."""
    table = await service.table(table_id)
    for number, seat in table.numbered:
        if seat.player and (player := await households.present(service, seat.player)):
            decide = partial(
                seating.introduce,
                number=number,
                known=seat.player,
                name=player.name,
                player=player.seated(seat.player.household, seat.player.rating),
            )
            if decide(table):
                with suppress(Conflict, Unavailable):  # a full log or disk can still be read
                    await service.tables.change(table_id, decide)


async def _document(
    service: Service, live: LiveTable, viewpoint: Viewpoint, after: int
) -> TableDocument:
    table, moment = live.table, live.moment(service.clock)
    deleted = table.next_table is not None and not await service.store.versions([table.next_table])
    around = Circumstances(moment, live.waiting_for_engine, engine.is_installed(), deleted)
    work = table_document(table, viewpoint, around, after)
    return await thinking.soon(service.thinker, work, "table", viewpoint.caller.address)
