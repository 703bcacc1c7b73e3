"""The net's vector code against NumPy, and its files."""

import numpy as np
import pytest

from goldener_drache import Board, engine
from goldener_drache.engine import judgement
from goldener_drache.engine.kernel.jit import entry, struct
from goldener_drache.engine.kernel.state import STATE, pack
from goldener_drache.engine.kernel.terrain import landscape
from goldener_drache.engine.net import features, weights
from goldener_drache.engine.net.forward import BIAS, OUTPUTS, PAD, WIDE, judge_once
from goldener_drache.engine.net.quick import evaluate_batch, new_pads
from goldener_drache.engine.net.traits import TRAITS, traits
from goldener_drache.engine.net.weights import Weights, WeightsError, net_for, shipped
from tests.engine.boards import BOARDS
from tests.games import play, random_game


def by_numpy(net, board, inputs, mover):
    """The chances by seat, from the learned rows alone."""
    rows, field_traits = [], traits(board)
    for row in inputs:
        if row < features.FIELD_ROWS:
            rows.append(row)
        elif row != features.BLANK:
            field, slot = divmod(row - features.FIELD_ROWS, net.players)
            rows.extend(features.FIRST_TRAIT + slot * features.SLOT_ROWS + field_traits[field])
    wide = np.maximum(net.lower[rows].astype(float).sum(axis=0), 0)
    narrow = np.maximum(wide @ net.upper[:WIDE] + net.upper[BIAS], 0)
    scores = net.upper[OUTPUTS : OUTPUTS + net.players] @ narrow
    odds = np.exp(scores - scores.max())
    return np.roll(odds / odds.sum(), mover - 1)


@pytest.mark.parametrize("players", [2, 3, 4, 5])
@pytest.mark.parametrize("name", ["classic", "largest", "trap"])
def test_the_compiled_net_agrees_with_numpy(name, players):
    board, pad = BOARDS[name], struct(PAD)
    terrain, net = landscape(board).terrain, net_for(shipped(players), board)
    for game in random_game(1, players, board, round_limit=6)[players:-1:3]:
        if game.to_act == game.mover:
            judge_once(terrain, net, pack(game.view(1)), pad)
            expected = by_numpy(
                shipped(players), board, pad.inputs[: pad.count].tolist(), game.mover
            )
            assert pad.chances[:players] == pytest.approx(expected, abs=1e-4)


@entry
def quickly(terrain, net, states, pads):
    for index in range(len(states)):
        features.describe(terrain, states[index], pads[index + 1])
    evaluate_batch(net, pads, len(states))


@pytest.mark.parametrize("players", [2, 3, 4, 5])
@pytest.mark.parametrize("name", ["classic", "largest", "trap"])
def test_the_quick_net_is_close_and_does_not_depend_on_other_states(name, players):
    board, used, exact, errors = BOARDS[name], new_pads(), struct(PAD), []
    terrain, net = landscape(board).terrain, net_for(shipped(players), board)
    games = random_game(1, players, board, round_limit=6)[players:-1]
    states = np.array([pack(game.view(1)) for game in games if game.to_act == game.mover], STATE)
    for first in range(0, len(states), size := len(used) - 1):
        batch = states[first : first + size]
        quickly(terrain, net, batch, used)
        for index, state in enumerate(batch):
            alone, chances = new_pads(), used[index + 1].chances
            quickly(terrain, net, batch[index : index + 1], alone)
            assert chances.tolist() == alone[1].chances.tolist()
            judge_once(terrain, net, state, exact)
            errors.extend(abs(chances - exact.chances)[:players])
    assert np.mean(errors) < 0.002
    assert max(errors) < 0.02


@pytest.mark.parametrize("name", BOARDS)
def test_traits_keep_to_their_rows(name):
    found = traits(BOARDS[name])
    assert found.min() >= 0
    assert found.max() < TRAITS
    assert (found.max(axis=0)[:-1] < found.min(axis=0)[1:]).all()


def test_only_the_classic_board_names_its_fields():
    assert len(set(traits(Board.classic())[:, -1])) == len(traits(Board.classic()))
    assert len(set(traits(BOARDS["small"])[:, -1])) == 1


def test_the_shipped_weights_are_small_and_say_how_they_were_made():
    assert sum(path.stat().st_size for path in weights.SHIPPED.iterdir()) < 2_200_000
    for players in (2, 3, 4, 5):
        assert shipped(players).command.startswith(f"drache train --players {players} --games")


def test_weights_in_format_1_judge_as_they_did(tmp_path, monkeypatch):
    noise, path = np.random.RandomState(1), tmp_path / "net.npz"
    lower, upper = (noise.normal(0, 0.2, shape) for shape in ((3628, 128), (134, 64)))
    layers = {"lower": lower.astype(np.float16), "upper": upper.astype(np.float32) / 2}
    np.savez(path, format=1, players=3, command="mine", **layers)
    monkeypatch.setattr(judgement, "shipped", lambda _: Weights.load(path))
    game = play("start N S SE SW E W;" * 3 + "move 1; move 2; allow", players=3)
    by_9510277 = (0.53638, 0.28965, 0.17396)
    assert engine.estimate(game.view(1)) == pytest.approx(by_9510277, abs=1e-4)


def test_saved_weights_come_back_within_half_a_step(tmp_path):
    lower = np.random.default_rng(1).normal(0, 0.2, shipped(2).lower.shape)
    lower[5], lower[6, 0] = 0, 4
    Weights(2, lower, shipped(2).upper, "mine").save(tmp_path / "net.npz")
    error = abs(Weights.load(tmp_path / "net.npz").lower - lower).max(axis=1)
    assert (error[5], error[6] < 0.016, np.delete(error, 6).max() < 0.005) == (0, True, True)


def test_a_file_that_is_not_weights_is_refused(tmp_path):
    path = tmp_path / "net.npz"
    with pytest.raises(WeightsError, match="cannot read"):
        Weights.load(path)
    whole = (weights.SHIPPED / "2-players.npz").read_bytes()
    method = whole.index(b"PK\1\2") + 10  # of compression, in the archive's directory
    flipped = whole[:method] + b"\x28" + whole[method + 1 :]
    for content in (b"", b"hello", whole[: len(whole) // 2], flipped):
        path.write_bytes(content)
        with pytest.raises(WeightsError, match="damaged"):
            Weights.load(path)
    np.savez(path, format=weights.FORMAT + 1)
    with pytest.raises(WeightsError, match="has format 3"):
        Weights.load(path)


@pytest.mark.parametrize(
    "odd",
    [
        {"players": 6},
        {"players": "two"},
        {"lower": 1},
        {"lower": "x"},
        {"step": np.nan},
        {"upper": np.zeros(3)},
    ],
    ids=str,
)
def test_odd_arrays_are_refused(tmp_path, odd):
    with np.load(weights.SHIPPED / "2-players.npz") as archive:
        np.savez(tmp_path / "net.npz", **dict(archive) | odd)
    with pytest.raises(WeightsError, match="damaged"):
        Weights.load(tmp_path / "net.npz")


def test_a_pickle_in_the_file_is_never_loaded(tmp_path):
    net, path = shipped(2), tmp_path / "net.npz"
    pickled = np.array([{}], dtype=object)
    weights.write_arrays(path, players=2, lower=net.lower, upper=net.upper, command=pickled)
    with pytest.raises(WeightsError, match="damaged"):
        Weights.load(path)
