"""How often each level of the ladder wins against the one below.

Run it from the checkout: `python -m benchmarks.ladder`. Each side has half of the seats, in every
seating in turn. A timed level's clock counts processor time, so that a busy machine takes little
from it.
"""

import argparse
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import combinations
from pathlib import Path
from random import Random
from time import process_time
from typing import NamedTuple
from unittest.mock import patch

from benchmarks.results import Results, count, outcome, points, share
from goldener_drache import bots
from goldener_drache.arena.play import play_game
from goldener_drache.arena.workers import in_workers, keep_libraries_to_one_core
from goldener_drache.boards import NAMES, built_in_board
from goldener_drache.engine.search import budget
from goldener_drache.rules.board import Board

SEATS = {2: "Two players", 4: "Two seats each of four"}
BOARDS = ("classic", "unseen", "new")


@cache
def boards(kind: str) -> dict[str, Board]:
    """No net was trained on the `unseen` boards, and no level was even tuned on the `new` ones."""
    if kind == "classic":
        return {kind: Board.classic()}
    files = sorted(Path(__file__).with_name(kind).glob("*.board"))
    shipped = {name: built_in_board(name) for name in NAMES if name != "classic" and kind != "new"}
    return shipped | {file.stem: Board.parse(file.read_text(encoding="utf-8")) for file in files}


class Contest(NamedTuple):
    """One figure of the table. Without a timed level, a game depends on this and its number."""

    level: str
    rival: str
    players: int
    boards: str
    seconds: float
    seed: int

    def setting(self, number: int) -> tuple[str, tuple[int, ...]]:
        """The board of a game, and the seats of `level`."""
        seatings = list(combinations(range(1, self.players + 1), self.players // 2))
        lap, seating = divmod(number, len(seatings))
        names = list(boards(self.boards))
        return names[lap % len(names)], seatings[seating]

    def play(self, number: int) -> str:
        """How this game ends for `level`."""
        board, seats = self.setting(number)
        seeds = Random(f"{self} {number}")
        levels = [self.level if n in seats else self.rival for n in range(1, self.players + 1)]
        seated = [
            bots.create_bot(level, seed=seeds.getrandbits(31), seconds=self._seconds(level))
            for level in levels
        ]
        return outcome(play_game(seated, boards(self.boards)[board]).winner, seats)

    def outcomes(self, numbers: range, jobs: int) -> Iterator[str]:
        self.prepare()
        if jobs == 1:
            return map(self.play, numbers)
        return in_workers(self.play, numbers, jobs, self.prepare)

    def prepare(self) -> None:
        patch.object(budget, "perf_counter", process_time).start()
        bots.warm_up(self.level)
        bots.warm_up(self.rival)

    def _seconds(self, level: str) -> float | None:
        return self.seconds if level in bots.TIMED else None


def share_by_board(contest: Contest, games: str) -> str:
    by_board: defaultdict[str, str] = defaultdict(str)
    for number, ended in enumerate(games):
        by_board[contest.setting(number)[0]] += ended
    return ", ".join(
        f"{name} {points(ends) / len(ends):.0%} ({ends.count('=')} undecided)"
        for name, ends in by_board.items()
    )


def pair(text: str) -> tuple[str, str]:
    """A step's upper level and the one below, or any two levels."""
    level, _, rival = (f"level{text}:level{int(text) - 1}" if text.isdigit() else text).partition(
        ":"
    )
    if not {level, rival} <= set(bots.BUILT_IN):
        raise argparse.ArgumentTypeError(f"'{text}' is no step from 2 to 10, and no LEVEL:RIVAL")
    return level, rival


def arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    steps = [pair(str(step)) for step in range(2, len(bots.LADDER) + 1)]
    add(
        "pairs", nargs="*", type=pair, default=steps, metavar="STEP", help="2 to 10, or LEVEL:RIVAL"
    )
    add("--players", nargs="+", type=int, choices=SEATS, default=list(SEATS))
    add("--boards", nargs="+", choices=BOARDS, default=BOARDS[:2])
    add("--games", type=count, default=1000, help="for each figure")
    add("--seconds", type=float, default=0.1, help="for a decision of level10 or uct")
    add("--seed", type=int, default=1)
    add("--jobs", type=count, default=1, help="games at once")
    add("--by-board", action="store_true", help="also give the share on each board")
    add(
        "--checkpoint",
        type=Path,
        help="keeps the games, to go on from; delete it if a level changes",
    )
    return parser.parse_args()


def main() -> None:
    keep_libraries_to_one_core()
    given = arguments()
    results = Results(given.checkpoint)
    columns = [(players, kind) for players in given.players for kind in given.boards]
    heads = ["Level", "Against", *(f"{SEATS[players]}, {kind}" for players, kind in columns)]
    print("|", " | ".join(heads), "|")
    print("|", " | ".join(["---"] * len(heads)), "|", flush=True)
    for level, rival in given.pairs:
        cells = [f"`{level}`", f"`{rival}`"]
        for players, kind in columns:
            contest = Contest(level, rival, players, kind, given.seconds, given.seed)
            games = results.of(contest, given.games, given.jobs)
            cells.append(share(games))
            if given.by_board and kind != "classic":
                cells[-1] += f": {share_by_board(contest, games)}"
        print("|", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main()
