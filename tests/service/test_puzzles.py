"""Puzzles as the page plays them, and the progress that a player keeps."""

import datetime
import json

import pytest

from goldener_drache.coach.puzzles.collection import shipped
from goldener_drache.coach.puzzles.missed import missed_wins
from goldener_drache.coach.puzzles.task import KINDS, Task
from goldener_drache.coach.puzzles.themes import TOPICS
from goldener_drache.players.puzzle_choice import daily
from goldener_drache.players.puzzling import FIRST, FIRST_STRENGTH
from goldener_drache.rules.actions import parse_action
from goldener_drache.work import finish
from harness.homes import MemoryStore
from tests.service.people import HUMAN, Home, Person

TODAY = datetime.date(2027, 3, 1)


@pytest.fixture
def home(runner):
    """Progress is a part of the household's text, which every store is tested to keep."""
    return Home(MemoryStore(), runner)


def own_actions(puzzle):
    game, actions = puzzle.game, []
    for action in puzzle.solution:
        if game.to_act == puzzle.game.to_act:
            actions.append(str(action))
        game = game.play(action)
    return actions


def wrong_action(puzzle):
    wrong = set(map(str, puzzle.game.legal_actions())) - {"storm", str(puzzle.solution[0])}
    return min(wrong, default="storm")


def first(test):
    return next(filter(test, shipped().values()))


class Solver(Person):
    def ask(self, use_case, puzzle, actions=(), date=TODAY, **more):
        given = {"puzzle": puzzle.id, "actions": list(actions), "date": date.isoformat()}
        return self.do(use_case, **given, **more)

    def solve(self, puzzle, **more):
        return self.ask("try_puzzle", puzzle, own_actions(puzzle), **more)["progress"]

    def fail(self, puzzle, **more):
        return self.ask("try_puzzle", puzzle, [wrong_action(puzzle)], **more)

    def overview(self, date=TODAY, **more):
        return self.do("puzzles_overview", date=date.isoformat(), **more)

    def next(self, **more):
        return shipped()[self.do("next_puzzle", **more)["id"]]


@pytest.fixture
def solver(home):
    return Solver(home)


@pytest.mark.parametrize("kind", KINDS)
def test_a_puzzle_is_played_step_by_step_along_its_main_line(solver, kind):
    puzzle = first(lambda one: one.kind == kind and len(own_actions(one)) > 2)
    actions, seen = own_actions(puzzle), []
    position = solver.do("open_puzzle", puzzle=puzzle.id)["position"]
    for step, action in enumerate(actions, start=1):
        assert action in position["legal_actions"]
        answer = solver.ask("try_puzzle", puzzle, actions[:step])
        assert answer["verdict"] == ("solved" if step == len(actions) else "right")
        position = answer["position"]
        seen += [event["action"] for event in answer["events"]]
    assert seen == list(map(str, puzzle.solution))
    assert position["winner"] == (None if kind == "defend" else puzzle.game.to_act)
    assert (position["legal_actions"], answer["progress"]["first_try"]) == ([], True)


def test_an_opened_puzzle_has_no_record_and_no_solution(solver):
    opened = solver.do("open_puzzle", puzzle=daily(TODAY).id)
    told = {"id", "kind", "players", "seat", "solved", "own", "is_back", "rating", "difficulty"}
    assert opened.keys() == told | {"position"}
    assert "start" not in json.dumps(opened)
    assert solver.overview()["player"] is None


@pytest.mark.parametrize("kind", KINDS)
def test_a_wrong_action_is_refuted_and_can_be_tried_again(solver, kind):
    puzzle = first(lambda one: one.kind == kind)
    answer = solver.fail(puzzle)
    assert (answer["verdict"], answer["events"][0]["action"]) == ("wrong", wrong_action(puzzle))
    assert answer["position"]["winner"] != puzzle.game.to_act
    assert answer["why"] == "rival_wins" or kind != "defend"
    assert all(idea["line"] == "worse" for idea in answer["ideas"])
    progress = solver.solve(puzzle)
    assert (progress["solved"], progress["first_try"]) == (1, False)
    assert progress["after"] == answer["progress"]["after"] < FIRST_STRENGTH


def test_a_storm_is_taken_early_as_well_as_late(solver):
    puzzle = first(lambda one: one.kind == "win this turn" and "storm" in own_actions(one)[1:])
    early = ["storm", *(action for action in own_actions(puzzle) if action != "storm")]
    assert solver.ask("try_puzzle", puzzle, early)["progress"]["first_try"]


def test_bad_requests_are_refused_and_count_for_nothing(solver):
    puzzle = daily(TODAY)

    def refused(**given):
        usual = {"puzzle": puzzle.id, "actions": own_actions(puzzle), "date": "2027-03-01"}
        return solver.refused("try_puzzle", **usual | given)

    assert refused(puzzle="bcdfghjk") == "no_such_puzzle"
    assert refused(player="nobody") == "no_such_player"
    assert refused(date="2027-02-30") == refused(actions=[]) == "bad_field"
    assert refused(actions=[wrong_action(puzzle), "pass"]) == "bad_field"
    assert refused(actions=[*own_actions(puzzle), "pass"]) == "bad_field"
    assert refused(actions=["jump"]) == "unknown_action"
    assert refused(actions=["start N S SE SW E W"]) == "already_set_up"
    assert solver.overview()["player"] is None


def test_a_nudge_costs_the_first_try_and_the_solution_costs_strength(solver):
    nudged, shown = list(shipped().values())[:2]
    nudge = solver.ask("puzzle_nudge", nudged)
    assert nudge["idea"] in nudged.themes
    assert (solver.solve(nudged)["first_try"], solver.overview()["strength"]) == (
        False,
        FIRST_STRENGTH,
    )
    solution = solver.ask("puzzle_solution", shown)
    assert solution["actions"] == own_actions(shown)
    assert solution["progress"]["after"] < FIRST_STRENGTH


@pytest.mark.parametrize(
    "theme", ["storm_missed", "storm_early", "lightning_missed", "lightning_wasted", "push_missed"]
)
def test_a_nudge_does_not_name_the_action(solver, theme):
    puzzle = first(lambda one: theme in one.themes)
    actions = own_actions(puzzle)
    for done in range(len(actions)):
        idea = solver.ask("puzzle_nudge", puzzle, actions[:done])["idea"] or ""
        assert not idea.startswith(("storm", "lightning", "push"))


def test_a_puzzle_counts_once_and_outlasts_a_restart(solver, home):
    puzzle = solver.next()
    once = solver.solve(puzzle)
    assert once["before"] == FIRST_STRENGTH < once["after"]
    before = solver.overview()
    solver.solve(puzzle)
    solver.fail(puzzle)
    home.restart()
    assert solver.overview() == before
    assert (before["solved"], before["first_try"], before["strength"]) == (1, 1, once["after"])


def test_each_player_has_their_own_progress(solver):
    anna, ben = (solver.do("add_player", name=name)["id"] for name in ("Anna", "Ben"))
    solver.solve(daily(TODAY), player=ben)
    assert [solver.overview(player=one)["solved"] for one in (anna, ben)] == [0, 1]


def test_a_backup_brings_the_progress_along_once(solver, runner):
    solver.solve(daily(TODAY))
    solver.fail(solver.next())
    text = solver.do("backup")["text"]
    heir = Solver(Home(MemoryStore(), runner))
    for person in (heir, heir, solver):
        person.do("restore", file=text.encode())
    assert heir.overview() == solver.overview()
    assert heir.overview().items() >= {"solved": 1, "first_try": 1, "streak": 1}.items()


def test_the_streak_counts_the_days_whose_puzzle_was_solved_on_that_day(solver, home):
    days = [TODAY + datetime.timedelta(number) for number in range(5)]
    assert Solver(home).overview()["daily"] == solver.overview()["daily"]
    assert [solver.solve(daily(day), date=day)["streak"] for day in days[:2]] == [1, 2]
    assert not solver.solve(daily(days[3]), date=days[2])["daily"]
    seen = [solver.overview(day) for day in days[1:4]]
    assert [(now["streak"], now["daily"]["solved"]) for now in seen] == [
        (2, True),
        (2, False),
        (0, False),
    ]


def test_the_run_rises_with_success_and_falls_with_failure(solver):
    def run(length, play):
        puzzles = []
        for _ in range(length):
            puzzles.append(solver.next())
            play(puzzles[-1])
        return puzzles

    assert solver.overview()["is_beginner"]
    assert [puzzle.id for puzzle in run(20, solver.solve)] == list(FIRST)
    assert not solver.overview()["is_beginner"]
    rising, falling = run(10, solver.solve), run(5, solver.fail)
    assert rising[0].rating < rising[-1].rating
    assert falling[0].rating > falling[-1].rating
    assert len({puzzle.id for puzzle in rising + falling} - set(FIRST)) == 15


def test_a_missed_puzzle_comes_back_until_it_is_solved_with_no_slip(solver):
    missed = solver.next()

    def others():
        for _ in range(4):
            other = solver.next()
            assert other != missed
            solver.solve(other)

    for _ in range(2):
        solver.fail(missed)
        solver.solve(missed)
        others()
        assert solver.next() == missed
        assert solver.do("open_puzzle", puzzle=missed.id)["is_back"]
        assert solver.next(after=missed.id) != missed
    progress = solver.solve(missed)
    assert (progress["first_try"], progress["after"]) == (False, progress["before"])
    others()
    assert solver.next() != missed


def test_a_past_day_can_be_played_but_mends_no_streak(solver):
    yesterday = solver.overview()["past"][-1]
    assert (yesterday["date"], yesterday["solved"]) == ("2027-02-28", False)
    assert yesterday["id"] == daily(datetime.date(2027, 2, 28)).id
    assert solver.solve(shipped()[yesterday["id"]])["streak"] == 0
    assert solver.overview()["past"][-1]["solved"]
    assert solver.overview(datetime.date.min)["past"] == []


def test_a_solved_puzzle_names_its_trick_and_what_came_of_it(solver):
    puzzle = shipped()["vxvjckjb"]
    seats = solver.do("open_puzzle", puzzle=puzzle.id)["position"]["seats"]
    stones = [stone for seat in seats for stone in (seat["under"], *seat["holder"])]
    assert [stone["wind"] for stone in stones if stone["wind"]] == ["S", "SW"]
    trick = solver.ask("try_puzzle", puzzle, own_actions(puzzle))["trick"]
    assert (trick["step"]["action"], trick["step"]["wind"]) == ("move 2", "S")
    assert (trick["idea"]["code"], trick["idea"]["params"]["wind"]) == ("blocked_stone", "SW")


def test_practice_keeps_to_its_theme_and_skipping_goes_on(solver):
    assert len(solver.overview()["themes"]) == 5
    for counted in solver.overview()["themes"]:
        assert counted["total"] >= 50
        puzzle = solver.next(theme=counted["theme"])
        assert set(TOPICS[counted["theme"]]) & set(puzzle.themes)
        assert puzzle.players == 2
    assert "push_missed" in solver.next(theme="push_missed").themes
    skipped = [solver.next(kind="defend")]
    for _ in range(3):
        skipped.append(solver.next(kind="defend", after=skipped[-1].id))
    assert len({puzzle.id for puzzle in skipped}) == 4
    assert {puzzle.kind for puzzle in skipped} == {"defend"}


def miss_a_win(solver, puzzle, solvers_seat_is_own=True):
    """Play the puzzle's game on one screen, with a wrong action at its moment, and give up."""
    player = solver.do("own_player")["id"]
    is_own = [(seat == puzzle.game.to_act) == solvers_seat_is_own for seat in (1, 2)]
    seats = [{**HUMAN, "player": player} if own else HUMAN for own in is_own]
    table = solver.at(solver.do("create_table", seats=seats)["id"])
    table.play(";".join([*map(str, puzzle.game.history), wrong_action(puzzle)]))
    assert table.refused("keep_missed_wins") == "table_running"
    table.do("abandon")
    return table


def missable():
    """After the wrong action, not even the next turn wins."""

    def is_thrown_away(puzzle):
        later = Task(puzzle.game, "win next turn", 10**5)
        return not finish(later.is_right(puzzle.game.position, parse_action(wrong_action(puzzle))))

    return first(lambda one: (one.players, one.kind) == (2, KINDS[0]) and is_thrown_away(one))


def test_a_missed_win_comes_back_and_outlasts_its_table(solver, monkeypatch):
    puzzle = missable()
    monkeypatch.delitem(shipped(), puzzle.id)  # so that it can only be the player's own
    table = miss_a_win(solver, puzzle)
    kept = table.do("keep_missed_wins")
    assert (kept["puzzles"][0]["id"], kept["puzzles"][0]["index"]) == (
        puzzle.id,
        len(puzzle.game.history),
    )
    assert table.do("keep_missed_wins") == kept
    assert table.stranger().do("keep_missed_wins") == {"puzzles": []}
    table.do("delete_table")
    assert len(solver.overview()["own"]) == len(kept["puzzles"])
    assert solver.do("open_puzzle", puzzle=puzzle.id)["own"]
    assert solver.stranger().refused("open_puzzle", puzzle=puzzle.id) == "no_such_puzzle"
    assert solver.fail(puzzle)["verdict"] == "wrong"
    assert solver.solve(puzzle)["after"] == FIRST_STRENGTH
    assert {own["id"] for own in solver.overview()["own"] if own["solved"]} == {puzzle.id}
    assert solver.overview()["solved"] == solver.do("my_players")["players"][0]["puzzles"] == 1


def test_a_win_in_the_next_turn_is_kept_only_for_those_who_see_that_far(solver):
    puzzle = shipped()["ngknnspd"]
    table = miss_a_win(solver, puzzle)
    assert puzzle.id not in [one["id"] for one in table.do("keep_missed_wins")["puzzles"]]
    game, index = puzzle.game.play(wrong_action(puzzle)), len(puzzle.game.history)
    assert [one.id for one in finish(missed_wins(game, {index}, "next turn"))] == [puzzle.id]


def test_a_kept_win_says_whether_it_is_solved(solver):
    puzzle = missable()
    table = miss_a_win(solver, puzzle)
    assert not table.do("keep_missed_wins")["puzzles"][0]["solved"]
    solver.solve(puzzle)
    assert table.do("keep_missed_wins")["puzzles"][0]["solved"]


def test_nobody_gets_the_wins_that_their_rival_missed(solver):
    puzzle = missable()
    kept = miss_a_win(solver, puzzle, solvers_seat_is_own=False).do("keep_missed_wins")
    assert puzzle.id not in [one["id"] for one in kept["puzzles"]]
