"""Wind stones."""

from dataclasses import dataclass
from enum import StrEnum

STONES_PER_SEAT = 6


class Wind(StrEnum):
    """The direction on a stone. There is no north-east and no north-west."""

    N = "N"
    E = "E"
    SE = "SE"
    S = "S"
    SW = "SW"
    W = "W"

    def __repr__(self) -> str:
        return f"Wind.{self.name}"


WINDS = tuple(Wind)

# Columns eastward and rows southward.
STEPS = {
    Wind.N: (0, -1),
    Wind.E: (1, 0),
    Wind.SE: (1, 1),
    Wind.S: (0, 1),
    Wind.SW: (-1, 1),
    Wind.W: (-1, 0),
}


@dataclass(frozen=True, slots=True)
class Stone:
    """A stone as one viewer knows it: `wind` is None if unseen; `origin` is its seat at set-up."""

    wind: Wind | None
    origin: int

    def __str__(self) -> str:
        return self.wind or "?"


def stones_of(seat: int) -> range:
    """The numbers of the stones that a seat sets up: the one under its dragon, then its holder.

    Everyone can follow a stone by its number, which says nothing about its wind.
    """
    return range((seat - 1) * STONES_PER_SEAT, seat * STONES_PER_SEAT)


def origin_of(stone: int) -> int:
    """The seat that set this stone up."""
    return stone // STONES_PER_SEAT + 1
