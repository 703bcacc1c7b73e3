"""The compiled engine, which searches for the stronger bots and for the coach. Internal.

This module is the seam: it hides whether Numba or WebAssembly runs the kernel. Importing it costs
nothing and needs no library. NumPy and the kernel come with `warm_up`, or with the first search.
"""

import threading
from collections.abc import Callable, Collection
from random import Random
from typing import ParamSpec

from goldener_drache.engine.errors import EngineUnavailable
from goldener_drache.engine.findings import Analysis
from goldener_drache.engine.home import IN_BROWSER, is_installed
from goldener_drache.engine.style import Style
from goldener_drache.rules.actions import Action
from goldener_drache.rules.game import View
from goldener_drache.work import Work, finish

__all__ = [
    "Analysis",
    "EngineUnavailable",
    "Style",
    "analyse",
    "analysing",
    "deciding",
    "estimate",
    "is_installed",
    "is_ready",
    "warm_up",
]

_Arguments = ParamSpec("_Arguments")

_lock = threading.Lock()
_ready = threading.Event()


def is_ready() -> bool:
    """Whether a search can start without waiting for `warm_up`."""
    return _ready.is_set()


def warm_up() -> None:
    """Return once the engine is ready, or raise `EngineUnavailable`.

    Any number of threads and processes may call it at once.
    """
    with _lock:
        if is_ready():
            return
        if not is_installed():
            raise EngineUnavailable("no_engine")
        try:
            if IN_BROWSER:
                from goldener_drache.engine.wasm.loading import load
            else:
                from goldener_drache.engine.native.loading import load
            load()
        except Exception as error:
            cause = f"{type(error).__name__}: {error}".splitlines()[0]
            raise EngineUnavailable("engine_failed", cause=cause) from error
        _ready.set()


def deciding(
    view: View,
    style: Style,
    rng: Random,
    preferred: Collection[Action] | None = None,
    *,
    seconds: float | None = None,
    simulations: int | None = None,
    cores: int = 1,
) -> Work[Action]:
    """Choose for the viewer, who must be to act. Neither warming up nor a pause takes its time.

    After set-up, it keeps to the `preferred` actions, if any are given, but for `style.insight`.
    """
    warm_up()
    from goldener_drache.engine.decision import decide
    from goldener_drache.engine.search.budget import Budget

    budget = Budget(seconds, simulations)
    return (yield from budget.excusing_pauses(decide(view, style, rng, budget, cores, preferred)))


def analysing(
    view: View,
    *,
    seed: int | None = None,
    seconds: float | None = None,
    simulations: int | None = None,
    thorough: bool = True,
    plan: bool = True,
) -> Work[Analysis]:
    """Judge every legal action of the viewer, who must be to act after set-up.

    `thorough` gives half of the search to all actions alike, so that bad ones are judged too.
    `plan` spends up to a quarter of the budget on the rest of the turn.
    """
    warm_up()
    from goldener_drache.engine.judgement import judge
    from goldener_drache.engine.search.budget import Budget

    budget = Budget(seconds, simulations)
    return (yield from budget.excusing_pauses(judge(view, Random(seed), budget, thorough, plan)))


def _without_pauses(start: Callable[_Arguments, Work[Analysis]]) -> Callable[_Arguments, Analysis]:
    return lambda *arguments, **options: finish(start(*arguments, **options))


analyse = _without_pauses(analysing)


def estimate(view: View) -> tuple[float, ...]:
    """Each seat's chance to win by the net alone, from any view. Seat 1 comes first."""
    warm_up()
    from goldener_drache.engine import judgement

    return judgement.estimate(view)
