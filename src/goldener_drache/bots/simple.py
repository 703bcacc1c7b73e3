"""The bots that look one move ahead at most: `random` and `greedy`."""

import math
from random import Random

from goldener_drache.bots.bot import choices, front_wind
from goldener_drache.bots.race import allowed, flights, lead, setback
from goldener_drache.rules.actions import ALLOW, LIGHTNING, STORM, Action
from goldener_drache.rules.game import View


class SimpleBot:
    """Sorts a decision into set-up, an answer or a move. Left as it is, each is made at random."""

    def __init__(self, seed: int | None = None) -> None:
        self._rng = Random(seed)

    def choose(self, view: View) -> Action:
        actions = self._choices(view)
        if len(actions) == 1:
            return actions[0]
        if view.position.in_setup:
            return self._set_up(view, actions)
        if view.position.turn.asked:
            return LIGHTNING if self._vetoes(view) else ALLOW
        return self._move(view, actions)

    def _choices(self, view: View) -> list[Action]:
        return choices(view)

    def _set_up(self, view: View, starts: list[Action]) -> Action:
        return self._rng.choice(starts)

    def _vetoes(self, view: View) -> bool:
        return self._chance(0.5)

    def _move(self, view: View, actions: list[Action]) -> Action:
        return self._rng.choice(actions)

    def _chance(self, probability: float) -> bool:
        return self._rng.random() < probability


class RandomBot(SimpleBot):
    """Every legal action is as likely as any other."""


class GreedyBot(SimpleBot):
    """Takes the move that gains most at once, vetoes any setback, and storms near gold."""

    STORM_WITHIN = 4

    def _vetoes(self, view: View) -> bool:
        return setback(view.position) > 0

    def _move(self, view: View, actions: list[Action]) -> Action:
        position, wind = view.position, front_wind(view)
        mover = position.turn.mover
        leads = {a: lead(allowed(position, a, wind), mover) for a in actions if a != STORM}
        # Ties are broken at random, so that no seat is picked on.
        best = max(self._rng.sample(list(leads), len(leads)), key=leads.__getitem__)
        is_near = flights(position, mover) <= self.STORM_WITHIN
        return STORM if STORM in actions and is_near and leads[best] < math.inf else best
