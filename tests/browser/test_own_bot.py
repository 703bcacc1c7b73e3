"""The manual's way from the training example to a game against it."""

import os
import re
import shlex
import shutil
import subprocess
import sys

from app_builder.supplies import ROOT
from harness.browser.playing import play_against_the_computer
from harness.servers import Server

BOOM = """
class Boom:
    def __init__(self, seed): ...
    def choose(self, view): raise IndexError
"""


def begin_against(bot, visitor):
    visitor.page.locator(".players select[name=who]").last.select_option(label=f"{bot} (computer)")
    visitor.click(".go")
    visitor.press("Ready")
    return visitor


def test_the_trained_example_plays_a_whole_game(visit, tmp_path, monkeypatch):
    manual = (ROOT / "docs/program/research.md").read_text(encoding="utf-8")
    commands = re.search(r"### Playing against it\s+```sh\n(.*?)```", manual, re.S)[1]
    train, serve, _ = (shlex.split(line, comments=True) for line in commands.splitlines())
    shutil.copytree(ROOT / "examples", tmp_path / "examples")
    monkeypatch.chdir(tmp_path)
    one_core = os.environ | {"OPENBLAS_NUM_THREADS": "1"}
    subprocess.run([sys.executable, *train[1:], "--updates", "60"], env=one_core, check=True)
    with Server(tmp_path, *serve[2:]) as server:
        visitor = begin_against("Agent", visit("new", url=server.url))
        visitor.sees(".seat", "Agent")
        play_against_the_computer(visitor)
        visitor.go("")
        visitor.sees("main", "Agent")
        visitor.open("about:blank")
    assert "failed" not in server.log


def test_the_table_says_why_a_level_took_the_seat_of_a_bot(visit, tmp_path, monkeypatch):
    (tmp_path / "mine.py").write_text(BOOM)
    monkeypatch.chdir(tmp_path)
    with Server(tmp_path, "--bot", "Boom=mine:Boom") as server:
        visitor = begin_against("Boom", visit("new", url=server.url))
        visitor.sees("#notice", "Boom stopped with an error, so Ziggy plays that seat.")
        visitor.open("about:blank")
