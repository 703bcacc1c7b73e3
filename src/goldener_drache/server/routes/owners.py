"""What an owner key keeps: a list of tables, and boards."""

from typing import Annotated

from fastapi import APIRouter, Request
from pydantic import AwareDatetime, Field

from goldener_drache.records import read_board
from goldener_drache.rules.board import Board
from goldener_drache.server.answers import Answer
from goldener_drache.server.bodies import Body, Name, Word
from goldener_drache.server.site import Visiting
from goldener_drache.storage import boards, listings
from goldener_drache.tables import limits
from goldener_drache.tables.errors import NotFound, TooMany

router = APIRouter(prefix="/api")

PAGE = 50


class BoardBody(Body):
    name: Name
    rows: Annotated[list[Word], Field(max_length=100)]

    def board(self) -> Board:
        return Board(tuple(self.rows))


@router.get("/my/tables")
async def my_tables(visit: Visiting, before: AwareDatetime | None = None) -> Answer:
    owner = visit.caller.need_key()
    found = await visit.hall.database.read(
        lambda db: listings.of_owner(db, owner, before, PAGE + 1)
    )
    return Answer({"tables": found[:PAGE], "more": len(found) > PAGE})


@router.get("/my/boards")
async def my_boards(visit: Visiting) -> Answer:
    owner = visit.caller.need_key()
    return Answer({"boards": await visit.hall.database.read(lambda db: boards.of_owner(db, owner))})


@router.post("/my/boards")
async def add_board(body: BoardBody, visit: Visiting) -> Answer:
    owner, board = visit.caller.need_key(), body.board()
    visit.site.new_tables.take(visit.caller.address)
    board_id = await visit.hall.database.write(lambda db: boards.add(db, owner, body.name, board))
    if board_id is None:
        raise TooMany("too_many_boards", limit=limits.BOARDS)
    return Answer({"id": board_id}, 201)


@router.put("/my/boards/{board_id}")
async def replace_board(board_id: str, body: BoardBody, visit: Visiting) -> Answer:
    owner, board, database = visit.caller.need_key(), body.board(), visit.hall.database
    if not await database.write(lambda db: boards.replace(db, owner, board_id, body.name, board)):
        raise NotFound("no_such_board")
    return Answer({"id": board_id})


@router.delete("/my/boards/{board_id}")
async def delete_board(board_id: str, visit: Visiting) -> Answer:
    owner = visit.caller.need_key()
    if not await visit.hall.database.write(lambda db: boards.delete(db, owner, board_id)):
        raise NotFound("no_such_board")
    return Answer({"id": board_id})


@router.post("/boards/read")
async def read_board_file(request: Request, visit: Visiting) -> Answer:
    data = await request.body()
    board = await visit.pool.chore(lambda: read_board(data), visit.caller.address)
    return Answer({"rows": board.rows})
