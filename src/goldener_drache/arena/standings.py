"""The figures of a match."""

from collections import Counter
from collections.abc import Sequence

from goldener_drache.arena.interval import interval
from goldener_drache.arena.match import Outcome
from goldener_drache.arena.shares import rounded_shares


class Standings:
    """Wins by bot and by seat. An undecided game counts as played, and as nobody's win."""

    def __init__(self, names: Sequence[str]) -> None:
        self.names = names
        self.games = 0
        self.rounds = 0
        self.wins: Counter[int] = Counter()  # by entrant
        self.seat_wins: Counter[int] = Counter()

    def add(self, outcome: Outcome) -> None:
        self.games += 1
        self.rounds += outcome.rounds
        if outcome.winner:
            self.wins[outcome.entrants[outcome.winner - 1]] += 1
            self.seat_wins[outcome.winner] += 1

    def __str__(self) -> str:
        if not self.games:
            return "No game was finished."
        width = max(map(len, ["bot", *self.names]))
        lines = [f"{'bot':{width}}  {'wins':>7}  win rate  95% interval"]
        undecided = self.games - self.wins.total()
        rates = rounded_shares([*(self.wins[n] for n in range(len(self.names))), undecided], 1000)
        for entrant, name in enumerate(self.names):
            wins = self.wins[entrant]
            low, high = interval(wins, self.games)
            lines.append(
                f"{name:{width}}  {wins:7}  {rates[entrant]:8.1%}  {low:.1%} to {high:.1%}"
            )
        seats = range(1, len(self.names) + 1)
        by_seat = ", ".join(f"{seat}: {self.seat_wins[seat]}" for seat in seats)
        return "\n".join(
            [
                *lines,
                "",
                f"Games: {self.games}, undecided: {undecided}, "
                f"mean rounds: {self.rounds / self.games:.1f}",
                f"Wins by seat: {by_seat}",
            ]
        )
