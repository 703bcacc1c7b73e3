import pytest

from goldener_drache import Game
from goldener_drache.rules.actions import every_start
from goldener_drache.tables.first_flight import first_flight, unblocked
from tests.service.people import HUMAN, OPEN, START, open_table

BOARD = "1 2 3 4 5 5\n. . . . . .\n. V . . . .\n. . . . . .\n. G . . . ."


def flight(person, seat, action):
    found = person.do("preview_start", seat=seat, action=action)
    hops = [f"{hop['source']} {hop['wind']}{' x' * hop['blocked']}" for hop in found["hops"]]
    return hops, found["nearer"]


def test_the_edge_a_rival_and_a_volcano_each_stop_a_stone(home):
    host = open_table(home, HUMAN, HUMAN, board=BOARD)
    assert flight(host, 1, "start N W E SE S SW") == (["a1 W x", "a1 E x", "a1 SE"], 1)
    assert flight(host, 1, "start N SE S SW E W") == (["a1 SE", "b2 S x", "b2 SW"], 2)
    assert host.see()["step"] == 0


def test_the_flight_ends_on_gold(home):
    host = open_table(home, HUMAN, HUMAN, board="1 2 3 4 5 5\n. . . . . .\n. G . . . .")
    assert flight(host, 1, "start N S SE SW E W") == (["a1 S", "a2 SE"], 2)


def test_seat_5_starts_on_its_side_even_at_the_east_end_of_the_widest_board(home):
    host = open_table(home, *[HUMAN] * 5, board=f"12345{'.' * 20}5\n{'.' * 25}G")
    assert flight(host, 5, "start N E S SE SW W right")[0] == ["z1 E x", "z1 S"]
    assert flight(host, 5, "start N E S SE SW W left")[0][0] == "e1 E"
    assert host.refused("preview_start", seat=5, action=START) == "side_needed"


def test_only_a_seats_holder_may_ask_and_only_about_a_start(home):
    host = open_table(home, HUMAN, OPEN)
    guest = host.invite()
    assert guest.refused("preview_start", seat=1, action=START) == "not_your_seat"
    assert guest.refused("preview_start", seat=2, action="move 1") == "must_set_up"


@pytest.mark.parametrize("seat", [1, 2, 3, 4, 5])
def test_no_order_keeps_a_blocked_first_stone_once_it_is_unblocked(seat):
    game = Game.new(5)
    for start in every_start(with_side=seat == 5)[::29]:
        hops = first_flight(game, seat, str(unblocked(game, seat, start)))["hops"]
        assert not hops[0]["blocked"]


def test_a_suggestion_does_not_begin_with_a_stone_that_a_rival_blocks(home):
    host = open_table(home, HUMAN, HUMAN, board="1 2 3 4 5 5\n. . . . . G")
    for _ in range(10):
        hops, _ = flight(host, 1, host.do("suggest_start", seat=1)["action"])
        assert hops[0] in ("a1 S", "a1 SE")
