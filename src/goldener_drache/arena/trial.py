"""The test of a board: games between equal bots, which show how fair and how long it is."""

import time
from collections import Counter
from dataclasses import dataclass, field
from random import Random
from statistics import fmean
from typing import Any

from goldener_drache.arena.interval import interval
from goldener_drache.bots import create_bot
from goldener_drache.bots.bot import Bot
from goldener_drache.rules.board import Board
from goldener_drache.rules.game import Game

# It plays like a family, plans alike on any board, and needs no compiled engine.
LEVEL = "casual"
# A seat stands out if its whole interval is this much off a fair share. Without a margin, chance
# alone would single out one of five seats in about every fifth test.
MARGIN = 0.1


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

    def figures(self, players: int) -> dict[str, Any]:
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


class Trial:
    """Plays the games that follow those in `tally`, and can pause within a game.

    A game depends on its number alone, so the figures are the same however the work is sliced.
    """

    _game: Game
    _bots: list[Bot]

    def __init__(self, board: Board, players: int, tally: Tally) -> None:
        self._new_game, self._tally = Game.new(players, board), tally
        self._begin()

    def play(self, seconds: float) -> bool:
        """Play on until the game ends or the time is up. Says whether it has ended."""
        deadline = time.monotonic() + seconds
        while (seat := self._game.to_act) is not None:
            self._game = self._game.play(self._bots[seat - 1].choose(self._game.view(seat)))
            if time.monotonic() >= deadline:
                return False
        self._tally.add(self._game)
        self._begin()
        return True

    def _begin(self) -> None:
        rng, game = Random(self._tally.games), self._new_game
        # Dealt, not chosen: the figures should be about the board, and not one bot's pet opening.
        while game.position.in_setup:
            game = game.play(rng.choice(game.legal_actions()))
        self._game = game
        self._bots = [create_bot(LEVEL, seed=rng.getrandbits(31)) for _ in range(game.players)]
