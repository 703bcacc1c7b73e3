"""What a puzzle asks of its solver: which actions are right, and how the rivals answer them."""

from typing import Literal, get_args

from goldener_drache.bots.race import allowed, flights, lead, setback
from goldener_drache.coach.puzzles.proof import Goal, Prover, clock, next_turn_begins, turns_ended
from goldener_drache.rules.actions import ALLOW, LIGHTNING, STORM, Action
from goldener_drache.rules.game import Game
from goldener_drache.rules.position import STORM_MOVES, Position
from goldener_drache.work import Work

PuzzleKind = Literal["win this turn", "win next turn", "defend"]
KINDS: tuple[PuzzleKind, ...] = get_args(PuzzleKind)

Line = tuple[Action, ...]


class Task:
    """The seat to act must win by a deadline, or keep all its rivals from doing so.

    Either way it must succeed even if the rivals all work together.
    """

    def __init__(self, game: Game, kind: PuzzleKind, limit: int) -> None:
        assert game.to_act is not None
        position, self.seat = game.position, game.to_act
        self.prover, self.defends = Prover(game, limit), kind == "defend"
        solver, next_turn = frozenset([self.seat]), next_turn_begins(position, self.seat)
        self.goal = {
            "win this turn": Goal(solver, STORM_MOVES * (turns_ended(position) + 1)),
            "win next turn": Goal(solver, next_turn + STORM_MOVES),
            "defend": Goal(frozenset(range(1, game.players + 1)) - solver, next_turn),
        }[kind]

    def has_ended(self, position: Position) -> bool:
        return position.is_over or clock(position) >= self.goal.deadline

    def is_right(self, position: Position, action: Action) -> Work[bool]:
        """Whether the solver still succeeds after this action, of any seat."""
        after = self.prover.after(position, action)
        return (yield from self.prover.forces(after, self.goal)) != self.defends

    def right_choices(self, position: Position) -> Work[list[Action]]:
        right = []
        for action in self._natural(position):
            if (yield from self.is_right(position, action)):
                right.append(action)
        return right

    def best_choice(self, position: Position) -> Work[Action]:
        """A right action of the solver, who must have one: of those that win, the quickest."""
        if self.defends:
            return (yield from self.right_choices(position))[0]
        return (yield from self._quickest(position, self.goal))

    def toughest_answers(self, position: Position) -> Work[list[Action]]:
        """A rival's actions against a solver who is on the right way, the most natural first.

        Against a win they hold out longest. Against a defence they set a trap, if there is one.
        """
        if not self.defends:
            return (yield from self._slowest(position, self.goal))
        natural, traps = self._natural(position), []
        for action in natural:
            after = self.prover.after(position, action)
            if after.turn.asked == self.seat and len((yield from self.right_choices(after))) == 1:
                traps.append(action)
        return traps or natural

    def lone_win(self, position: Position) -> Work[Goal | None]:
        """A rival's win before the solver's next turn, for which it needs nobody's help."""
        for rival in sorted(self.goal.team, key=lambda seat: flights(position, seat)):
            goal = self.goal._replace(team=frozenset([rival]))
            if (yield from self.prover.forces(position, goal)):
                return goal
        return None

    def refutation(self, position: Position) -> Work[Line]:
        """How it goes on after a wrong action, while the solver makes the best of it."""
        threat = ((yield from self.lone_win(position)) or self.goal) if self.defends else None
        line: Line = ()
        while not self.has_ended(position):
            if threat and position.to_act in threat.team:
                action = yield from self._quickest(position, threat)
            elif threat:
                action = (yield from self._slowest(position, threat))[0]
            else:
                action = yield from self._first_that_fails(position)
            position, line = self.prover.after(position, action), (*line, action)
        return line

    def _first_that_fails(self, position: Position) -> Work[Action]:
        for action in self._natural(position):
            if not (yield from self.is_right(position, action)):
                return action
        raise AssertionError("a win that cannot be forced has an action that spoils it")

    def _quickest(self, position: Position, goal: Goal) -> Work[Action]:
        goal = yield from self.prover.soonest(position, goal)
        for action in self._natural(position):
            if (yield from self.prover.forces(self.prover.after(position, action), goal)):
                return action
        raise AssertionError("a win that can be forced has an action that forces it")

    def _slowest(self, position: Position, goal: Goal) -> Work[list[Action]]:
        goal = yield from self.prover.soonest(position, goal)
        sooner, natural = goal._replace(deadline=goal.deadline - 1), self._natural(position)
        slowest = []
        for action in natural:
            if not (yield from self.prover.forces(self.prover.after(position, action), sooner)):
                slowest.append(action)
        return slowest or natural

    def _natural(self, position: Position) -> list[Action]:
        """The choices of the seat to act, in the order in which a sensible player tries them."""
        if position.turn.asked:
            return [LIGHTNING, ALLOW] if setback(position) > 0 else [ALLOW, LIGHTNING]
        mover, wind = position.turn.mover, self.prover.front_wind(position)

        def appeal(action: Action) -> tuple[object, ...]:
            after = allowed(position, action, wind)
            if after.is_over:
                return (1 if after.winner == mover else -1,)
            place = after.places[mover - 1]
            stones = place.holder[: after.turn.moves_left] if after.turn.mover == mover else ()
            reach = self.prover.nearest(place.field, stones)
            return 0, -reach, action != STORM, lead(after, mover)

        return sorted(self.prover.choices(position), key=appeal, reverse=True)
