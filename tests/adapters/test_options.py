"""What the environments do only on request: opponents, random set-ups, ends, saved games."""

import pickle

import numpy as np
import pytest
from pettingzoo.test import api_test, seed_test

from goldener_drache import Board, Game, IllegalAction
from goldener_drache.adapters.batch import BatchEnv
from goldener_drache.adapters.encoding import Encoding, numbers_of
from goldener_drache.adapters.episode import Episode
from goldener_drache.adapters.pettingzoo import env
from goldener_drache.boards import built_in_board
from goldener_drache.bots import create_bot
from tests.adapters.episodes import BOARD, PLAYERS, random_numbers
from tests.adapters.test_batch import random_actions


class FirstAction:
    """A bot with no chance in it, so that two environments can be compared."""

    def choose(self, view):
        return str(view.legal_actions()[0])


@pytest.mark.parametrize("players", PLAYERS)
def test_actions_turn_back_into_the_numbers_that_made_them(players):
    episode, numbers, found = Episode(Game.new(players, BOARD)), random_numbers(1, players), []
    for number in numbers:
        game, episode = episode.game, episode.after(number)
        if not episode.draft:
            found += numbers_of(game.view(game.to_act), str(episode.game.history[-1]))
    assert found == numbers
    with pytest.raises(IllegalAction, match="must set up"):
        numbers_of(Game.new().view(1), "move 1")


def test_a_built_in_board_goes_by_its_id():
    assert env(board="lagoon").game.board == built_in_board("lagoon")
    assert BatchEnv(1, board="sprint").encoding.new_game.board == built_in_board("sprint")
    with pytest.raises(ValueError, match="no board 'lake': use classic, sprint"):
        Encoding(board="lake")


@pytest.mark.filterwarnings("ignore:Observation")
def test_pettingzoos_own_checks_pass_with_opponents_and_random_set_ups():
    options = {"players": 3, "opponents": {0: "greedy"}, "random_setups": True}
    assert env(**options).possible_agents == ["player_1", "player_2"]
    api_test(env(**options), num_cycles=100)
    seed_test(lambda: env(**options), num_cycles=30)


def test_random_set_ups_vary_with_the_seed_and_leave_none_to_the_agents():
    def history(seed):
        environment = env(5, random_setups=True)
        environment.reset(seed=seed)
        assert environment.game.round == 1
        return environment.game.history

    assert history(1) == history(1) != history(2)


def test_the_state_tells_apart_what_a_player_cannot():
    one, other = env(), env()
    for environment, first in ((one, [9, 10]), (other, [10, 9])):
        for number in [*first, 11, 12, 13, 14]:
            environment.step(number)
    assert (one.last()[0]["observation"] == other.last()[0]["observation"]).all()
    assert (one.state() != other.state()).any()
    assert one.state_space.contains(one.state())


@pytest.mark.parametrize("opponents", [{}, {0: FirstAction()}], ids=["alone", "opponent"])
@pytest.mark.parametrize("players", PLAYERS)
def test_the_batch_and_its_final_observations_equal_the_adapter(players, opponents):
    options = {"board": BOARD, "round_limit": 2 if players > 2 else 4, "opponents": opponents}
    batch, rng = BatchEnv(6, players, **options), np.random.default_rng(players)
    singles = [env(players, **options) for _ in range(6)]
    step, endings = batch.reset(), set()
    for _ in range(250):
        actions = random_actions(step.masks, rng)
        for game, single in enumerate(singles):
            assert single.last()[0]["observation"].tobytes() == step.observations[game].tobytes()
            single.step(actions[game])
        step = batch.step(actions)
        for game, final in enumerate(batch.final_observations()):
            single = singles[game]
            assert single.game.is_over == (step.terminated[game] or step.truncated[game])
            if single.game.is_over:
                assert np.flatnonzero(final.ravel() != single.state()).tolist() == []
                assert step.rewards[game, 1] == np.float32(single.rewards["player_1"])
                endings.add(single.game.winner is None)
                single.reset()
            else:
                assert not final.any()
    assert endings == {True, False}


@pytest.mark.parametrize("opponent", ["casual", create_bot("master", seed=1, simulations=20)])
def test_a_level_inside_the_batch_beats_random_play(opponent):
    batch = BatchEnv(4, opponents={1: opponent}, random_setups=True, seed=1)
    step, rng, rewards = batch.reset(), np.random.default_rng(1), []
    while len(rewards) < 8:
        assert not step.to_act.any()
        step = batch.step(random_actions(step.masks, rng))
        rewards.extend(step.rewards[step.terminated, 1])
    assert np.mean(rewards) > 0.5


def test_a_seed_repeats_the_batchs_random_set_ups_which_follow_every_restart():
    def observations(seed):
        batch = BatchEnv(4, 5, round_limit=1, random_setups=True, seed=seed)
        steps, rng = [batch.reset()], np.random.default_rng(1)
        for _ in range(80):
            steps.append(batch.step(random_actions(steps[-1].masks, rng)))
        assert any(step.truncated.any() for step in steps)
        assert not any(step.masks[:, 9:].any() for step in steps)
        return b"".join(step.observations.tobytes() for step in steps)

    assert observations(1) == observations(1) != observations(2)


@pytest.mark.parametrize("opponents", [{}, {1: FirstAction()}], ids=["alone", "opponent"])
def test_restored_games_go_on_as_they_did(opponents):
    def played_on(batch, step):
        rng = np.random.default_rng(1)
        return [tuple(step := batch.step(random_actions(step.masks, rng))) for _ in range(30)]

    batch, other = (BatchEnv(3, board=BOARD, opponents=opponents) for _ in range(2))
    played_on(batch, batch.reset())
    saved = batch.save()
    first = played_on(batch, batch.restore(saved))
    np.testing.assert_equal(played_on(batch, batch.restore(saved)), first)
    copy = pickle.loads(pickle.dumps(saved))
    np.testing.assert_equal(played_on(other, other.restore(copy)), first)
    with pytest.raises(ValueError, match="like this one"):
        BatchEnv(3, opponents=opponents).restore(saved)


@pytest.mark.parametrize("opponents", [{2: "casual"}, {0: "casual", 1: "casual"}, {"a": "casual"}])
def test_opponents_must_fit_the_game(opponents):
    with pytest.raises(ValueError, match="from 0 to 1, and must leave one"):
        env(opponents=opponents)


@pytest.mark.parametrize("opponents", ["level1", ["level1"], {1: 3}, {1: lambda view: 0}])
def test_opponents_of_the_wrong_kind_are_refused_at_once(opponents):
    with pytest.raises(TypeError, match="opponent"):
        env(opponents=opponents)


def test_a_game_in_which_the_learner_never_acts_is_refused():
    board = Board.parse("G G G G G G\nG 1 G G G G\nG G G G G G\n5 3 2 4 5 G\nG G G G G G")
    with pytest.raises(ValueError, match="opponents win before"):
        BatchEnv(1, board=board, opponents={0: "greedy"}, random_setups=True)
