import datetime
import re

from playwright.sync_api import expect

from goldener_drache.players.puzzle_choice import daily
from goldener_drache.players.puzzling import FIRST
from harness.browser.base import MODULE
from harness.browser.visitor import PHONE
from harness.servers import Server
from tests.browser.solving import open_puzzle, puzzle_shown, short_puzzle, solve
from tests.service.test_puzzles import own_actions, wrong_action

FIELDS = "() => [...document.querySelectorAll('.arena .dragon')].map((one) => one.dataset.field)"


def call(visitor, use_case, **args):
    function = f"async (...all) => (await {MODULE}('api/transport.js')).call(...all)"
    return visitor.evaluate(function, use_case, args)


def fields(visitor):
    return sorted(visitor.evaluate(FIELDS))


def test_each_kind_is_solved_and_the_progress_outlasts_a_restart(visit, tmp_path):
    with Server(tmp_path, "--no-rate-limit") as server:
        solver = visit("puzzles", url=server.url, size=PHONE, touch=True)
        solver.press("Take off")
        assert puzzle_shown(solver).id == FIRST[0]
        assert solver.count(".holder [data-wind]") == 2
        for kind, players in ("win this turn", 2), ("win next turn", 3):
            open_puzzle(solver, puzzle := short_puzzle(kind, players))
            expect(solver.status).to_have_text(kind.capitalize())
            solver.sees(".status", "You are Red.")
            solve(solver, puzzle)
            expect(solver.status).to_have_text("At the first try!")
        solver.sees(".result", "The trick was to ")

        open_puzzle(solver, puzzle := short_puzzle("defend", 5))
        solver.sees(".status", "Keep everyone off the gold")
        start = fields(solver)
        assert solver.count(".seat .memory [data-wind], .seat .perched [data-wind]") == 5
        assert solver.misfits() == []
        solver.act(wrong_action(puzzle))
        expect(solver.status).to_have_text(re.compile(r"That way, \w+ wins"))
        assert {"e10", "f10"} & set(fields(solver))
        solver.press("Try again")
        expect(solver.status).to_have_text("Stop the others")
        assert fields(solver) == start
        solve(solver, puzzle)
        expect(solver.status).to_have_text("Solved!")
        solver.sees(".saved")
        assert solver.misfits() == []

        server.stop()
        server.start()
        solver.press("All puzzles")
        expect(solver.page.locator(".run dd")).to_contain_text(["3 / 20", "2"])
        expect(solver.page.locator(".kinds small").first).to_contain_text("1 of")
        assert solver.misfits() == []


def test_the_daily_puzzle_is_the_local_dates_and_is_solved_by_keys_with_help(visit):
    solver = visit("puzzles", timezone_id="Pacific/Auckland")
    that_day = datetime.datetime(2027, 3, 1, 13, tzinfo=datetime.UTC)
    solver.page.clock.set_fixed_time(that_day)
    solver.go("puzzles/daily")
    puzzle = puzzle_shown(solver)
    assert puzzle == daily(datetime.date(2027, 3, 2))
    solver.press_key("h")
    solver.sees(".actions", "Solution")
    assert solver.count("[data-guide='']") == 1
    solver.press_key("h")
    solver.sees(".status", "The solution: ")
    assert solver.axe() == []
    after_midnight = datetime.datetime(2027, 3, 2, 11, 1, tzinfo=datetime.UTC)
    solver.page.clock.set_fixed_time(after_midnight)
    for done, action in enumerate(own_actions(puzzle)):
        solver.sees(f"[data-done='{done}'][data-guide='{action}']")
        solver.press_key(action.removeprefix("move ")[0])
    solver.sees("#announcer", "1 day in a row")
    solver.page.clock.set_fixed_time(that_day)

    solver.press_key("n")
    solver.sees(f"[data-puzzle]:not([data-puzzle='{puzzle.id}'])")
    solver.page.go_back()
    assert puzzle_shown(solver) == puzzle
    solver.page.go_back()
    solver.sees(".daily", "Solved! There is a new one tomorrow.")
    solver.click(".past summary")
    assert solver.axe() == []
    solver.press("March 1")
    assert puzzle_shown(solver) == daily(datetime.date(2027, 3, 1))


def test_a_reload_keeps_the_right_moves(visit):
    solver = visit()
    open_puzzle(solver, puzzle := short_puzzle("win this turn", 2))
    solver.act(own_actions(puzzle)[0])
    solver.sees("[data-solving=task][data-done='1']")
    reached = fields(solver)
    solver.page.reload()
    solver.sees("[data-solving=task][data-done='1']")
    assert fields(solver) == reached


def test_a_page_that_is_left_open_gets_the_new_days_puzzle(visit):
    solver = visit(timezone_id="UTC")
    solver.page.clock.install(time=datetime.datetime(2027, 3, 1, 22, tzinfo=datetime.UTC))
    solver.go("puzzles")
    solver.sees(".daily", "March 1")
    for day, wait in [(2, "02:00:02"), (3, "24:00:00")]:
        solver.page.clock.fast_forward(wait)
        solver.sees(f".daily [href$='{daily(datetime.date(2027, 3, day)).id}']")


def test_a_lost_network_a_deleted_player_and_an_unknown_puzzle(visit):
    solver = visit("puzzles", size=PHONE)
    solver.expects_refusals = True
    child, parent = (call(solver, "add_player", name=name, dragon=3) for name in ("Mia", "Anna"))
    call(solver, "edit_player", player=child["id"], hide_numbers=True)
    solver.press("Red")
    solver.press("Anna")
    solver.sees(".solver", "Anna")
    open_puzzle(solver, puzzle := short_puzzle("win this turn", 2))
    solver.sees(".status", "You are Violet.")

    solver.context.set_offline(True)
    solver.act(own_actions(puzzle)[0])
    expect(solver.notice).not_to_be_empty()
    solver.sees("[data-solving=task][data-done='0']")
    assert solver.count(".laid") == 0
    solver.context.set_offline(False)

    call(solver, "delete_player", player=parent["id"])
    solve(solver, puzzle)
    solver.sees("#notice", "That player has been deleted")
    assert not re.search(r"\d", solver.page.locator(".result").inner_text())

    solver.go("puzzle/nothing")
    solver.sees("h1", "No such puzzle")
    solver.press("All puzzles")
    solver.sees(".solver", "Mia")
    assert not re.search(r"\d", "".join(solver.page.locator(".run, .practice").all_inner_texts()))
    solver.click(".kinds li:last-child a")
    assert puzzle_shown(solver).kind == "defend"
    expect(solver.page).to_have_url(re.compile(r"\?kind=defend$"))
    solver.go("puzzles/next?theme=nonsense")
    puzzle = puzzle_shown(solver)
    expect(solver.page).to_have_url(f"{solver.url}/#/puzzle/{puzzle.id}")
