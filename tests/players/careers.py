"""New players of a known strength, against the rivals that "Match me" picks for them."""

import math
from collections.abc import Callable
from random import Random

from goldener_drache.bots import LADDER
from goldener_drache.players import ladder, tallies
from goldener_drache.players.matching import Match, match
from goldener_drache.players.results import Entrant, Outcome, Result
from goldener_drache.players.tallies import Tallies, Tally
from goldener_drache.rules.cards import CARDS

# Whether a player of this strength, such as 2.5, wins the game. None is undecided.
Play = Callable[[float, Match, Random], bool | None]

GAMES, SETTLED = 20, slice(8, None)  # games 9 to 20


def drawn(strength: float, game: Match, rng: Random) -> bool:
    below, above = (ladder.RATINGS[level] for level in _levels_around(strength))
    rival = ladder.WITHOUT_CARDS if game["without_cards"] else ladder.RATINGS[game["level"]]
    lead = below + strength % 1 * (above - below) - rival
    lead += ladder.lead(ladder.SEAT_1_SHARE) * (1 if game["starts"] else -1)
    return rng.random() < 1 / (1 + math.exp(-lead / ladder.POINTS))


def career(strength: float, play: Play, rng: Random) -> list[bool | None]:
    """A new player's first games, each against the rival that is picked for them."""
    found, wins = Tallies(Tally), []
    for number in range(GAMES):
        game = match(found["player"])
        wins.append(won := play(strength, game, rng))
        outcome: Outcome = "undecided" if won is None else "won" if won else "lost"
        player = Entrant("player", outcome=outcome, cards=2 * CARDS)
        cards = 0 if game["without_cards"] else player.cards
        rival = Entrant(level=game["level"], outcome="won" if won is False else None, cards=cards)
        seats = (player, rival) if game["starts"] else (rival, player)
        tallies.add(found, Result(str(number), number, number, seats, game["without_cards"]))
    return wins


def settled_share(strength: float, players: int) -> float:
    rng = Random(f"0 {strength}")
    wins = [won for _ in range(players) for won in career(strength, drawn, rng)[SETTLED]]
    return wins.count(True) / len(wins)


def _levels_around(strength: float) -> tuple[str, str]:
    return LADDER[math.floor(strength) - 1], LADDER[math.ceil(strength) - 1]
