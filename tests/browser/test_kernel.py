"""The WebAssembly kernel against the readable rules, and against the native one."""

import shutil

import pytest

from goldener_drache.engine.kernel.state import UNDECIDED
from harness.browser.pyodide import pyodide
from tests.engine import probes

pytestmark = pytest.mark.skipif(not shutil.which("npm"), reason="Pyodide comes by npm")
PLAYERS = [2, 3, 4, 5]


@pytest.fixture(scope="module")
def python(browser):
    with pyodide(browser) as started:
        yield started


@pytest.mark.parametrize("players", PLAYERS)
def test_random_games_match_the_rules(python, players):
    outcomes = python.call(probes.outcomes_of_followed_games, players)
    assert min(outcomes) < max(outcomes) == UNDECIDED


@pytest.mark.parametrize("players", PLAYERS)
@pytest.mark.parametrize("board", ["classic", "largest"])
def test_the_net_gives_the_native_chances(python, players, board):
    native = probes.estimates(players, board)
    assert python.call(probes.estimates, players, board) == pytest.approx(native, abs=1e-4)


# Without a fused multiply-add the last bit may differ, and a long search then goes another way.
@pytest.mark.parametrize(("simulations", "tolerance"), [(3, 1e-3), (3000, 0.05)])
@pytest.mark.parametrize("players", PLAYERS)
def test_the_search_gives_the_native_proofs_and_chances(python, players, simulations, tolerance):
    proofs, chances = python.call(probes.verdicts, players, simulations)
    native_proofs, native_chances = probes.verdicts(players, simulations)
    assert len(set(proofs)) > 1
    assert proofs == native_proofs
    assert chances == pytest.approx(native_chances, abs=tolerance)


@pytest.mark.parametrize("level", ["strong", "master", "uct"])
def test_each_level_plays_a_whole_game_and_beats_random_play(python, level):
    assert python.call(probes.winner, "random", level) == 2


def test_full_trees_are_pruned_and_leave_the_worker_room(python):
    assert python.call(probes.think_beside_a_hint, 5) >= 300_000
    assert python.memory < 140e6  # of 200 MB for the whole worker
