"""The house rule of fewer cards."""

import pickle
import random

import numpy as np
import pytest

from goldener_drache import Game
from tests.games import random_game
from tests.rules.diagrams import after, legal, why_not

START = "start N S SE SW E W"


def hands(known):
    seats = map(known.seat, range(1, known.players + 1))
    return [(seat.storms, seat.lightning) for seat in seats]


def test_everyone_sees_the_cards_from_before_set_up():
    game = Game.new(players=3, cards={2: (1, 0)})
    for _ in range(4):
        for known in game, game.view(None), game.view(1).sample(random.Random(0)):
            assert hands(known) == [(2, 2), (1, 0), (2, 2)]
        game = game.play(game.legal_actions()[0])


def test_a_seat_without_cards_cannot_storm_and_is_not_asked():
    game = after(Game.new(cards={1: (0, 2), 2: (2, 0)}), f"{START}; {START}")
    assert legal(game) == "move 1; move 2"
    assert why_not(game, "storm") == "no storm card is left"
    assert (game.play("move 2").to_act, str(game.play("move 2").seat(2).field)) == (1, "f2")


def test_a_game_remembers_the_cards_that_it_began_with():
    new, *_, end = random_game(1, players=3, cards={2: (1, 1), 3: [2, np.int64(0)]})
    assert hands(end) != hands(new)
    assert end.cards == {2: (1, 1), 3: (2, 0)}
    assert end.restarted() == new != Game.new(3)
    assert pickle.loads(pickle.dumps(end)) == end


@pytest.mark.parametrize("cards", [None, {}, {1: (2, 2)}])
def test_all_cards_make_an_ordinary_game(cards):
    assert (Game.new(cards=cards), Game.new(cards=cards).cards) == (Game.new(), {})


@pytest.mark.parametrize("seat", [0, 3, "2", 1.0, True, None])
def test_cards_for_no_seat_are_refused(seat):
    with pytest.raises(ValueError, match=f"no seat {seat!r} for cards: seats count from 1 to 2"):
        Game.new(cards={seat: (1, 1)})


@pytest.mark.parametrize("hand", [(3, 0), (0, -1), (1,), (1, 1, 1), 1, "10", (1.0, 1), (True, 0)])
def test_impossible_cards_are_refused(hand):
    with pytest.raises(ValueError, match=r"seat 2's cards must be \(storms, lightning\), each 0"):
        Game.new(cards={2: hand})


def test_cards_that_do_not_go_by_seat_are_refused():
    with pytest.raises(TypeError, match="cards go by seat"):
        Game.new(cards=[(1, 0), (2, 2)])
