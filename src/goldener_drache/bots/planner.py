"""The lowest levels: they plan their turn, and spend a card only for more than it is worth."""

from collections.abc import Iterator
from random import Random
from typing import NamedTuple

from goldener_drache.bots.bot import front_wind
from goldener_drache.bots.outlook import landing, survey, worth
from goldener_drache.bots.race import allowed, setback
from goldener_drache.bots.sense import sensible_choices
from goldener_drache.bots.simple import SimpleBot
from goldener_drache.rules.actions import ALLOW, LIGHTNING, MOVES, STORM, Action, Start
from goldener_drache.rules.game import View
from goldener_drache.rules.legality import legal_actions
from goldener_drache.rules.position import STORM_MOVES, Position
from goldener_drache.rules.stones import Wind

# The plans that are kept after each move. This bounds a decision to a few milliseconds.
BEAM = 4


class Care(NamedTuple):
    """How well a bot plans."""

    sight: int  # the moves that it looks ahead
    # Choices that are closer than this, in flights, are left to chance. Without it every game would
    # open alike, and one winning line would beat a level for ever.
    whim: float
    set_up_whim: float
    forgets: float  # the share of its chances to play a card that it does not think of
    crowd_whim: float = 0  # added to the whim with three or more players


class Plan(NamedTuple):
    worth: float
    first: Action
    end: Position


class Planner(SimpleBot):
    """A turn has at most five moves, so the holder shows every stone that a plan needs."""

    def __init__(self, seed: int | None, care: Care) -> None:
        super().__init__(seed)
        self._care = care

    def _choices(self, view: View) -> list[Action]:
        return sensible_choices(view)

    def _set_up(self, view: View, starts: list[Action]) -> Action:
        return planned_start(view, self._rng, self._care.set_up_whim)

    def _vetoes(self, view: View) -> bool:
        """The mover's next stones are secret, so this looks no further than the laid one."""
        if self._forgets():
            return False
        position, wind = view.position, front_wind(view)
        seat = position.turn.asked
        assert seat is not None
        vetoed = position.after(LIGHTNING, wind)
        worst = min(worth(view, end, seat) for _, end in _moves(vetoed, wind))
        return worst > worth(view, position.after(ALLOW, wind), seat)

    def _move(self, view: View, actions: list[Action]) -> Action:
        position = view.position
        calm = self._plan(view, position, actions, self._care.sight)
        if STORM not in actions or calm.end.winner == view.viewer or self._forgets():
            return calm.first
        stormy = self._plan(view, position.after(STORM, front_wind(view)), actions, STORM_MOVES)
        if stormy.worth <= calm.worth:
            return calm.first
        # Keep the card until the last move: a veto may yet spoil the plan.
        return STORM if position.turn.moves_left == 1 else stormy.first

    def _plan(self, view: View, position: Position, actions: list[Action], sight: int) -> Plan:
        """The best way found to play so many moves of this turn, from one of these actions."""
        whim = self._care.whim + (self._care.crowd_whim if view.players > 2 else 0)

        def seems(plan: Plan) -> float:
            return plan.worth - self._rng.uniform(0, whim)

        firsts = (plan for plan in _extended(view, position, None) if plan.first in actions)
        plans = sorted(firsts, key=seems, reverse=True)
        for _ in range(min(sight, position.turn.moves_left) - 1):
            if plans[0].end.is_over:
                break
            longer = (
                plan
                for _, first, end in plans[:BEAM]
                if not end.is_over
                for plan in _extended(view, end, first)
            )
            plans = sorted(longer, key=seems, reverse=True)
        return plans[0]

    def _forgets(self) -> bool:
        return self._chance(self._care.forgets)


def planned_start(view: View, rng: Random, whim: float = 2.0) -> Start:
    """Holder stones in an order that flies towards gold; the one left goes under."""
    start = rng.choice(view.legal_actions())
    assert isinstance(start, Start)
    assert view.viewer is not None
    board, winds, holder = view.board, list(start.winds), []
    ways, no_way, _ = survey(board)
    field = board.start_field(view.viewer, start.side)
    while len(winds) > 1:
        ahead = {wind: ways.get(landing(board, field, wind), no_way) for wind in winds}
        wind = min(winds, key=lambda wind: ahead[wind] + rng.uniform(0, whim))
        winds.remove(wind)
        holder.append(wind)
        field = landing(board, field, wind)
    return Start((*winds, *holder), start.side)


def _extended(view: View, position: Position, first: Action | None) -> list[Plan]:
    """The plans that go one move beyond `position`."""
    wind, mover = view.winds[position.front], position.turn.mover
    assert wind is not None
    return [
        Plan(worth(view, end, mover), first or action, end)
        for action, end in _moves(position, wind)
    ]


def _moves(position: Position, wind: Wind) -> Iterator[tuple[Action, Position]]:
    """Each way to play the front stone, and where it leads if rivals veto their setbacks."""
    for action in legal_actions(position, wind):
        if action == STORM:
            continue
        end = position.after(action, wind)
        if not end.turn.asked:
            yield action, end
        elif setback(end) <= 0:
            yield action, end.after(ALLOW, wind)
        else:
            # The others may veto too, so expect the stone to fall to one's own dragon.
            end = end.after(LIGHTNING, wind)
            left, own = legal_actions(end, wind), MOVES[end.turn.mover]
            yield action, allowed(end, own if own in left else left[-1], wind)
