"""Prove every puzzle again, and describe the collection: python -m benchmarks.puzzles"""

import argparse
import statistics
import sys
from collections import Counter
from collections.abc import Iterable
from pathlib import Path
from time import process_time

from goldener_drache.bots import create_bot
from goldener_drache.coach.puzzles.attempt import Attempt
from goldener_drache.coach.puzzles.collection import read_puzzles, shipped
from goldener_drache.coach.puzzles.difficulty import solves
from goldener_drache.coach.puzzles.puzzle import Puzzle
from goldener_drache.players.puzzle_choice import difficulty
from goldener_drache.rules.actions import ALLOW, LIGHTNING, Action
from goldener_drache.work import finish
from harness.coach.puzzles import OwnDragonFirst, choices, faults


def is_solved_by_always(answer: Action, puzzle: Puzzle) -> bool:
    return set(Attempt(puzzle).own_actions(puzzle.solution)) == {answer}


def slowest_refutation(puzzle: Puzzle) -> float:
    """The processor's seconds for the wrong action that takes longest to answer."""
    attempt, slowest = Attempt(puzzle), 0.0
    while not attempt.is_solved:
        right = finish(attempt.solution())[0]
        for action in set(choices(attempt.game)) - {right}:
            fresh, start = Attempt(puzzle), process_time()
            fresh.game = attempt.game
            assert finish(fresh.play(action)) is None
            finish(fresh.ideas_against(finish(fresh.refutation(action))))
            slowest = max(slowest, process_time() - start)
        finish(attempt.play(right))
    return slowest


def describe(puzzles: list[Puzzle]) -> None:
    def tally(title: str, items: Iterable[object]) -> None:
        counts = sorted(Counter(map(str, items)).items())
        print(f"{title}: " + ", ".join(f"{item}: {count}" for item, count in counts))

    tally("Kinds", (f"{one.kind} for {one.players}" for one in puzzles))
    asked = [one for one in puzzles if one.game.to_act != one.game.mover]
    tally("Beginning with a laid stone", (f"{one.kind} for {one.players}" for one in asked))
    tally("Themes", (theme for one in puzzles for theme in one.themes))
    tally("Difficulties", map(difficulty, puzzles))
    for name, bot in (("greedy", create_bot("greedy", seed=1)), ("own dragon", OwnDragonFirst(1))):
        print(f"Solved by {name}: {sum(solves(bot, Attempt(one)) for one in puzzles)}")
    for answer in (ALLOW, LIGHTNING):
        solved = (one for one in puzzles if is_solved_by_always(answer, one))
        tally(f"Solved by always {answer}", (f"{one.kind} for {one.players}" for one in solved))
    print(f"A single choice of two: {sum(one.ways == 2 for one in puzzles)}")
    times = [1000 * slowest_refutation(one) for one in puzzles]
    print(f"Slowest refutation: median {statistics.median(times):.0f} ms, most {max(times):.0f} ms")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, nargs="?", help="in place of the shipped puzzles")
    file = parser.parse_args().file
    puzzles = read_puzzles(file.read_text("utf-8")) if file else list(shipped().values())
    faulty = {puzzle.id: found for puzzle in puzzles if (found := list(faults(puzzle)))}
    for name, found in faulty.items():
        print(f"{name}: {'; '.join(found)}")
    print(f"Proven: {len(puzzles) - len(faulty)} of {len(puzzles)}", flush=True)
    if faulty:
        sys.exit(1)
    describe(puzzles)


if __name__ == "__main__":
    main()
