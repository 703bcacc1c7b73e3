"""The shipped boards, and what the board editor asks about a draft."""

from fastapi import APIRouter

from goldener_drache.boards import NAMES, shipped_board
from goldener_drache.server.answers import Answer

router = APIRouter(prefix="/api")


@router.get("/boards")
async def shipped() -> Answer:
    boards = [{"id": key, "name": NAMES[key], "rows": shipped_board(key).rows} for key in NAMES]
    return Answer({"boards": boards})
