import pytest

from goldener_drache.tables.errors import Invalid
from goldener_drache.tables.limits import Actions, Name, Rounds
from goldener_drache.tables.options import Options
from goldener_drache.tables.parsing import parse
from goldener_drache.tables.studies import Viewer


@pytest.mark.parametrize(
    ("kind", "value", "message"),
    [
        (int, True, "x: must be a whole number"),
        (int, "3", "x: must be a whole number"),
        (Rounds, 301, "x: must be 1 to 300"),
        (Viewer | None, True, "x: must be one of 1, 2, 3, 4, 5, all"),
        (Actions, "storm", "x: must be a list"),
        (Actions, [1] * 10_001, "x: must have at most 10000 items or characters"),
        (Actions, ["storm", None], "x.1: must be text"),
        (Name | None, "n" * 41, "a name has at most 40 characters"),
        (Name, "\ud800", "x: has the wrong form"),
        (Options, [], "x: has the wrong form"),
        (Options, {"hint": True}, "x.hint: is unknown"),
        (Options, {"turn_seconds": float("nan")}, "x.turn_seconds: must be 1 to 86400"),
    ],
)
def test_a_misfit_is_refused_by_its_place_and_cause(kind, value, message):
    with pytest.raises(Invalid) as refusal:
        parse(kind, value, "x")
    assert str(refusal.value) == message


def test_what_is_left_out_gets_its_default():
    assert parse(Options, {"turn_seconds": 5}, "x") == Options(True, False, None, None, 5)
