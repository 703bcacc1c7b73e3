"""From a view to an analysis."""

import math
from random import Random

from goldener_drache.engine.findings import Analysis, Length, PlannedAction, Verdict
from goldener_drache.engine.kernel.jit import Struct, struct
from goldener_drache.engine.kernel.playout import advance
from goldener_drache.engine.kernel.state import ACTIONS, NOBODY, STORM, UNDECIDED, pack
from goldener_drache.engine.kernel.terrain import landscape
from goldener_drache.engine.net.forward import PAD, judge_once
from goldener_drache.engine.net.weights import net_for, shipped
from goldener_drache.engine.search.budget import Budget
from goldener_drache.engine.search.option import Option
from goldener_drache.engine.search.searches import GuidedSearch, capacity, conclude
from goldener_drache.engine.search.tree import JUDGE_ALL, JUDGE_BEST
from goldener_drache.rules.game import View
from goldener_drache.rules.position import STORM_MOVES
from goldener_drache.work import Work

_PLAN_SHARE = 0.25
# Fitted to games between searches, and checked by `benchmarks/chances.py`. A lead, in log-odds,
# counts by the first number, and its square by the second. In a crowd a small lead is partly noise.
_IN_DUEL, _IN_CROWD = (1.45, 0.0), (0.75, 0.25)
_SURE = 1e-4  # no estimate is taken to be nearer to 0 or 1
_UPSETS = 0.06  # this share of the games goes to anyone, however they stand


def estimate(view: View) -> tuple[float, ...]:
    pad, net = struct(PAD), net_for(shipped(view.players), view.board)
    judge_once(landscape(view.board).terrain, net, pack(view), pad)
    return tuple(pad.chances[: view.players].tolist())


def judge(view: View, rng: Random, whole: Budget, thorough: bool, plan: bool) -> Work[Analysis]:
    if view.is_over or view.position.in_setup:
        raise ValueError("neither a set-up nor a finished game can be analysed")
    if view.viewer is None or view.viewer != view.to_act:
        raise ValueError(f"seat {view.to_act} is to act, so an analysis needs that seat's view")
    terrain, net = landscape(view.board).terrain, net_for(shipped(view.players), view.board)
    state, seat = pack(view), view.viewer - 1
    yield
    plan = plan and view.viewer == view.mover
    budget = whole.part(1 - _PLAN_SHARE * plan)
    aim = JUDGE_ALL if thorough else JUDGE_BEST
    # In a line that another seat imagines, even the stones in this seat's holder can be unseen.
    sees = seat if all(view.winds[stone] for stone in view.position.places[seat].holder) else NOBODY
    search = GuidedSearch(terrain, state, sees, rng, capacity(budget), net=net, aim=aim)
    options = yield from conclude([search], budget)
    if options[0].action == STORM and view.moves_left > 1:
        storm, move = options[:2]
        if not storm.is_won(seat) or search.rank(move) == search.rank(storm):
            options[:2] = move, storm  # the storm can wait, and is still open after the move
    planned = [PlannedAction(view.viewer, ACTIONS[options[0].action])]
    if plan:
        planned += yield from _rest_of_turn(terrain, net, state, options[0].action, rng, whole)
    verdicts = tuple(_verdict(option, seat) for option in options)
    return Analysis(verdicts, tuple(planned), search.simulations)


def _rest_of_turn(
    terrain: Struct, net: Struct, state: Struct, action: int, rng: Random, whole: Budget
) -> Work[list[PlannedAction]]:
    """A turn's stones are all in the holder when it begins, so no unseen one can change it."""
    turn, planned = state.turn, []
    advance(terrain, state, action)
    while state.turn == turn and state.outcome == NOBODY:
        budget = whole.part(_PLAN_SHARE / STORM_MOVES)
        search = GuidedSearch(terrain, state, NOBODY, rng, capacity(budget), net=net)
        action = (yield from conclude([search], budget))[0].action
        planned.append(PlannedAction(search.actor + 1, ACTIONS[action]))
        advance(terrain, state, action)
    return planned


def _verdict(option: Option, seat: int) -> Verdict:
    turns, move = divmod(option.clock - 1, STORM_MOVES)
    length = Length(turns, move + 1)
    return Verdict(
        ACTIONS[option.action],
        calibrated(option, seat),
        option.visits,
        win=length if option.is_won(seat) else None,
        loss=length if option.is_lost(seat) else None,
        winner=next((other + 1 for other in range(UNDECIDED) if option.is_won(other)), None),
    )


def calibrated(option: Option, seat: int) -> tuple[float, ...]:
    """The search's chances as they come true in play. Only a proof makes one 0 or 1.

    That of `seat` does not depend on how the rest is shared, so its actions keep their order.
    """
    chances = option.chances
    rivals = len(chances) - 1
    slope, bend = _IN_DUEL if rivals == 1 else _IN_CROWD

    def shown(chance: float) -> float:
        chance = min(max(chance, _SURE), 1 - _SURE)
        lead = math.log(rivals * chance / (1 - chance))
        fair = 1 / (1 + rivals * math.exp(-lead * (slope + bend * abs(lead))))
        return fair + _UPSETS * (1 / len(chances) - fair)

    shares = [0.0 if option.is_lost(one) else shown(chance) for one, chance in enumerate(chances)]
    own = shares.pop(seat)
    if not (rest := sum(shares)):
        return (*shares[:seat], 1.0, *shares[seat:])
    shares = [share * (1 - own) / rest for share in shares]
    return (*shares[:seat], own, *shares[seat:])
