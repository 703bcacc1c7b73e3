"""Shares of one whole that are shown together."""

from collections.abc import Sequence


def rounded_shares(shares: Sequence[float], parts: int = 100) -> list[float]:
    """Each as a whole number of `parts`, so that they add up to 1. Only nothing becomes 0."""
    whole = sum(shares) or 1
    exact = [parts * share / whole for share in shares]
    counts = [max(1, int(one)) if one else 0 for one in exact]
    while sum(counts) > parts:
        counts[counts.index(max(counts))] -= 1
    while sum(counts) < round(sum(exact)):
        counts[max(range(len(counts)), key=lambda n: exact[n] - counts[n])] += 1
    return [count / parts for count in counts]
