"""Prove every puzzle again, and describe the collection: python -m benchmarks.puzzles

The prover here shares no code with the one that found the puzzles, or with the engine. It plays
whole games by the readable rules, and gives up on a dragon only if there are too few moves left.
"""

import argparse
import statistics
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from functools import cache
from pathlib import Path
from time import process_time

from goldener_drache import Game
from goldener_drache.bots import create_bot
from goldener_drache.bots.bot import front_wind
from goldener_drache.bots.race import allowed, flights
from goldener_drache.bots.simple import GreedyBot
from goldener_drache.coach.puzzles.attempt import Attempt
from goldener_drache.coach.puzzles.collection import read_puzzles, shipped
from goldener_drache.coach.puzzles.difficulty import solves
from goldener_drache.coach.puzzles.puzzle import Puzzle
from goldener_drache.players.puzzle_choice import difficulty
from goldener_drache.rules.actions import ALLOW, LIGHTNING, MOVES, STORM, Action
from goldener_drache.rules.game import View
from goldener_drache.work import finish

Team = frozenset[int]


def turn(game: Game) -> int:
    """The number of the turn in progress, or of the one in which the game ended."""
    return game.round * game.players + game.position.turn.mover


def choices(game: Game) -> list[Action]:
    return [action for action in game.legal_actions() if action != STORM or game.moves_left == 1]


def without_history(game: Game) -> Game:
    return Game(game.position._replace(events=()), game.winds)


@cache
def wins(game: Game, team: Team, last_turn: int) -> bool:
    """Whether these seats can bring one of their dragons to gold, whatever the others do."""
    if game.is_over:
        return game.winner in team
    turns = range(turn(game), last_turn + 1)
    movers = [(number - 1) % game.players + 1 for number in turns]
    storms = sum(mover in team and game.seat(mover).storms > 0 for mover in movers)
    moves = game.moves_left + 3 * (len(turns) - 1) + 2 * storms
    if not turns or min(flights(game.position, seat) for seat in team) > moves:
        return False
    ends = (wins(without_history(game.play(one)), team, last_turn) for one in choices(game))
    return any(ends) if game.to_act in team else all(ends)


def faults(puzzle: Puzzle) -> Iterator[str]:
    """All that is untrue of what docs/puzzles.md says of a puzzle."""
    wins.cache_clear()
    game, seat, defends = puzzle.game, puzzle.game.to_act, puzzle.kind == "defend"
    assert seat is not None
    assert game.mover is not None
    solver, rivals = Team([seat]), Team(range(1, game.players + 1)) - {seat}
    next_turn = turn(game) + (seat - game.mover - 1) % game.players + 1
    last_turn = turn(game) if puzzle.kind == "win this turn" else next_turn - defends

    def is_right(after: Game) -> bool:
        return wins(after, rivals if defends else solver, last_turn) != defends

    if None in game.view(seat).winds:
        yield "the solver has not seen every stone, so there may be other worlds"
    if len(choices(game)) < 2:
        yield "there is nothing to choose"
    if puzzle.kind != "win this turn" and wins(game, solver, turn(game)):
        yield "the solver can win at once"

    could_storm: list[Game] = []
    for step, action in enumerate(puzzle.solution, start=1):
        if game.to_act == seat:
            after = {one: game.play(one) for one in choices(game)}
            if (right := [one for one in after if is_right(after[one])]) != [action]:
                yield f"step {step}: right are {[str(one) for one in right]}, not just {action}"
            for wrong in after.keys() - right if defends else ():
                if not any(wins(after[wrong], Team([rival]), last_turn) for rival in rivals):
                    yield f"step {step}: no rival wins alone after {wrong}"
            could_storm = [one for one in (*could_storm, game) if turn(one) == turn(game)]
            earlier = [one for one in could_storm if STORM in one.legal_actions()]
            if action == STORM and not all(is_right(one.play(STORM)) for one in earlier):
                yield f"step {step}: the storm could not have come earlier"
        game = game.play(action)
    if (game.winner, turn(game)) != ((None, next_turn) if defends else (seat, last_turn)):
        yield "the solution does not end as its kind says"


class OwnDragonFirst(GreedyBot):
    """Flies its own dragon whenever that gains, storms at the third move, and is else greedy."""

    def _move(self, view: View, actions: list[Action]) -> Action:
        position, mover = view.position, view.position.turn.mover
        moves = [action for action in actions if action != STORM]
        if MOVES[mover] in actions:
            left = flights(allowed(position, MOVES[mover], front_wind(view)), mover)
            if left < flights(position, mover):
                moves = [MOVES[mover]]
            if left == 0:
                return MOVES[mover]
        return STORM if STORM in actions and view.moves_left == 1 else super()._move(view, moves)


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
