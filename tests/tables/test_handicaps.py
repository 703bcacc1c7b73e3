from itertools import pairwise

import pytest

from goldener_drache.rules.cards import Cards
from goldener_drache.tables.handicaps import STEPS, shifted

ALL, FIRST, SECOND, NONE = STEPS[0], STEPS[1], STEPS[2], STEPS[-1]


def test_each_step_takes_one_card_away():
    assert (ALL, NONE) == ((2, 2), (0, 0))
    for more, fewer in pairwise(STEPS):
        assert sorted(a - b for a, b in zip(more, fewer, strict=True)) == [0, 1]


@pytest.mark.parametrize(
    ("hands", "changes"),
    [
        ([ALL, ALL], {1: FIRST}),
        ([FIRST, ALL], {1: SECOND}),
        ([NONE, ALL], {}),
        ([ALL, SECOND], {2: FIRST}),
        ([FIRST, FIRST], {2: ALL}),
        ([ALL, SECOND, ALL], {1: FIRST}),
        ([ALL, SECOND, FIRST], {2: FIRST, 3: ALL}),
        ([NONE, FIRST, ALL], {2: ALL}),
        ([Cards(2, 0), ALL], {1: (1, 0)}),
        ([ALL, Cards(0, 1)], {2: (1, 1)}),
    ],
)
def test_when_seat_1_wins_the_others_gain_a_step(hands, changes):
    assert shifted(hands, winner=1) == changes
