"""Bots whose choices follow from one seed, so that a game which fails a test can be played again.

The product gives each decision a fresh seed. Run as a program, this is `drache` with these bots,
and with suggested set-ups from the same seed.
"""

import os
import random

from goldener_drache import bots
from goldener_drache.work import at_once

SEED = int(os.environ.get("DRACHE_TEST_SEED", "1"))
unseeded_think = bots.think


def think(level, view, seconds=None):
    """In the place of `bots.think`. Only `level10`, which thinks by the clock, may still differ."""
    seed = random.Random(f"{SEED} {view.viewer} {len(view.position.events)}").getrandbits(32)
    bot = bots.create_bot(level, seed=seed, seconds=seconds)
    return bot.think(view) if hasattr(bot, "think") else at_once(lambda: bot.choose(view))


if __name__ == "__main__":
    from goldener_drache.cli import main
    from goldener_drache.service import playing

    bots.think, playing.Random = think, lambda: random.Random(SEED)
    main()
