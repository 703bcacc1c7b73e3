"""How a search chooses, apart from its budget."""

from typing import NamedTuple


class Style(NamedTuple):
    guided: bool  # by the net and the solver, or else by random playouts
    favourites: int = 1  # a set-up is a secret only if it varies: it is one of this many best
    whim: float = 0  # in an even duel, any action within this much of the best chance may be played
    blur: float = 0  # or each action of a duel is overrated by up to this much, in log-odds
    crowd_blur: float = 0  # the same in a larger game, where it is divided by the number of rivals
    insight: float | None = None  # the gain in chance for which it leaves the preferred actions
