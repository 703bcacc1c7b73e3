"""Use cases: the shipped boards, and those that an owner keeps."""

import logging
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TypedDict

from goldener_drache.boards import NAMES, built_in_board
from goldener_drache.service import items
from goldener_drache.service.context import Service
from goldener_drache.service.ports import Item, Step
from goldener_drache.service.use_cases import use_case
from goldener_drache.tables import limits, tokens
from goldener_drache.tables.callers import Caller
from goldener_drache.tables.drawings import Drawing, KeptBoard
from goldener_drache.tables.errors import Conflict, NotFound
from goldener_drache.tables.limits import Name, Rows, Word

log = logging.getLogger(__name__)


class NamedBoard(TypedDict):
    id: str
    name: str
    rows: Sequence[str]


class ShippedBoards(TypedDict):
    boards: list[NamedBoard]


class OwnBoards(TypedDict):
    boards: list[NamedBoard]
    damaged: list[str]  # the ids of those that cannot be read


class BoardId(TypedDict):
    id: str


@use_case("GET", "boards")
async def shipped_boards(service: Service, caller: Caller) -> ShippedBoards:
    return {
        "boards": [
            {"id": id_, "name": NAMES[id_], "rows": built_in_board(id_).rows} for id_ in NAMES
        ],
    }


@use_case("GET", "my/boards")
async def my_boards(service: Service, caller: Caller) -> OwnBoards:
    """The oldest first."""
    texts = await service.store.items(caller.need_key(), "board")
    read = {board_id: items.read(KeptBoard, text) for board_id, text in sorted(texts.items())}
    damaged = [board_id for board_id, board in read.items() if board is None]
    for board_id in damaged:
        log.error("The stored board %s is damaged", tokens.short(board_id))
    kept = [(board_id, board) for board_id, board in read.items() if board and not board.deleted]
    return {
        "boards": [
            {"id": board_id, "name": board.name, "rows": board.rows}
            for board_id, board in sorted(kept, key=lambda item: item[1].born)
        ],
        "damaged": damaged,
    }


@use_case("POST", "my/boards", status=201, stores_new=True)
async def add_board(
    service: Service, caller: Caller, *, name: Name, rows: Rows, board: Word | None = None
) -> BoardId:
    """With an id of the caller's making in `board`, the same request again adds no second one."""
    drawing, board = Drawing.of(name, rows), board or tokens.new_id()
    count = len((await my_boards(service, caller))["boards"])

    def add(old: KeptBoard | None) -> KeptBoard:
        if old and not old.deleted:
            if old.drawing != drawing:
                raise Conflict("board_changed")
            return old
        if count >= limits.BOARDS:
            raise Conflict("too_many_boards", limit=limits.BOARDS)
        return replace(old or KeptBoard(name, rows), **vars(drawing), deleted=False)

    return await _change(service, caller, board, add, may_be_new=True)


@use_case("PUT", "my/boards/{board}")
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
    drawing = Drawing.of(name, rows)

    def redraw(old: KeptBoard | None) -> KeptBoard:
        known = (drawing, Drawing(expected.name.strip(), expected.rows)) if expected else None
        if known and (old and old.drawing) not in known:
            raise Conflict("board_changed")
        return replace(old or KeptBoard(name, rows), **vars(drawing))

    return await _change(service, caller, board, redraw)


@use_case("DELETE", "my/boards/{board}", frees_room=True)
async def delete_board(service: Service, caller: Caller, *, board: str) -> BoardId:
    return await _change(
        service, caller, board, lambda old: replace(old or KeptBoard("", []), deleted=True)
    )


async def _change(
    service: Service,
    caller: Caller,
    board_id: str,
    changed: Callable[[KeptBoard | None], KeptBoard],
    *,
    may_be_new: bool = False,
) -> BoardId:
    """`changed` gets None for a board that is new or damaged, and is called again after a race."""
    store, owner = service.store, caller.need_key()
    while tokens.is_id(board_id):
        text = await items.one(store, owner, "board", board_id)
        old = items.read(KeptBoard, text)
        if not may_be_new and (text is None or (old and old.deleted)):
            break
        if (new := changed(old)) == old:
            return {"id": board_id}
        new = new.changed_from(old, await items.next_stamp(store, owner, new.counter))
        if await store.save(Step(items=[Item(owner, "board", board_id, items.text_of(new), text)])):
            return {"id": board_id}
    raise NotFound("no_such_board")
