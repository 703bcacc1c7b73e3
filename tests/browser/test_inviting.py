"""The owner lets the home network in from the invitation, and shuts it out again."""

import pytest
from playwright.sync_api import expect

from harness.browser.playing import START, set_up
from harness.browser.visitor import PHONE
from harness.servers import ServerAtHome

HOME, HOTSPOT = "127.0.0.2", "127.0.0.3"
LET_IN, SHUT_OUT = "Let the home network in", "Shut the home network out"


@pytest.fixture
def home(tmp_path):
    with ServerAtHome(tmp_path) as server:
        server.move_to(HOME, HOTSPOT)
        yield server


def arrive_as_owner(visit, home):
    owner = visit(url=home.url)
    owner.open(f"{home.url}/#key={home.owner_key}")
    owner.until("() => location.hash === '#/'")
    owner.create_table(["Anna", "open"])
    return owner


def test_a_phone_is_let_in_shut_out_and_finds_its_seat_again(visit, home):
    owner = arrive_as_owner(visit, home)
    link, code = owner.page.get_by_role("textbox"), owner.page.locator("dialog img")
    owner.sees("dialog", "firewall")
    assert (code.count(), owner.axe(), owner.misfits()) == (0, [], [])
    owner.page.get_by_role("button", name=LET_IN).dblclick()
    expect(link).to_have_value(f"{home.url_at(HOME)}/#/table/{owner.table_id}")
    first_code = code.get_attribute("src")
    owner.click("summary")
    owner.page.get_by_label("another address").select_option(HOTSPOT)
    expect(link).to_have_value(f"{home.url_at(HOTSPOT)}/#/table/{owner.table_id}")
    assert code.get_attribute("src") != first_code
    assert (owner.axe(), owner.misfits()) == ([], [])

    guest = visit(f"table/{owner.table_id}", url=home.url_at(HOTSPOT), size=PHONE)
    guest.expects_refusals = True
    guest.page.get_by_label("Your name").fill("Ben")
    guest.press_key("Enter")
    expect(owner.page.locator("dialog")).to_have_count(0)
    set_up(guest, START)
    for name in ("Menu", "Invite", SHUT_OUT):
        owner.press(name)
    expect(guest.status).to_have_text("No connection")
    expect(code).to_have_count(0)
    owner.press(LET_IN)
    expect(guest.status).not_to_have_text("No connection")
    for device in (owner, guest):
        device.page.close()


def test_others_are_told_whom_to_ask_and_the_owner_what_is_missing(visit, home):
    owner = arrive_as_owner(visit, home)
    owner.expects_refusals = True
    home.move_to()
    owner.press(LET_IN)
    expect(owner.notice).to_contain_text("This computer is in no home network")

    other = visit(url=home.url)
    other.create_table(["Carla", "open"])
    other.sees("dialog", "Ask whoever started Goldener Drache here")
    expect(other.page.get_by_role("button", name=LET_IN)).to_have_count(0)
    for device in (owner, other):
        device.page.close()


def test_a_private_link_has_the_same_switch(visit, home):
    owner = arrive_as_owner(visit, home)
    owner.sees("dialog", LET_IN)
    for name in ("Close", "Menu", "Play on another device", LET_IN):
        owner.press(name)
    owner.sees("dialog", SHUT_OUT)
    link = owner.page.get_by_role("textbox").input_value()
    phone = visit(link.partition("/#/")[2], url=home.url_at(HOME), size=PHONE)
    assert phone.page.url == link
    phone.press("Play here")
    expect(phone.status).to_have_text("Put your stones in order")
    for device in (owner, phone):
        device.page.close()
