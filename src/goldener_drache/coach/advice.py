"""What the search makes of one decision, from what the deciding seat can see."""

from dataclasses import dataclass

from goldener_drache import engine
from goldener_drache.coach.plans import Plan, plan_of
from goldener_drache.coach.reasons import Reason, reasons
from goldener_drache.engine.findings import Analysis, Verdict
from goldener_drache.rules.actions import Action
from goldener_drache.rules.game import Game, View
from goldener_drache.rules.position import STORM_MOVES
from goldener_drache.rules.sight import Sight
from goldener_drache.work import Work

HINT_SIMULATIONS = 100_000


@dataclass(frozen=True)
class Advice:
    view: View
    verdicts: tuple[Verdict, ...]  # one for each legal action, the best first
    plan: Plan  # the best action and the rest of the turn, with the expected answers
    reasons: tuple[Reason, ...] = ()

    @property
    def seat(self) -> int:
        assert self.view.viewer is not None
        return self.view.viewer

    @property
    def best(self) -> Verdict:
        return self.verdicts[0]

    def of(self, action: Action) -> Verdict:
        return next(verdict for verdict in self.verdicts if verdict.action == action)

    def chance(self, verdict: Verdict) -> float:
        """The deciding seat's own, and never above that of the best action.

        An estimate can be higher where it rests on few visits, or is for a storm that can wait.
        """
        return min(verdict.chances[self.seat - 1], self.best.chances[self.seat - 1])


def advise(
    game: Game, sight: Sight, simulations: int = HINT_SIMULATIONS, seconds: float | None = None
) -> Work[Advice]:
    """For the seat to act, after set-up. The search gets only what the table shows that seat.

    Unless `seconds` cuts the search short, seats that see the same get the same advice.
    """
    return advise_view(sight.shown(game, game.to_act), simulations, seconds)


def advise_view(view: View, simulations: int, seconds: float | None = None) -> Work[Advice]:
    found = yield from _search(view, simulations, seconds, thorough=True)
    plan = plan_of(view, (step.action for step in found.plan))
    if found.best.win and view.mover == view.viewer and plan[-1].after.winner != view.viewer:
        plan = yield from _keep_win(view, plan, simulations, seconds and seconds / STORM_MOVES)
    return Advice(view, found.verdicts, plan, (yield from reasons(view, found.verdicts, plan)))


def _keep_win(view: View, plan: Plan, simulations: int, seconds: float | None) -> Work[Plan]:
    """The plan, as far as each of its actions is proven to keep the win.

    The search only glances at the rest of the turn, and could throw away the win that it promises.
    """
    kept: Plan = ()
    while True:
        kept += plan[: 2 if plan[0].after.turn.asked else 1]
        view = View(kept[-1].after, view.winds, view.viewer)
        if view.mover != view.viewer:
            return kept
        found = yield from _search(view, simulations, seconds, thorough=False)
        if not found.best.win:
            return kept
        plan = plan_of(view, (step.action for step in found.plan))


def _search(view: View, simulations: int, seconds: float | None, thorough: bool) -> Work[Analysis]:
    return engine.analysing(
        view, seed=0, simulations=simulations, seconds=seconds, thorough=thorough
    )
