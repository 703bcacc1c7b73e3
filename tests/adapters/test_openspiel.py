import copy
import pickle
import random

import numpy as np
import pyspiel
import pytest
from open_spiel.python import observation, rl_environment
from open_spiel.python.algorithms import evaluate_bots, ismcts, mcts

from goldener_drache import Game
from goldener_drache.adapters import pettingzoo
from goldener_drache.adapters.openspiel import SpielBot
from goldener_drache.arena.play import play_game
from goldener_drache.boards import built_in_board
from goldener_drache.bots import create_bot
from tests.adapters.episodes import BOARD, PLAYERS, random_numbers, twins


def load(players, round_limit=100):
    board = "/".join(BOARD.rows)
    return pyspiel.load_game(
        f"goldener_drache(players={players},round_limit={round_limit},board={board})"
    )


def states(game, numbers):
    state = game.new_initial_state()
    for number in numbers:
        state = state.child(number)
        yield state


def everything_for(player, state):
    return (
        state.observation_string(player),
        state.information_state_string(player),
        state.observation_tensor(player),
        state.information_state_tensor(player),
        state.legal_actions(player),
    )


@pytest.mark.parametrize("players", PLAYERS)
def test_openspiels_own_check_passes(players):
    classic = pyspiel.load_game(f"goldener_drache(players={players},round_limit=2)")
    assert classic.num_players() == players
    for game in (classic, load(players, round_limit=6)):
        pyspiel.random_sim_test(game, num_sims=1, serialize=True, verbose=False)


def test_the_default_game_is_the_classic_one_for_two():
    game = pyspiel.load_game("goldener_drache")
    assert game.new_initial_state().episode.game == Game.new()


def test_a_built_in_board_goes_by_its_id():
    game = pyspiel.load_game("goldener_drache(board=sprint)")
    assert game.new_initial_state().episode.game.board == built_in_board("sprint")


def test_both_adapters_give_the_same_observations_and_rewards():
    numbers, environment = random_numbers(2, 3), pettingzoo.env(3, board=BOARD)
    for number, state in zip(numbers, states(load(3), numbers), strict=True):
        environment.step(number)
        for player, agent in enumerate(environment.agents):
            seen = environment.observe(agent)
            assert seen["observation"].tolist() == state.observation_tensor(player)
            assert np.flatnonzero(seen["action_mask"]).tolist() == state.legal_actions(player)
        assert list(environment.rewards.values()) == state.returns()


@pytest.mark.parametrize("players", PLAYERS)
def test_games_that_differ_in_unseen_stones_give_equal_observations(players):
    game = load(players, round_limit=10)
    spectator = observation.make_observation(
        game, pyspiel.IIGObservationType(True, True, pyspiel.PrivateInfoType.NONE)
    )
    for player, rival, numbers, swapped in twins(players):
        for pair in zip(states(game, numbers), states(game, swapped), strict=True):
            one, other = (everything_for(player, state) for state in pair)
            assert one == other
            assert len({spectator.string_from(state, rival) for state in pair}) == 1
        one, other = (everything_for(rival, state)[:4] for state in pair)
        assert all(mine != its for mine, its in zip(one, other, strict=True))


def test_information_states_have_perfect_recall():
    """Two moments share an information state only if all before them looked the same too."""
    game, pasts, met_again = load(2, round_limit=2), {}, 0
    for seed in range(60):
        rng, state, past = random.Random(seed), game.new_initial_state(), ()
        while not state.is_terminal():
            legal = state.legal_actions()
            # Few set-ups, so that games meet.
            action = rng.choice(
                legal if len(state.history()) >= 12 or len(legal) < 3 else legal[:1]
            )
            if state.current_player() == 0:
                past += (state.observation_string(0),)
                tensor = np.array(state.information_state_tensor(0), np.int8).tobytes()
                for key in (state.information_state_string(0), tensor):
                    met_again += key in pasts and len(state.history()) > 13
                    assert pasts.setdefault(key, past) == past
                past += (action,)
            state.apply_action(action)
    assert met_again > 20


@pytest.mark.parametrize("players", PLAYERS)
def test_a_resampled_state_looks_the_same_and_knows_nothing_of_the_true_deal(players):
    game = load(players, round_limit=10)
    for player, _, numbers, swapped in list(twins(players))[:players]:
        pairs = list(zip(states(game, numbers), states(game, swapped), strict=True))
        for pair in [*pairs[::5], pairs[-1]]:
            one, other = (s.resample_from_infostate(player, random.Random(1).random) for s in pair)
            assert one.history() == other.history()
            assert everything_for(player, one) == everything_for(player, pair[0])
        sampler = pyspiel.UniformProbabilitySampler(0, 0.0, 1.0)
        deals = {str(pair[0].resample_from_infostate(player, sampler)) for _ in range(12)}
        assert len(deals) > 1


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))])
def test_games_and_states_can_be_copied(duplicate):
    numbers = random_numbers(0, 3)
    *_, state, following = states(duplicate(load(3)), numbers[:25])
    other = duplicate(state).child(numbers[24])
    assert everything_for(1, other) == everything_for(1, following)
    assert other.resample_from_infostate(1, random.random).history()[18:] == numbers[18:25]


@pytest.mark.parametrize(
    "evaluate",
    [
        lambda state, bots: pyspiel.evaluate_bots(state, bots, 0),
        lambda state, bots: evaluate_bots.evaluate_bots(state, bots, np.random),
    ],
    ids=["C++", "Python"],
)
def test_a_level_plays_in_openspiel_as_it_does_at_home(evaluate):
    def bots():
        return [create_bot("casual", seed=seed) for seed in range(5)]

    state = load(5).new_initial_state()
    returns = evaluate(state, list(map(SpielBot, bots())))
    game = play_game(bots(), BOARD)
    assert state.episode.game == game
    assert returns[game.winner - 1] == 1


def test_a_bot_can_take_over_in_the_middle_of_a_set_up():
    *_, state = states(load(2), [14, 12])
    bot = SpielBot(create_bot("casual", seed=0))
    for _ in range(4):
        state.apply_action(bot.step(state))
    assert str(state.episode.game.history[0]).startswith("start W S ")


def test_ismcts_and_the_learning_environment_play_this_game():
    game, rng = load(2, round_limit=2), np.random.RandomState(0)
    bot = ismcts.ISMCTSBot(game, mcts.RandomRolloutEvaluator(1, rng), 1.0, 8, random_state=rng)
    environment = rl_environment.Environment(game)
    moment = environment.reset()
    while not moment.last():
        moment = environment.step([bot.step(environment.get_state)])
    assert sum(moment.rewards) == 0


def test_a_game_with_fewer_cards_survives_being_stored():
    game = pyspiel.load_game("goldener_drache(players=3,round_limit=5,cards=2:1:0/3:0:0)")
    pyspiel.random_sim_test(game, num_sims=1, serialize=True, verbose=False)
    for again in game, pyspiel.load_game(str(game)):
        assert again.new_initial_state().episode.game.cards == {2: (1, 0), 3: (0, 0)}
