"""The boards that come with the game. Each but the classic one is a board file in this folder."""

from functools import cache
from importlib.resources import files

from goldener_drache.rules.board import Board

# By id, in the order in which they are offered. The page has its own names, in each language.
NAMES = {"classic": "Classic", "sprint": "Sprint", "lagoon": "Lagoon", "twins": "Twin Fires"}


@cache
def built_in_board(board_id: str) -> Board:
    """The board `classic`, `sprint`, `lagoon` or `twins`."""
    if board_id not in NAMES:
        raise ValueError(f"there is no board {board_id!r}: use {', '.join(NAMES)}")
    if board_id == "classic":
        return Board.classic()
    return Board.parse(files(__name__).joinpath(f"{board_id}.board").read_text("utf-8"))
