"""The engine of a checkout, this one or another, in a process of its own."""

import argparse
import json
import os
import subprocess
import sys
from functools import cache
from pathlib import Path
from typing import Any

from goldener_drache import Game

THIS = str(Path(__file__).parents[1])


class Release:
    def __init__(self, folder: str) -> None:
        self._folder, self._told = folder, Game.new()
        self._process = subprocess.Popen(
            [sys.executable, Path(__file__).with_name("other_release.py")],
            env=os.environ | {"PYTHONPATH": str(Path(folder, "src"))},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )

    def ask(self, game: Game, task: str, **arguments: Any) -> Any:
        """What a function of `other_release.py` gives for this game."""
        assert self._process.stdin is not None
        assert self._process.stdout is not None
        told, self._told = self._told, game
        heard = len(told.history)
        goes_on = (game.players, game.board, game.history[:heard]) == (
            told.players,
            told.board,
            told.history,
        )
        start = None if goes_on else (game.players, str(game.board))
        actions = [str(action) for action in game.history[heard * goes_on :]]
        print(json.dumps([start, actions, task, arguments]), file=self._process.stdin, flush=True)
        answer = self._process.stdout.readline()
        return json.loads(answer or sys.exit(f"The engine in {self._folder} gave no answer."))


release = cache(Release)


def checkout(folder: str) -> str:
    if not Path(folder, "src", "goldener_drache").is_dir():
        raise argparse.ArgumentTypeError(f"{folder} is no checkout of this project")
    return folder
