"""`drache train` and `drache bench`."""

import re

import numpy as np
import pytest
from typer.testing import CliRunner

from goldener_drache.cli import build_app, train
from goldener_drache.cli._files import FileRefusal
from goldener_drache.engine.net.weights import SHIPPED, Weights, WeightsError, shipped
from goldener_drache.engine.training.run import Plan, Run


def drache(*args):
    return CliRunner().invoke(build_app(), list(map(str, args)), catch_exceptions=False)


def test_training_beats_the_net_that_it_began_with():
    run = Run(Plan(players=2, games=4000, seed=1))
    untrained = run.weights()
    while not run.is_done:
        run.step()
    point = run.examine(untrained)
    assert point.classic > 0.9
    assert point.unseen > 0.8


def test_a_resumed_run_gives_the_same_weights_and_curve(tmp_path, monkeypatch):
    monkeypatch.setattr(train, "_CURVE_POINTS", 3)
    monkeypatch.setattr("goldener_drache.engine.training.run._BATCHES_PER_BOARD", 1)
    command = ("train", "--players", 3, "--games", 300, "--seed", 5, "--out")
    whole = drache(*command, tmp_path / "whole.npz")

    step = Run.step

    def step_until_ctrl_c(run):
        if run.games > 170:
            raise KeyboardInterrupt
        step(run)

    with monkeypatch.context() as patch:
        patch.setattr(Run, "step", step_until_ctrl_c)
        stopped = drache(*command, tmp_path / "parts.npz")
    assert stopped.exit_code == 130
    with pytest.raises(WeightsError, match="add --resume"):
        drache(*command, tmp_path / "parts.npz")
    with pytest.raises(WeightsError, match="another run: drache train --players 3 --games 300"):
        drache("train", "--out", tmp_path / "parts.npz", "--resume")
    resumed = drache(*command, tmp_path / "parts.npz", "--resume")

    assert resumed.stdout.replace("parts", "whole") == whole.stdout.replace("parts", "whole")
    assert len(re.findall(r"\d\.\d% +\d+\.\d%", whole.stdout)) == 3
    first, second = (Weights.load(tmp_path / name) for name in ("whole.npz", "parts.npz"))
    assert np.array_equal(first.lower, second.lower)
    assert np.array_equal(first.upper, second.upper)
    assert first.command == "drache train --players 3 --games 300 --seed 5"
    assert sorted(path.name for path in tmp_path.iterdir()) == ["parts.npz", "whole.npz"]


def test_trained_weights_go_on_learning_from_searched_games(tmp_path, monkeypatch):
    monkeypatch.setattr(train, "_CURVE_POINTS", 1)
    command = ("train", "--games", 60, "--start", SHIPPED / "3-players.npz", "--out")
    with pytest.raises(WeightsError, match="is for 3 players, not 2"):
        drache(*command, tmp_path / "other.npz")
    monkeypatch.setattr("goldener_drache.engine.training.run._RIVAL_SHARE", 1)
    Run(Plan(3, 1, seed=2)).weights().save(tmp_path / "rival")
    options = {
        "searched": ("--simulations", 8, "--rival", SHIPPED / "3-players.npz"),
        "plain": ("--rival", SHIPPED / "3-players.npz"),
        "met": ("--rival", tmp_path / "rival"),
    }
    for name, more in options.items():
        drache(*command, tmp_path / name, "--players", 3, *more)

    start, searched, plain, met = shipped(3), *(Weights.load(tmp_path / name) for name in options)
    assert not np.array_equal(met.upper, plain.upper)
    assert "--rival (drache train --players 3 --games 1 --seed 2)" in met.command
    assert 0 < abs(searched.upper - start.upper).max() < 0.01
    assert not np.array_equal(searched.upper, plain.upper)
    assert searched.command.endswith(
        f"--simulations 8 --rival ({start.command}) --start ({start.command})"
    )


def test_training_overwrites_nothing_and_checks_its_folder_first(tmp_path):
    taken = tmp_path / "notes.txt"
    taken.write_text("mine")
    with pytest.raises(FileRefusal, match="exists"):
        drache("train", "--out", taken)
    with pytest.raises(WeightsError, match="cannot write"):
        drache("train", "--out", taken / "net.npz")
    assert taken.read_text() == "mine"


def test_bench_prints_each_figure_beside_its_baseline():
    output = drache("bench", "--seconds", 0.05).stdout
    for name in ("kernel", "readable rules", "search with the net", "uct", "whole process"):
        assert re.search(rf"^  {name} +[1-9][\d,]+", output, re.MULTILINE)


@pytest.mark.parametrize("seconds", ["0", "nan", "inf"])
def test_bench_refuses_a_time_that_is_none(seconds):
    assert drache("bench", "--seconds", seconds).exit_code == 2
