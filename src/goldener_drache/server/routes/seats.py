"""What is done to one seat, or for it."""

from typing import Annotated

from fastapi import APIRouter
from pydantic import Field

from goldener_drache.server.answers import Answer, done
from goldener_drache.server.bodies import Body, Word
from goldener_drache.server.site import Visiting
from goldener_drache.tables import play, seating, sight, studies
from goldener_drache.tables.errors import Invalid
from goldener_drache.tables.seats import STAND_IN, Standing

router = APIRouter(prefix="/api/tables/{table_id}/seats/{seat}")


class StandingBody(Body):
    answer: Standing


class BotBody(Body):
    level: Word = STAND_IN


class PreviewBody(Body):
    actions: Annotated[list[Word], Field(max_length=10)]


@router.post("/standing")
async def standing(table_id: str, seat: int, body: StandingBody, visit: Visiting) -> Answer:
    caller, answer = visit.caller, body.answer
    return done(await visit.change(table_id, lambda t: play.set_standing(t, caller, seat, answer)))


@router.post("/resign")
async def resign(table_id: str, seat: int, visit: Visiting) -> Answer:
    return done(await visit.change(table_id, lambda t: play.resign(t, visit.caller, seat)))


@router.post("/free")
async def free(table_id: str, seat: int, visit: Visiting) -> Answer:
    return done(await visit.change(table_id, lambda t: seating.free(t, visit.caller, seat)))


@router.post("/bot")
async def seat_bot(table_id: str, seat: int, body: BotBody, visit: Visiting) -> Answer:
    present = seat in (await visit.hall.read(table_id)).connected
    table = await visit.change(
        table_id, lambda t: seating.seat_bot(t, visit.caller, seat, body.level, present)
    )
    return done(table)


@router.post("/return")
async def come_back(table_id: str, seat: int, visit: Visiting) -> Answer:
    return done(await visit.change(table_id, lambda t: seating.come_back(t, visit.caller, seat)))


@router.get("/suggestion")
async def suggestion(table_id: str, seat: int, visit: Visiting) -> Answer:
    table = await visit.table(table_id)
    if visit.caller.need_seat(table, seat).start:
        raise Invalid("start_sent", seat=seat)
    play.need_running(table)
    start = await visit.pool.choose(STAND_IN, sight.deciding(table, seat), visit.caller.address)
    return Answer({"action": str(start)})


@router.post("/preview")
async def preview(table_id: str, seat: int, body: PreviewBody, visit: Visiting) -> Answer:
    table = await visit.table(table_id)
    visit.caller.need_seat(table, seat)
    play.need_running(table)
    view = sight.shown(table, sight.known(table, seat))
    return Answer(studies.preview(view, body.actions, table.board_name))
