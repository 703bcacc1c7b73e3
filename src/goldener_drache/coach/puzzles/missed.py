"""The wins that somebody missed in a game, as puzzles."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace

from goldener_drache.coach.depth import Depth
from goldener_drache.coach.puzzles.posing import any_solution, has_one_world
from goldener_drache.coach.puzzles.proof import TooHard
from goldener_drache.coach.puzzles.puzzle import Puzzle, id_of
from goldener_drache.coach.puzzles.task import PuzzleKind, Task
from goldener_drache.coach.puzzles.themes import themes_of
from goldener_drache.rules.actions import Action, parse_action
from goldener_drache.rules.game import Game
from goldener_drache.work import Work

MOST_FROM_A_GAME = 3
LONGEST_GAME = 600  # actions: a puzzle carries its game along
STEPS_FOR_ONE = 3_000  # so that a phone can play the puzzle with no wait
STEPS_FOR_ALL = 30_000


def missed_wins(game: Game, decisions: Collection[int], depth: Depth) -> Work[list[Puzzle]]:
    """`decisions` are the indexes of one person's actions. The latest are looked at first.

    Unlike a puzzle that comes with the game, these may have several solutions.
    """
    moments, before = [], game.restarted()
    for index, action in enumerate(map(parse_action, map(str, game.history[:LONGEST_GAME]))):
        if index in decisions and not before.position.in_setup:
            moments.append((before, action))
            yield
        before = before.play(action)

    found: dict[str, Puzzle] = {}
    steps = 0
    for before, action in reversed(moments):
        for kind in _kinds(before, depth):
            task, puzzle = Task(before, kind, STEPS_FOR_ONE), None
            with suppress(TooHard):
                puzzle = yield from _missed(task, before, kind, action)
            steps += task.prover.steps
            if puzzle:
                found.setdefault(puzzle.id, puzzle)
                break
        if len(found) == MOST_FROM_A_GAME or steps > STEPS_FOR_ALL:
            break
    return list(found.values())


def _kinds(game: Game, depth: Depth) -> list[PuzzleKind]:
    """A win with two or more turns of rivals before it is hardly ever proven."""
    assert game.to_act is not None
    assert game.mover is not None
    if not has_one_world(game):
        return []
    kinds: list[PuzzleKind] = ["win this turn"] if game.to_act == game.mover else []
    turns_between = (game.to_act - game.mover - 1) % game.players
    return [*kinds, "win next turn"] if turns_between < 2 and depth != "this turn" else kinds


def _missed(task: Task, game: Game, kind: PuzzleKind, played: Action) -> Work[Puzzle | None]:
    position = game.position
    if not (yield from task.prover.forces(position, task.goal)):
        return None
    if (yield from task.is_right(position, played)) or (yield from _only_delays(game, played)):
        return None
    solution = yield from any_solution(task, position)
    puzzle = Puzzle(id_of(game), kind, game.players, lambda: game, solution)
    return replace(puzzle, themes=(yield from themes_of(puzzle, 2 * STEPS_FOR_ONE)))


def _only_delays(game: Game, played: Action) -> Work[bool]:
    """A win that is still certain, a turn later, was not missed."""
    with suppress(TooHard):
        later = Task(game, "win next turn", STEPS_FOR_ONE)
        return (yield from later.is_right(game.position, played))
    return False
