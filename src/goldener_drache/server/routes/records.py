"""Records and replays of finished games, and positions that belong to no table."""

from fastapi import APIRouter, Request, Response

from goldener_drache.records import read_record, write_record
from goldener_drache.server.answers import Answer
from goldener_drache.server.bodies import PositionBody
from goldener_drache.server.site import Visiting
from goldener_drache.tables import studies

router = APIRouter(prefix="/api")


@router.get("/tables/{table_id}/record")
async def download(table_id: str, visit: Visiting) -> Response:
    record = (await visit.table(table_id)).record()
    name = f"goldener-drache-{record.date}-{table_id[:4]}.drache"
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(write_record(record), media_type="text/plain", headers=headers)


@router.get("/tables/{table_id}/replay")
async def replay(table_id: str, visit: Visiting) -> Answer:
    record = (await visit.table(table_id)).record()
    return await visit.pool.chore(lambda: Answer(studies.replay(record)), visit.caller.address)


@router.post("/records")
async def open_record(request: Request, visit: Visiting) -> Answer:
    data, address = await request.body(), visit.caller.address
    return await visit.pool.chore(lambda: Answer(studies.replay(read_record(data))), address)


@router.post("/positions")
async def position(body: PositionBody, visit: Visiting) -> Answer:
    def work() -> Answer:
        game = body.new_game(body.players)
        return Answer(studies.tried(game, body.actions, body.viewer, body.after))

    return await visit.pool.chore(work, visit.caller.address)
