"""Goldener Drache, a race of dragons for 2 to 5 players.

The names here and `goldener_drache.bots.create_bot` are public. See docs/program/python.md.
"""

from goldener_drache.boards import built_in_board
from goldener_drache.rules.board import Board
from goldener_drache.rules.errors import IllegalAction, NotationError
from goldener_drache.rules.game import Game

__all__ = ["Board", "Game", "IllegalAction", "NotationError", "built_in_board"]
