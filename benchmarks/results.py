"""The games of a contest between two sides: keeping them, stopping early, and their share."""

import argparse
import json
import math
from collections.abc import Container, Iterator
from pathlib import Path
from typing import Protocol

from goldener_drache.arena.interval import interval

SAVE_EVERY = 20  # games
MARGIN, RISK = 0.03, 0.05  # of the sequential test


class Playable(Protocol):
    def outcomes(self, numbers: range, jobs: int) -> Iterator[str]:
        """The `outcome` of each of these games."""


def outcome(winner: int | None, seats: Container[int]) -> str:
    """For the side that has these seats: 1 for a win, 0 for a loss, and = if nobody won."""
    return str(int(winner in seats)) if winner else "="


class Results:
    """The games of each contest so far, each as its `outcome`."""

    def __init__(self, checkpoint: Path | None) -> None:
        self._checkpoint = checkpoint
        self._games: dict[str, str] = {}
        if checkpoint and checkpoint.exists():
            self._games = json.loads(checkpoint.read_text(encoding="utf-8"))

    def of(self, contest: Playable, games: int, jobs: int, target: float | None = None) -> str:
        """The first so many games. Missing ones are played, until a test of `target` ends."""
        key = str(contest)
        if missing := range(len(self._games.setdefault(key, "")), games):
            for ended in contest.outcomes(missing, jobs):
                if target and verdict(self._games[key], target):
                    break
                self._games[key] += ended
                if len(self._games[key]) % SAVE_EVERY == 0:
                    self._save()
            self._save()
        return self._games[key][:games]

    def _save(self) -> None:
        if self._checkpoint:
            draft = self._checkpoint.with_name(f"{self._checkpoint.name}.draft")
            draft.write_text(json.dumps(self._games, indent=1), encoding="utf-8")
            draft.replace(self._checkpoint)


def points(games: str) -> float:
    """An undecided game is half a win, as each side has half of the seats."""
    return games.count("1") + games.count("=") / 2


def share(games: str) -> str:
    least, most = interval(points(games), len(games))
    return f"{points(games) / len(games):.1%} ({100 * least:.1f} to {100 * most:.1f})"


def verdict(games: str, target: float) -> str | None:
    """Wald's sequential test: whether the true share is MARGIN above the target or as far below."""
    high, low = target + MARGIN, target - MARGIN
    evidence = points(games) * math.log(high / low)
    evidence += (len(games) - points(games)) * math.log((1 - high) / (1 - low))
    if abs(evidence) < math.log((1 - RISK) / RISK):
        return None
    return "above" if evidence > 0 else "below"


def target(text: str) -> float:
    if not MARGIN < float(text) < 1 - MARGIN:
        raise argparse.ArgumentTypeError(f"must be a share such as 0.55, not {text}")
    return float(text)


def count(text: str) -> int:
    if int(text) < 1:
        raise argparse.ArgumentTypeError(f"must be 1 or more, not {text}")
    return int(text)
