"""How often players of each strength win against the rivals that "Match me" picks for them.

Run it from the checkout: `python -m benchmarks.matching`. Each game is drawn from the ladder's
measured steps. With `--real`, bots play them: a player between two levels makes each decision as
one or the other.
"""

import argparse
import math
from collections.abc import Callable
from random import Random

from goldener_drache.arena.play import play_game
from goldener_drache.bots import LADDER, create_bot
from goldener_drache.bots.bot import Bot
from goldener_drache.players import ladder, tallies
from goldener_drache.players.matching import Match, match
from goldener_drache.players.results import Entrant, Outcome, Result
from goldener_drache.players.tallies import Tallies, Tally
from goldener_drache.rules.actions import Action
from goldener_drache.rules.cards import CARDS, Cards
from goldener_drache.rules.game import View

# Whether a player of this strength, such as 2.5, wins the game. None is undecided.
Play = Callable[[float, Match, Random], bool | None]

STRENGTHS = [half / 2 for half in range(2, 2 * len(LADDER) + 1)]
GAMES, SETTLED = 20, slice(8, None)  # games 9 to 20


def drawn(strength: float, game: Match, rng: Random) -> bool:
    below, above = (ladder.RATINGS[level] for level in _levels_around(strength))
    rival = ladder.WITHOUT_CARDS if game["without_cards"] else ladder.RATINGS[game["level"]]
    lead = below + strength % 1 * (above - below) - rival
    lead += ladder.lead(ladder.SEAT_1_SHARE) * (1 if game["starts"] else -1)
    return rng.random() < 1 / (1 + math.exp(-lead / ladder.POINTS))


def real(strength: float, game: Match, rng: Random) -> bool | None:
    player, rival = Between(strength, rng), create_bot(game["level"], seed=rng.getrandbits(32))
    seats: list[Bot] = [player, rival] if game["starts"] else [rival, player]
    cards = {1 + game["starts"]: Cards(0, 0)} if game["without_cards"] else None
    winner = play_game(seats, cards=cards).winner
    return None if winner is None else (winner == 1) == game["starts"]


class Between:
    def __init__(self, strength: float, rng: Random) -> None:
        self._rng, self._share_above = rng, strength % 1
        levels = _levels_around(strength)
        self._bots = [create_bot(level, seed=rng.getrandbits(32)) for level in levels]

    def choose(self, view: View) -> Action:
        return self._bots[self._rng.random() < self._share_above].choose(view)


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


def settled_share(strength: float, players: int, play: Play = drawn, seed: int = 0) -> float:
    rng = Random(f"{seed} {strength}")
    wins = [won for _ in range(players) for won in career(strength, play, rng)[SETTLED]]
    return wins.count(True) / len(wins)


def _levels_around(strength: float) -> tuple[str, str]:
    return LADDER[math.floor(strength) - 1], LADDER[math.ceil(strength) - 1]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("strengths", nargs="*", type=float, default=STRENGTHS, metavar="STRENGTH")
    parser.add_argument("--players", type=int, default=200, help="of each strength")
    parser.add_argument("--real", action="store_true", help="play the games between bots")
    parser.add_argument("--seed", type=int, default=0)
    given = parser.parse_args()
    if not all(1 <= strength <= len(LADDER) for strength in given.strengths):
        parser.error(f"a strength is a level from 1 to {len(LADDER)}, such as 2.5")
    print(f"Wins in games 9 to {GAMES}, for {given.players} players of each strength")
    for strength in given.strengths:
        share = settled_share(strength, given.players, real if given.real else drawn, given.seed)
        print(f"  level {strength:4.1f}: {share:5.1%}", flush=True)


if __name__ == "__main__":
    main()
