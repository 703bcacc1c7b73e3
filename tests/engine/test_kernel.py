"""The kernel against the readable rules."""

import random
from collections import Counter

import pytest

from goldener_drache import Game
from goldener_drache.engine.kernel import playout
from goldener_drache.engine.kernel.dice import new_dice
from goldener_drache.engine.kernel.state import UNDECIDED, UNSEEN, pack
from goldener_drache.engine.kernel.terrain import NO_WAY, landscape
from goldener_drache.engine.training.boards import random_board
from goldener_drache.rules.board import Field
from goldener_drache.rules.perft import perft
from tests.engine.boards import BOARDS, TRAP, set_up
from tests.engine.probes import fields, follow
from tests.games import play, random_game

GENERATED = {f"generated {seed}": random_board(random.Random(seed)) for seed in range(4)}
ALL_BOARDS = BOARDS | GENERATED


@pytest.mark.parametrize("players", [2, 3, 4, 5])
@pytest.mark.parametrize("name", ALL_BOARDS)
def test_random_games_match_the_rules(name, players):
    for seed in range(4):
        follow(random_game(seed, players, ALL_BOARDS[name], round_limit=15))


def test_games_with_fewer_cards_match_the_rules():
    for seed in range(4):
        games = random_game(seed, 3, round_limit=15, cards={1: (0, 1), 3: (1, 0)})
        follow(games)
    before_set_up = pack(games[0])
    assert before_set_up.storms[:3].tolist() == [0, 2, 1]
    assert before_set_up.lightning[:3].tolist() == [1, 2, 0]


def test_the_last_round_ends_a_game_undecided():
    assert follow(random_game(1, players=3, round_limit=2)).outcome == UNDECIDED


@pytest.mark.parametrize("players", [2, 3, 4, 5])
@pytest.mark.parametrize("name", BOARDS)
def test_perft_matches_the_rules(name, players):
    games = random_game(players, players, BOARDS[name], round_limit=4)[players:]
    for game in (games[0], games[len(games) // 2], games[-4:][0], games[-1]):
        for depth in (0, 1, 6):
            assert playout.perft(game, depth) == perft(game, depth)


def test_random_play_is_as_long_as_in_the_rules():
    steps, game = 300_000, Game.new(2)
    dice = new_dice(random.Random(1))
    games = playout.random_steps(landscape(game.board).terrain, pack(game), dice, steps)
    lengths = [len(random_game(seed)) - 3 for seed in range(300)]
    assert steps / games == pytest.approx(sum(lengths) / len(lengths), rel=0.08)


def test_a_view_packs_no_wind_that_it_has_not_seen():
    state = pack(set_up(1, players=3).view(2))
    assert Counter(state.wind[:18].tolist())[UNSEEN] == 12
    assert state.unseen == 0b111111_000000_111111


def test_the_sixth_wind_follows_from_the_other_five():
    game = play("start N S SE SW E W; start N S SE SW E W; storm" + "; move 1" * 5)
    assert game.view(2).winds[0] is None
    assert pack(game.view(2)).unseen == 0
    assert fields(pack(game.view(2))) == fields(pack(game))


def test_fields_are_numbered_from_gold_to_those_with_no_way():
    found = landscape(TRAP)
    assert found.numbers[Field(2, 0)] == 1
    assert found.numbers[Field(0, 3)] == len(found.numbers)
    assert found.effort[-1] == NO_WAY
    assert list(found.effort[1:]) == sorted(found.effort[1:])


def test_any_round_limit_fits():
    assert pack(Game.new(5, round_limit=10**30)).turn_limit > 10**8
