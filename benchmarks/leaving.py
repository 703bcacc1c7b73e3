"""How well "far behind" tells a lost game, in games of two between equals.

It decides whether a game that is left counts as a loss. Run it from the checkout:
`python -m benchmarks.leaving`.
"""

import argparse

from goldener_drache.arena.play import play_game
from goldener_drache.bots import create_bot
from goldener_drache.players.results import is_far_behind
from goldener_drache.rules.game import Game


def turns(ended: Game) -> list[tuple[bool, bool]]:
    """For the start of each turn, whether the mover was far behind, and whether they won."""
    game, mover, found = ended.restarted(), None, []
    for action in ended.history:
        if game.mover not in (None, mover):
            mover = game.mover
            assert mover is not None
            found.append((is_far_behind(game.position, mover), mover == ended.winner))
        game = game.play(str(action))
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("levels", nargs="*", default=["level1", "level3", "level6"])
    parser.add_argument("--games", type=int, default=200, help="for each level")
    given = parser.parse_args()
    for level in given.levels:
        pairs = ([create_bot(level, seed=2 * n + k) for k in (0, 1)] for n in range(given.games))
        every = [turn for bots in pairs for turn in turns(play_game(bots))]
        wins = [won for behind, won in every if behind]
        print(
            f"{level}: far behind in {len(wins) / len(every):.0%} of {len(every)} turns,",
            f"and won from {sum(wins) / max(len(wins), 1):.0%} of those",
            flush=True,
        )


if __name__ == "__main__":
    main()
