"""What a search found out about an action."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from goldener_drache.engine.kernel.state import UNDECIDED


class Option(NamedTuple):
    """One action at the root. The fields are those of a node."""

    action: int
    chances: tuple[float, ...]
    visits: int
    outcomes: int
    clock: int

    def is_won(self, seat: int) -> bool:
        return self.outcomes == 1 << seat

    def is_lost(self, seat: int) -> bool:
        return not self.outcomes & (1 << seat | 1 << UNDECIDED)


def pooled(findings: Sequence[Option]) -> Option:
    """The findings of several trees on the same action, as one. Any tree's proof stands."""
    surest = min(findings, key=lambda option: (option.outcomes.bit_count(), option.clock))
    surest = surest._replace(visits=sum(option.visits for option in findings))
    if len(findings) == 1 or surest.outcomes.bit_count() == 1:
        return surest
    weights = [option.visits + 1 for option in findings]
    chances = np.average([option.chances for option in findings], axis=0, weights=weights)
    return surest._replace(chances=tuple(chances.tolist()))
