"""What holds at every moment of every game."""

import copy
import pickle
import random
import subprocess
import sys
from collections import Counter

from hypothesis import given, settings
from hypothesis import strategies as st

from goldener_drache import Board, IllegalAction
from goldener_drache.rules.actions import ALLOW, LIGHTNING, MOVES, PASS, STORM
from goldener_drache.rules.stones import WINDS
from tests.games import SMALL_BOARD, random_game, twin

seeded = settings(max_examples=25, derandomize=True, deadline=None, database=None)
seeds = st.integers(0, 2**32)
games = st.builds(
    random_game,
    seed=seeds,
    players=st.integers(2, 5),
    board=st.sampled_from([Board.classic(), SMALL_BOARD]),
    round_limit=st.integers(1, 6),
)


@st.composite
def moments(draw):
    """A game at some moment, and a viewer."""
    played = draw(games)
    game = played[draw(seeds) % len(played)]
    return game, draw(st.sampled_from([None, *range(1, game.players + 1)]))


@seeded
@given(games)
def test_no_stone_is_made_or_lost_and_no_two_dragons_share_a_field(played):
    numbers = range(1, played[0].players + 1)
    dealt = Counter((wind, seat) for wind in WINDS for seat in numbers)
    for game in played[len(numbers) :]:
        seats = [game.seat(number) for number in numbers]
        assert {len(seat.holder) for seat in seats} == {5}
        assert Counter((s.wind, s.origin) for x in seats for s in (x.under, *x.holder)) == dealt
        assert len({seat.field for seat in seats}) == len(seats)
        assert all(game.board.can_land(seat.field) for seat in seats)


@seeded
@given(games)
def test_a_game_has_legal_actions_exactly_until_it_is_over(played):
    for game in played:
        assert bool(game.legal_actions()) == (not game.is_over) == (game.to_act is not None)
        assert game.view(game.to_act).legal_actions() == game.legal_actions()


@seeded
@given(games)
def test_play_accepts_exactly_the_legal_actions(played):
    for game in played[played[0].players :]:
        accepted = set()
        for action in [*MOVES.values(), PASS, STORM, LIGHTNING, ALLOW, played[-1].history[0]]:
            try:
                game.play(str(action))
            except IllegalAction as refusal:
                str(refusal)  # fails if the reason cannot be worded
            else:
                accepted.add(action)
        assert accepted == set(game.legal_actions())


@settings(seeded, max_examples=60)
@given(moments(), seeds)
def test_games_that_differ_only_in_unseen_stones_give_equal_views(moment, seed):
    game, viewer = moment
    one, other = twin(game, viewer, seed).view(viewer), twin(game, viewer, seed + 1).view(viewer)
    assert one == other == game.view(viewer)
    for aspect in (hash, repr, str, pickle.dumps, type(one)._repr_svg_):
        assert aspect(one) == aspect(other)
    assert one.history == other.history
    assert one.sample(random.Random(0)) == other.sample(random.Random(0))


@settings(seeded, max_examples=60)
@given(moments(), seeds)
def test_a_sample_fits_the_view_and_can_be_reached_by_its_history(moment, seed):
    game, viewer = moment
    sample = game.view(viewer).sample(random.Random(seed))
    assert sample.view(viewer) == game.view(viewer)
    assert sample == twin(game, viewer, seed)


@seeded
@given(moments())
def test_games_and_views_survive_copying(moment):
    game, viewer = moment
    for value in (game, game.view(viewer)):
        assert pickle.loads(pickle.dumps(value)) == copy.deepcopy(value) == value


def test_twins_do_differ():
    game = random_game(1)[4]
    assert twin(game, 1, seed=1).view(2) != game.view(2)


def test_the_rules_import_only_the_standard_library():
    script = """
import sys
before = set(sys.modules)
import goldener_drache, goldener_drache.rules.perft
print(*sorted({name.split(".")[0] for name in set(sys.modules) - before} - sys.stdlib_module_names))
"""
    found = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert found.stdout.split() == ["goldener_drache"]
