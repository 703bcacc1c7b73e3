"""What the search makes of one decision, from the deciding seat's view alone."""

from dataclasses import dataclass

from goldener_drache import engine
from goldener_drache.coach.reasons import Reason, reasons
from goldener_drache.coach.steps import Step, walk
from goldener_drache.engine.findings import Verdict
from goldener_drache.rules.actions import Action
from goldener_drache.rules.game import View

HINT_SIMULATIONS = 100_000


@dataclass(frozen=True)
class Advice:
    view: View
    verdicts: tuple[Verdict, ...]  # one for each legal action, the best first
    plan: tuple[Step, ...]  # the best action and the rest of the turn, with the expected answers

    @property
    def seat(self) -> int:
        assert self.view.viewer is not None
        return self.view.viewer

    @property
    def best(self) -> Verdict:
        return self.verdicts[0]

    @property
    def reasons(self) -> tuple[Reason, ...]:
        return reasons(self.view, self.verdicts, self.plan)

    def of(self, action: Action) -> Verdict:
        return next(verdict for verdict in self.verdicts if verdict.action == action)

    def chance(self, verdict: Verdict) -> float:
        """The deciding seat's own, and never above that of the best action.

        An estimate can be higher where it rests on few visits, or is for a storm that can wait.
        """
        return min(verdict.chances[self.seat - 1], self.best.chances[self.seat - 1])


def advise(view: View, simulations: int = HINT_SIMULATIONS, seconds: float | None = None) -> Advice:
    """Unless `seconds` cuts the search short, equal views get equal advice."""
    found = engine.analyse(view, seed=0, simulations=simulations, seconds=seconds)
    return Advice(view, found.verdicts, tuple(walk(view, (step.action for step in found.plan))))
