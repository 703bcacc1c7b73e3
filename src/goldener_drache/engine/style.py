"""How a search chooses, apart from its budget."""

from typing import NamedTuple


class Style(NamedTuple):
    guided: bool = True  # by the net and the solver, or else by random playouts
    favourites: int = 1  # a set-up is a secret only if it varies: it is one of this many best
    blur: float = 0  # each action of a duel is overrated by up to this much, in log-odds
    crowd_blur: float = 0  # the same in a larger game, where it is divided by the number of rivals
    insight: float | None = None  # the gain in chance for which it leaves the preferred actions
