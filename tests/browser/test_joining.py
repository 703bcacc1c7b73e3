"""Join a game, and Your devices."""

from playwright.sync_api import expect

from harness.browser.playing import START, add_player, set_up
from harness.browser.visitor import PHONE

KEYS = "() => JSON.parse(localStorage['drache.keys'])"


def enter(visitor, text):
    visitor.page.get_by_label("Link or code").fill(text)
    visitor.press("Continue")


def open_devices(visitor):
    visitor.press("Settings")
    visitor.press("Your devices")


def shown_code(visitor):
    return visitor.page.locator("dialog .code").inner_text()


def reachable(visit):
    """The server listens on loopback only, and the page shows no code that nobody could use."""
    visitor = visit(size=PHONE)
    visitor.page.route(
        "**/api/{pairings,tables/*/invitation}",
        lambda route: route.fulfill(json=route.fetch().json() | {"reachable": True}, status=200),
    )
    return visitor


def test_one_field_takes_links_and_codes(visit):
    host, guest = reachable(visit), visit(size=PHONE)
    guest.expects_refusals = True
    host.create_table(["Anna", "open"])
    code = shown_code(host)
    guest.press("Join a game")
    for text, answer in [
        (f"https://far.example/#/table/{host.table_id}", "This link is for far.example"),
        ("ACDE FHJK MNPQ", "no such code"),
    ]:
        enter(guest, text)
        guest.sees("[role=alert]", answer)
    assert (guest.axe(), guest.misfits()) == ([], [])
    enter(guest, code.lower())
    guest.page.get_by_label("Your name").fill("Ben")
    guest.press_key("Enter")
    guest.press(guest.page.get_by_role("button", name="Code "))
    code = shown_code(guest)
    for text in (f"Come and play: {host.page.url}.", code):
        guest.evaluate("() => void (location.hash = '#/')")
        guest.press("Join a game")
        enter(guest, text)
        guest.sees(".actions [data-action=ready]")


def test_a_second_device_joins_plays_the_first_and_takes_it_off(visit):
    phone, tablet = reachable(visit), visit(size=PHONE)
    phone.expects_refusals = True
    for device in (phone, tablet):
        add_player(device, "Anna")
    open_devices(phone)
    phone.press("Use on another device")
    tablet.go(f"join/{''.join(shown_code(phone).split())}")
    tablet.press("Continue")
    for device in (tablet, phone):
        device.sees(".other-device", "Anna")
        assert (device.axe(), device.misfits()) == ([], [])
        device.press("Yes, it is mine")
    for device in (phone, tablet):
        device.press("OK")
    tablet.press("One person")
    phone.sees(".devices", "This device")

    phone.create_table(["Anna", "open"])
    tablet.go(f"table/{phone.table_id}")
    tablet.page.get_by_label("Your name").fill("Ben")
    tablet.press_key("Enter")
    for device in (tablet, phone):
        expect(device.page.locator("dialog")).to_have_count(0)
        set_up(device, START)
    assert phone.gets_a_turn()
    assert tablet.offered() == []

    [lost] = phone.evaluate(KEYS)
    tablet.go("")
    open_devices(tablet)
    tablet.press(tablet.page.locator(".devices button").first)
    tablet.press("Take off")
    phone.sees("dialog", "This device has been taken off")
    phone.press("OK")
    [new] = phone.evaluate(KEYS)
    assert new != lost
    phone.until("() => !document.querySelector('[aria-busy], dialog')")
    assert lost not in str(phone.context.cookies())
