"""Episodes for the adapters' tests, as lists of action numbers."""

import random

from goldener_drache import Board, Game
from goldener_drache.adapters.episode import Episode

PLAYERS = [2, 3, 4, 5]

# Not square, with a hole, and long enough for storms and vetoes.
BOARD = Board.parse("""
    5 3 1 2 4 5 -
    . . . . . . .
    . . V . - . .
    . V . . . . .
    - . G . . V -
""")


def random_numbers(seed, players, board=BOARD, round_limit=100):
    """The numbers of one random game, to its end."""
    rng, episode, numbers = random.Random(seed), Episode(Game.new(players, board, round_limit)), []
    while legal := episode.legal_numbers():
        numbers.append(rng.choice(legal))
        episode = episode.after(numbers[-1])
    return numbers


def twins(players):
    """A player, a rival, and two games in which that rival set up two stones the other way round.

    They go on until just before the player sees either stone.
    """
    for seed in range(3):
        numbers = random_numbers(seed, players)
        for player in range(players):
            rival = (player + 1 + seed % (players - 1)) % players
            # Set-up takes one number for each stone, so a stone's number is its index here.
            one, other = (6 * rival + n for n in random.Random(seed).sample([0, 3, 4, 5], 2))
            swapped = numbers.copy()
            swapped[one], swapped[other] = numbers[other], numbers[one]
            episode, length = Episode(Game.new(players, BOARD)), 0
            for number in numbers:
                episode = episode.after(number)
                winds = dict(enumerate(episode.game.view(player + 1).winds))
                if winds.get(one) or winds.get(other):
                    break
                length += 1
            yield player, rival, numbers[:length], swapped[:length]
