"""`level9`, `level10` and `uct` as players, and the analysis that a coach gets."""

import random
from concurrent.futures import ThreadPoolExecutor

import pytest

from goldener_drache import Game, engine
from goldener_drache.arena.play import play_game
from goldener_drache.bots import BUILT_IN, create_bot, think
from goldener_drache.engine import decision, judgement
from goldener_drache.engine.search import searches
from goldener_drache.engine.search.option import Option
from goldener_drache.engine.search.tree import ANY_OUTCOME
from goldener_drache.engine.training.boards import random_board
from goldener_drache.rules.actions import STORM
from goldener_drache.work import finish
from tests.engine.boards import BOARDS, set_up
from tests.games import play, random_game, twin

LEVELS = ["level9", "level10", "uct"]


@pytest.mark.parametrize("level", ["level10", "uct"])
@pytest.mark.parametrize("name", BOARDS)
def test_it_plays_whole_games_on_any_board(level, name):
    bot = create_bot(level, seed=1, simulations=10)
    for players in (2, 5):
        game = Game.new(players, BOARDS[name], round_limit=8)
        while not game.is_over:
            game = game.play(bot.choose(game.view(game.to_act)))


@pytest.mark.parametrize("level", LEVELS)
def test_a_seed_and_a_count_repeat_a_game_in_any_thread(level):
    def history(seed):
        bots = [create_bot(level, seed=seed, simulations=50, cores=2)] * 3
        return play_game(bots).history

    with ThreadPoolExecutor(3) as pool:
        first, again, other = pool.map(history, [1, 1, 2])
    assert first == again != other


def test_unseen_stones_change_nothing():
    for game in random_game(1, players=3)[3:20]:
        other = twin(game, game.to_act, seed=1)
        views = game.view(game.to_act), other.view(game.to_act)
        first, second = (engine.analyse(view, seed=1, simulations=100) for view in views)
        assert first == second


@pytest.mark.parametrize("level", LEVELS)
def test_a_forced_action_is_not_searched(level, monkeypatch):
    monkeypatch.delattr(decision, "decide")
    game = play("start S N SE SW E W; start S N SE SW E W")
    assert str(create_bot(level).choose(game.view(1))) == "pass"


@pytest.mark.parametrize("level", LEVELS)
@pytest.mark.parametrize("seconds", [1e-9, 0.02])
def test_any_time_gives_a_legal_action(level, seconds):
    bot = create_bot(level, seed=1, seconds=seconds, cores=2)
    for game in random_game(1, players=5)[3:9]:
        assert bot.choose(game.view(game.to_act)) in game.legal_actions()


@pytest.mark.parametrize("level", BUILT_IN)
def test_any_level_thinks_in_work_that_pauses(level):
    for game in (Game.new(), set_up(2)):
        work = think(level, game.view(1), seconds=0.02)
        next(work)
        assert finish(work) in game.legal_actions()


def test_pauses_change_nothing_in_an_analysis(monkeypatch):
    view = set_up(2, players=3).view(1)
    unbroken = engine.analyse(view, seed=1, simulations=3000)
    monkeypatch.setattr(searches, "_BURST", 7)
    work, other = (engine.analysing(view, seed=seed, simulations=3000) for seed in (1, 2))
    for _ in range(300):
        next(work)
        next(other)
    assert finish(work) == unbroken


def test_a_larger_budget_does_not_add_to_level9():
    def history(**budget):
        return play_game([create_bot("level9", seed=1, **budget)] * 2).history

    assert history() == history(simulations=10**6) != history(simulations=2)


def test_games_between_level9_bots_differ():
    games = [play_game([create_bot("level9", seed=seed)] * 2).history for seed in range(15)]
    assert len(set(games)) == len(games)


def test_the_set_up_varies_and_seat_5_picks_a_field():
    view = random_game(1, players=5)[4].view(5)
    starts = {create_bot("level10", seed=seed).choose(view) for seed in range(20)}
    assert len(starts) > 4
    assert starts <= set(view.legal_actions())


@pytest.mark.parametrize(("players", "least"), [(2, 26), (3, 18), (4, 14), (5, 11)])
@pytest.mark.parametrize("unseen", [False, True], ids=["classic", "unseen boards"])
def test_the_shipped_net_beats_greedy(players, least, unseen):
    rng, wins = random.Random(1), 0
    for number in range(30):
        seat = number % players
        bots = [create_bot("greedy", seed=number)] * players
        bots[seat] = create_bot("level9", seed=number)
        wins += play_game(bots, random_board(rng) if unseen else None).winner == seat + 1
    assert wins >= least


def test_an_analysis_judges_every_legal_action():
    for game in random_game(2, players=4)[4:30]:
        view = game.view(game.to_act)
        analysis = engine.analyse(view, seed=1, simulations=400)
        assert {verdict.action for verdict in analysis.verdicts} == set(view.legal_actions())
        assert analysis.best.action != STORM or view.moves_left == 1
        for verdict in analysis.verdicts:
            assert sum(verdict.chances) == pytest.approx(1, abs=1e-4)
            assert verdict.visits >= 15


def shown(chances, seat, outcomes=ANY_OUTCOME):
    return judgement.calibrated(Option(0, chances, 1, outcomes, 0), seat)


@pytest.mark.parametrize(
    ("searched", "outcomes", "expected"),
    [
        ((0.85, 0.05, 0.05, 0.05), ANY_OUTCOME, (0.912, 0.029, 0.029, 0.029)),
        ((0.2,) * 5, ANY_OUTCOME, (0.2,) * 5),
        ((0.75, 0.25), ANY_OUTCOME, (0.811, 0.189)),
        ((1, -1e-9), ANY_OUTCOME, (0.97, 0.03)),
        ((0, 1, 0), 0b110, (0, 0.98, 0.02)),
        ((0, 1, 0), 0b010, (0, 1, 0)),
        ((0.9999999, 0), 0b01, (1, 0)),
    ],
)
def test_a_lead_counts_for_more_in_a_duel_and_only_a_proof_is_certain(searched, outcomes, expected):
    assert shown(searched, 0, outcomes) == pytest.approx(expected, abs=1e-3)


def test_a_seats_shown_chance_does_not_depend_on_how_its_rivals_share_the_rest():
    even, uneven = shown((0.2, 0.4, 0.2, 0.2), 1), shown((0.58, 0.4, 0.01, 0.01), 1)
    assert even[1] == uneven[1] == pytest.approx(0.38, abs=1e-3)
    assert sum(uneven) == pytest.approx(1)


def test_the_plan_is_legal_and_ends_with_the_turn():
    for seed in range(10):
        game = set_up(seed, players=3)
        analysis = engine.analyse(game.view(1), seed=1, simulations=400)
        assert analysis.plan[0].action == analysis.best.action
        for seat, action in analysis.plan:
            assert (game.mover, game.to_act) == (1, seat)
            game = game.play(action)
        assert game.mover == 2


def test_any_view_gets_an_estimate():
    games = random_game(1, players=3)
    for game in games:
        for viewer in (None, 2):
            assert sum(engine.estimate(game.view(viewer))) == pytest.approx(1, abs=1e-4)
    assert engine.estimate(games[-1].view(None))[games[-1].winner - 1] == 1


def test_an_analysis_needs_the_seat_to_act_after_set_up():
    with pytest.raises(ValueError, match="set-up"):
        engine.analyse(Game.new().view(1), simulations=1)
    with pytest.raises(ValueError, match="seat 1 is to act"):
        engine.analyse(set_up(1).view(2), simulations=1)
