"""The examples and the adapters' benchmark, run briefly as a user would run them."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]


@pytest.fixture
def python(tmp_path):
    shutil.copytree(ROOT / "examples", tmp_path / "examples")

    def run(*arguments):
        environment = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
        command = [sys.executable, *map(str, arguments)]
        return subprocess.check_output(command, cwd=tmp_path, env=environment, text=True)

    return run


def wins_of_40_against_random(python, bot):
    command = f"-m goldener_drache match {bot} random --games 40 --seed 1 --jobs 1"
    return int(python(*command.split()).splitlines()[1].split()[1])


def test_the_sprinter_beats_random(python):
    assert wins_of_40_against_random(python, "examples.sprinter:Sprinter") >= 30


def test_a_few_seconds_of_training_beat_random(python):
    assert "against greedy" in python("examples/train_agent.py", "--updates", 150)
    assert wins_of_40_against_random(python, "examples.train_agent:load") >= 28


def test_the_environments_benchmark_runs(python):
    lines = python(ROOT / "benchmarks/environments.py", "--seconds", 0.001).splitlines()
    assert ["steps/s" in line for line in lines] == [True] * 5
