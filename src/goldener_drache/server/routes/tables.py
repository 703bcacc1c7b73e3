"""Opening, reading and playing a table."""

from typing import Annotated

from fastapi import APIRouter, Query

from goldener_drache.server.answers import Answer, done
from goldener_drache.server.bodies import Body, Name, TableBody, Word
from goldener_drache.server.site import Visiting
from goldener_drache.storage import listings
from goldener_drache.tables import play, seating, tokens, undo
from goldener_drache.tables.documents import Outlook, table_document
from goldener_drache.tables.seats import HOST

router = APIRouter(prefix="/api/tables")


class StepBody(Body):
    seat: int
    step: int


class ActionBody(StepBody):
    action: Word


class JoinBody(Body):
    name: Name | None = None


@router.post("/{table_id}/actions")
async def act(table_id: str, body: ActionBody, visit: Visiting) -> Answer:
    seat, step, action = body.seat, body.step, body.action
    return done(
        await visit.change(table_id, lambda t: play.act(t, visit.caller, seat, step, action))
    )


@router.get("/{table_id}")
async def read(
    table_id: str,
    visit: Visiting,
    seat: int | None = None,
    screen: bool = False,
    after: Annotated[int, Query(ge=0)] = 0,
) -> Answer:
    live = await visit.hall.read(table_id)
    return Answer(table_document(live, Outlook(visit.caller, seat, screen), after))


@router.post("")
async def create(body: TableBody, visit: Visiting) -> Answer:
    address, token = visit.caller.address, tokens.new_secret()
    seats = [seat.seat() for seat in body.seats]
    visit.site.new_tables.take(address)
    if any(seat.bot for seat in seats):
        visit.pool.bot_time.check(address)
    if body.actions:
        game = await visit.pool.chore(lambda: body.game(len(seats)), address)
    else:
        game = body.new_game(len(seats))
    grants = visit.caller.grants(HOST, token)
    created = seating.create(game, seats, grants, body.table_options(), body.board_name or None)
    table = await visit.hall.create(created, address)
    return Answer({"id": table.id, "token": token}, 201)


@router.post("/{table_id}/join")
async def join(table_id: str, visit: Visiting, body: JoinBody | None = None) -> Answer:
    name, token = (body and body.name) or None, tokens.new_secret()
    table = await visit.change(table_id, lambda t: seating.join(t, visit.caller, name, token))
    return done(table, seat=seating.seat_of(table, token), token=token)


@router.post("/{table_id}/undo")
async def take_back(table_id: str, body: StepBody, visit: Visiting) -> Answer:
    seat, step = body.seat, body.step
    return done(await visit.change(table_id, lambda t: undo.take_back(t, visit.caller, seat, step)))


@router.post("/{table_id}/abandon")
async def abandon(table_id: str, visit: Visiting) -> Answer:
    return done(await visit.change(table_id, lambda t: play.abandon(t, visit.caller)))


@router.post("/{table_id}/rematch")
async def rematch(table_id: str, visit: Visiting) -> Answer:
    visit.site.new_tables.take(visit.caller.address)
    table = await visit.hall.rematch(table_id, visit.caller)
    return done(table, id=table.next_table)


@router.delete("/{table_id}")
async def delete(table_id: str, visit: Visiting) -> Answer:
    """The host deletes the table. A guest only takes it off their own list."""
    table, caller = await visit.table(table_id), visit.caller
    caller.need_member(table)
    if caller.is_host(table):
        await visit.hall.delete(table_id)
    else:
        members = caller.members(table)
        keys = [grant.digest for grant in table.grants if grant.is_key and grant.member in members]
        await visit.hall.database.write(lambda db: listings.remove(db, table_id, keys), table_id)
    return done(table)
