import math
import subprocess
import sys

import numpy as np
import pytest

from goldener_drache import Board, Game
from goldener_drache.arena.match import Match
from goldener_drache.arena.play import play_game
from goldener_drache.bots import create_bot
from goldener_drache.bots.ladder import PLANNERS
from tests.games import SMALL_BOARD, play

SIMPLE = ["random", "greedy", "level1", "level3"]
SENSIBLE = SIMPLE[1:]

# Gold lies north, and the southern row is a trap with no way back.
UPSIDE_DOWN = Board.parse("""
    . . G . . . -
    . V . . V . -
    5 1 2 3 4 5 -
    - - - - - - .
""")


def column(flights):
    """Seats 1 and 2 start this many flights north of a golden row."""
    return Board.parse("\n".join(["5 1 . 2 3 4 5", *["......."] * (flights - 1), "GGGGGGG"]))


def choices(level, game, seeds=20):
    view = game.view(game.to_act)
    return {str(create_bot(level, seed=seed).choose(view)) for seed in range(seeds)}


@pytest.mark.parametrize("level", SIMPLE)
@pytest.mark.parametrize("players", [2, 3, 4, 5])
@pytest.mark.parametrize("board", [SMALL_BOARD, UPSIDE_DOWN], ids=["small", "upside down"])
def test_a_level_plays_whole_games_and_repeats_them_from_a_seed(level, players, board):
    first, again, other = (
        play_game([create_bot(level, seed=seed + n) for n in range(players)], board)
        for seed in (0, 0, 10)
    )
    assert first.is_over
    assert first == again
    assert first != other


@pytest.mark.parametrize("level", SENSIBLE)
def test_a_winning_move_is_taken(level):
    game = play("start N S E SE SW W; start N S E SE SW W", board=column(1))
    assert choices(level, game) == {"move 1"}


@pytest.mark.parametrize("level", SENSIBLE)
def test_no_rival_is_put_on_gold(level):
    board = Board.parse("5 1 . 2 3 4 5\n. V . G . . .")
    game = play("start N S E SE SW W; start N S E SE SW W", board=board)
    assert "move 2" in map(str, game.legal_actions())
    assert choices(level, game, seeds=60) <= {"pass", "storm"}


@pytest.mark.parametrize(("flights", "expected"), [(4, "storm"), (5, "move 1")])
def test_greedy_storms_within_four_flights(flights, expected):
    game = play("start N S E SE SW W; start N S E SE SW W", board=column(flights))
    assert choices("greedy", game) == {expected}


@pytest.mark.parametrize("level", ["greedy", "level3"])
@pytest.mark.parametrize(("wind", "expected"), [("N S", "lightning"), ("S N", "allow")])
def test_a_setback_is_vetoed_and_a_gift_is_not(level, wind, expected, monkeypatch):
    monkeypatch.setitem(PLANNERS, "level3", PLANNERS["level3"]._replace(forgets=0))
    board = Board.parse("\n".join([".......", "51.2345", *["......."] * 6, "GGGGGGG"]))
    game = play(f"start E {wind} SE SW W; start E S N SE SW W; move 2", board=board)
    assert choices(level, game) == {expected}


def test_level3_plans_a_win_that_needs_all_five_moves_of_a_storm():
    board = Board.parse("""
        - 1 . - 2 3 4 5 5
        - - . - . . . . .
        - - - . . . . . .
        - G . - - - - - -
    """)
    game = play("start N E S SE SW W; start N S E SE SW W", board=board)
    bot = create_bot("level3", seed=0)
    while game.to_act == 1:
        game = game.play(bot.choose(game.view(1)))
    assert game.winner == 1
    assert " ".join(map(str, game.history[2:])) == "move 1 move 1 storm move 1 move 1 move 1"


@pytest.mark.parametrize(
    ("names", "low", "high"),
    [
        (("level3", "greedy"), 0.7, 1),
        (("level1", "greedy"), 0.2, 0.5),
        (("level1", "random"), 0.8, 1),
    ],
)
def test_the_levels_are_as_strong_as_they_should_be(names, low, high):
    outcomes = list(Match(names, seed=1).outcomes(200))
    wins = sum(o.winner is not None and o.entrants[o.winner - 1] == 0 for o in outcomes)
    assert low <= wins / len(outcomes) <= high


def test_level3_does_not_play_one_game_over_and_over():
    outcomes = list(Match(("level3", "level3"), seed=1, keep_records=True).outcomes(30))
    assert len({outcome.record for outcome in outcomes}) >= 24
    assert 7 <= sum(outcome.winner == 1 for outcome in outcomes) <= 23


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"level": "grandmaster"}, "no level 'grandmaster': use one of level1 to level10, ran"),
        ({"level": None}, "no level 'None'"),
        ({"seed": "7"}, "seed must be a whole number"),
        ({"seconds": 0}, "seconds must be"),
        ({"seconds": math.nan}, "seconds must be"),
        ({"seconds": math.inf}, "seconds must be"),
        ({"seconds": "1"}, "seconds must be"),
        ({"simulations": 0}, "simulations must be"),
        ({"simulations": 2.5}, "simulations must be"),
        ({"cores": 0}, "cores must be"),
        ({"seconds": 1, "simulations": 1}, "not both"),
    ],
)
def test_a_bad_option_is_named(options, cause):
    with pytest.raises(ValueError, match=cause):
        create_bot(**{"level": "level10", **options})


def test_numpy_numbers_are_options_too():
    view = Game.new().view(1)
    bot = create_bot("level3", seed=np.int64(3), simulations=np.int32(5))
    assert bot.choose(view) == create_bot("level3", seed=3).choose(view)


def test_a_bot_says_why_it_cannot_choose():
    bot, game = create_bot("level3"), Game.new()
    with pytest.raises(TypeError, match="from a view"):
        bot.choose(game)
    with pytest.raises(ValueError, match="seat 1 is to act"):
        bot.choose(game.view(2))
    with pytest.raises(ValueError, match="over"):
        bot.choose(play_game([bot, bot], SMALL_BOARD).view(1))


def test_the_simple_levels_import_no_heavy_library():
    code = (
        "import sys; from goldener_drache.arena.match import Match;"
        f"Match({tuple(SIMPLE)}, 0).play(1); print(sys.modules.keys() & {{'numba', 'numpy'}})"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
