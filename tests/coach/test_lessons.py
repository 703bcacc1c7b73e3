from dataclasses import replace
from random import Random

import pytest

from goldener_drache import engine
from goldener_drache.bots.race import flights
from goldener_drache.coach import lessons, lines, review
from goldener_drache.coach.advice import Advice
from goldener_drache.coach.depth import cut, depth_at, has_reason
from goldener_drache.coach.documents import lesson_document
from goldener_drache.coach.ideas import Idea, causes, ideas, weighed_ideas
from goldener_drache.coach.ideas.courses import Course
from goldener_drache.coach.moments import highlights, seat_moments
from goldener_drache.coach.plans import plan_of
from goldener_drache.engine.findings import Analysis, Length, Verdict
from goldener_drache.rules.actions import MOVES, STORM, parse_action
from goldener_drache.rules.game import View
from goldener_drache.rules.sight import Sight
from goldener_drache.work import at_once, finish
from harness.coach import lessons as reviewed
from harness.coach.claims import false_claims
from tests.coach.games import BESIDE_GOLD, listed
from tests.games import play, random_game
from tests.rules.diagrams import drawn

START = "start N S SE SW E W;" * 2


@pytest.fixture(autouse=True)
def _short_searches(monkeypatch):
    for module in (review, lines, lessons, causes):
        for name in {"GLANCE", "FIRST_LOOK", "SECOND_LOOK", "LAST_LOOK"} & set(vars(module)):
            monkeypatch.setattr(module, name, getattr(module, name) // 20)


def taught(game, played, tried=None, **sight):
    decision = finish(review.judge(game, parse_action(played), Sight(**sight)))
    return lesson_document(finish(lessons.lesson_of(decision, tried and parse_action(tried))))


def test_a_missed_win_is_played_to_both_ends():
    lesson = taught(play(BESIDE_GOLD), "move 2")
    assert (lesson["right"], lesson["good"]) == (False, ["move 1", "storm"])
    assert (lesson["better"]["winner"], lesson["better"]["turns"]) == (1, 1)
    assert (lesson["worse"]["action"], lesson["worse"]["winner"]) == ("move 2", 2)
    assert [idea["code"] for idea in lesson["ideas"]] == ["gold_in_reach", "stone_wasted"]


def whole(game, played):
    return finish(lessons.lesson_of(finish(review.judge(game, parse_action(played), Sight()))))


def test_a_lesson_shows_no_more_turns_than_its_player_can_see():
    depths = [depth_at(f"level{step}") for step in (3, 4, 6, 7)]
    assert depths == ["this turn", "next turn", "next turn", "any"]
    lesson = whole(play(BESIDE_GOLD), "move 2")
    near, far = (lesson_document(cut(lesson, depth)) for depth in depths[:2])
    assert (near["better"]["proven"], far["worse"]["winner"]) == ("win", 2)
    assert (near["worse"]["proven"], near["worse"]["winner"]) == (None, None)
    assert {step["seat"] for step in near["worse"]["steps"] if "move" in step["action"]} == {1}

    game = play("; ".join(listed(BESIDE_GOLD)[:44]))
    later = whole(game, taught(game, str(game.legal_actions()[0]))["good"][0])
    assert [cut(later, depth).better.turns for depth in depths[:2]] == [None, later.better.turns]
    assert later.better.turns


def test_a_rule_or_an_outlook_is_no_reason_for_a_beginner():
    lesson = whole(play(BESIDE_GOLD), "move 2")
    unproven = replace(lesson.better, verdict=replace(lesson.better.verdict, win=None))

    def teaches(code, turn=0):
        only = replace(lesson, better=unproven, ideas=(Idea(code, "worse", 1, turn),))
        return [has_reason(cut(only, depth)) for depth in ("this turn", "next turn", "any")]

    assert teaches("stone_wasted") == [True, True, True]
    assert teaches("storm_missed") == teaches("lightning_wasted") == [False, False, False]
    assert teaches("stranded") == teaches("threat_overlooked", turn=1) == [False, True, True]


def test_a_win_in_the_next_turn_takes_two_turns():
    game = play("; ".join(listed(BESIDE_GOLD)[:44]))
    lesson = taught(game, "move 1")
    assert (lesson["better"]["turns"], lesson["better"]["winner"]) == (2, 2)
    assert false_claims(game, Sight(), lesson) == set()


def test_a_good_try_gets_a_line_of_its_own_against_the_played_action():
    lesson = taught(play(BESIDE_GOLD), "move 2", tried="storm")
    assert lesson["right"]
    assert (lesson["better"]["action"], lesson["worse"]["action"]) == ("storm", "move 2")


def test_a_wrong_try_is_refuted_even_where_the_played_action_was_right():
    lesson = taught(play(BESIDE_GOLD), "move 1", tried="move 2")
    assert (lesson["right"], lesson["worse"]["action"]) == (False, "move 2")


def test_where_every_action_wins_there_is_no_worse_line():
    lesson = taught(drawn(". . . . 2\n. . . . .\n. 1 . . .\n- G G - -", "S SE"), "move 2")
    assert (lesson["right"], lesson["worse"], lesson["ideas"]) == (True, None, [])


@pytest.mark.parametrize(
    ("players", "sight"),
    [(2, {}), (3, {"memory_aid": False}), (4, {"open_holders": {2}}), (5, {})],
)
def test_a_lesson_is_the_same_whatever_the_unseen_stones_are(players, sight):
    games = random_game(players, players)[players + 3 :]
    game = next(game for game in games if len(game.legal_actions()) > 2)
    other = Sight(**sight).shown(game, game.to_act).sample(Random(1))
    assert other.winds != game.winds
    for action in map(str, game.legal_actions()[:2]):
        lesson = taught(game, action, **sight)
        assert lesson == taught(other, action, **sight)
        assert false_claims(game, Sight(**sight), lesson) == set()


def test_a_fact_that_changes_no_chance_is_not_the_point(monkeypatch):
    def by_the_rivals_field_alone(course, position):
        return at_once(lambda: flights(position, 2) / 10)

    monkeypatch.setattr(causes, "_chance", by_the_rivals_field_alone)
    game = drawn(". . . . .\n. 1 . . .\n. . . . .\n. . . . 2\n- - - - G", "N W E", "N E SE SW W")
    places = tuple(place._replace(lightning=0) for place in game.position.places)
    view = View(game.position._replace(places=places), game.winds, 1)
    better, worse = (plan_of(view, [first, MOVES[1], MOVES[1]]) for first in (MOVES[2], MOVES[1]))
    assert "stone_taken" in [idea.code for idea in ideas(view, better, worse)]
    assert [idea.code for idea in finish(weighed_ideas(view, better, worse))] == ["push_missed"]


def test_a_turn_that_ends_before_an_unseen_stone_is_weighed_for_each_wind(monkeypatch):
    def searched(view, **_):
        wind = view.winds[view.position.front]
        verdict = Verdict(STORM, (float(wind == "S"), 0), 1)
        return at_once(lambda: Analysis((verdict,), (), 1))

    monkeypatch.setattr(engine, "analysing", searched)
    view = play(START).view(1)
    course = Course(view, plan_of(view, [MOVES[1]] * 3))
    assert finish(causes._chance(course, course.turn_end)) == pytest.approx(1 / 6)


def decision(index, played, chances, win=None):
    """At the first move, where flying south is natural."""
    verdicts = [Verdict(action, (chance, 1 - chance), 1) for action, chance in chances.items()]
    verdicts[0] = replace(verdicts[0], win=win)
    advice = Advice(play(START).view(1), tuple(verdicts), ())
    return review.Decision(index, advice, advice.of(played))


def test_a_missed_win_is_not_searched_again_if_it_has_had_the_longest_search(monkeypatch):
    monkeypatch.delattr(lessons, "advise_view")
    missed = decision(0, MOVES[2], {MOVES[1]: 1, MOVES[2]: 0.5}, Length(4, 1))
    assert finish(lessons._with_every_proof(missed)) is missed


def test_an_action_within_half_a_mistake_is_as_good_but_none_is_as_good_as_a_proven_win():
    chances = {MOVES[1]: 1, STORM: 0.96, MOVES[2]: 0.94}
    unproven, proven = (decision(0, STORM, chances, win).good for win in (None, Length(4, 1)))
    assert [verdict.action for verdict in unproven] == [MOVES[1], STORM]
    assert [verdict.action for verdict in proven] == [MOVES[1]]


def test_each_seat_has_its_costliest_decision_and_its_greatest_find():
    decisions = [
        decision(2, MOVES[1], {MOVES[1]: 0.9, MOVES[2]: 0.1}),  # right, but natural
        decision(3, MOVES[2], {MOVES[2]: 0.6, MOVES[1]: 0.3}),
        decision(4, MOVES[2], {MOVES[1]: 0.6, MOVES[2]: 0.4}),
        decision(5, MOVES[2], {MOVES[2]: 0.6, MOVES[1]: 0.45}),
        decision(6, MOVES[2], {MOVES[1]: 0.6, MOVES[2]: 0.1}),
        decision(7, MOVES[2], {STORM: 0.9, MOVES[2]: 0.82, MOVES[1]: 0.1}),  # not the best
    ]
    found = highlights(decisions[3:], highlights(decisions[:3]))
    assert seat_moments(found, 2) == [
        {"costliest": [6, 4], "turning_point": 6, "best_move": 3},
        {"costliest": [], "turning_point": None, "best_move": None},
    ]


def test_no_lesson_of_a_game_is_false_and_a_logged_game_is_not_played_again(tmp_path, monkeypatch):
    log = tmp_path / "log"
    duels = range(0, 8, 4)
    games = reviewed.checked_games(duels, log)
    checked = [one for game in games.values() for one in game]
    assert any(one["ideas"] for one in checked)
    assert [one for one in checked if one["false"]] == []
    monkeypatch.delattr(reviewed, "check_game")
    assert reviewed.checked_games(duels, log) == games


def test_a_line_never_ends_against_its_proof():
    game, far = play(START + "move 1"), Length(20, 3)
    view = View(game.position, game.winds, 1)
    won, lost = (
        finish(lines.play_out(view, Verdict(MOVES[1], (1, 0), 1, **claim)))[-1].after.winner
        for claim in ({"win": far}, {"loss": far})
    )
    assert (won, lost) in ((1, None), (None, 2))


def test_a_line_keeps_a_win_that_the_search_proves_only_for_an_early_storm(monkeypatch):
    monkeypatch.undo()  # the searches have their real lengths
    game = play(
        """start W E SW N S SE; start W E SW N SE S; move 2; allow; move 1; move 1; move 1; allow;
        move 1; allow; move 1; allow; move 1; move 1; move 2; allow; move 2; move 2; move 1; allow;
        move 2; allow; move 1; move 2; allow; move 2; move 2; move 2; move 2; allow; move 2; allow;
        storm; move 2; allow; move 2; allow; move 1; move 2; move 2; move 1; allow; move 2; allow;
        move 1; move 1; move 1; allow; move 2; move 1; lightning; move 2; move 1; move 1; move 1;
        move 2; move 2; move 1"""
    )
    view = game.view(1)
    line = finish(lines.play_out(view, engine.analyse(view, seed=0, simulations=8000).best))
    assert line[-1].after.winner == 1
