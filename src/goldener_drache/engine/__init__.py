"""The compiled engine: the levels `strong`, `master` and `uct`, and analysis for a coach.

Importing this module does not import Numba; `warm_up` does, and so does the first real decision.
"""

from goldener_drache.engine.findings import Analysis
from goldener_drache.engine.levels import create
from goldener_drache.engine.loading import is_ready, warm_up
from goldener_drache.rules.game import View

__all__ = ["Analysis", "analyse", "create", "estimate", "is_ready", "warm_up"]


def analyse(
    view: View,
    *,
    seed: int | None = None,
    seconds: float | None = None,
    simulations: int | None = None,
    thorough: bool = True,
    plan: bool = True,
) -> Analysis:
    """Judge every legal action of the viewer, who must be to act after set-up.

    `thorough` gives half of the search to all actions alike, so that bad ones are judged too.
    `plan` spends up to a quarter of the budget on the rest of the turn.
    """
    warm_up()
    from goldener_drache.engine import judgement

    return judgement.analyse(view, seed, seconds, simulations, thorough, plan)


def estimate(view: View) -> tuple[float, ...]:
    """Each seat's chance to win by the net alone, from any view. Seat 1 comes first."""
    warm_up()
    from goldener_drache.engine import judgement

    return judgement.estimate(view)
