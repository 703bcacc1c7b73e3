"""Slow games in the app, from one notification to the next."""

import json

import pytest

from goldener_drache.server.built_app import BuiltApp
from goldener_drache.tables.pace import DAY
from harness.browser.chromium import launch_options
from harness.browser.phone import Phone
from harness.browser.playing import START, set_up
from harness.browser.visitor import PHONE
from harness.clients import Person, ok, until
from harness.push import MovedClock, PushingServer, PushService
from tests.browser.test_one_link import at_home
from tests.browser.test_slow_games import lay_out

BOARD = "5 3 1 2 4 5\n" + ". . . . . .\n" * 4 + "- . G . . -"
TURN, ASKED = "It is your turn", "Your dragon is being pushed. Lightning?"
STILL = "The game is still waiting for you"
# Who comes, after how many hours, called by what, and the dragons that they move.
VISITS = [
    ("Anna", 5, TURN, [1, 1, 1]),
    ("Ben", 20, TURN, [1, 2, 2]),
    ("Anna", 9, ASKED, "allow"),
    ("Cleo", 70, STILL, [3, 3, 3]),
    ("Anna", 3, TURN, [1, 1, 1]),
    ("Ben", 14 * 24 - 10, "Your time is nearly up", [2, 2, 1]),
    ("Anna", 12, ASKED, "allow"),
    ("Cleo", 23, TURN, [3, 3, 3]),
    ("Anna", 8, TURN, [3, 1]),
    ("Cleo", 22, ASKED, "allow"),
    ("Anna", 2, "You have won!", None),
    ("Ben", 4, "Anna has won", None),
]


@pytest.fixture
def clock(monkeypatch):
    return MovedClock(monkeypatch.setattr)


@pytest.fixture
def pushing(built, clock, tmp_path, monkeypatch):
    database = f"sqlite:///{tmp_path / 'tables.sqlite'}"
    with (
        PushService(tmp_path) as service,
        PushingServer(database, service, monkeypatch.setattr, app=BuiltApp(built)) as server,
    ):
        yield server


@pytest.fixture
def phones(browser, pushing):
    full = browser.browser_type.launch(**launch_options(full=True))
    phones = {
        name: Phone(full, pushing.url, pushing.service.new_device(), gets_python=name == "Ben")
        for name in ("Anna", "Ben", "Cleo")
    }
    yield phones
    full.close()
    assert [error for phone in phones.values() for error in phone.errors] == []


def test_three_people_play_for_three_weeks_and_are_never_online_together(phones, pushing, clock):
    began, anna = clock.now, phones["Anna"]
    anna.go("")
    anna.create_table(["Anna", "open", "open"], pace="slow", board=BOARD)
    table = anna.table_id
    anna.press("Close")
    for name, phone in phones.items():
        if phone is not anna:
            phone.go(f"table/{table}")
            phone.page.get_by_label("Your name").fill(name)
            phone.press_key("Enter")
        set_up(phone, START)
        if name == "Cleo":
            meet_obstacles(phone)
        phone.press("Notify me")
        phone.sees("#notice", "This device will tell you")
        if name == "Ben":
            at_home(phone)
        put_away(phone, pushing)

    for name, hours, title, doing in VISITS:
        pushing.deliver()
        clock.now += hours * 3600
        pushing.deliver()
        phone = phones[name]
        assert [shown["title"] for shown in phone.notifications()] == [title]
        assert phone.badge() == (1 if doing else 0)
        phone.press_notification()
        step = phone.settle()
        assert phone.table_id == table
        phone.until("(count) => window.badge === count", phone.badge())
        if doing == "allow":
            phone.act(doing)
        elif doing:
            lay_out(phone, *doing)
            phone.press("Send")
        phone.settle(step if doing else -1)
        phone.until("() => window.badge === 0")
        put_away(phone, pushing)
    assert clock.now - began >= 21 * DAY
    clock.now += 30 * DAY
    pushing.deliver()
    assert [phone.notifications() for phone in phones.values()] == [[], [], []]

    # Ben turns them off. The server has lost Cleo's subscription, and she now reads German.
    _, ben, cleo = phones.values()
    ben.go("")
    ben.press("Settings")
    with ben.page.expect_response(lambda answer: answer.request.method == "DELETE"):
        ben.page.get_by_label("Notifications").click()
    ben.put_away()
    (stored,) = cleo.context.storage_state()["origins"]
    key = json.loads({one["name"]: one["value"] for one in stored["localStorage"]}["drache.keys"])[
        0
    ]
    as_cleo = Person(pushing, table, key, key)
    ok(as_cleo.request("DELETE", "/api/my/notifications"))
    with cleo.page.expect_response(is_subscribing):
        cleo.go("")
    assert ok(as_cleo.get("/unnotified"))["seats"] == [2]
    cleo.press("Settings")
    with cleo.page.expect_response(is_subscribing):
        cleo.page.get_by_label("Language").select_option("de")
    anna.go(f"table/{table}")
    anna.press("Rematch")
    anna.until("(table) => !location.hash.endsWith(table)", table)
    pushing.deliver()
    assert ben.notifications() == []
    assert [shown["body"] for shown in cleo.notifications()] == ["Dein Spiel mit Ben und Anna"]
    cleo.press_notification()  # in the window that is open
    cleo.until("(table) => location.hash.endsWith(table)", anna.table_id)


def test_where_no_notification_arrives_the_link_is_shared(visit, server):
    anna = visit(size=PHONE, touch=True)
    anna.create_table(["Anna", "open"], pace="slow")
    anna.press("Close")
    set_up(anna, START)
    Person(server, anna.table_id).invite("Ben")
    anna.evaluate("() => { navigator.share = async (shared) => { window.shared = shared } }")
    anna.press("Tell them")
    text = "Our game of Goldener Drache is waiting for Ben."
    assert anna.until("() => window.shared") == {"text": text, "url": anna.page.url}
    anna.evaluate("() => { navigator.share = undefined }")  # as over plain HTTP
    anna.press("Tell them")
    assert anna.page.get_by_role("dialog").get_by_role("textbox").input_value() == anna.page.url
    assert (anna.count("dialog a[href^='sms:']"), anna.misfits()) == (1, [])


def is_subscribing(answer):
    return answer.request.method == "PUT" and answer.url.endswith("my/notifications")


def meet_obstacles(phone):
    """Notifications are blocked; and then it is an iPhone's browser, which has none."""
    phone.evaluate("""() => {
        window.real = [PushManager, Notification.requestPermission];
        Notification.requestPermission = async () => "denied";
    }""")
    phone.press("Notify me")
    phone.sees("#notice", "Notifications are blocked")
    assert phone.misfits() == []
    phone.evaluate("() => { delete window.PushManager; navigator.standalone = false }")
    phone.press("Notify me")
    phone.sees("dialog", "Add to Home Screen")
    phone.evaluate("() => { [window.PushManager, Notification.requestPermission] = real }")
    phone.press("Close")


def put_away(phone, server):
    phone.put_away()
    until(lambda: server.site.socket_count == 0)
