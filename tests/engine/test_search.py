"""What the search proves, and that it stays within its memory."""

import random

import numpy as np
import pytest

from goldener_drache import Board, Game, engine
from goldener_drache.bots import create_bot
from goldener_drache.engine.findings import Length
from goldener_drache.engine.kernel.jit import structs
from goldener_drache.engine.kernel.state import UNDECIDED, pack
from goldener_drache.engine.kernel.terrain import landscape
from goldener_drache.engine.net.weights import net_for, shipped
from goldener_drache.engine.search import budget, searches
from goldener_drache.engine.search.searches import GuidedSearch, UctSearch, conclude
from goldener_drache.engine.search.tree import JUDGE_ALL
from goldener_drache.work import finish
from tests.engine import tactics
from tests.engine.boards import set_up
from tests.games import SMALL_BOARD, play, random_game

# Two flights south take either dragon to gold.
SHORT = Board.parse("""
    5 3 1 2 4 5
    . . . . . .
    . . G G . .
""")


def verdicts(view, simulations=3000):
    analysis = engine.analyse(view, seed=1, simulations=simulations, plan=False)
    return {str(verdict.action): verdict for verdict in analysis.verdicts}


def test_master_solves_puzzles_that_the_readable_rules_solved():
    bot = create_bot("master", seed=1, simulations=20_000)
    puzzles = list(tactics.puzzles(20, seed=2))
    assert {puzzle.kind for puzzle in puzzles} == set(tactics.SHARES)
    for puzzle in puzzles:
        assert bot.choose(puzzle.game.view(puzzle.game.to_act)) in puzzle.answers


def test_the_quickest_win_comes_first_even_with_one_simulation():
    game = play("start N S SE SW E W; start N S SE SW E W; move 1", board=SHORT)
    assert verdicts(game.view(1))["move 1"].win == Length(turns=0, move=2)
    for seed in range(5):
        bot = create_bot("master", seed=seed, simulations=1)
        assert game.play(bot.choose(game.view(1))).winner == 1


def test_a_loss_in_the_true_world_alone_is_not_proven():
    """Seat 2 is about to win, but seat 1 has not seen the stones that do it."""
    game = play("start S N W E SE SW; start N S SW SE E W; pass; move 1", board=SHORT)
    assert tactics.Solver().wins(game.play("move 1"), 2, last_turn=1)
    assert verdicts(game.view(1))["move 1"].loss is None


@pytest.mark.parametrize("players", [2, 3])
def test_every_proof_holds_in_worlds_that_fit_the_view(players):
    rng, checked, with_secrets = random.Random(players), 0, 0
    for seed in range(25):
        for game in random_game(seed, players, SMALL_BOARD)[players:-1][-8:]:
            view = game.view(game.to_act)
            for verdict in verdicts(view, 300).values():
                length = verdict.win or verdict.loss
                if not verdict.winner or length.turns > 1:
                    continue
                checked += 1
                with_secrets += bool(pack(view).unseen and length.turns)
                for _ in range(3 if pack(view).unseen else 1):
                    after = view.sample(rng).play(verdict.action)
                    last_turn = tactics.turn(game) + length.turns
                    assert tactics.Solver(10**6).wins(after, verdict.winner, last_turn)
    assert checked > 100
    assert with_secrets > 0


def test_a_proven_win_is_won_in_time_against_any_play():
    rng, bot, played = random.Random(1), create_bot("master", seed=1, simulations=3000), 0
    for seed in range(30):
        for game in random_game(seed, 2, SMALL_BOARD)[2:-1]:
            seat = game.to_act
            win = engine.analyse(game.view(seat), seed=1, simulations=300, plan=False).best.win
            if win and win.turns >= 2:
                break
        else:
            continue
        played += 1
        last_turn, game = tactics.turn(game) + win.turns, game.view(seat).sample(rng)
        while not game.is_over:
            assert tactics.turn(game) <= last_turn
            own = game.to_act == seat
            game = game.play(
                bot.choose(game.view(seat)) if own else rng.choice(game.legal_actions())
            )
        assert game.winner == seat
    assert played >= 5


def search_of(kind, game, nodes):
    start = (landscape(game.board).terrain, pack(game.view(1)), 0, random.Random(1), nodes)
    if kind is UctSearch:
        return kind(*start)
    return kind(*start, net=net_for(shipped(game.players), game.board), aim=JUDGE_ALL)


@pytest.mark.parametrize("kind", [GuidedSearch, UctSearch])
def test_a_full_tree_is_pruned_and_the_search_goes_on(kind):
    game = set_up(3, players=3)
    small, large = search_of(kind, game, 4000), search_of(kind, game, 10**6)
    for search in (small, large):
        finish(search.grow(30_000))
        assert search.simulations == 30_000
        assert sum(option.visits for option in search.options()) >= 29_999
    best = max(large.options(), key=large.rank)
    (same,) = (option for option in small.options() if option.action == best.action)
    assert same.chances[0] == pytest.approx(best.chances[0], abs=0.06)

    nodes, reached, stack = small._nodes, 0, [0]
    while stack:
        node = nodes[stack.pop()]
        reached += 1
        children = range(node.first, node.first + node.count)
        assert sum(nodes[child].visits for child in children) <= node.visits
        stack.extend(children)
    assert reached == small._tree.used


def test_every_node_goes_on_to_a_child_of_its_own_even_where_all_are_lost():
    hopeless = 0
    for seed in range(6):
        game = random_game(seed, 4, SMALL_BOARD)[-6]
        start = (landscape(game.board).terrain, pack(game), -1, random.Random(1), 40_000)
        search = GuidedSearch(*start, net=net_for(shipped(4), game.board), aim=JUDGE_ALL)
        finish(search.grow(2000))
        nodes = search._nodes[: search._tree.used]
        nodes = nodes[nodes["count"] > 0]
        assert (nodes["next"] < nodes["count"]).all()
        ruled_out = nodes["outcomes"][:, None] & (1 << np.arange(4) | 1 << UNDECIDED) == 0
        assert not nodes["chances"][:, :4][ruled_out].any()
        hopeless += np.isin(ruled_out.sum(axis=1), (1, 2)).sum()
    assert hopeless > 10


def test_no_win_is_proven_after_the_last_round_however_often_the_tree_is_pruned():
    undecided = 0
    for seed in range(30):
        for game in random_game(seed, 3, SMALL_BOARD, round_limit=2)[-7:-1]:
            start = (landscape(game.board).terrain, pack(game), -1, random.Random(1))
            net, proofs = net_for(shipped(3), game.board), []
            for room in (120, 20_000):
                search = GuidedSearch(*start, room, net=net, aim=JUDGE_ALL)
                finish(search.grow(1000))
                proofs.append([option.outcomes for option in search.options()])
            assert all(pruned & whole for pruned, whole in zip(*proofs, strict=True))
            undecided += 1 << UNDECIDED in proofs[1]
    assert undecided > 10


@pytest.mark.parametrize("kind", [GuidedSearch, UctSearch])
def test_a_search_does_not_depend_on_what_its_memory_held_before(monkeypatch, kind):
    def options(byte):
        def filled(dtype, count, zeroed=True):
            made = structs(dtype, count)
            made.view(np.uint8)[:] = 0 if zeroed else byte
            return made

        monkeypatch.setattr(searches, "structs", filled)
        search = search_of(kind, set_up(1, 3), 2000)
        finish(search.grow(3000))
        return search.options()

    assert options(0xFF) == options(0)


def test_threads_pool_their_visits():
    trees = [search_of(GuidedSearch, set_up(1), 10**5) for _ in range(3)]
    options = finish(conclude(trees, budget.Budget(None, 1000)))
    assert sum(option.visits for option in options) == pytest.approx(3000, abs=3)
    assert sum(options[0].chances) == pytest.approx(1, abs=1e-4)


@pytest.mark.parametrize("pause", [0, 3])
@pytest.mark.parametrize("rate", [2e3, 1e6])
def test_a_timed_budget_ends_on_time_on_a_slow_machine_and_a_fast_one(monkeypatch, rate, pause):
    now = 0.0

    def run(simulations, later):
        nonlocal now
        now += simulations / rate
        yield
        return True

    monkeypatch.setattr(budget, "perf_counter", lambda: now)
    whole, paused = budget.Budget(0.2, None), 0
    for _ in whole.excusing_pauses(whole.part(0.5).spend(run)):
        now, paused = now + pause, paused + pause
    assert 0.095 < now - paused <= 0.1005


def test_a_lost_seat_that_picks_the_winner_is_expected_to_pick_as_the_bots_do():
    bot, foreseen = create_bot("master", seed=1, simulations=2000), []
    for seed in range(40):
        game, quick = Game.new(4), create_bot("strong", seed=seed, simulations=20)
        while not game.is_over:
            view = game.view(game.to_act)
            if game.round > 2:
                best = engine.analyse(view, seed=1, simulations=100, plan=False).best
                if best.loss and not best.winner and 0.95 < max(best.chances) < 1:
                    while not game.is_over:
                        game = game.play(bot.choose(game.view(game.to_act)))
                    foreseen.append(best.chances[game.winner - 1] > 0.95)
                    break
            game = game.play(quick.choose(view))
    assert len(foreseen) >= 10
    assert sum(foreseen) >= 0.8 * len(foreseen)


@pytest.mark.parametrize(("players", "lead", "trust"), [(2, 1, 0.75), (3, 2.4, 0.12)])
def test_the_searcher_leans_on_its_best_child_less_in_a_crowd(players, lead, trust):
    game = set_up(1, players)
    net, terrain = net_for(shipped(players), game.board), landscape(game.board).terrain
    search = GuidedSearch(terrain, pack(game), 0, random.Random(1), 20_000, net=net, aim=JUDGE_ALL)
    finish(search.grow(500))
    chances, visits = zip(*((o.chances[0], o.visits) for o in search.options()), strict=True)
    mean = np.average([*chances, max(chances)], weights=[*visits, lead + trust * sum(visits)])
    assert search._nodes[0].chances[0] == pytest.approx(mean, abs=1e-5)
    assert max(chances) - mean > 1e-4
