"""Why the best action is good. Each reason is a fact that the seat can check, never a guess."""

from collections.abc import Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from goldener_drache.bots.race import flights, setback
from goldener_drache.coach.steps import Step, walk
from goldener_drache.coach.threats import may_win, surely_wins
from goldener_drache.engine.findings import Verdict
from goldener_drache.rules.actions import ALLOW, LIGHTNING, STORM, Move
from goldener_drache.rules.game import View
from goldener_drache.rules.position import Position, Turn

MOST_REASONS = 2

# `{seat}` stands for the name of a seat. The page has the same in its own languages.
SENTENCES = {
    "wins_now": "wins at once",
    "wins_this_turn": "wins this turn",
    "wins_later": "wins by force, whatever the others do",
    "only_action": "is the only action",
    "holds_out": "holds out longest in a lost game",
    "stops_now": "stops {seat} from winning this turn",
    "stops_next": "stops {seat} from winning next turn",
    "only_hope": "is the only action that is not proven to lose",
    "avoids_setback": "keeps the dragon from being set back",
    "free_flight": "brings the dragon nearer to gold for free",
    "keeps_card": "keeps the lightning card",
    "draws_card": "makes {seat} choose between a setback and a lightning card",
    "sets_back": "sets {seat} back",
    "nearer": "brings the dragon nearer to gold",
    "spares_own": "uses up a stone that would set the own dragon back",
    "picks_up": "picks up a stone that points {wind}",
    "storm_gains": "gives two more moves, which end nearer to gold",
}


class Reason(NamedTuple):
    code: str
    params: dict[str, int | str]


def reasons(view: View, verdicts: Sequence[Verdict], plan: Sequence[Step]) -> tuple[Reason, ...]:
    """For the first of the verdicts, with which the plan begins. The weightiest comes first."""
    if decisive := _decisive(view, verdicts, plan[0]):
        return (Reason(decisive, {}),)
    return tuple(islice(_merits(view, verdicts, plan), MOST_REASONS))


def _decisive(view: View, verdicts: Sequence[Verdict], first: Step) -> str | None:
    best = verdicts[0]
    if first.after.winner == view.viewer:
        return "wins_now"
    if best.win:
        return "wins_later" if best.win.turns else "wins_this_turn"
    if len(verdicts) == 1:
        return "only_action"
    return "holds_out" if all(verdict.loss for verdict in verdicts) else None


def _merits(view: View, verdicts: Sequence[Verdict], plan: Sequence[Step]) -> Iterator[Reason]:
    asked = view.position.turn.asked
    stopped = list(_stops_now(view, plan[0]) if asked else _stops_next(view, plan[-1].after))
    yield from stopped
    if not stopped and all(verdict.loss for verdict in verdicts[1:]):
        yield Reason("only_hope", {})
    yield from _of_answer(view.position, plan[0]) if asked else _of_move(view, plan)


def _stops_now(view: View, answer: Step) -> Iterator[Reason]:
    (other,) = walk(view, [ALLOW if answer.action == LIGHTNING else LIGHTNING])
    mover = view.position.turn.mover
    if surely_wins(other.after, view.winds, mover) and not may_win(answer.after, view.winds, mover):
        yield Reason("stops_now", {"seat": mover})


def _stops_next(view: View, end: Position) -> Iterator[Reason]:
    """Rivals who would win if it were their turn now, and not if it came after the plan."""
    turn = view.position.turn
    if end.is_over or end.turn.mover == turn.mover:
        return
    for rival in range(1, view.players + 1):
        round_ = turn.round + (rival < turn.mover)
        if rival == turn.mover or round_ > view.round_limit:
            continue
        before, after = (p._replace(turn=Turn(round_, rival)) for p in (view.position, end))
        if surely_wins(before, view.winds, rival) and not may_win(after, view.winds, rival):
            yield Reason("stops_next", {"seat": rival})


def _of_answer(position: Position, answer: Step) -> Iterator[Reason]:
    if answer.action == ALLOW:
        yield Reason("free_flight" if setback(position) < 0 else "keeps_card", {})
    elif setback(position) > 0:
        yield Reason("avoids_setback", {})


def _of_move(view: View, plan: Sequence[Step]) -> Iterator[Reason]:
    position, (action, after), end = view.position, plan[0], plan[-1].after
    seat, event, board = position.turn.mover, plan[0].event, view.board
    if action == STORM and flights(end, seat) < flights(position, seat):
        yield Reason("storm_gains", {})
    if not isinstance(action, Move):
        return
    assert event.wind
    own_field = position.places[seat - 1].field
    own_target = own_field.towards(event.wind)
    if action.dragon == seat:
        if setback(after) < 0:
            yield Reason("nearer", {})
    elif setback(after) > 0:
        yield Reason("draws_card" if after.turn.asked else "sets_back", {"seat": action.dragon})
    elif board.can_land(own_target) and board.flights_to_gold(own_target) > flights(position, seat):
        yield Reason("spares_own", {})
    # Only a stone that the seat has seen, that it is sure to get, and that points its way.
    if event.freed is not None and (wind := view.winds[event.freed]):
        onward = end.places[seat - 1].field.towards(wind)
        if board.flights_to_gold(onward) < flights(end, seat):
            yield Reason("picks_up", {"wind": wind})
