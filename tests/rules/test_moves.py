import pytest

from tests.rules.diagrams import after, drawn, legal, looks_like, stones, why_not

OPEN_SKY = """
    . . . . . . .
    . . 1 . 2 . .
    . . . . . . .
    . . . . . . .
"""


@pytest.mark.parametrize(
    ("wind", "field"),
    [("N", "c1"), ("E", "d2"), ("SE", "d3"), ("S", "c3"), ("SW", "b3"), ("W", "b2")],
)
def test_a_dragon_flies_one_field_in_the_stones_direction(wind, field):
    assert str(drawn(OPEN_SKY, wind).play("move 1").seat(1).field) == field


def test_the_dragon_lands_on_the_stone_and_the_one_it_left_joins_the_holder():
    game = drawn(OPEN_SKY, "S E N SE SW")
    assert stones(game, 1) == "W | S E N SE SW"
    assert stones(game.play("move 1"), 1) == "S | E N SE SW W"


def test_moving_a_rival_takes_the_stone_under_its_dragon():
    game = after(drawn(OPEN_SKY, "S E N SE SW", "W N S SE SW"), "move 2; allow")
    assert looks_like(
        game,
        """
        . . . . . . .
        . . 1 . . . .
        . . . . 2 . .
        """,
    )
    assert stones(game, 1) == "W | E N SE SW E"
    assert stones(game, 2) == "S | W N S SE SW"
    assert game.seat(1).holder[-1].origin == 2


def test_a_turn_is_three_moves_and_a_round_is_a_turn_of_every_seat():
    game = drawn(OPEN_SKY, "S N W", "S N E")
    seen = []
    for dragon in (1, 1, 1, 2, 2, 2):
        game = game.play(f"move {dragon}")
        seen.append((game.round, game.mover, game.moves_left))
    assert seen == [(1, 1, 2), (1, 1, 1), (1, 2, 3), (1, 2, 2), (1, 2, 1), (2, 1, 3)]


def test_volcanoes_dragons_and_the_edge_block():
    game = drawn(
        """
        1 V 2 3 - 4 . 5
        """,
        "E",
    )
    assert why_not(game, "move 1") == "b1 is a red volcano"
    assert why_not(game, "move 2") == "dragon 3 is on d1"
    assert why_not(game, "move 3") == "dragon 3 would fly off the board"
    assert why_not(game, "move 5") == "dragon 5 would fly off the board"
    assert legal(game) == "move 4; storm"


@pytest.mark.parametrize("wind", ["N", "W", "SW"])
def test_the_board_does_not_wrap_around(wind):
    game = drawn("1 . . . . . .\n. . . . . . 2", wind)
    assert why_not(game, "move 1") == "dragon 1 would fly off the board"


def test_a_dragon_flies_diagonally_between_two_obstacles():
    game = drawn(
        """
        1 V
        2 .
        """,
        "SE",
    )
    assert looks_like(
        game.play("move 1"),
        """
        . V
        2 1
        """,
    )


def test_there_is_no_dragon_for_an_empty_seat():
    assert why_not(drawn(OPEN_SKY), "move 3") == "there is no dragon 3 in this game"


def test_a_move_that_hurts_is_compulsory():
    game = drawn(
        """
        . 2
        1 .
        G .
        """,
        "N",
    )
    assert legal(game) == "move 1; storm"
    assert why_not(game, "pass") == "a move is possible, and moving is compulsory"


def test_an_unplayable_stone_goes_to_the_back_and_counts_as_a_move():
    game = drawn("1 2", "N S E W SE")
    assert legal(game) == "pass; storm"
    game = game.play("pass")
    assert stones(game, 1) == "SW | S E W SE N"
    assert game.moves_left == 2


def test_nobody_has_to_put_a_rival_on_gold_but_may():
    game = drawn(
        """
        1 2
        V G
        """,
        "S",
    )
    assert legal(game) == "move 2; pass; storm"
    assert after(game, "move 2; allow").winner == 2


def test_who_spares_a_rival_the_gold_must_make_another_move():
    game = drawn(
        """
        1 2 3
        V G .
        """,
        "S",
    )
    assert legal(game) == "move 2; move 3; storm"


def test_ones_own_winning_move_is_compulsory_if_it_is_the_only_one():
    game = drawn(
        """
        1 2
        G V
        """,
        "S",
    )
    assert legal(game) == "move 1; storm"


def test_gold_ends_the_game_at_once():
    game = drawn("1 G 2", "E").play("move 1")
    assert (game.is_over, game.winner, game.to_act, game.mover) == (True, 1, None, None)
    assert game.legal_actions() == []
    assert why_not(game, "pass") == "the game is over"


def test_the_round_limit_ends_a_game_undecided():
    game = after(drawn("1 V 2", round_limit=1), "pass; pass; pass; pass; pass")
    assert not game.is_over
    game = game.play("pass")
    assert (game.is_over, game.winner, game.round) == (True, None, 1)


def test_a_win_on_the_very_last_move_stands():
    game = drawn("1 V 2 G", "N S W", "N S E", round_limit=1)
    assert after(game, "pass; pass; pass; pass; pass; move 2").winner == 2
