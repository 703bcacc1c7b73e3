"""The first screen, the new-game form and the settings."""

import re
import sqlite3
from contextlib import closing

import pytest
from playwright.sync_api import expect

from goldener_drache.records import read_record
from harness.browser.playing import START
from harness.browser.visitor import PHONE
from harness.servers import Server
from tests.games import SMALL_BOARD


def test_the_form_seats_whoever_starts_first_on_a_board_from_a_file(visit, tmp_path):
    file = tmp_path / "attic.board"
    host = visit("new", size=PHONE)
    host.expects_refusals = True
    host.page.get_by_label("Name of player 1").fill("Anna")
    host.press_key("Enter")
    expect(host.page.get_by_label("Name of player 2")).to_be_focused()
    host.page.get_by_label("Name of player 2").fill("Ben")
    host.press("Add a player")
    host.page.get_by_label("Who is player 3").select_option("level1")
    host.page.get_by_label("Who starts").select_option(label="Ben")

    file.write_text(str(SMALL_BOARD).replace("V", "X", 1))
    host.page.get_by_label("Open a board file").set_input_files(file)
    expect(host.notice).to_contain_text("Line 2: 'X' is not a square")
    file.write_text(f"# From the attic\n{SMALL_BOARD}", encoding="utf-16")
    host.page.get_by_label("Open a board file").set_input_files(file)
    expect(host.page.locator(".preview .board")).to_have_accessible_name(
        "The board has 6 columns and 4 rows. The golden volcano is on c4. "
        "Red volcanoes: c2, b3, and e3."
    )
    expect(host.page.locator("option:checked", has_text="From the attic")).to_have_count(1)
    host.page.get_by_label("Dragon of player 2").select_option(label="Black")
    host.page.evaluate("scrollTo(0, document.body.scrollHeight)")  # Start then covers no field
    assert (host.axe(), host.misfits()) == ([], [])

    host.press("Start the game")
    expect(host.seat(1).locator("use[href='#dragon-5']")).to_have_count(1)
    expect(host.page.locator(".seat .name")).to_have_text(["Ben", "Pip", "Anna"])
    expect(host.dragon(1)).to_have_attribute("data-field", "c1")
    assert host.axe() == []
    host.press("Open the curtain")
    expect(host.action("ready")).to_be_visible()
    assert host.axe() == []


def test_games_come_back_with_the_owner_key_and_can_be_deleted(visit, server):
    first, second = visit(), visit(size=PHONE)
    second.create_table(["Ben", "casual"])
    for browser in (first, second):
        browser.page.goto(f"{server.url}/#key={server.owner_key}")
        expect(browser.page).to_have_url(f"{server.url}/#/")
    second.press("Yes, share")
    first.create_table(["Anna", "casual"], actions=[START, START])

    second.page.reload()
    games = second.page.locator(".games li")
    expect(games).to_contain_text(["Anna · Ziggy", "Ben · Ziggy"])
    assert (second.axe(), second.misfits()) == ([], [])
    second.press(games.first.get_by_role("link", name="Go on"))
    expect(second.status).to_have_text("Your turn: 3 moves left")

    second.go("")
    expect(games).to_have_count(2)
    newer = first.another_tab(first.url)
    newer.create_table(["Dora", "Emma"])
    newer.open("about:blank")
    second.evaluate("() => dispatchEvent(new Event('household'))")
    second.press(games.filter(has_text="Dora").get_by_role("button", name="Delete"))
    second.press(second.page.get_by_role("dialog").get_by_role("button", name="Delete"))
    expect(games).to_have_count(2)
    first.expects_refusals = True
    second.press(games.first.get_by_role("button", name="Delete"))
    second.press(second.page.get_by_role("dialog").get_by_role("button").last)
    expect(games).to_have_count(1)
    expect(first.page.locator("main")).to_contain_text("There is no such game")
    assert first.axe() == []


def test_language_and_theme_change_at_once_and_are_remembered(visit):
    player = visit(color_scheme="dark")
    html = player.page.locator("html")
    expect(html).to_have_attribute("data-theme", "dark")
    player.create_table(["human", "casual"], actions=[START, START])
    player.press("Menu")
    player.press("Who is where")
    assert player.axe() == []
    player.press("Close")
    player.press("Settings")
    assert player.axe() == []
    player.page.get_by_label("Colours").select_option("light")
    player.page.get_by_label("Language").select_option("nl")
    expect(player.page.get_by_role("dialog").last).to_contain_text("Instellingen")
    for _ in range(2):
        expect(player.status).to_have_text("Jouw beurt: nog 3 zetten")
        expect(player.page.locator(".letters")).to_have_text(["Z", "ZO", "ZW", "O", "W"])
        expect(html).to_have_attribute("lang", "nl")
        expect(html).to_have_attribute("data-theme", "light")
        player.page.reload()


def test_spoiled_settings_are_ignored(visit):
    spoiled = {
        "language": "tlh",
        "level": 7,
        "playing": {"id": "x", "dragon": 9},
        "keys": [5, "€"],
        "tables": [],
        "speed": "warp",
        "usual": {"board": {"id": "gone", "name": "Gone"}, "options": 5, "seats": [7]},
    }
    player = visit("boards", settings={**spoiled, "drafts": {"a": None, "b": {"sheet": {}}}})
    expect(player.page.locator(".gallery li")).to_have_count(4)
    player.press("Home")
    player.press("Play the computer")
    expect(player.status).to_have_text("Put your stones in order")


def test_a_browser_that_stores_nothing_plays_and_is_warned(visit):
    player = visit()
    player.page.evaluate(
        "void Object.defineProperty(window, 'localStorage', { get() { throw new Error('no') } })"
    )
    player.press("Play the computer")
    expect(player.notice).to_contain_text("you lose your seat")
    expect(player.status).to_have_text("Put your stones in order")


def test_a_style_sheet_that_failed_is_fetched_again(visit):
    reader = visit()
    reader.page.route("**/teach.css", lambda route: route.abort(), times=1)
    reader.press("Rules")
    expect(reader.page.locator("main")).to_contain_text("The server does not answer.")
    reader.press("Home")
    reader.errors.clear()
    with reader.page.expect_response("**/teach.css"):
        reader.press("Rules")
    expect(reader.page.locator("h1")).to_have_text("Rules")


@pytest.mark.parametrize("file", ["common.en.json", "lobby.en.json", "art.svg"])
def test_a_first_load_that_fails_says_so_and_can_be_tried_again(visit, file):
    reader = visit()
    reader.page.route(f"**/{file}", lambda route: route.abort(), times=1)
    reader.page.reload()
    reader.press(reader.page.get_by_role("button", name="Try again"))
    expect(reader.page.get_by_role("button", name="Play the computer")).to_be_visible()
    reader.errors.clear()


def test_the_first_screen_draws_before_any_call_is_answered(visit):
    reader = visit()
    reader.page.route("**/api/my/tables", lambda route: None)
    reader.page.reload()
    expect(reader.page.get_by_role("button", name="Play the computer")).to_be_visible()
    reader.press("Settings")
    reader.sees("dialog", "Language")


def test_the_form_and_the_computer_remember_how_we_play(visit):
    host = visit("new")
    name = host.page.get_by_label("Name of player 2")
    name.fill("Ben")
    host.page.get_by_role("combobox", name="Board").select_option("sprint")
    host.page.get_by_label("As in the box").check()
    host.press("Start the game")
    host.settle()
    host.page.go_back()
    expect(name).to_have_value("Ben")
    name.fill("Carla")
    host.press("Home")
    host.page.reload()
    host.press("New game for 2 to 5")
    expect(name).to_have_value("Ben")
    expect(host.page.get_by_label("As in the box")).to_be_checked()

    host.press("Home")
    host.sees(".rival-card", "Sprint")
    host.press("Play the computer")
    host.press("Ready")
    assert host.gets_a_turn()
    table = host.page.request.get(f"{host.url}/api/tables/{host.table_id}").json()
    assert (table["board"]["name"], table["options"]["memory_aid"]) == ("Sprint", False)
    expect(host.page.get_by_role("button", name=re.compile("^(Plan|Undo|Hint)"))).to_have_count(0)
    host.go("")
    host.press("Normal game")
    expect(host.page.locator(".rival-card")).not_to_contain_text("Sprint")


def test_a_link_to_a_deleted_board_starts_nothing_until_another_is_chosen(visit):
    host = visit("new?board=deleted")
    host.sees(".advice", "That board is not here any more.")
    host.press("Start the game")
    board = host.page.get_by_role("combobox", name="Board")
    expect(board).to_be_focused()
    board.select_option("sprint")
    host.press("Start the game")
    host.settle()
    assert (
        host.page.request.get(f"{host.url}/api/tables/{host.table_id}").json()["board"]["name"]
        == "Sprint"
    )


def test_a_damaged_game_gives_its_record_and_can_be_deleted(visit, tmp_path):
    with Server(tmp_path) as server:
        owner = visit(url=server.url)
        owner.create_table(["Anna", "Ben"], actions=[START, START, "move 1"])
        table = owner.table_id
        owner.open("about:blank")
        server.stop()
        with closing(sqlite3.connect(server.data / "tables.sqlite")) as database, database:
            database.execute("UPDATE tables SET summary = '{', version = version + 1")
        server.start()
        owner.go("")
        owner.sees(".games", "This game is damaged")
        assert (owner.axe(), owner.misfits()) == ([], [])
        with owner.page.expect_download() as download:
            owner.press("Save as a file")
        assert read_record(download.value.path().read_bytes()).actions[-1] == "move 1"
        owner.expects_refusals = True
        owner.go(f"table/{table}")
        owner.sees("h1", "That did not work")
        with owner.page.expect_download():
            owner.press("Save as a file")
        owner.press("Home")
        owner.press("Delete")
        owner.press("Delete")
        expect(owner.page.locator(".games")).to_have_count(0)


def test_shortcuts_work_on_a_keyboard_without_latin_letters(visit):
    player = visit()
    player.create_table(["human", "casual"], actions=[START, START])
    player.page.locator("body").dispatch_event("keydown", {"key": "س", "code": "KeyS"})
    player.sees(".log", "plays a storm")


def test_the_form_evens_out_a_child_and_a_parent(visit):
    host = visit("new", size=PHONE)
    host.page.get_by_label("Name of player 1").fill("Anna")
    host.page.get_by_label("Cards of player 2").select_option(label="No cards")
    host.page.get_by_label("Stones face up").select_option(label="Only Anna")
    host.page.get_by_label("Hints").select_option(label="Only Anna")
    expect(host.page.locator(".pick-cards .missing")).to_have_count(4)
    host.page.evaluate("scrollTo(0, document.body.scrollHeight)")  # Start then covers no field
    assert (host.axe(), host.misfits()) == ([], [])
    host.press("Start the game")
    host.sees(".stage")
    table = host.page.url.split("/table/")[1]
    seats = host.page.request.get(f"{host.page.url.split('#')[0]}api/tables/{table}").json()[
        "seats"
    ]
    chosen = [
        [seat[part] for part in ("storms", "lightning", "hints", "open_holder")] for seat in seats
    ]
    assert chosen == [[2, 2, True, True], [0, 0, False, False]]
