"""The boards that each owner has drawn."""

import json
import time
from typing import Any

from sqlalchemy import Connection, func, select

from goldener_drache.rules.board import Board
from goldener_drache.storage.schema import boards
from goldener_drache.tables import limits, tokens


def of_owner(db: Connection, owner: str) -> list[dict[str, Any]]:
    rows = db.execute(select(boards).filter_by(owner=owner).order_by(boards.c.created_at))
    return [{"id": row.id, **json.loads(row.board)} for row in rows]


def add(db: Connection, owner: str, name: str, board: Board) -> str | None:
    """The new board's id, or None if the owner has too many."""
    count = select(func.count()).select_from(boards).filter_by(owner=owner)
    if db.execute(count).scalar_one() >= limits.BOARDS:
        return None
    row = {"id": (board_id := tokens.new_id()), "owner": owner, "created_at": time.time()}
    db.execute(boards.insert().values(**row, board=_text(name, board)))
    return board_id


def replace(db: Connection, owner: str, board_id: str, name: str, board: Board) -> bool:
    update = boards.update().filter_by(id=board_id, owner=owner).values(board=_text(name, board))
    return tokens.is_id(board_id) and db.execute(update).rowcount > 0


def delete(db: Connection, owner: str, board_id: str) -> bool:
    removal = boards.delete().filter_by(id=board_id, owner=owner)
    return tokens.is_id(board_id) and db.execute(removal).rowcount > 0


def _text(name: str, board: Board) -> str:
    return json.dumps({"name": name, "rows": board.rows})
