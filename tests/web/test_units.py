"""The page's unit tests, which run in Node."""

import shutil
import subprocess
from pathlib import Path

import pytest

FILES = sorted(Path(__file__).parent.glob("*.test.js"))


@pytest.mark.skipif(not shutil.which("node"), reason="the page's unit tests need Node 20 or later")
@pytest.mark.parametrize("file", FILES, ids=lambda file: file.name)
def test_in_node(file):
    run = subprocess.run(["node", "--test", file], capture_output=True, encoding="utf-8")
    assert run.returncode == 0, run.stdout + run.stderr
