"""Use cases: the shipped boards, and those that an owner keeps."""

import logging
from collections.abc import Sequence
from typing import TypedDict

from goldener_drache.boards import NAMES, built_in_board
from goldener_drache.rules.board import START_COUNTS
from goldener_drache.rules.board_text import MAX_SIZE
from goldener_drache.service.context import Service
from goldener_drache.service.workshop import TRIAL_GAMES
from goldener_drache.tables import limits, tokens
from goldener_drache.tables.callers import Caller
from goldener_drache.tables.drawings import Drawing
from goldener_drache.tables.errors import Conflict, NotFound
from goldener_drache.tables.limits import Name, Rows, Word

log = logging.getLogger(__name__)


class NamedBoard(TypedDict):
    id: str
    name: str
    rows: Sequence[str]


class BoardLimits(TypedDict):
    size: int
    starts: dict[str, int]
    name_length: int
    trial_games: int


class ShippedBoards(TypedDict):
    boards: list[NamedBoard]
    limits: BoardLimits


class OwnBoards(TypedDict):
    boards: list[NamedBoard]
    damaged: list[str]  # the ids of those that cannot be read


class BoardId(TypedDict):
    id: str


async def shipped_boards(service: Service, caller: Caller) -> ShippedBoards:
    return {
        "boards": [
            {"id": id_, "name": NAMES[id_], "rows": built_in_board(id_).rows} for id_ in NAMES
        ],
        "limits": {
            "size": MAX_SIZE,
            "starts": {str(start): count for start, count in START_COUNTS.items()},
            "name_length": limits.NAME_LENGTH,
            "trial_games": TRIAL_GAMES,
        },
    }


async def my_boards(service: Service, caller: Caller) -> OwnBoards:
    found: OwnBoards = {"boards": [], "damaged": []}
    for board_id, text in (await service.store.boards(caller.need_key())).items():
        if drawing := Drawing.read(text):
            found["boards"].append({"id": board_id, "name": drawing.name, "rows": drawing.rows})
        else:
            log.error("The stored board %s is damaged", tokens.short(board_id))
            found["damaged"].append(board_id)
    return found


async def add_board(
    service: Service, caller: Caller, *, name: Name, rows: Rows, board: Word | None = None
) -> BoardId:
    """With an id of the caller's making in `board`, the same request again adds no second one."""
    owner, drawing, board = caller.need_key(), Drawing.of(name, rows), board or tokens.new_id()
    if not tokens.is_id(board):
        raise NotFound("no_such_board")
    kept = await service.store.boards(owner)
    if board not in kept and len(kept) >= limits.BOARDS:
        raise Conflict("too_many_boards", limit=limits.BOARDS)
    return await _save(service, owner, board, drawing, None)


async def replace_board(
    service: Service,
    caller: Caller,
    *,
    board: str,
    name: Name,
    rows: Rows,
    expected: Drawing | None = None,
) -> BoardId:
    """`expected` is the board as the caller last saw it, so that no other save is wiped."""
    owner, drawing = caller.need_key(), Drawing.of(name, rows)
    if (stored := (await service.store.boards(owner)).get(board)) is None:
        raise NotFound("no_such_board")
    if expected and Drawing.read(stored) not in (
        drawing,
        Drawing(expected.name.strip(), expected.rows),
    ):
        raise Conflict("board_changed")
    return await _save(service, owner, board, drawing, stored)


async def delete_board(service: Service, caller: Caller, *, board: str) -> BoardId:
    owner = caller.need_key()
    if not (tokens.is_id(board) and await service.store.delete_board(owner, board)):
        raise NotFound("no_such_board")
    return {"id": board}


async def _save(
    service: Service, owner: str, board: str, drawing: Drawing, replaces: str | None
) -> BoardId:
    store = service.store
    saved = await store.save_board(owner, board, drawing.text, replaces, service.clock.now())
    if not saved and (await store.boards(owner)).get(board) != drawing.text:
        raise Conflict("board_changed")
    return {"id": board}
