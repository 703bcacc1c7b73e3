"""Who is told what of a slow game, and when, through a push service on loopback."""

import json
from importlib.resources import files
from typing import get_args

import pytest
from sqlalchemy import event

from goldener_drache.server.push import notifier, sender
from goldener_drache.service.notifications import QUIET_SECONDS
from goldener_drache.service.ports import Occasion
from goldener_drache.storage.engines import copy_database, sqlite_file
from goldener_drache.tables import tokens
from goldener_drache.tables.pace import DAY
from harness.clients import (
    HUMAN,
    OPEN,
    START,
    Person,
    ThreadServer,
    ok,
    open_table,
    refused,
    until,
)
from harness.push import HANGS, HOSTS, MovedClock, PushingServer, PushService
from tests.pushing import PAGE, TURN, NoApp, new_key, slow_pair, subscribe, subscription

YOUR_TURN, ASKED = "It is your turn", "Your dragon is being pushed. Lightning?"
STILL, LAST = "The game is still waiting for you", "Your time is nearly up"
ONE_FROM_GOLD = "5 3 1 2 4 5\n- - G - - -"


@pytest.fixture(scope="module")
def patch():
    with pytest.MonkeyPatch.context() as patch:
        yield patch.setattr


@pytest.fixture(scope="module")
def clock(patch):
    return MovedClock(patch)


@pytest.fixture(scope="module")
def service(tmp_path_factory):
    with PushService(tmp_path_factory.mktemp("push")) as service:
        yield service


@pytest.fixture(scope="module")
def server(tmp_path_factory, service, clock, patch):
    database = f"sqlite:///{tmp_path_factory.mktemp('db') / 'tables.sqlite'}"
    with PushingServer(database, service, patch, app=NoApp) as server:
        yield server


@pytest.fixture
def told(server, clock):
    """The titles that reach each of these devices, after so many seconds."""

    def after(seconds, *devices):
        clock.now += seconds
        server.deliver()
        return [device.titles() for device in devices]

    return after


def second_device(person, service):
    """Another phone of the same household."""
    other, kind = person.stranger(new_key()), {"kind": {"make": "mac"}}
    offer = ok(person.post("/api/pairings", **kind), 201)
    ok(other.post("/api/pairings/enter", code=offer["code"], **kind))
    for side in (person, other):
        ok(side.post(f"/api/pairings/{offer['pairing']['id']}/answer", agree=True))
    device = subscribe(other, service.new_device())
    device.person = other
    return device


def test_a_turn_is_told_once_in_the_readers_language_and_with_no_stone(server, service, told):
    anna, ben = slow_pair(server, service)
    tablet = subscribe(ben, service.new_device(HOSTS[1]), language="de")  # in place of his first
    assert told(0, anna.device, tablet) == [[YOUR_TURN], []]
    anna.play(TURN)
    server.deliver()
    assert tablet.take() == [
        {
            "web_push": 8030,
            "notification": {
                "title": "Du bist dran",
                "body": "Dein Spiel mit Anna",
                "lang": "de",
                "tag": ben.table,
                "navigate": f"{PAGE}#/table/{ben.table}",
            },
            "app_badge": 1,
        }
    ]
    assert ben.table not in str(tablet.headers)
    assert told(DAY - 1, anna.device, ben.device, tablet) == [[], [], []]


@pytest.mark.parametrize(
    ("days", "calls"),
    [
        (None, {24: STILL, 13 * 24: LAST}),
        (1, {18: LAST}),
        (2, {24: STILL, 36: LAST}),
        (7, {24: STILL, 6 * 24: LAST}),
    ],
)
def test_a_reminder_comes_after_a_day_and_a_last_one_before_the_deadline(
    server, service, told, days, calls
):
    anna, _ = slow_pair(server, service, days=days)
    assert told(0, anna.device) == [[YOUR_TURN]]
    passed = 0
    for hour, title in calls.items():
        assert told((hour - passed) * 3600 - 1, anna.device) == [[]]
        assert told(1, anna.device) == [[title]]
        passed = hour
    assert told(30 * DAY, anna.device) == [[]]


def test_a_server_that_was_off_sends_only_the_latest(server, service, told):
    anna, _ = slow_pair(server, service)
    assert told(3 * DAY, anna.device) == [[STILL]]


def test_nothing_is_sent_for_a_wait_that_is_over(server, service, told):
    anna, ben = slow_pair(server, service)
    anna.play(TURN)
    assert told(0, anna.device, ben.device) == [[], [YOUR_TURN]]
    assert told(DAY, anna.device, ben.device) == [[], [STILL]]
    ok(ben.request("DELETE"))
    assert told(12 * DAY, ben.device) == [[]]


def test_whoever_has_just_pressed_is_told_only_if_they_do_not_go_on(server, service, told):
    anna, ben = slow_pair(server, service)
    anna.play("move 1; move 1; move 2")
    assert told(0, anna.device, ben.device) == [[], [ASKED]]
    ben.play("allow")
    assert told(QUIET_SECONDS - 1, ben.device) == [[]]
    ben.play("move 2")
    assert told(QUIET_SECONDS - 1, ben.device) == [[]]
    assert told(1, anna.device, ben.device) == [[], [YOUR_TURN]]


def test_a_change_that_is_no_move_tells_nothing_again(server, service, told):
    anna, ben = slow_pair(server, service)
    told(0, anna.device)
    ok(anna.post("/seats/1/standing", answer="never"))
    assert told(DAY - 1, anna.device, ben.device) == [[], []]


def test_the_end_and_a_rematch_are_told_to_the_others(server, service, told):
    anna, ben = slow_pair(server, service, board=ONE_FROM_GOLD)
    anna.play("move 1")
    assert told(0, anna.device, ben.device) == [[], ["Anna has won"]]
    following = ok(ben.post("/rematch"))["id"]
    server.deliver()
    (message,) = anna.device.take()
    assert message["notification"]["title"] == "Rematch! Set up your stones"
    assert message["notification"]["navigate"].endswith(following)
    assert ben.device.take() == []
    ok(anna.at(table=following).act(2, START))
    assert told(DAY, anna.device, ben.device) == [[], [STILL]]
    ok(ben.at(table=following).post("/seats/1/resign"))
    assert told(0, anna.device, ben.device) == [["You have won!"], []]


def test_the_others_hear_when_time_is_up_and_a_player_when_the_computer_plays(
    server, service, told
):
    anna, ben = slow_pair(server, service, days=1)
    assert told(DAY - 1, anna.device, ben.device) == [[LAST], []]
    assert told(1, ben.device) == [["Their time is up. You can wait, or let the computer play"]]
    ok(ben.post("/seats/1/bot"))
    assert told(0, anna.device) == [["The computer has been asked to play for you"]]


def test_two_devices_of_one_household_are_each_told_of_their_own_seat(server, service, told):
    anna = open_table(server, HUMAN, OPEN, key=new_key(), pace="slow")
    phone, tablet = subscribe(anna, service.new_device()), second_device(anna, service)
    child = tablet.person
    child.token = ok(child.post("/join", name="Ben"))["token"]
    ok(anna.act(1, START))
    ok(child.act(2, START))
    assert told(0, phone, tablet) == [[YOUR_TURN], []]
    anna.play(TURN)
    assert told(0, phone, tablet) == [[], [YOUR_TURN]]
    ok(child.post("/seats/2/resign"))
    assert told(0, phone) == [["You have won!"]]


def test_a_live_game_sends_nothing_but_counts_on_the_icon_if_others_wait(server, service):
    anna, _ = slow_pair(server, service)
    live = open_table(server, HUMAN, OPEN, key=anna.key)
    ok(live.act(1, START))
    ok(live.invite().act(2, START))
    open_table(server, HUMAN, HUMAN, key=anna.key)
    server.deliver()
    (message,) = anna.device.take()
    assert (message["notification"]["tag"], message["app_badge"]) == (anna.table, 2)


@pytest.mark.parametrize("status", [429, 503, HANGS])
def test_a_device_that_cannot_be_reached_is_tried_again_and_no_other_is(
    server, service, told, monkeypatch, status
):
    anna, _ = slow_pair(server, service)
    monkeypatch.setattr(sender, "PATIENCE_SECONDS", 0 if status is HANGS else 60)
    anna.device.status = status
    assert told(0, anna.device) == [[]]
    monkeypatch.undo()
    anna.device.status = 500
    tablet = second_device(anna, service)
    assert told(notifier.RETRY_SECONDS[0], anna.device, tablet) == [[], [YOUR_TURN]]
    anna.device.status = 201
    assert told(notifier.RETRY_SECONDS[0], anna.device, tablet) == [[], []]
    assert told(notifier.RETRY_SECONDS[0], anna.device, tablet) == [[YOUR_TURN], []]


def test_a_service_that_hangs_holds_up_no_move_and_no_other_notification(
    server, service, monkeypatch
):
    monkeypatch.setattr(sender, "PATIENCE_SECONDS", 600)
    server.deliver()
    anna, ben = slow_pair(server, service)
    anna.device.status = HANGS
    server.call(server.send_due())
    until(lambda: anna.device.asked)
    (hanging,) = server.site.notifier.under_way
    anna.play(TURN)
    server.call(server.send_due())
    assert until(ben.device.titles) == [YOUR_TURN]
    assert not hanging.done()
    hanging.get_loop().call_soon_threadsafe(hanging.cancel)


@pytest.mark.parametrize(("status", "is_kept"), [(404, False), (410, False), (307, True)])
def test_a_dead_subscription_is_forgotten_and_no_redirect_is_followed(
    server, service, told, status, is_kept
):
    anna, ben = slow_pair(server, service)
    anna.device.status = status
    told(0)
    told(3600)
    assert (anna.device.asked, service.faults) == (1, [])
    assert ok(ben.get("/unnotified"))["seats"] == ([] if is_kept else [1])
    anew = subscribe(anna, service.new_device())
    assert told(DAY, anew) == [[STILL]]


def test_a_device_that_turns_them_off_or_is_taken_off_gets_no_more(server, service, told):
    anna, _ = slow_pair(server, service)
    tablet, phone = second_device(anna, service), second_device(anna, service)
    assert told(0, anna.device, tablet, phone) == [[YOUR_TURN]] * 3
    ok(phone.person.request("DELETE", "/api/my/notifications"))
    lost = tokens.device_id(tokens.digest(tablet.person.key))
    ok(anna.request("DELETE", f"/api/my/devices/{lost}"))
    assert told(DAY, anna.device, tablet, phone) == [[STILL], [], []]


@pytest.mark.parametrize(
    "change",
    [
        {"endpoint": "http://fcm.googleapis.com/send/a"},
        {"endpoint": "https://fcm.googleapis.com:8443/send/a"},
        {"endpoint": "https://fcm.googleapis.com@push.example/send/a"},
        {"endpoint": "https://fcm.googleapis.com.push.example/send/a"},
        {"endpoint": "https://push.example/fcm.googleapis.com"},
        {"endpoint": "https://notpush.apple.com/a"},
        {"endpoint": "https://xn--/\0"},
        {"endpoint": "https://fcm.googleapis.com/\ud800"},
        {"p256dh": "AAAA"},
        {"auth": "ü"},
        {"page": "javascript:void 0"},
        {"language": "../en"},
    ],
    ids=ascii,
)
def test_an_unfit_subscription_is_refused_and_the_old_one_stays(server, service, told, change):
    anna, _ = slow_pair(server, service)
    body = json.dumps({"subscription": subscription(anna.device) | change})
    headers = {"Content-Type": "application/json"}
    answer = anna.request("PUT", "/api/my/notifications", headers, content=body)
    assert refused(answer) == (422, "bad_field")
    assert told(0, anna.device) == [[YOUR_TURN]]


def test_the_longest_names_fit_a_message(server, service, told):
    name = "\U0001f409" * 40
    host = open_table(server, HUMAN, *[OPEN] * 4, key=new_key(), pace="slow")
    device = subscribe(host, service.new_device())
    for _ in range(4):
        host.invite(name, new_key())
    told(DAY)
    assert device.take()[0]["notification"]["body"].count(name) == 4


def test_the_keys_are_in_the_databases_backup(server, service, tmp_path, monkeypatch):
    def key_of(file):
        with PushingServer(f"sqlite:///{file}", service, monkeypatch.setattr, app=NoApp) as other:
            return ok(Person(other).get("/api/my/notifications"))["key"]

    copy_database(sqlite_file(server.database), tmp_path / "copy")
    first = ok(Person(server).get("/api/my/notifications"))["key"]
    assert key_of(tmp_path / "copy") == first != key_of(tmp_path / "new")


def test_without_the_app_the_players_tell_each_other(database, service):
    with ThreadServer(database) as plain:
        anna = open_table(plain, HUMAN, OPEN, key=new_key(), pace="slow")
        ben = anna.invite(key=new_key())
        ok(ben.act(2, START))
        url = f"{plain.url}/#/table/{anna.table}"
        assert ok(ben.get("/unnotified")) == {"seats": [1, 2], "url": url, "can_notify": False}
        assert refused(anna.get("/api/my/notifications")) == (409, "no_notifications")
        assert refused(Person(plain, anna.table, "other").get("/unnotified"))[0] == 403


def test_no_statement_scans_the_outbox(server, service, told):
    engine, statements = server.site.store.database.engine, []

    def note(_db, _cursor, statement, values, _context, is_many):
        if "outbox" in statement and not is_many:
            statements.append((statement, values))

    event.listen(engine, "before_cursor_execute", note)
    anna, _ = slow_pair(server, service)
    anna.device.status = 503
    told(0)
    event.remove(engine, "before_cursor_execute", note)
    with engine.connect() as db:
        plans = [
            db.exec_driver_sql(f"EXPLAIN QUERY PLAN {sql}", values) for sql, values in statements
        ]
        steps = {step.detail for plan in plans for step in plan}
    assert any("outbox_due" in step for step in steps)
    assert [s for s in steps if s.startswith(("SCAN outbox", "SCAN tables", "SCAN list"))] == []


def test_every_occasion_is_worded():
    words = json.loads((files("goldener_drache") / "web/messages/push.en.json").read_bytes())
    assert {f"push.{occasion}" for occasion in get_args(Occasion)} <= words.keys()
