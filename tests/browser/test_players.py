"""A household's players, their rivals and their progress."""

import re
import secrets

from playwright.sync_api import expect

from harness.browser.playing import add_player, join, resign_a_match
from harness.browser.visitor import PHONE
from harness.servers import Server


def test_a_loss_changes_the_next_rival_also_after_a_restart(visit, tmp_path):
    with Server(tmp_path) as server:
        anna = visit(url=server.url, size=PHONE)
        add_player(anna, "Anna")
        first = anna.page.locator(".rival-card h2").text_content().split()[-1]
        rival = resign_a_match(anna)
        assert rival != first
        assert (anna.axe(), anna.misfits()) == ([], [])

        anna.open("about:blank")
        server.stop()
        server.start()
        anna.context.add_init_script("if (location.host) delete localStorage['drache.playing']")
        anna.go("")
        anna.sees(".rival-card h2", rival)
        anna.press("Progress")
        anna.sees(".scores", "0 won, 1 lost")
        assert (anna.axe(), anna.misfits()) == ([], [])
        anna.press(f"Play {rival}")
        anna.sees(".seat", rival)
        anna.open("about:blank")


def test_a_child_hides_numbers_is_renamed_and_is_deleted(visit):
    home = visit(size=PHONE)
    add_player(home, "Anna")
    add_player(home, "Ben")
    home.press("Progress")
    home.press("Edit player")
    home.page.get_by_label("Hide numbers").check()
    home.expects_refusals = True
    home.page.get_by_label("Name", exact=True).fill("anna")
    home.press("Save")
    home.sees("#notice", "already")
    home.page.get_by_label("Name", exact=True).fill("<b>Benno")
    home.press("Save")
    home.sees("h1", "<b>Benno")

    rival = resign_a_match(home)
    assert not re.search(r"\d{2}|%", home.page.locator(".tray").inner_text())
    expect(home.page.locator(".score")).to_have_count(0)
    home.click(".next-rival")
    home.sees(".seat", rival)

    home.go("")
    home.press("Progress")
    home.press("Delete this player")
    home.sees("dialog", "Delete <b>Benno?")
    home.press("Delete")
    home.sees(".who", "Anna")


def test_a_player_who_was_deleted_in_another_tab_gives_way(visit):
    home = visit(size=PHONE)
    home.expects_refusals = True
    add_player(home, "Anna")
    add_player(home, "Ben")
    other = home.another_tab(home.page.url)
    for name in "Progress", "Delete this player", "Delete":
        other.press(name)
    other.sees(".who", "Anna")
    home.press("Play the computer")
    home.sees(".who", "Anna")


def test_players_are_brought_along_when_the_browser_gets_another_key(visit):
    home = visit(size=PHONE)
    add_player(home, "Anna")
    home.open(f"{home.url}/#key={secrets.token_hex(16)}")
    home.press("Yes, share")
    home.sees(".earlier", "Anna")
    expect(home.page.locator(".who")).not_to_contain_text("Anna")
    home.click(".earlier")
    home.press("Bring them along")
    home.sees(".who", "Anna")
    expect(home.page.locator(".earlier")).to_have_count(0)


def test_a_phone_joins_as_its_own_player(visit):
    host = visit()
    host.create_table(["Anna", "open"])
    phone = join(visit, host, "Ben")
    phone.go("")
    phone.sees(".who", "Ben")
    add_player(phone, "Carla")

    host.create_table(["Anna", "open"])
    phone.go(f"table/{host.table_id}")
    expect(phone.page.get_by_label("Your name")).to_have_value("Carla")
    phone.press("Ben")
    with phone.page.expect_request("**/join") as request:
        phone.press("Sit down")
    host.sees(".seat", "Ben")
    phone.go("")
    phone.press("Progress")
    phone.sees("h1", "Ben")
    assert phone.page.url.endswith(request.value.post_data_json["player"])
