"""Solving a puzzle, action by action."""

from goldener_drache.coach.ideas import Idea, ideas
from goldener_drache.coach.plans import plan_of
from goldener_drache.coach.puzzles.posing import any_solution
from goldener_drache.coach.puzzles.puzzle import Puzzle
from goldener_drache.coach.puzzles.sight import stones_that_matter
from goldener_drache.coach.puzzles.task import Line, Task
from goldener_drache.rules.actions import Action
from goldener_drache.rules.game import View
from goldener_drache.rules.position import Position
from goldener_drache.work import Work

MOST_STEPS = (
    200_000  # far more than any puzzle needs that was found here; a backup may bring others
)


class Attempt:
    """Any action that succeeds is right. On the main line that takes no search."""

    def __init__(self, puzzle: Puzzle, limit: int = MOST_STEPS) -> None:
        self.game = self._start = game = puzzle.game
        self._task = Task(game, puzzle.kind, limit)
        self.seat = self._task.seat
        shown = stones_that_matter(game.position, self._task.goal.deadline)
        self._winds = tuple(wind if n in shown else None for n, wind in enumerate(game.winds))
        self._main_line: dict[object, Line] = {}  # what is left of it, at each of its positions
        for index, action in enumerate(puzzle.solution):
            self._main_line[_key(game.position)] = puzzle.solution[index:]
            game = game.play(action)

    @property
    def view(self) -> View:
        """The solver has seen every stone, or can work it out. These are the ones that matter."""
        return View(self.game.position, self._winds, self.seat)

    @property
    def is_solved(self) -> bool:
        return self._task.has_ended(self.game.position)

    def restart(self) -> None:
        """What has been proven is kept."""
        self.game = self._start

    def play(self, action: Action) -> Work[Line | None]:
        """A right action is played, and returned with the rivals' answers. A wrong one is not."""
        position, after = self.game.position, self.game.play(action)
        if action not in self._known()[:1] and not (
            yield from self._task.is_right(position, action)
        ):
            return None
        self.game, played = after, [action]
        while self.game.to_act != self.seat and not self.is_solved:
            answers = self._known() or (yield from self._task.toughest_answers(self.game.position))
            self.game = self.game.play(answers[0])
            played.append(answers[0])
        return tuple(played)

    def solution(self) -> Work[Line]:
        """From here to the end."""
        return self._known() or (yield from any_solution(self._task, self.game.position))

    def own_actions(self, line: Line) -> Line:
        """The solver's part of a line from here."""
        steps = plan_of(self.view, line)
        return tuple(step.action for step in steps if step.event.seat == self.seat)

    def refutation(self, wrong: Action) -> Work[Line]:
        """It begins with the wrong action."""
        return (wrong, *(yield from self._task.refutation(self.game.play(wrong).position)))

    def ideas_against(self, refutation: Line) -> Work[tuple[Idea, ...]]:
        """Why the solution is better."""
        view, solution = self.view, (yield from self.solution())
        found = ideas(view, plan_of(view, solution), plan_of(view, refutation))
        return tuple(idea for idea in found if idea.stone is None or view.winds[idea.stone])

    def ideas(self) -> Work[list[Idea]]:
        """Why the solution's next action is better than each wrong one."""
        position, found = self.game.position, list[Idea]()
        right = (yield from self.solution())[0]
        for action in self._task.prover.choices(position):
            if action != right and not (yield from self._task.is_right(position, action)):
                found += yield from self.ideas_against((yield from self.refutation(action)))
        return found

    def _known(self) -> Line:
        return self._main_line.get(_key(self.game.position), ())


def _key(position: Position) -> object:
    return position.places, position.turn
