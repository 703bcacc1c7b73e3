"""The test of a board: games between equal bots, which show how fair and how long it is."""

from collections import Counter
from dataclasses import dataclass, field
from random import Random
from statistics import fmean
from typing import TypedDict

from goldener_drache.arena.interval import interval
from goldener_drache.bots import create_bot
from goldener_drache.rules.board import Board
from goldener_drache.rules.game import Game
from goldener_drache.work import Work

# It plays like a family, plans alike on any board, and needs no compiled engine.
LEVEL = "level3"
# A seat stands out if its whole interval is this much off a fair share. Without a margin, chance
# alone would single out one of five seats in about every fifth test.
MARGIN = 0.1


class SeatFigures(TypedDict):
    share: float  # of all games
    interval: tuple[float, float]


class Figures(TypedDict):
    games: int
    undecided: int
    seats: list[SeatFigures]
    fair_share: float
    favoured: list[int]  # seats
    hindered: list[int]
    mean_rounds: float
    usual_rounds: tuple[int, int]  # four games in five lie between these


@dataclass
class Tally:
    """The counts of the games so far."""

    winners: Counter[int] = field(default_factory=Counter)  # games by seat; 0 is undecided
    rounds: Counter[int] = field(default_factory=Counter)  # games by their length
    landings: Counter[str] = field(default_factory=Counter)  # games in which a field was flown to

    @property
    def games(self) -> int:
        return self.winners.total()

    def add(self, game: Game) -> None:
        self.winners[game.winner or 0] += 1
        self.rounds[game.round] += 1
        self.landings.update({str(e.target) for e in game.position.events if e.kind == "fly"})

    def figures(self, players: int) -> Figures:
        """What the counts come to. There must be a game."""
        games, lengths = self.games, sorted(self.rounds.elements())
        ranges = {seat: interval(self.winners[seat], games) for seat in range(1, players + 1)}
        fair = (games - self.winners[0]) / games / players
        tenth = len(lengths) // 10
        return {
            "games": games,
            "undecided": self.winners[0],
            "seats": [{"share": self.winners[n] / games, "interval": ranges[n]} for n in ranges],
            "fair_share": fair,
            "favoured": [seat for seat, (low, _) in ranges.items() if low > fair * (1 + MARGIN)],
            "hindered": [seat for seat, (_, high) in ranges.items() if high < fair * (1 - MARGIN)],
            "mean_rounds": fmean(lengths),
            "usual_rounds": (lengths[tenth], lengths[-1 - tenth]),
        }


def add_game(board: Board, players: int, tally: Tally) -> Work[None]:
    """Play the game that follows those in `tally`, with a pause after each action, and count it.

    A game depends on its number alone, so a trial can be broken off and taken up again.
    """
    rng, game = Random(tally.games), Game.new(players, board)
    # Dealt, not chosen: the figures should be about the board, and not one bot's pet opening.
    while game.position.in_setup:
        game = game.play(rng.choice(game.legal_actions()))
    bots = [create_bot(LEVEL, seed=rng.getrandbits(31)) for _ in range(players)]
    while (seat := game.to_act) is not None:
        game = game.play(bots[seat - 1].choose(game.view(seat)))
        yield
    tally.add(game)
