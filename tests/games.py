"""Games for tests: scripted, random, and twins that differ only in unseen stones."""

import random

from goldener_drache import Board, Game

SMALL_BOARD = Board.parse("""
    5 3 1 2 4 5
    . . V . . .
    . V . . V .
    - . G . . -
""")


def play(actions, players=2, board=None, round_limit=100):
    """The game after actions separated by semicolons."""
    game = Game.new(players, board, round_limit)
    for action in filter(str.strip, actions.split(";")):
        game = game.play(action)
    return game


def random_game(seed, players=2, board=None, round_limit=100, cards=None):
    """Every moment of one game of random actions, from before set-up to the end."""
    rng = random.Random(seed)
    games = [Game.new(players, board, round_limit, cards)]
    while not games[-1].is_over:
        games.append(games[-1].play(rng.choice(games[-1].legal_actions())))
    return games


def twin(game, viewer, seed):
    """The same actions played from another deal of the stones that `viewer` has not seen."""
    other = game.restarted()
    for action in game.view(viewer).sample(random.Random(seed)).history:
        other = other.play(str(action))
    return other
