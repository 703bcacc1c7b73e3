"""Reviewed games between middle levels, with every lesson checked."""

import json
from collections.abc import Iterator
from itertools import accumulate
from pathlib import Path
from random import Random
from typing import TypedDict

from goldener_drache import Game
from goldener_drache.arena.play import play_game
from goldener_drache.bots import LADDER, create_bot
from goldener_drache.coach.documents import lesson_document
from goldener_drache.coach.lessons import lesson_of
from goldener_drache.coach.moments import costliest, highlights
from goldener_drache.coach.review import judge
from goldener_drache.rules.actions import parse_action
from goldener_drache.rules.sight import Sight
from goldener_drache.work import finish
from harness.coach.claims import false_claims

LEVELS = LADDER[3:7]
SIGHTS = [
    Sight(),
    Sight(),
    Sight(),
    Sight(open_holders=frozenset(range(1, 6))),
    Sight(memory_aid=False),
]


class Checked(TypedDict):
    index: int
    is_costly: bool  # or else a seat's best move
    ideas: list[str]
    false: list[str]


def players_of(seed: int) -> int:
    return 2 + seed % 4


def check_game(seed: int) -> Iterator[Checked]:
    rng, sight = Random(seed), SIGHTS[seed % len(SIGHTS)]
    bots = [
        create_bot(rng.choice(LEVELS), seed=rng.getrandbits(32)) for _ in range(players_of(seed))
    ]
    end = play_game(bots)
    actions = [parse_action(str(action)) for action in end.history]
    games = list(accumulate(actions, Game.play, initial=end.restarted()))
    decisions = {
        index: finish(judge(games[index], actions[index], sight))
        for index in range(end.players, len(actions))
        if len(games[index].legal_actions()) > 1
    }
    found = highlights(decisions.values())
    costly = costliest(found)
    for index in costly + [find["index"] for find in found["finds"]]:
        lesson = lesson_document(finish(lesson_of(decisions[index])))
        yield Checked(
            index=index,
            is_costly=index in costly,
            ideas=[idea["code"] for idea in lesson["ideas"]],
            false=sorted(false_claims(games[index], sight, lesson)),
        )


def checked_games(seeds: range, log: Path | None) -> dict[int, list[Checked]]:
    """Games that the log already has are not played again."""
    games = dict(map(json.loads, log.read_text().splitlines())) if log and log.exists() else {}
    for seed in seeds:
        if seed not in games:
            games[seed] = list(check_game(seed))
            if log:
                with log.open("a") as file:
                    print(json.dumps([seed, games[seed]]), file=file)
    return {seed: games[seed] for seed in seeds}
