"""Boards that stretch the kernel, and positions on them."""

import random

from goldener_drache import Board, Game
from tests.games import SMALL_BOARD

LARGEST = Board(("531245" + "." * 20, *["." * 26] * 24, "." * 25 + "G"))
ONE_ROW = Board.parse("G 5 3 1 2 4 5 G")
# Gold lies north, and a dragon that flies into the south-west corner can never leave it.
TRAP = Board.parse("""
    . . G . . .
    5 3 1 2 4 5
    V . . V . .
    . V . . . .
""")
BOARDS = {
    "classic": Board.classic(),
    "small": SMALL_BOARD,
    "largest": LARGEST,
    "one row": ONE_ROW,
    "trap": TRAP,
}


def set_up(seed, players=2, board=None, round_limit=100):
    """A game after random set-ups."""
    rng, game = random.Random(seed), Game.new(players, board, round_limit)
    for _ in range(players):
        game = game.play(rng.choice(game.legal_actions()))
    return game
