import copy
import pickle

import numpy as np
import pytest
from pettingzoo.test import api_test, render_test, seed_test

from goldener_drache import IllegalAction
from goldener_drache.adapters.pettingzoo import env
from tests.adapters.episodes import BOARD, PLAYERS, random_numbers, twins


def after(numbers, players=2, **options):
    environment = env(players, board=BOARD, **options)
    environment.reset()
    for number in numbers:
        environment.step(number)
    return environment


def endings(environment):
    """Each agent's last reward, termination and truncation."""
    found = {}
    for agent in environment.agent_iter():
        found[agent] = environment.last()[1:4]
        environment.step(None)
    return found


# PettingZoo exempts its own games with masks from these warnings by their names.
@pytest.mark.filterwarnings("ignore:Observation space for each agent probably should be")
@pytest.mark.filterwarnings("ignore:Observation is not a NumPy array")
@pytest.mark.parametrize("players", PLAYERS)
def test_pettingzoos_own_checks_pass(players):
    api_test(env(players=players), num_cycles=300)
    api_test(env(players=players, board=BOARD, round_limit=1))
    seed_test(lambda: env(players=players), num_cycles=30)


def test_rendering_shows_what_a_spectator_sees():
    render_test(env)
    text = after(random_numbers(0, 2)[:12], render_mode="ansi").render()
    assert "? ? ? ? ?" in text
    assert "seat 1 to move" in text
    with pytest.raises(ValueError, match="render_mode"):
        env(render_mode="rgb_array")


def test_the_seed_decides_the_sampled_actions():
    def sampled(seed):
        environment = env()
        environment.reset(seed=seed)
        return [environment.action_space("player_1").sample() for _ in range(20)]

    assert sampled(1) == sampled(1) != sampled(2)


def test_a_win_terminates_with_rewards_that_sum_to_zero():
    environment = after(random_numbers(0, 3), 3)
    expected = dict.fromkeys(environment.agents, (-0.5, True, False))
    expected[f"player_{environment.game.winner - 1}"] = (1, True, False)
    assert endings(environment) == expected
    with pytest.raises(RuntimeError, match="reset"):
        environment.step(None)


def test_the_round_limit_truncates():
    environment = after(random_numbers(0, 2, round_limit=1), round_limit=1)
    assert endings(environment) == {"player_0": (0, False, True), "player_1": (0, False, True)}


def test_an_illegal_action_gives_its_reason_and_changes_nothing():
    environment = after(random_numbers(0, 2)[:12])
    game = environment.game
    with pytest.raises(IllegalAction, match="nothing to answer"):
        environment.step(np.int64(7))
    assert environment.game is game


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda e: pickle.loads(pickle.dumps(e))])
def test_a_copy_goes_on_by_itself(duplicate):
    numbers = random_numbers(0, 2)
    environment = after(numbers[:15])
    other = duplicate(environment)
    other.step(numbers[15])
    assert (environment.game, other.game) == (after(numbers[:15]).game, after(numbers[:16]).game)


@pytest.mark.parametrize("players", PLAYERS)
def test_games_that_differ_in_unseen_stones_give_equal_observations(players):
    for player, rival, numbers, swapped in twins(players):
        pair = after([], players), after([], players)
        for actions in zip(numbers, swapped, strict=True):
            for environment, action in zip(pair, actions, strict=True):
                environment.step(action)
            np.testing.assert_equal(*(e.observe(f"player_{player}") for e in pair))
        one, other = (e.observe(f"player_{rival}")["observation"] for e in pair)
        assert (one != other).any()
