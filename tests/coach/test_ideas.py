"""Each idea on two given lines, with no search; and the checker of lessons."""

import pytest

from goldener_drache.cli._terminal.lesson import IDEAS
from goldener_drache.coach import ideas as naming
from goldener_drache.coach.documents import lesson_document
from goldener_drache.coach.ideas import causes
from goldener_drache.coach.lessons import Lesson, Line
from goldener_drache.coach.lines import worked_out
from goldener_drache.coach.plans import plan_of
from goldener_drache.engine.findings import Verdict
from goldener_drache.rules.actions import parse_action
from goldener_drache.rules.sight import Sight
from goldener_drache.work import at_once, finish
from harness.coach.claims import false_claims
from tests.coach.games import listed
from tests.rules.diagrams import after, drawn

OPEN = Sight(open_holders=frozenset(range(1, 6)))
EQUAL_WEIGHTS = dict.fromkeys(causes._causes(3), 1)

FAR = """
    . . . . . . .
    . . 1 . . 2 .
    . . . V . . V
    . . . . . . .
    . . . . . . .
    . . . . . . .
    - - - G - - -
"""
NEAR = """
    . . . . . . .
    . . . . . . .
    . . . . . . .
    . . 1 . 2 . .
    - - - G - - -
"""
THREE = FAR.replace(". . . . . . .", "3 . . . . . .", 1)
OWN, RIVAL = "move 1;", "move 2; allow;"  # in seat 1's turn
ITS_OWN, YOURS = "move 2;", "move 1; allow;"  # in seat 2's


def case(game, better, worse, **told):
    return game, better, worse, told


ASKED = after(drawn(FAR, "N"), "move 2")
CASES = {
    "gold_in_reach": case(drawn(NEAR, "E S N"), OWN * 2, RIVAL + "pass;" + OWN, fields=["d5"]),
    "threat_overlooked": case(
        drawn(NEAR, "N W E", "SW N E"),
        RIVAL + OWN * 2 + ITS_OWN * 3,
        OWN * 3 + ITS_OWN,
        params={"seat": 2},
    ),
    "blocked_stone": case(
        drawn(FAR, "E S W"),
        RIVAL + OWN * 2,
        OWN + RIVAL + OWN,
        params={"wind": "S", "obstacle": "volcano"},
        step=1,
        fields=["d2", "d3"],
    ),
    "blocks_rival": case(
        drawn(FAR, "E W N", "S"),
        RIVAL + OWN * 2 + YOURS,
        OWN * 3 + ITS_OWN,
        params={"seat": 2, "wind": "S", "obstacle": "volcano"},
        fields=["g2", "g3"],
    ),
    "sheltered": case(
        drawn(FAR, "N E W", "N"),
        OWN * 3 + ITS_OWN,
        RIVAL + OWN * 2 + YOURS,
        params={"seat": 2, "wind": "N", "obstacle": "edge"},
        fields=["c1"],
    ),
    "forced_move": case(
        drawn(FAR, "E S W"), RIVAL + OWN * 2, OWN + RIVAL + OWN, params={"dragon": 2, "wind": "S"}
    ),
    "forces_rival": case(
        drawn(FAR, "E W N", "S"),
        RIVAL + OWN * 2 + YOURS,
        OWN * 3 + ITS_OWN,
        params={"seat": 2, "dragon": 1, "wind": "S"},
    ),
    "stranded": case(drawn(NEAR, "W N E SE SW"), RIVAL * 3, RIVAL * 2 + OWN, fields=["d4"]),
    "strands_rival": case(
        drawn(NEAR, "E N W", "SW N E"), RIVAL + OWN * 2, OWN * 3, params={"seat": 2}, fields=["f4"]
    ),
    "stone_taken": case(
        drawn(FAR, "E W N", "N E SE SW W"),
        RIVAL + OWN * 2,
        OWN * 3,
        params={"wind": "S"},
        fields=["f2"],
    ),
    "stone_handed_over": case(
        drawn(FAR, "E W S SE SW", "W S SW SE E"),
        OWN * 3 + ITS_OWN * 3,
        OWN * 2 + RIVAL + ITS_OWN * 3,
        params={"seat": 2, "wind": "S"},
    ),
    "stone_wasted": case(drawn(FAR, "S W E"), OWN * 3, RIVAL + OWN * 2, fields=["f2", "f3"]),
    "push_missed": case(drawn(FAR, "N W E"), RIVAL + OWN * 2, OWN * 3, fields=["f2", "f1"]),
    "lightning_drawn": case(drawn(FAR, "N W E"), "move 2; lightning;" + OWN * 3, OWN * 3, step=2),
    "lightning_wasted": case(ASKED, "allow", "lightning", step=1),
    "lightning_missed": case(ASKED, "lightning", "allow", fields=["f2", "f1"]),
    "storm_early": case(drawn(FAR, "W E S SW N"), OWN * 3, "storm;" + OWN * 5, step=1),
    "storm_missed": case(drawn(FAR, "W E S SW N"), OWN * 2 + "storm;" + OWN * 3, OWN * 3, step=3),
}
PROSPECTS = {
    "path_to_gold": case(
        drawn(NEAR, "E N W SE SW"), RIVAL * 3, RIVAL * 2 + OWN, fields=["c4", "d5"]
    ),
    "path_left_open": case(
        drawn(NEAR, "E N W", "SW N E"), RIVAL + OWN * 2, OWN * 3, params={"seat": 2}
    ),
    "open_spot": case(
        drawn(FAR, "W N S"), OWN + RIVAL * 2, RIVAL * 3, fields=["b2", "c3", "b3", "a3"]
    ),
    "tight_spot": case(
        drawn(FAR, "E N S"), RIVAL + OWN * 2, OWN * 3, params={"seat": 2}, fields=["g2", "f3"]
    ),
    "rival_helped": case(
        drawn(THREE, "S W E"),
        "move 3; allow;" + OWN * 2,
        RIVAL + OWN * 2,
        params={"seat": 2, "wind": "S"},
        fields=["f2", "f3"],
    ),
    "lightning_needed": case(
        drawn(THREE, "N W E"), OWN * 3, "move 2; lightning;" + OWN * 3, params={"seat": 2}, step=2
    ),
}
CASES |= PROSPECTS


@pytest.fixture(autouse=True)
def _every_idea(monkeypatch):
    monkeypatch.setattr(naming, "MOST_IDEAS", None)
    monkeypatch.setattr(naming, "weigh", lambda *_: at_once(lambda: EQUAL_WEIGHTS))


def lesson(game, better, worse, weighed=False, sight=OPEN):
    view = worked_out(sight.shown(game, game.to_act))
    plans = [plan_of(view, map(parse_action, filter(None, listed(one)))) for one in (better, worse)]
    lines = [Line(Verdict(plan[0].action, (), 1), 0.5, plan, None, False) for plan in plans]
    found = finish(naming.weighed_ideas(view, *plans)) if weighed else naming.ideas(view, *plans)
    return lesson_document(Lesson(view, game.to_act, plans[1][0].action, (), *lines, found))


def codes(found):
    return [idea["code"] for idea in found["ideas"]]


def test_every_idea_has_a_case_and_a_sentence():
    assert set(CASES) == set(IDEAS) == set(naming.IDEA_CODES)


@pytest.mark.parametrize("code", CASES)
def test_an_idea_is_named_where_it_holds_in_one_line_only(code):
    game, better, worse, told = CASES[code]
    found = lesson(game, better, worse, weighed=code in PROSPECTS)
    (idea,) = (idea for idea in found["ideas"] if idea["code"] == code)
    assert {key: idea[key] for key in told} == told
    assert false_claims(game, OPEN, found) == set()


@pytest.mark.parametrize("code", CASES)
@pytest.mark.parametrize("copied", ["better", "worse"])
def test_the_checker_finds_an_idea_that_holds_in_both_lines_or_in_neither(code, copied):
    game, better, worse, _ = CASES[code]
    found = lesson(game, better, worse, weighed=code in PROSPECTS)
    lie = found | {"better": found[copied], "worse": found[copied]}
    assert code in false_claims(game, OPEN, lie)


@pytest.mark.parametrize("code", PROSPECTS)
def test_a_prospect_is_not_named_without_a_search(code):
    assert code not in codes(lesson(*PROSPECTS[code][:3]))


def test_a_path_of_unseen_stones_is_not_named_and_the_checker_would_find_it():
    game, better, worse, _ = CASES["path_left_open"]
    assert "path_left_open" not in codes(lesson(game, better, worse, True, Sight()))
    assert "path_left_open" in false_claims(game, Sight(), lesson(game, better, worse, True))


def test_the_checker_finds_a_line_that_leans_on_an_unseen_stone():
    game, better, worse, _ = CASES["blocks_rival"]
    assert "line" in false_claims(game, Sight(), lesson(game, better, worse))


def test_the_checker_finds_a_win_that_its_line_does_not_reach():
    game, better, worse, _ = CASES["storm_missed"]
    found = lesson(game, better, worse)
    found["better"] |= {"proven": "win", "turns": 1}
    assert false_claims(game, OPEN, found) == {"turns"}


def test_a_push_to_a_field_that_blocks_a_stone_of_the_next_turn_is_named():
    game = after(drawn(FAR, "W N E", "W S"), OWN * 2 + "move 2")
    found = lesson(game, "lightning;" + OWN, "allow")
    (idea,) = (idea for idea in found["ideas"] if idea["code"] == "blocked_stone")
    assert (idea["step"], idea["fields"]) == (1, ["g2", "g3"])
    assert false_claims(game, OPEN, found) == set()


def test_a_block_that_only_a_rivals_later_choice_brings_about_is_no_idea():
    game = drawn(FAR, "N W E S", "E W S")
    turn = RIVAL + OWN * 2
    found = lesson(game, turn + ITS_OWN * 3 + OWN, turn + YOURS + ITS_OWN * 2 + RIVAL)
    assert found["worse"]["steps"][4]["target"] == "d2"  # from where the volcano blocks south
    assert "blocked_stone" not in codes(found)
