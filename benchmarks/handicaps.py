"""How often the weaker level wins a game of two, by the cards that the stronger one starts with.

It orders the steps in `tables/handicaps.py`. Run it from the checkout:
`python -m benchmarks.handicaps`.
"""

import argparse
from itertools import product

from goldener_drache.arena.interval import interval
from goldener_drache.arena.play import play_game
from goldener_drache.bots import create_bot
from goldener_drache.rules.cards import CARDS, Cards
from goldener_drache.tables.handicaps import STEPS

PAIRS = ["level1:level1", "level1:level3", "level3:level9"]


def weaker_wins(weaker: str, stronger: str, cards: Cards, games: int) -> int:
    wins = 0
    for seed in range(games):
        seat = 1 + seed % 2  # the stronger level's
        bots = [create_bot(weaker, seed=2 * seed)]
        bots.insert(seat - 1, create_bot(stronger, seed=2 * seed + 1))
        wins += play_game(bots, cards={seat: cards}).winner not in (seat, None)
    return wins


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("pairs", nargs="*", default=PAIRS, metavar="WEAKER:STRONGER")
    parser.add_argument("--games", type=int, default=400, help="for each pair and hand")
    given = parser.parse_args()
    for weaker, stronger in (pair.split(":") for pair in given.pairs):
        print(f"{weaker} against {stronger}, {given.games} games each")
        for cards in map(Cards._make, product(range(CARDS, -1, -1), repeat=2)):
            wins = weaker_wins(weaker, stronger, cards, given.games)
            least, most = interval(wins, given.games)
            print(
                f"  storms {cards.storms}, lightning {cards.lightning}: {wins / given.games:4.0%}",
                f"({least:.0%} to {most:.0%})",
                "a step" if cards in STEPS else "",
                flush=True,
            )


if __name__ == "__main__":
    main()
