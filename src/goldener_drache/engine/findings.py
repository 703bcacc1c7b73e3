"""What an analysis found. Chances go by seat, seat 1 first; an undecided game is shared by all."""

from dataclasses import dataclass
from typing import NamedTuple

from goldener_drache.rules.actions import Action


class Length(NamedTuple):
    """When a proven end comes against the best defence, at the latest. The less, the sooner."""

    turns: int  # 0 for the turn in progress, 1 for the next seat's, and so on
    move: int  # the move of that turn, from 1 to 5


@dataclass(frozen=True)
class Verdict:
    """One legal action. A proof holds in every world that fits the view."""

    action: Action
    chances: tuple[float, ...]
    visits: int
    win: Length | None = None  # the viewer wins, whatever the others do
    loss: Length | None = None  # a rival wins, if rivals take the wins that they can force
    winner: int | None = None  # the seat, if it is proven which


class PlannedAction(NamedTuple):
    seat: int
    action: Action


@dataclass(frozen=True)
class Analysis:
    verdicts: tuple[Verdict, ...]  # the best first
    plan: tuple[PlannedAction, ...]  # the best action and the rest of the turn, with answers
    simulations: int

    @property
    def best(self) -> Verdict:
        return self.verdicts[0]

    @property
    def chances(self) -> tuple[float, ...]:
        """Those of the position: after its best action."""
        return self.best.chances

    def of(self, action: Action) -> Verdict:
        return {verdict.action: verdict for verdict in self.verdicts}[action]
