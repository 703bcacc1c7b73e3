"""`casual`: plans its whole turn, and spends a card only for more than the card is worth."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from goldener_drache.bots.race import lead
from goldener_drache.bots.simple import SimpleBot, front_wind
from goldener_drache.rules.actions import ALLOW, LIGHTNING, STORM, Action, Start
from goldener_drache.rules.board import Board, Field
from goldener_drache.rules.game import View
from goldener_drache.rules.legality import legal_actions
from goldener_drache.rules.position import Position
from goldener_drache.rules.stones import WINDS, Wind

# Worths, in flights.
WIN = 1000.0
STORM_CARD = 1.5
LIGHTNING_CARD = 0.8
STONE = 0.5  # of a stone in the holder, for each flight that its wind gains on average

# The plans that are kept after each move. This bounds a decision to a few milliseconds.
BEAM = 4


class Plan(NamedTuple):
    worth: float
    first: Action
    end: Position


class CasualBot(SimpleBot):
    """A turn has at most five moves, so the holder shows every stone that the plan needs."""

    def _set_up(self, view: View, starts: list[Action]) -> Action:
        """Holder stones in the order that flies straight for gold; the worst goes under."""
        start = self._rng.choice(starts)
        assert isinstance(start, Start)
        assert view.viewer is not None
        board, winds = view.board, list(start.winds)
        field = board.start_field(view.viewer, start.side)
        holder = []
        while len(winds) > 1:
            ahead = {wind: _landing(board, field, wind) for wind in winds}
            wind = min(winds, key=lambda wind: board.flights_to_gold(ahead[wind]))
            winds.remove(wind)
            holder.append(wind)
            field = ahead[wind]
        return Start((*winds, *holder), start.side)

    def _vetoes(self, view: View) -> bool:
        position, wind = view.position, front_wind(view)
        seat = position.turn.asked
        assert seat is not None
        # The mover's next stones are secret, so this looks no further than the laid one.
        after_veto = min(
            _worth(view, end, seat) for _, end in _flights(position.after(LIGHTNING, wind), wind)
        )
        return after_veto > _worth(view, position.after(ALLOW, wind), seat)

    def _move(self, view: View, actions: list[Action]) -> Action:
        position = view.position
        calm = self._plan(view, position)
        if STORM not in actions or calm.end.winner == view.viewer:
            return calm.first
        stormy = self._plan(view, position.after(STORM, front_wind(view)))
        if stormy.worth <= calm.worth:
            return calm.first
        # Keep the card until the last move: a veto may yet spoil the plan.
        return STORM if position.turn.moves_left == 1 else stormy.first

    def _plan(self, view: View, position: Position) -> Plan:
        """The best way found to play out this turn."""
        plans = self._extend(view, position, None)
        for _ in range(position.turn.moves_left - 1):
            if plans[0].end.is_over:
                break
            longer = [
                plan
                for _, first, end in plans[:BEAM]
                if not end.is_over
                for plan in self._extend(view, end, first)
            ]
            plans = sorted(longer, key=lambda plan: -plan.worth)
        return plans[0]

    def _extend(self, view: View, position: Position, first: Action | None) -> list[Plan]:
        """The plans that are one move longer, the best first."""
        wind, mover = view.winds[position.front], position.turn.mover
        assert wind is not None
        plans = [
            Plan(_worth(view, end, mover), first or action, end)
            for action, end in _flights(position, wind)
        ]
        self._rng.shuffle(plans)
        return sorted(plans, key=lambda plan: -plan.worth)


def _flights(position: Position, wind: Wind) -> Iterator[tuple[Action, Position]]:
    """Each way to play the front stone, and where it leads if nobody vetoes."""
    for action in legal_actions(position, wind):
        if action != STORM:
            end = position.after(action, wind)
            yield action, end.after(ALLOW, wind) if end.turn.asked else end


def _worth(view: View, position: Position, seat: int) -> float:
    """How good a position is for a seat, by what `view` knows of the stones."""
    if position.winner:
        return WIN if position.winner == seat else -WIN
    gains = _mean_gains(position.board)
    worth = lead(position, seat)
    for number, place in enumerate(position.places, start=1):
        stones = sum(gains[view.winds[stone]] for stone in place.holder)
        assets = STONE * stones + STORM_CARD * place.storms + LIGHTNING_CARD * place.lightning
        worth += assets if number == seat else -assets / (position.players - 1)
    return worth


def _landing(board: Board, field: Field, wind: Wind) -> Field:
    target = field.towards(wind)
    return target if board.can_land(target) else field


@lru_cache(maxsize=64)
def _mean_gains(board: Board) -> dict[Wind | None, float]:
    """The flights that each wind saves, on average over the board. None is an unseen stone."""
    gains: dict[Wind | None, float] = {
        wind: sum(
            distance - board.flights_to_gold(_landing(board, field, wind))
            for field, distance in board.distances.items()
        )
        / len(board.distances)
        for wind in WINDS
    }
    return gains | {None: sum(gains.values()) / len(WINDS)}
