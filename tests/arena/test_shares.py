import pytest
from hypothesis import given
from hypothesis import strategies as st

from goldener_drache.arena.shares import rounded_shares


@pytest.mark.parametrize(
    ("shares", "percents"),
    [([107, 93], [54, 46]), ([1, 1, 1], [34, 33, 33]), ([0.999, 0.0005, 0.0005, 0], [98, 1, 1, 0])],
)
def test_the_largest_remainder_is_rounded_up(shares, percents):
    assert [round(100 * share) for share in rounded_shares(shares)] == percents


@given(st.lists(st.integers(0, 2000), min_size=2, max_size=6).filter(any))
def test_shares_add_up_to_100_and_only_nothing_is_0(shares):
    percents = [round(100 * share) for share in rounded_shares(shares)]
    assert sum(percents) == 100
    assert list(map(bool, percents)) == list(map(bool, shares))
