"""Why the best action is good.

Each reason is a fact that the seat can check, never a guess. One that speaks of the whole turn
holds however the rivals answer.
"""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from goldener_drache.bots.race import flights, setback
from goldener_drache.coach.plans import Plan, Planned, plan_of
from goldener_drache.coach.threats import Goal, can_force, may_win, surely_wins
from goldener_drache.engine.findings import Verdict
from goldener_drache.rules.actions import ALLOW, LIGHTNING, STORM, Move
from goldener_drache.rules.game import View
from goldener_drache.rules.position import Position, Turn
from goldener_drache.rules.stones import Wind
from goldener_drache.work import Work

MOST_REASONS = 2

ReasonCode = Literal[
    "wins_now",
    "wins_this_turn",
    "wins_later",
    "only_action",
    "holds_out",
    "stops_now",
    "stops_next",
    "only_hope",
    "avoids_setback",
    "free_flight",
    "keeps_card",
    "draws_card",
    "sets_back",
    "nearer",
    "spares_own",
    "may_spare_own",
    "picks_up",
    "storm_gains",
]

# For the terminal. The page has the same in its own languages.
SENTENCES: dict[ReasonCode, str] = {
    "wins_now": "wins at once",
    "wins_this_turn": "wins this turn",
    "wins_later": "wins by force, whatever the others do",
    "only_action": "is the only action",
    "holds_out": "loses against the best play, as every action does",
    "stops_now": "stops {name} from winning this turn",
    "stops_next": "begins a turn that stops {name} from winning next turn",
    "only_hope": "is the only action that is not proven to lose",
    "avoids_setback": "keeps this stone from setting the dragon back",
    "free_flight": "brings the dragon nearer to gold for free",
    "keeps_card": "keeps the lightning card",
    "draws_card": "makes {name} choose between a setback and a lightning card",
    "sets_back": "sets {name} back",
    "nearer": "brings the dragon nearer to gold",
    "spares_own": "uses up a stone that points the wrong way",
    "may_spare_own": "uses up a stone that points the wrong way, if {name} allows it",
    "picks_up": "picks up a stone that points {wind}",
    "storm_gains": "ends the turn nearer to gold than it can end without a storm",
}


class Reason(NamedTuple):
    code: ReasonCode
    seat: int | None = None
    wind: Wind | None = None


def reasons(view: View, verdicts: Sequence[Verdict], plan: Plan) -> Work[tuple[Reason, ...]]:
    """For the first of the verdicts, with which the plan begins. The weightiest comes first."""
    if decisive := _decisive(view, verdicts, plan):
        return (Reason(decisive),)
    asked = view.position.turn.asked
    stopped = _stops_now(view, plan[0]) if asked else (yield from _stops_next(view, plan))
    found = [stopped] if stopped else []
    if not stopped and all(verdict.loss for verdict in verdicts[1:]):
        found.append(Reason("only_hope"))
    if asked:
        found += _of_answer(view.position, plan[0])
    elif isinstance(plan[0].action, Move):
        found += _of_move(view, plan)
    elif plan[0].action == STORM and (yield from _storm_gains(view, plan)):
        found.append(Reason("storm_gains"))
    return tuple(found[:MOST_REASONS])


def _decisive(view: View, verdicts: Sequence[Verdict], plan: Plan) -> ReasonCode | None:
    if plan[0].after.winner == view.viewer:
        return "wins_now"
    if win := verdicts[0].win:
        shown_to_the_end = plan[-1].after.winner == view.viewer
        return "wins_this_turn" if not win.turns and shown_to_the_end else "wins_later"
    if len(verdicts) == 1:
        return "only_action"
    return "holds_out" if all(verdict.loss for verdict in verdicts) else None


def _stops_now(view: View, answer: Planned) -> Reason | None:
    (other,) = plan_of(view, [ALLOW if answer.action == LIGHTNING else LIGHTNING])
    mover = view.position.turn.mover
    if surely_wins(other.after, view.winds, mover) and not may_win(answer.after, view.winds, mover):
        return Reason("stops_now", mover)
    return None


def _stops_next(view: View, plan: Plan) -> Work[Reason | None]:
    """The next mover would win if its turn came now, and cannot after this one.

    Nothing is promised of a later mover, since a seat in between could undo it.
    """
    turn = plan[-1].after.turn
    rival, winds = turn.mover, view.winds
    now = view.position._replace(turn=Turn(turn.round, rival))
    if rival == view.viewer or not surely_wins(now, winds, rival):
        return None

    def is_stopped(end: Position) -> bool:
        return end.winner == view.viewer or not (end.is_over or may_win(end, winds, rival))

    return Reason("stops_next", rival) if (yield from _achieves(view, plan, is_stopped)) else None


def _storm_gains(view: View, plan: Plan) -> Work[bool]:
    """The turn ends nearer to gold than any turn without a storm does."""
    position, seat = view.position, view.position.turn.mover
    calm = position._replace(turn=position.turn._replace(stormed=True))  # so no storm is legal
    reached = flights(plan[-1].after, seat)

    def is_as_near(end: Position) -> bool:
        return flights(end, seat) <= reached

    if (yield from can_force(calm, view.winds, seat, is_as_near, lucky=True)):
        return False
    return (yield from _achieves(view, plan, is_as_near))


def _achieves(view: View, plan: Plan, goal: Goal) -> Work[bool]:
    """The plan ends at the goal, and so can the turn after any answer that it did not expect."""
    if not goal(plan[-1].after):
        return False
    for planned in plan:
        turn = planned.after.turn
        if turn.asked and not (yield from can_force(planned.after, view.winds, turn.mover, goal)):
            return False
    return True


def _of_answer(position: Position, answer: Planned) -> Iterator[Reason]:
    if answer.action == ALLOW:
        yield Reason("free_flight" if setback(position) < 0 else "keeps_card")
    elif setback(position) > 0:
        yield Reason("avoids_setback")


def _of_move(view: View, plan: Plan) -> Iterator[Reason]:
    position, after, end = view.position, plan[0].after, plan[-1].after
    seat, event, board = position.turn.mover, plan[0].event, view.board
    assert event.wind
    own_target = position.places[seat - 1].field.towards(event.wind)
    asked = after.turn.asked
    if event.dragon == seat:
        if setback(after) < 0:
            yield Reason("nearer")
    elif setback(after) > 0:
        yield Reason("draws_card" if asked else "sets_back", event.dragon)
    elif board.can_land(own_target) and board.flights_to_gold(own_target) > flights(position, seat):
        yield Reason("may_spare_own", asked) if asked else Reason("spares_own")
    # Only a stone that the seat can see, that it is sure to get, and that points its way.
    if event.freed is not None and (wind := view.winds[event.freed]):
        onward = end.places[seat - 1].field.towards(wind)
        if board.flights_to_gold(onward) < flights(end, seat):
            yield Reason("picks_up", wind=wind)
