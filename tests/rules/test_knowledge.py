import random
from collections import Counter

from tests.games import play
from tests.rules.diagrams import after, drawn, stones

GAME = drawn(
    """
    1 2 3
    . . .
    . G .
    """,
    "S SE N E W",
    "E W N S SW",
)


def test_a_seat_knows_its_own_stones_and_not_even_the_one_under_a_rival():
    assert stones(GAME.view(1), 1) == "SW | S SE N E W"
    assert stones(GAME.view(1), 2) == stones(GAME.view(None), 1) == "? | ? ? ? ? ?"


def test_a_laid_stone_is_shown_vetoed_or_not():
    for actions in ("move 2", "move 2; lightning"):
        assert stones(after(GAME, actions).view(None), 1) == "? | S ? ? ? ?"


def test_a_passed_stone_is_shown():
    assert stones(drawn("1 2", "N").play("pass").view(None), 1) == "? | ? ? ? ? N"


def test_the_owner_answers_before_the_mover_sees_the_stone_under_the_dragon():
    assert stones(GAME.play("move 2").view(1), 2) == "? | ? ? ? ? ?"


def test_a_freed_stone_is_known_to_the_mover_and_its_first_owner_only():
    game = after(GAME, "move 2; allow")
    freed = [str(game.view(viewer).seat(1).holder[-1]) for viewer in (1, 2, 3, None)]
    assert freed == ["SE", "SE", "?", "?"]


def test_a_view_draws_no_conclusions_by_elimination():
    game = after(drawn("1 V 2", "N S E W SE"), "storm; pass; pass; pass; pass; pass")
    assert stones(game.view(2), 1) == "? | N S E W SE"


def test_only_the_seat_to_act_sees_legal_actions():
    game = GAME.play("move 2")
    assert [len(game.view(viewer).legal_actions()) for viewer in (1, 2, 3, None)] == [0, 2, 0, 0]


def test_the_history_hides_a_rivals_start_but_not_the_side():
    game = play("start N S SE SW E W;" * 4 + "start S N SE SW E W right", players=5)
    history = [str(action) for action in game.view(1).history]
    assert history[:2] == ["start N S SE SW E W", "start ? ? ? ? ? ?"]
    assert history[4] == "start ? ? ? ? ? ? right"


def test_everything_is_open_once_the_game_is_over():
    game = after(GAME, "move 1; move 1")
    assert game.winner == 1
    view = game.view(None)
    assert [view.seat(seat) for seat in (1, 2, 3)] == [game.seat(seat) for seat in (1, 2, 3)]
    assert view.history == game.history


def test_samples_are_uniform_and_independent_between_rivals():
    view = after(drawn("1 V 2 V 3"), "pass;" * 8 + "pass").view(1)  # three unseen in each rival
    rng = random.Random(1)
    counts = Counter(view.sample(rng).winds for _ in range(3600))
    assert len(counts) == 36
    chi_square = sum((count - 100) ** 2 / 100 for count in counts.values())
    assert chi_square < 66.6  # the 99.9% point, with 35 degrees of freedom
