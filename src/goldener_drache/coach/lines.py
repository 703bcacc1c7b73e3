"""A line: one action, and how the game goes on if everyone plays well after it.

A line is made from one seat's view. It stops where a stone that the seat had not seen would be
played, so it holds in every game that fits the view.
"""

from goldener_drache import engine
from goldener_drache.bots.bot import timely_choices
from goldener_drache.coach.plans import Plan, Planned
from goldener_drache.coach.review import FIRST_LOOK, LAST_LOOK, SECOND_LOOK
from goldener_drache.coach.threats import possible_winds
from goldener_drache.engine.findings import Verdict
from goldener_drache.rules.actions import Action
from goldener_drache.rules.game import View
from goldener_drache.rules.position import Position
from goldener_drache.work import Work

GLANCE = 2_000  # simulations for an action after the turn of the decision
MOST_STEPS = 200


def worked_out(view: View) -> View:
    """With each wind that is the only one left of its seat's six."""
    possible = (possible_winds(view.winds, stone) for stone in range(len(view.winds)))
    winds = tuple(winds[0] if len(winds) == 1 else None for winds in possible)
    return View(view.position, winds, view.viewer)


def turns_between(earlier: Position, later: Position) -> int:
    """0 within one turn, 1 in the next seat's, and so on. A game ends within its last turn."""
    rounds = later.turn.round - earlier.turn.round
    return rounds * earlier.players + later.turn.mover - earlier.turn.mover


def next_turn_of(position: Position, seat: int) -> int:
    """How many turns from now this seat next begins one."""
    return (seat - position.turn.mover - 1) % position.players + 1


def until(view: View, line: Plan, turn: int) -> Plan:
    """The line up to the end of this turn, where 0 is the one in progress."""
    later = (turns_between(view.position, step.after) > turn for step in line)
    return line[: next((count for count, is_later in enumerate(later, 1) if is_later), None)]


def play_out(view: View, verdict: Verdict) -> Work[Plan]:
    """To the end of the game if that is proven, or else to the end of the viewer's next turn.

    A very long proof may not be found again. A line that then goes astray is cut off there.
    """
    view = worked_out(view)
    assert view.viewer
    seat, start, action = view.viewer, view.position, verdict.action
    last_turn = next_turn_of(start, seat)
    is_proven = bool(verdict.win or verdict.loss)
    line: list[Planned] = []
    sure = None  # the steps before the viewer first misses the proof
    while True:
        wind = view.winds[view.position.front]
        assert wind
        position = view.position.after(action, wind)
        line.append(Planned(action, position))
        if position.is_over and is_proven and (position.winner == seat) != bool(verdict.win):
            return tuple(line[:sure])
        if position.is_over or not view.winds[position.front] or len(line) == MOST_STEPS:
            return tuple(line)
        if not is_proven and turns_between(start, position) > last_turn:
            return tuple(line)
        view = View(position, view.winds, position.to_act)
        least = GLANCE if turns_between(start, position) else FIRST_LOOK
        actions = timely_choices(view)
        action = actions[0]
        if len(actions) > 1:
            best = yield from _best(view, actions, least, is_proven)
            action = best.action
            if view.viewer == seat and bool(best.win) != bool(verdict.win):
                sure = sure or len(line)


def _best(view: View, actions: list[Action], least: int, is_proven: bool) -> Work[Verdict]:
    """In a proven line the search goes on until it has the proof again."""
    for simulations in (least, SECOND_LOOK, LAST_LOOK):
        found = yield from engine.analysing(
            view, seed=0, simulations=simulations, thorough=False, plan=False
        )
        if found.best.win or found.best.loss or not is_proven:
            break
    if found.best.win:  # the search stops at its first proof, which may be for an early storm
        return found.best
    return next(verdict for verdict in found.verdicts if verdict.action in actions)
