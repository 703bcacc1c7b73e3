import json
import random
import subprocess
import sys
from collections import Counter
from functools import cache
from pathlib import Path

import pytest

from goldener_drache import Board, Game, engine
from goldener_drache.arena.match import Match
from goldener_drache.arena.play import play_game
from goldener_drache.boards import built_in_board
from goldener_drache.bots import LADDER, create_bot
from goldener_drache.bots.ladder import PLANNERS, SEARCHERS
from goldener_drache.bots.planner import Planner
from goldener_drache.bots.sense import sensible_choices
from goldener_drache.rules.actions import LIGHTNING, STORM
from goldener_drache.rules.sight import Sight
from tests.bots.follies import burnt_lightning, storm_gains, thrown_game
from tests.games import SMALL_BOARD, play, random_game

FIXED = LADDER[:9]
WITHOUT_INSIGHT = LADDER[:6]
SIGHTS = [Sight(), Sight(open_holders=frozenset(range(1, 6))), Sight(memory_aid=False)]
BOARDS = [SMALL_BOARD, built_in_board("sprint"), Board.classic()]
OPEN_AIR = Board.parse("\n".join([".......", "51.2345", *["......."] * 6, "GGGGGGG"]))


@cache
def games_of(level):
    """Every moment of eight games, with each one's sight. Half of them have handicaps."""
    played = []
    for seed in range(8):
        rng, players, sight = random.Random(seed), 2 + seed % 4, SIGHTS[seed // 3]
        hands = {n: (rng.randrange(3), rng.randrange(3)) for n in range(1, players + 1)}
        games = [Game.new(players, BOARDS[seed % 3], 12, hands if seed >= 4 else None)]
        bot = create_bot(level, seed=seed)
        while not (game := games[-1]).is_over:
            games.append(game.play(bot.choose(sight.shown(game, game.to_act))))
        played.append((games, sight))
    return played


def decisions_of(level):
    for games, sight in games_of(level):
        for game, action in zip(games, games[-1].history, strict=False):
            if game.round:
                yield game, sight.shown(game, game.to_act), action


def chosen(level, game):
    return {str(create_bot(level, seed=seed).choose(game.view(game.to_act))) for seed in range(8)}


@pytest.mark.parametrize("level", FIXED)
def test_no_level_throws_a_game_away(level):
    assert {thrown_game(*decision) for decision in decisions_of(level)} == {None}


@pytest.mark.parametrize("level", WITHOUT_INSIGHT)
def test_each_card_does_some_good_that_can_be_counted(level):
    vetoes = [game for game, _, action in decisions_of(level) if action == LIGHTNING]
    assert vetoes
    assert not any(burnt_lightning(game, LIGHTNING) for game in vetoes)
    assert min(gain for games, _ in games_of(level) for gain in storm_gains(games)) > 0


def test_every_folly_is_possible_and_none_is_a_sensible_choice():
    possible, sensible = Counter(), Counter()
    for seed in range(40):
        for game in random_game(seed, 2 + seed % 3, SMALL_BOARD, round_limit=3)[5:-1]:
            view = SIGHTS[seed % 3].shown(game, game.to_act)
            choices = sensible_choices(view)
            assert choices
            for action in game.legal_actions():
                folly = thrown_game(game, view, action) or burnt_lightning(game, action)
                possible[folly] += 1
                sensible[folly] += action in choices
    assert {"missed win", "rival on gold", "missed veto", "fatal veto", True} <= possible.keys()
    assert +sensible == {False: sensible[False]}


@pytest.mark.parametrize("level", FIXED)
def test_a_gift_is_not_vetoed(level):
    game = play("start E S N SE SW W; start N S SE SW E W; move 2", board=OPEN_AIR)
    assert chosen(level, game) == {"allow"}


@pytest.mark.parametrize("level", FIXED)
def test_no_storm_is_played_for_stones_that_cannot_fly(level):
    board = Board.parse("1 - 2 - 3 - 4 - 5 - 5\n" + ". - . - . - . - . - .\n" * 5 + "G" * 11)
    game = play("start N S SE SW E W; start N S SE SW E W; move 1; pass", board=board)
    assert STORM in game.legal_actions()
    assert chosen(level, game) == {"pass"}


def test_only_the_upper_levels_see_a_use_for_a_card_that_gains_no_flight():
    def is_saved_by_insight(game):
        view = game.view(game.to_act)
        if len(sensible := sensible_choices(view)) > 1 or LIGHTNING not in game.legal_actions():
            return False
        analysis = engine.analyse(view, seed=1, simulations=12, plan=False)
        chances = [analysis.of(a).chances[game.to_act - 1] for a in (LIGHTNING, *sensible)]
        return chances[0] > chances[1] + 0.4

    games = (game for seed in range(200) for game in random_game(seed, 2, SMALL_BOARD)[2:-1])
    game = next(filter(is_saved_by_insight, games))
    assert [chosen(level, game) for level in FIXED] == [{"allow"}] * 6 + [{"lightning"}] * 3


@pytest.mark.parametrize("level", FIXED)
def test_a_seed_repeats_a_game_and_no_budget_adds_to_a_level(level):
    def game(**budget):
        return play_game([create_bot(level, seed=1, **budget)] * 2, BOARDS[1])

    assert game() == game(seconds=1e-9, cores=2) == game(simulations=100_000)


def test_a_budget_can_take_from_a_level(monkeypatch):
    budgets, deciding = [], engine.deciding

    def noted(*arguments, **budget):
        budgets.append(budget["simulations"])
        return deciding(*arguments, **budget)

    monkeypatch.setattr(engine, "deciding", noted)
    for players, simulations in ((2, 5), (3, 5), (2, None), (3, None)):
        create_bot("level9", simulations=simulations).choose(Game.new(players).view(1))
    assert budgets == [5, 5, *SEARCHERS["level9"][:2]]


@pytest.mark.parametrize("players", [2, 3])
def test_a_planner_misjudges_more_only_in_a_crowd(players):
    def game(care):
        return play_game([Planner(1, care)] * players, BOARDS[1])

    care = PLANNERS["level3"]
    assert (game(care) == game(care._replace(crowd_whim=0))) == (players == 2)


@pytest.mark.parametrize(
    ("alias", "level"),
    [("beginner", "level1"), ("casual", "level3"), ("strong", "level9"), ("master", "level10")],
)
def test_an_alias_plays_as_its_level_and_takes_every_option(alias, level):
    def game(name, **options):
        return play_game([create_bot(name, seed=1, **options)] * 2, BOARDS[1])

    assert game(alias, simulations=600, cores=2) == game(level, simulations=600)
    assert game(alias, seconds=0.001, cores=2).is_over


@pytest.mark.parametrize("level", FIXED)
def test_a_line_cannot_be_learned_by_heart(level):
    """Against one who always plays alike, the first two rounds go many ways."""
    lines = set()
    for seed in range(8):
        bots, game = (
            [create_bot("greedy", seed=1), create_bot(level, seed=seed)],
            Game.new(2, None, 2),
        )
        while seat := game.to_act:
            game = game.play(bots[seat - 1].choose(game.view(seat)))
        lines.add(game.position.events)
    assert len(lines) >= 6


@pytest.mark.parametrize("step", [0, 3, 5])
def test_a_level_is_far_stronger_than_the_third_below(step):
    outcomes = Match((LADDER[step + 3], LADDER[step]), seed=1).outcomes(10)
    assert sum(o.winner is not None and o.entrants[o.winner - 1] == 0 for o in outcomes) >= 7


def test_the_first_three_need_neither_numpy_nor_the_kernel():
    code = """
import sys
sys.modules.update(numba=None, numpy=None)
from goldener_drache import engine
from goldener_drache.arena.play import play_game
from goldener_drache.bots import LADDER, create_bot

assert play_game([create_bot(level, seed=1) for level in LADDER[:3]]).winner
assert not any("kernel" in module for module in sys.modules)
try:
    create_bot("level4")
except engine.EngineUnavailable as refusal:
    print(refusal)
"""
    assert "level1 to level3" in subprocess.check_output([sys.executable, "-c", code], text=True)


def test_the_benchmark_goes_on_from_its_checkpoint(tmp_path):
    def table(games, checkpoint):
        options = ["2", "--players=2", "--boards=unseen", f"--checkpoint={tmp_path / checkpoint}"]
        command = [sys.executable, "-m", "benchmarks.ladder", *options, f"--games={games}"]
        return subprocess.check_output(command, text=True, cwd=Path(__file__).parents[2])

    table(6, "whole")
    ((contest, games),) = json.loads((tmp_path / "whole").read_text()).items()
    # The games of a checkpoint are believed, so these three cannot have been played again.
    begun = games[:3].translate(str.maketrans("01", "10"))
    (tmp_path / "begun").write_text(json.dumps({contest: begun}))
    share = ((begun + games[3:]).count("1") + games.count("=") / 2) / 6
    assert f"| `level2` | `level1` | {share:.1%} (" in table(6, "begun")
    assert json.loads((tmp_path / "begun").read_text()) == {contest: begun + games[3:]}


def test_a_contest_stops_once_its_side_of_the_target_is_clear():
    code = """
from random import Random
from benchmarks.results import Results, share, verdict

class Coin(float):
    def outcomes(self, numbers, jobs):
        weights = self - 0.1, 0.9 - self, 0.2
        return (Random(number).choices("10=", weights)[0] for number in numbers)

assert share("1=0=") == share("1010")
for chance in (0.45, 0.65):
    games = Results(None).of(Coin(chance), 5000, 1, target=0.55)
    print(verdict(games[:-1], 0.55), verdict(games, 0.55))
"""
    printed = subprocess.check_output([sys.executable, "-c", code], cwd=Path(__file__).parents[2])
    assert printed.split() == [b"None", b"below", b"None", b"above"]
