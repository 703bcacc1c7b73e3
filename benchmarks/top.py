"""This `level10` against that of another checkout, or a pool: `python -m benchmarks.top FOLDER`.

Each side has half of the seats on average, in every seating in turn, on the classic board. Both
clocks count processor time, so that a busy machine takes little from them.
"""

import argparse
from collections.abc import Iterator
from itertools import combinations
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from benchmarks.releases import THIS, checkout, release
from benchmarks.results import Results, count, outcome, share, target, verdict
from goldener_drache import Game
from goldener_drache.arena.workers import keep_libraries_to_one_core

# Rivals that have the other checkout's search and a net of their own: its seed, its wide units, and
# whether it sees every stone. Keep `stranger` and `seer` out of all training and tuning.
POOL = {"sparring": (9, 96, False), "stranger": (8, 128, False), "seer": (7, 64, True)}
POOL_SIMULATIONS = 2000


class Side(NamedTuple):
    folder: str
    budget: dict[str, float]
    rival: tuple[Any, ...] | None = None

    def action(self, game: Game, seed: int) -> str:
        asked = {"seed": seed, "budget": self.budget, "rival": self.rival}
        return str(release(self.folder).ask(game, "action", **asked))


class Duel(NamedTuple):
    ours: Side
    theirs: Side
    players: int
    seed: int

    def outcomes(self, numbers: range, jobs: int) -> Iterator[str]:
        return map(self.play, numbers)

    def play(self, number: int) -> str:
        everyone = range(1, self.players + 1)
        halves = list(combinations(everyone, self.players // 2))
        half = halves[number // 2 % len(halves)]
        seats = [seat for seat in everyone if (seat in half) == number % 2]
        game, seeds = Game.new(self.players), Random(f"{self.seed} {number}")
        while seat := game.to_act:
            side = self.ours if seat in seats else self.theirs
            game = game.play(side.action(game, seeds.getrandbits(31)))
        return outcome(game.winner, seats)


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("folder", type=checkout, help="as `git worktree add` makes it")
    add("--players", nargs="+", type=int, choices=range(2, 6), default=range(2, 6))
    add("--games", type=count, default=1000, help="for each number of players")
    add("--until", type=target, help="stop once 3 points above this share, or below, is ruled out")
    add("--seconds", type=float, default=0.02, help="for a decision")
    add("--simulations", type=count, help="for a decision, in place of a time")
    add("--rival", choices=POOL, help="play against this one of the pool")
    add("--baseline", action="store_true", help="the other checkout plays in place of this one")
    add("--nets", default=".cache/pool", help="the folder for the pool's nets")
    add("--seed", type=int, default=1)
    add("--checkpoint", type=Path, help="keeps the games, to go on from")
    return parser.parse_args()


def main() -> None:
    keep_libraries_to_one_core()
    given = arguments()
    budget = {"simulations": given.simulations} if given.simulations else {"seconds": given.seconds}
    ours, theirs = (
        Side(given.folder if given.baseline else THIS, budget),
        Side(given.folder, budget),
    )
    if given.rival:
        rival = (given.nets, *POOL[given.rival])
        theirs = Side(given.folder, {"simulations": POOL_SIMULATIONS}, rival)
    results, pooled = Results(given.checkpoint), ""
    for players in given.players:
        games = results.of(Duel(ours, theirs, players, given.seed), given.games, 1, given.until)
        found = given.until and verdict(games, given.until)
        ending = f", where the test stopped: more likely {found}" if found else ""
        print(f"{players} players: {share(games)} of {len(games)}{ending}", flush=True)
        pooled += games
    if not given.until:  # which would give some numbers of players more weight
        print(f"Pooled: {share(pooled)} of {len(pooled)}")


if __name__ == "__main__":
    main()
