"""A game whose end is certain, so that no test depends on the nets' weights."""

from goldener_drache.coach.advice import advise
from goldener_drache.rules.sight import Sight
from goldener_drache.work import finish

# Seat 1 is on g10, beside gold, with a west stone in front. Seat 2 is on d6.
BESIDE_GOLD = """
    start N S SW SE E W; start E SW S SE W N; move 2; allow; move 1; move 2; allow; move 2; move 2;
    move 2; move 2; allow; move 2; allow; move 1; move 2; move 2; move 1; allow; move 1; move 2;
    allow; move 1; move 1; allow; move 1; allow; move 2; move 1; move 2; allow; move 1; move 2;
    move 2; move 1; allow; move 2; allow; move 2; allow; move 2; allow; move 1; allow; move 1;
    allow; move 1; allow
"""
BLUNDER = 48  # the index of the next action

# Seat 1 blows its rival west instead, and the rival wins in its next turn.
THROWN_AWAY = f"""{BESIDE_GOLD}; move 2; allow; move 2; allow; move 2; allow;
    move 2; move 2; storm; move 2; move 2; move 2
"""


def advised(game, simulations, **sight):
    return finish(advise(game, Sight(**sight), simulations))


def listed(text):
    return [action.strip() for action in text.split(";")]
