"""Cases computed by a separate implementation of the rules."""

import json
from pathlib import Path

import pytest

from goldener_drache import Board, IllegalAction, NotationError
from goldener_drache.rules.perft import perft
from tests.games import play

CASES = json.loads(Path(__file__).with_name("conformance.json").read_text(encoding="utf-8"))


def game_of(case):
    board = case["board"] and Board.parse(case["board"])
    return play(case["actions"], case["players"], board, case["round_limit"])


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_case(case):
    game = game_of(case)
    numbers = range(1, game.players + 1)
    seats = [game.view(None).seat(number) for number in numbers]

    assert game.to_act == case["to_act"]
    assert (game.is_over, game.winner) == (case["is_over"], case["winner"])
    if case["legal"] is not None:
        assert sorted(map(str, game.legal_actions())) == case["legal"]
    for action in case["refused"]:
        with pytest.raises((IllegalAction, NotationError)):
            game.play(action)
    assert [seat.field and str(seat.field) for seat in seats] == case["fields"]
    assert [seat.storms for seat in seats] == case["storms"]
    assert [seat.lightning for seat in seats] == case["lightning"]
    for viewer, expected in case["stones"].items():
        view = game.view(None if viewer == "spectator" else int(viewer))
        known = [view.seat(number) for number in numbers]
        stones = [" ".join(map(str, [s.under, *s.holder])) if s.field else "" for s in known]
        assert stones == expected
    depths = range(1, len(case["perft"]) + 1)
    assert [perft(game, depth) for depth in depths] == case["perft"]
