"""How sure a measured win rate is."""

from math import sqrt
from statistics import NormalDist

_Z = NormalDist().inv_cdf(0.975)


def interval(wins: float, games: int) -> tuple[float, float]:
    """The 95% Wilson interval of a win rate, which stays honest near 0 and 1."""
    if games == 0:
        return 0.0, 1.0
    centre = wins + _Z**2 / 2
    margin = _Z * sqrt(wins * (games - wins) / games + _Z**2 / 4)
    scale = games + _Z**2
    return max(0.0, (centre - margin) / scale), min(1.0, (centre + margin) / scale)
