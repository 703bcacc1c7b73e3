import pytest

from tests.rules.diagrams import after, drawn, legal, looks_like, stones, why_not

WALLED_IN = "1 V 2"  # every stone is passed
ABREAST = """
    1 2 3
    . . .
    . . .
    . . .
"""


def passes(count):
    return ";".join(["pass"] * count)


@pytest.mark.parametrize("moves_before", [0, 1, 2])
def test_a_storm_makes_the_turn_five_moves_in_all(moves_before):
    game = after(drawn(WALLED_IN), "pass;" * moves_before + "storm")
    assert (game.moves_left, game.seat(1).storms) == (5 - moves_before, 1)
    assert after(game, passes(4 - moves_before)).mover == 1
    assert after(game, passes(5 - moves_before)).mover == 2


def test_one_storm_a_turn():
    game = after(drawn(WALLED_IN), "storm; pass; pass; pass")
    assert why_not(game, "storm") == "a storm was already played in this turn"


def test_each_storm_card_works_once():
    stormy_round = f"storm; {passes(5 + 3)}"
    game = after(drawn(WALLED_IN), f"{stormy_round}; {stormy_round}")
    assert why_not(game, "storm") == "no storm card is left"


def test_no_storm_once_the_stone_is_laid_until_that_move_has_ended():
    game = drawn(ABREAST, "S").play("move 2")
    assert why_not(game, "storm") == "seat 2 must answer first: lightning or allow"
    game = game.play("lightning")
    assert why_not(game, "storm") == "no storm once the stone has been laid"
    assert "storm" in legal(game.play("move 1"))


def test_the_owner_is_asked_out_of_turn():
    game = drawn(ABREAST, "S").play("move 3")
    assert looks_like(
        game,
        """
        1 2 3
        . . *
        """,
    )
    assert (game.mover, game.to_act, legal(game)) == (1, 3, "lightning; allow")


def test_nobody_is_asked_about_the_movers_own_dragon():
    game = drawn(ABREAST, "S").play("move 1")
    assert game.to_act == 1
    assert "nothing to answer" in why_not(game, "lightning")
    assert "nothing to answer" in why_not(game, "allow")


def test_a_veto_spends_a_card_and_is_not_a_move():
    before = drawn(ABREAST, "S")
    game = after(before, "move 2; lightning")
    assert looks_like(game, ABREAST)
    assert [stones(game, seat) for seat in (1, 2)] == [stones(before, seat) for seat in (1, 2)]
    assert (game.seat(2).lightning, game.moves_left) == (1, 3)
    assert why_not(game, "move 2") == "lightning protects dragon 2 from this stone"


def test_after_a_veto_the_mover_may_choose_its_own_dragon_or_another_rivals():
    assert legal(after(drawn(ABREAST, "S"), "move 2; lightning")) == "move 1; move 3"


def test_a_chain_of_vetoes_forces_the_mover_to_move_its_own_dragon():
    assert legal(after(drawn(ABREAST, "S"), "move 2; lightning; move 3; lightning")) == "move 1"


def test_after_a_veto_the_mover_passes_if_no_move_is_compulsory():
    game = drawn(
        """
        1 2 3
        V . G
        """,
        "S",
    )
    assert legal(after(game, "move 2; lightning")) == "move 3; pass"


def test_a_veto_protects_from_one_stone_only():
    game = after(drawn(ABREAST, "S SE"), "move 2; lightning; move 1")
    assert "move 2" in legal(game)


def test_even_a_move_onto_gold_can_be_vetoed():
    game = after(drawn("1 V 2 G", "E"), "move 2; lightning")
    assert (game.is_over, legal(game)) == (False, "pass")


def test_an_owner_without_lightning_is_not_asked():
    game = after(drawn(ABREAST, "S SE SW"), "move 2; lightning; move 1; move 2; lightning; move 1")
    assert looks_like(
        game.play("move 2"),
        """
        . . 3
        2 . .
        . 1 .
        """,
    )
