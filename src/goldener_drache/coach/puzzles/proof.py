"""Plain minimax on the readable rules, for a game whose stones are all known. It needs no engine.

Time is a clock with STORM_MOVES ticks for each turn, of which each move takes one.
"""

from collections.abc import Iterator
from typing import ClassVar, NamedTuple

from goldener_drache.rules import legality
from goldener_drache.rules.actions import ALLOW, STORM, Action, Move
from goldener_drache.rules.board import Field
from goldener_drache.rules.errors import Refusal
from goldener_drache.rules.game import Game
from goldener_drache.rules.position import EXTRA_MOVES, STORM_MOVES, TURN_MOVES, Position
from goldener_drache.rules.stones import Wind
from goldener_drache.work import Work

_STEPS_BETWEEN_PAUSES = 50


class TooHard(Refusal):
    MESSAGES: ClassVar[dict[str, str]] = {
        "puzzle_too_hard": "this line of the puzzle would take too long to work out",
    }


class Goal(NamedTuple):
    """One of the team's dragons lands on gold by the deadline. The team's seats work together."""

    team: frozenset[int]
    deadline: int


def turns_ended(position: Position) -> int:
    return (position.turn.round - 1) * position.players + position.turn.mover - 1


def clock(position: Position) -> int:
    turn = position.turn
    made = TURN_MOVES + EXTRA_MOVES * turn.stormed - turn.moves_left
    return STORM_MOVES * turns_ended(position) + made


def next_turn_begins(position: Position, seat: int) -> int:
    """The clock at which the seat's next turn begins. A turn in progress is not the next."""
    between = (seat - position.turn.mover - 1) % position.players
    return STORM_MOVES * (turns_ended(position) + 1 + between)


class Prover:
    """Answers questions about one deal of the stones, in at most so many steps in all."""

    def __init__(self, game: Game, limit: int) -> None:
        self.steps = 0
        self._limit = limit
        self._board = game.board
        self._winds = tuple(filter(None, game.winds))
        self._proven: dict[object, bool] = {}
        self._nearest: dict[tuple[Field, tuple[int, ...]], int] = {}

    def forces(self, position: Position, goal: Goal) -> Work[bool]:
        """Whether the team can reach its goal, whatever the other seats do."""
        if position.is_over:
            return position.winner in goal.team
        key = position.places, position.turn, goal
        if key in self._proven:
            return self._proven[key]
        yield from self.step()
        forced = False
        if any(self._may_arrive(position, seat, goal) for seat in goal.team):
            chooses = position.to_act in goal.team
            actions = self.choices(position)
            actions.sort(key=lambda action: self._gain(position, action, goal), reverse=chooses)
            for action in actions:
                forced = yield from self.forces(self.after(position, action), goal)
                if forced == chooses:
                    break
        self._proven[key] = forced
        return forced

    def soonest(self, position: Position, goal: Goal) -> Work[Goal]:
        """A goal that can be forced, with the earliest deadline at which it still can."""
        while goal.deadline > clock(position) + 1:
            sooner = goal._replace(deadline=goal.deadline - 1)
            if not (yield from self.forces(position, sooner)):
                break
            goal = sooner
        return goal

    def step(self) -> Work[None]:
        self.steps += 1
        if self.steps > self._limit:
            raise TooHard("puzzle_too_hard")
        if self.steps % _STEPS_BETWEEN_PAUSES == 0:
            yield

    def choices(self, position: Position) -> list[Action]:
        """The legal actions without an early storm: it can wait for the third move at no cost."""
        legal = legality.legal_actions(position, self.front_wind(position))
        return [action for action in legal if action != STORM or position.turn.moves_left == 1]

    def after(self, position: Position, action: Action) -> Position:
        return position.after(action, self.front_wind(position))

    def front_wind(self, position: Position) -> Wind:
        return self._winds[position.front]

    def nearest(self, field: Field, stones: tuple[int, ...]) -> int:
        """The fewest flights from gold that some of these stones leave, on an empty board."""
        if not stones:
            return self._board.flights_to_gold(field)
        if (field, stones) not in self._nearest:
            target = field.towards(self._winds[stones[0]])
            fields = [field, target] if self._board.can_land(target) else [field]
            self._nearest[field, stones] = min(self.nearest(one, stones[1:]) for one in fields)
        return self._nearest[field, stones]

    def _may_arrive(self, position: Position, seat: int, goal: Goal) -> bool:
        """A quick way out: whether the stones still to come could carry the dragon there at all."""
        stones: tuple[int, ...] = ()
        later_moves = 0
        for turns, (mover, moves) in enumerate(_turns_left(position, goal)):
            if turns < position.players:
                stones += position.places[mover - 1].holder[:moves]
            else:  # a seat's second turn, for which its holder is yet to be filled
                later_moves += moves
        return self.nearest(position.places[seat - 1].field, stones) <= later_moves

    def _gain(self, position: Position, action: Action, goal: Goal) -> int:
        """The flights that an action wins the team at once. It only orders the search."""
        dragon = action.dragon if isinstance(action, Move) else None
        dragon = position.turn.asked if action == ALLOW else dragon
        if dragon is None or dragon not in goal.team:
            return 0
        field, flights = position.places[dragon - 1].field, self._board.flights_to_gold
        return flights(field) - flights(field.towards(self.front_wind(position)))


def _turns_left(position: Position, goal: Goal) -> Iterator[tuple[int, int]]:
    """Each mover until the deadline, with its most moves. Nobody storms to help the other side."""
    turn, now = position.turn, clock(position)
    mover, moves, stormed = turn.mover, turn.moves_left, turn.stormed
    while now < goal.deadline:
        may_storm = mover in goal.team and position.places[mover - 1].storms > 0 and not stormed
        yield mover, min(moves + EXTRA_MOVES * may_storm, goal.deadline - now)
        now += STORM_MOVES - now % STORM_MOVES
        mover, moves, stormed = mover % position.players + 1, TURN_MOVES, False
