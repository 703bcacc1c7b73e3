import json
import re

import pytest

from goldener_drache.coach import review
from tests.cli.drache import drache
from tests.coach.games import BESIDE_GOLD, BLUNDER, THROWN_AWAY, listed


@pytest.fixture(autouse=True)
def _short_searches(monkeypatch):
    """The end of this game is proven at any budget."""
    for name in ("FIRST_LOOK", "SECOND_LOOK", "LAST_LOOK"):
        monkeypatch.setattr(review, name, getattr(review, name) // 20)


def analysed(actions):
    status, out, error = drache("analyse", "-", "--json", typed=actions)
    assert (status, error) == (0, "")
    return json.loads(out)


def test_json_has_every_decision_and_marks_the_missed_win():
    document = analysed(THROWN_AWAY)
    assert (document["format"], document["version"]) == ("goldener-drache-review", 1)
    assert (document["winner"], document["last_chances"]) == (2, [0, 1])
    decisions = {decision["index"]: decision for decision in document["decisions"]}
    assert [decision["action"] for decision in decisions.values()] == listed(THROWN_AWAY)[2:]
    blunder = decisions[BLUNDER]
    assert (blunder["kind"], blunder["seat"], blunder["best"]) == ("missed win", 1, "move 1")
    assert blunder["plan"] == [
        {"seat": 1, "action": "move 1", "dragon": 1, "wind": "W", "source": "g10", "target": "f10"}
    ]
    assert BLUNDER in document["costliest"]
    (lesson,) = (lesson for lesson in document["lessons"] if lesson["index"] == BLUNDER)
    assert (lesson["better"]["steps"], lesson["worse"]["winner"]) == (blunder["plan"], 2)
    assert BLUNDER in document["seats"][0]["costliest"]
    later = [decision for index, decision in decisions.items() if index > BLUNDER]
    assert {decision["kind"] for decision in later if decision["seat"] == 2} == {"proven win"}
    assert "missed win" not in {decision["kind"] for decision in later}


def test_an_unfinished_game_is_reviewed_as_far_as_it_goes():
    document = analysed(BESIDE_GOLD + "; storm")
    assert (document["ending"], document["last_chances"]) == (None, [1, 0])
    assert document["decisions"][-1]["kind"] == "proven win"


def test_the_report_names_the_better_action_and_keeps_names_harmless():
    record = '[Seat1 "An\x1b[2J\u2069\u202ena {seat}"]\n' + THROWN_AWAY
    status, out, _ = drache("analyse", "-", typed=record)
    assert status == 0
    assert not set("\x1b\u2069\u202e") & set(out)
    assert (
        "na {seat}: missed win\n"
        "  played  move 2 (W to c6): a proven loss\n"
        "  better  move 1 (W to f10): a proven win\n"
        "          It wins at once.\n"
    ) in out
    assert "  The better line wins within one turn:\n" in out
    assert "na {seat} reaches gold in this turn.\n" in out
    assert out.endswith("Round 6, action 50: Seat 2 has a proven win.\nResult: seat 2 wins\n")


def test_the_chances_of_a_round_add_up_to_100():
    game = '[Players "4"]\n' + "start N S SE SW E W;" * 4 + "storm"
    out = drache("analyse", "-", typed=game).out
    rows = [re.findall(r"(\d+)%", row) for row in out.splitlines() if row.count("%") == 4]
    assert [sum(map(int, row)) for row in rows] == [100, 100]


@pytest.mark.parametrize("text", ["start N S SE SW E W; start N S SE SW E W", '[Players "3"]'])
def test_a_game_without_a_move_has_no_decisions(text):
    assert analysed(text)["decisions"] == []
    assert "There is no decision to judge." in drache("analyse", "-", typed=text).out


def test_a_bad_file_prints_nothing_on_standard_output():
    typed = "start N S SE SW E W\nstart N S SE SW E W\nmove 3"
    assert drache("analyse", "-", "--json", typed=typed) == (
        1,
        "",
        "drache: standard input: line 3: there is no dragon 3 in this game",
    )
