import numpy as np
import pytest

from goldener_drache import IllegalAction
from goldener_drache.adapters.batch import BatchEnv
from goldener_drache.adapters.pettingzoo import env
from tests.adapters.episodes import BOARD, PLAYERS, twins


def random_actions(masks, rng):
    return (rng.random(masks.shape) * masks).argmax(axis=1)


@pytest.mark.parametrize(
    ("players", "cards"), [*((players, None) for players in PLAYERS), (3, {1: (0, 1), 3: (1, 0)})]
)
def test_the_batch_equals_the_adapter_through_wins_truncations_and_restarts(players, cards):
    options = {"board": BOARD, "round_limit": 12 // players, "cards": cards}
    batch, rng = BatchEnv(8, players, **options), np.random.default_rng(players)
    singles = [env(players, **options) for _ in range(8)]
    step, endings = batch.reset(), set()
    for _ in range(350):
        for game, single in enumerate(singles):
            seen = single.last()[0]
            assert single.agent_selection == f"player_{step.to_act[game]}"
            assert seen["observation"].tobytes() == step.observations[game].tobytes()
            assert seen["action_mask"].tobytes() == step.masks[game].tobytes()
        actions = random_actions(step.masks, rng)
        step = batch.step(actions)
        for game, single in enumerate(singles):
            single.step(actions[game])
            ending = (single.terminations["player_0"], single.truncations["player_0"])
            assert ending == (step.terminated[game], step.truncated[game])
            assert (np.float32(list(single.rewards.values())) == step.rewards[game]).all()
            endings.add(ending)
            if any(ending):
                single.reset()
    assert len(endings) == 3


@pytest.mark.parametrize("players", PLAYERS)
def test_games_that_differ_in_unseen_stones_give_equal_observations(players):
    told_apart = 0
    for player, _, numbers, swapped in twins(players):
        batch = BatchEnv(2, players, board=BOARD)
        for actions in zip(numbers, swapped, strict=True):
            step = batch.step(actions)
            equal = all((rows[0] == rows[1]).all() for rows in step)
            assert equal or step.to_act[0] != player
            told_apart += not equal
    assert told_apart


@pytest.mark.parametrize("bad", [0, 17, -1, 73, 2**40])
def test_an_illegal_action_is_named_and_no_game_moves(bad):
    batch = BatchEnv(3)
    with pytest.raises(IllegalAction, match=rf"game 2: action {bad} .* \[9, 10, 11, 12, 13, 14\]"):
        batch.step([9, 9, bad])
    np.testing.assert_equal(tuple(batch.step([9] * 3)), tuple(BatchEnv(3).step([9] * 3)))


@pytest.mark.parametrize("actions", [[9], [9.0, 9.0], [[9], [9]], None])
def test_actions_of_the_wrong_shape_or_type_are_refused(actions):
    with pytest.raises(ValueError, match="2 whole numbers"):
        BatchEnv(2).step(actions)


def test_a_step_leaves_earlier_results_alone_and_reset_starts_anew():
    batch = BatchEnv(2)
    first = batch.reset()
    batch.step(np.array([9, 10], np.uint8))
    np.testing.assert_equal(tuple(first), tuple(batch.reset()))
    assert first.masks.sum() == 12
