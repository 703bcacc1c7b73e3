"""The cards that seats start with. A house rule lets a stronger player start with fewer."""

from collections.abc import Mapping, Sequence
from numbers import Integral
from typing import NamedTuple

CARDS = 2  # of each kind, by the rulebook


class Cards(NamedTuple):
    storms: int = CARDS
    lightning: int = CARDS


ALL_CARDS = Cards()

CardsBySeat = Mapping[int, Sequence[int]]  # storms and lightning


def dealt(players: int, cards: CardsBySeat) -> tuple[Cards, ...]:
    """Every seat's cards in order, or nothing if all have the rulebook's."""
    if not isinstance(cards, Mapping):
        raise TypeError(f"cards go by seat, as in {{2: (1, 0)}}, not {cards!r}")
    hands = [ALL_CARDS] * players
    for seat, hand in cards.items():
        if not _is_between(seat, 1, players):
            raise ValueError(
                f"there is no seat {seat!r} for cards: seats count from 1 to {players}"
            )
        is_pair = isinstance(hand, tuple | list) and len(hand) == len(Cards._fields)
        if not (is_pair and all(_is_between(count, 0, CARDS) for count in hand)):
            raise ValueError(
                f"seat {seat}'s cards must be (storms, lightning), each 0 to {CARDS}, not {hand!r}"
            )
        hands[seat - 1] = Cards(*map(int, hand))
    return () if set(hands) == {ALL_CARDS} else tuple(hands)


def _is_between(value: object, least: int, most: int) -> bool:
    is_whole = isinstance(value, Integral) and not isinstance(value, bool)
    return is_whole and value in range(least, most + 1)
