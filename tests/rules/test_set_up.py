import pytest

from goldener_drache import Game
from tests.games import play
from tests.rules.diagrams import stones, why_not

START = "start N S SE SW E W"


def test_a_seat_has_no_field_and_no_stones_until_it_has_set_up():
    game = play(START)
    assert (str(game.seat(1).field), stones(game, 1)) == ("e1", "N | S SE SW E W")
    seat = game.seat(2)
    assert (seat.field, seat.under, seat.holder) == (None, None, ())
    assert (seat.storms, seat.lightning) == (2, 2)
    assert (game.to_act, game.mover, game.moves_left, game.round) == (2, None, 0, 0)


@pytest.mark.parametrize(("side", "field"), [("left", "c1"), ("right", "h1")])
def test_seats_start_on_their_numbers_and_seat_5_chooses(side, field):
    game = play(f"{START};" * 4 + f"{START} {side}", players=5)
    fields = [str(game.seat(seat).field) for seat in range(1, 6)]
    assert fields == ["e1", "f1", "d1", "g1", field]


def test_every_order_is_a_legal_start():
    assert len(set(Game.new().legal_actions())) == 720
    assert len(set(play(f"{START};" * 4, players=5).legal_actions())) == 1440


def test_refusals():
    assert why_not(Game.new(), "move 1") == "seat 1 must set up first"
    assert why_not(Game.new(), f"{START} left") == "only seat 5 chooses a field"
    assert "left or the right" in why_not(play(f"{START};" * 4, players=5), START)
    assert why_not(play(f"{START}; {START}"), START) == "every seat has set up"


@pytest.mark.parametrize(
    ("options", "cause"),
    [({"players": 1}, "2 to 5"), ({"players": 6}, "2 to 5"), ({"round_limit": 0}, "round limit")],
)
def test_a_game_that_cannot_be(options, cause):
    with pytest.raises(ValueError, match=cause):
        Game.new(**options)


@pytest.mark.parametrize("number", [0, -1, 3, "1"])
def test_a_seat_that_is_not_there(number):
    for ask in (Game.new().seat, Game.new().view):
        with pytest.raises(ValueError, match="seats count from 1 to 2"):
            ask(number)
