"""This `level10` against that of another checkout: `python -m benchmarks.top FOLDER`.

Each side has half of the seats on average, in every seating in turn, on the classic board. Both
clocks count processor time, so that a busy machine takes little from them.
"""

import argparse
import json
import os
import subprocess
import sys
from functools import cache
from itertools import combinations
from pathlib import Path
from random import Random

from benchmarks.ladder import Contest, Results, count, share
from goldener_drache import Game, bots
from goldener_drache.arena.workers import keep_libraries_to_one_core


@cache
def other_release(folder: str) -> subprocess.Popen[str]:
    return subprocess.Popen(
        [sys.executable, Path(__file__).with_name("other_release.py")],
        env=os.environ | {"PYTHONPATH": str(Path(folder, "src"))},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    )


class AgainstRelease(Contest):
    """Its `rival` is the other checkout's folder."""

    def setting(self, number: int) -> tuple[str, tuple[int, ...]]:
        everyone = range(1, self.players + 1)
        halves = list(combinations(everyone, self.players // 2))
        half = halves[number // 2 % len(halves)]
        return self.boards, tuple(seat for seat in everyone if (seat in half) == number % 2)

    def play(self, number: int) -> bool:
        seeds, (_, seats) = Random(f"{self.seed} {number}"), self.setting(number)
        ours = bots.create_bot(self.level, seed=seeds.getrandbits(31), seconds=self.seconds)
        game, told = Game.new(self.players), None
        while seat := game.to_act:
            if seat in seats:
                game = game.play(ours.choose(game.view(seat)))
            else:
                told, game = len(game.history), game.play(self._ask(game, told, seeds))
        return game.winner in seats

    def _ask(self, game: Game, told: int | None, seeds: Random) -> str:
        """The other release's action. It has heard `told` actions of this game, or nothing."""
        other = other_release(self.rival)
        assert other.stdin is not None
        assert other.stdout is not None
        question = {
            "players": game.players if told is None else None,
            "actions": [str(action) for action in game.history[told:]],
            "seed": seeds.getrandbits(31),
            "seconds": self.seconds,
        }
        print(json.dumps(question), file=other.stdin, flush=True)
        return other.stdout.readline() or sys.exit(f"The level10 in {self.rival} gave no answer.")


def main() -> None:
    keep_libraries_to_one_core()
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("folder", type=Path, help="a checkout, as `git worktree add` makes it")
    add("--players", nargs="+", type=int, choices=range(2, 6), default=range(2, 6))
    add("--games", type=count, default=1000, help="for each number of players")
    add("--seconds", type=float, default=0.02, help="for a decision")
    add("--seed", type=int, default=1)
    add("--checkpoint", type=Path, help="keeps the games, to go on from")
    given = parser.parse_args()
    if not (given.folder / "src" / "goldener_drache").is_dir():
        parser.error(f"{given.folder} is no checkout of this project")
    results = Results(given.checkpoint)
    for players in given.players:
        contest = AgainstRelease(
            "level10", str(given.folder), players, "classic", given.seconds, given.seed
        )
        print(f"{players} players: {share(results.of(contest, given.games, 1))}", flush=True)


if __name__ == "__main__":
    main()
