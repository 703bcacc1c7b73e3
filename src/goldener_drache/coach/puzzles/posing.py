"""From a moment of a game to a puzzle, if it is one."""

from goldener_drache.coach.puzzles.task import Line, PuzzleKind, Task
from goldener_drache.rules.actions import STORM, Action
from goldener_drache.rules.game import Game
from goldener_drache.rules.position import Position
from goldener_drache.rules.stones import stones_of
from goldener_drache.work import Work


def has_one_world(game: Game) -> bool:
    """Whether the seat to act has seen every stone, or can work out the one left of a set of six.

    Only such a moment becomes a puzzle. So a proof for the true stones is one for every world.
    """
    winds = game.view(game.to_act).winds
    seats = range(1, game.players + 1)
    return all(sum(winds[stone] is None for stone in stones_of(seat)) <= 1 for seat in seats)


def only_solution(game: Game, kind: PuzzleKind, limit: int) -> Work[Line | None]:
    """The main line, if the solver has a real choice now, and one right choice at every step."""
    task, position = Task(game, kind, limit), game.position
    if not has_one_world(game) or len(task.prover.choices(position)) < 2:
        return None
    if game.to_act != game.mover:
        if kind == "win this turn":  # the turn is a rival's
            return None
    elif kind != "win this turn":
        at_once = Task(game, "win this turn", limit)
        if (yield from at_once.right_choices(position)):
            return None
    line = yield from _only_line(task, position)
    return line if line and (yield from _takes_early_storms(task, position, line)) else None


def any_solution(task: Task, position: Position) -> Work[Line]:
    """The best play of both sides, from a position in which the solver can succeed."""
    line: Line = ()
    while not task.has_ended(position):
        if position.to_act == task.seat:
            action = yield from task.best_choice(position)
        else:
            action = (yield from task.toughest_answers(position))[0]
        position, line = task.prover.after(position, action), (*line, action)
    return line


def _only_line(task: Task, position: Position) -> Work[Line | None]:
    """Of equally tough answers, the rivals take one that leaves the solver a single way."""
    if task.has_ended(position):
        # A defence that ends in the solver's own win had a careless rival.
        return None if task.defends and position.is_over else ()
    yield from task.prover.step()
    if position.to_act == task.seat:
        actions = yield from _only_choice(task, position)
    else:
        actions = yield from task.toughest_answers(position)
    for action in actions:
        rest = yield from _only_line(task, task.prover.after(position, action))
        if rest is not None:
            return (action, *rest)
    return None


def _only_choice(task: Task, position: Position) -> Work[list[Action]]:
    """The one right action, or none. In a defence, all others must lose to a single rival."""
    right = yield from task.right_choices(position)
    if len(right) != 1:
        return []
    for action in task.prover.choices(position) if task.defends else ():
        after = task.prover.after(position, action)
        if action not in right and not (yield from task.lone_win(after)):
            return []
    return right


def _takes_early_storms(task: Task, position: Position, line: Line) -> Work[bool]:
    """Whether each of the solver's storms would be just as right earlier in its turn."""
    earlier: list[Position] = []
    for action in line:
        turn = position.turn
        if turn.mover != task.seat:
            earlier = []
        elif action == STORM:
            for before in earlier:
                if not (yield from task.is_right(before, STORM)):
                    return False
        elif not (turn.asked or turn.vetoed):
            earlier.append(position)
        position = task.prover.after(position, action)
    return True
