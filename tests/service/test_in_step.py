import copy
from unittest.mock import Mock, patch

import pytest

from goldener_drache.service import copies, items, no_copy
from goldener_drache.tables import limits, tokens
from harness import linked
from harness.homes import MemoryStore
from tests.service.families import FINISH, LEVEL, LONG, SET_UP, Family, backup_of, players, win
from tests.service.people import HUMAN, OPEN, START, Home, Person

pytestmark = pytest.mark.usefixtures("any_board_counts")


class App(Family):
    """A device with two players of its own, or another device of that household."""

    def __init__(self, server, runner, of=None):
        home = Home(MemoryStore(), runner)
        if of:
            Person.__init__(self, home, key=of.key)
            self.anna, self.ben = of.anna, of.ben
        else:
            super().__init__(home)
        self.online, self.sent = Person(server, key=self.key), []

    def prepare(self, *players, table=None):
        parcel = self.do("pack_table", players=list(players), table=table)["text"]
        return self.online.refused("prepare_table", file=parcel.encode())

    def step(self):
        parcel = self.do("begin_step")["text"]
        answer = self.online.do("take_step", file=parcel.encode())["text"]
        self.sent.append(parcel + answer)
        return self.do("finish_step", file=answer.encode())

    def catch_up(self):
        while (stepped := self.step())["has_more"]:
            pass
        return stepped

    def invite(self, guest):
        """Both Annas at a table on the server, after set-up."""
        self.prepare(self.anna)
        seats = [HUMAN | {"player": self.anna}, OPEN]
        table = self.online.do("create_table", seats=seats, board=LONG)["id"]
        guest.prepare(guest.anna)
        guest.online.at(table).do("join", player=guest.anna)
        for seat, (app, start) in enumerate(zip((self, guest), SET_UP.split(";"), strict=True), 1):
            app.online.at(table).act(seat, start)
        return table


@pytest.fixture
def app(stored_home, runner):
    return lambda of=None: App(stored_home, runner, of)


@pytest.fixture
def quick_app(home, runner):
    return lambda of=None: App(home, runner, of)


def listed(person):
    return {row["id"]: row["phase"] for row in person.do("my_tables")["tables"]}


def played(person):
    return [player["played"] for player in players(person)]


def finish(host, guest, table):
    for seat, app in ((1, host), (2, guest)):
        app.online.at(table).do("set_standing", seat=seat, answer="never")
    for app, moves in ((host, "move 1"), (guest, "move 2")):
        app.online.at(table).play(";".join([moves] * 3))
    host.online.at(table).play(FINISH)


@pytest.mark.parametrize("seed", [1, 2, 3])
def test_three_devices_end_alike_after_faults(runner, seed):
    struck, games = runner.run(linked.check(seed, faults=20))
    assert len(struck) >= 6
    assert games


def test_a_second_device_gets_all_and_nothing_comes_back(app):
    first = app()
    win(first.against())
    first.race()
    first.do("add_board", name="Ours", rows=LONG.replace(" ", "").split())
    first.catch_up()
    second = app(first)
    second.catch_up()
    for asked in ("my_players", "my_tables", "my_boards"):
        assert second.do(asked) == first.do(asked) == first.online.do(asked)
    assert ["".join(one.sent).count('"kind":"create"') for one in (first, second)] == [2, 2]


def test_a_step_with_no_news_is_short_and_writes_nothing(quick_app, home):
    device = quick_app()
    win(device.against())
    device.catch_up()
    before = dict(home.store.texts), dict(device.home.store.texts)
    assert not device.step()["has_news"]
    assert len(device.sent[-1]) < 400
    assert (home.store.texts, device.home.store.texts) == before


def test_a_game_with_another_household_comes_home_only_when_it_is_over(app):
    host, guest = app(), app()
    table = host.invite(guest)
    for device in (host, guest):
        device.catch_up()
        assert listed(device) == {table: "play"}
        assert device.at(table).do("whereabouts")["on"] == "server"
        assert "start" not in "".join(device.sent)
    finish(host, guest, table)
    for device in (host, guest):
        device.catch_up()
        assert (listed(device), played(device)) == ({table: "over"}, [1, 0])
        assert device.at(table).do("whereabouts")["on"] == "both"
        assert device.at(table).do("replay")

    host.at(table).do("delete_table")
    host.catch_up()
    guest.catch_up()
    assert (listed(host), listed(host.online)) == ({}, {})
    assert listed(guest) == listed(guest.online) == {table: "over"}


def test_a_table_moves_to_the_server_when_a_seat_is_given_away(quick_app):
    host, guest = quick_app(), quick_app()
    table = host.open(host.anna, HUMAN, board=LONG).table
    host.prepare(table=table)
    host.online.at(table).do("free_seat", seat=2)
    host.catch_up()
    assert host.at(table).do("whereabouts")["on"] == "server"
    guest.online.at(table).do("join", name="Cas")
    for seat, start in enumerate(SET_UP.split(";"), 1):
        (host, guest)[seat - 1].online.at(table).act(seat, start)
    host.catch_up()
    assert listed(host) == {table: "play"}
    finish(host, guest, table)
    host.catch_up()
    assert (listed(host), played(host)) == ({table: "over"}, [1, 0])


def test_the_server_moves_no_bot_at_a_table_that_a_device_has_taken_over(quick_app):
    device = quick_app()
    table = device.online.do("create_table", seats=[LEVEL, HUMAN])["id"]
    device.catch_up()
    device.home.service.tables.autoplay = Mock()  # as when the page is closed at once
    device.at(table).act(2, START)
    device.catch_up()
    assert device.online.do("my_tables")["tables"][0]["phase"] == "play"
    assert not device.online.do("my_tables")["tables"][0]["your_turn"]


def test_a_deleted_branch_goes_on_every_device_and_the_other_stays(quick_app):
    first = quick_app()
    table = first.race(SET_UP).table
    first.catch_up()
    second = quick_app(first)
    second.catch_up()
    first.at(table).play("move 1")
    second.at(table).play("move 2")
    for device in (first, second, first):
        device.catch_up()
    assert len(listed(first)) == len(listed(second)) == 2
    first.at(table).do("delete_table")
    for device in (first, second):
        device.catch_up()
    assert list(listed(second)) == [table]
    assert len(listed(first)) == len(listed(first.online)) == 1


def test_deleting_the_copy_leaves_the_devices_their_data_and_others_their_games(app, store, runner):
    host, guest = app(), app()
    over = host.invite(guest)
    finish(host, guest, over)
    running = host.invite(guest)
    win(host.against())
    partner = host.step()["partner"]
    assert host.online.refused("delete_copy", partner=partner) == "not_in_step"
    host.catch_up()
    had = listed(host), players(host)
    host.online.do("delete_copy", partner=partner)
    assert host.catch_up()["refuses"] == "no_copy"
    assert (listed(host), players(host)) == had
    assert (listed(host.online), players(host.online)) == ({running: "play"}, [])
    assert listed(guest.online) == {over: "over", running: "play"}

    win(host.against())
    finish(host, guest, running)
    host.catch_up()
    assert (list(listed(host.online)), played(host)) == ([running], [4, 0])
    host.online.do("keep_copy")
    assert host.catch_up()["refuses"] == ""
    assert (len(listed(host.online)), players(host.online)) == (4, players(host))


def test_a_full_household_takes_deletions_and_then_all_that_it_refused(quick_app, monkeypatch):
    device = quick_app()
    old = [device.race().table for _ in range(3)]
    device.catch_up()
    size = device.home.run(device.online.home.store.size(tokens.digest(device.key)))
    monkeypatch.setattr(limits, "HOUSEHOLD_BYTES", size * 9 // 10)
    device.home.run(items.forget_partners(device.online.home.store, tokens.digest(device.key)))
    new = device.race().table
    assert device.catch_up()["refuses"] == "full"
    assert new not in listed(device.online)
    for table in old:
        device.at(table).do("delete_table")
    for _ in range(2):
        stepped = device.catch_up()
    assert (stepped["refuses"], list(listed(device.online))) == ("", [new])


def test_the_device_that_has_been_silent_longest_starts_over(quick_app, home, monkeypatch):
    monkeypatch.setattr(copies, "MOST_PARTNERS", 2)
    first = quick_app()
    for device in (first, quick_app(first), quick_app(first)):
        home.wait(1)
        device.catch_up()
    table = device.race().table
    device.catch_up()
    assert sum(map(bool, home.store.marks.values())) == 1
    first.catch_up()
    assert list(listed(first)) == [table]


def test_a_restored_game_gets_back_the_moves_that_a_device_has_kept(quick_app):
    first = quick_app()
    table, file = first.race(SET_UP).table, backup_of(first)
    first.catch_up()
    second = quick_app(first)
    second.catch_up()
    second.at(table).play("move 1")
    second.catch_up()
    first.at(table).do("delete_table")
    first.catch_up()
    first.do("restore", file=file)
    for device in (first, second, first):
        device.catch_up()
    assert [device.at(table).see()["moves_left"] for device in (first, second)] == [2, 2]


def test_moves_made_offline_at_a_table_that_has_moved_are_kept_as_a_second_game(quick_app):
    host, guest = quick_app(), quick_app()
    table = host.race(SET_UP).table
    host.catch_up()
    tablet = quick_app(host)
    tablet.catch_up()
    guest.online.at(table).do(
        "claim", secret=host.online.at(table).do("make_link", seat=2)["secret"]
    )
    tablet.at(table).play("move 2")
    tablet.catch_up()
    finish(host, guest, table)
    for device in (tablet, host):
        device.catch_up()
    assert sorted(listed(host).values()) == sorted(listed(tablet).values()) == ["over", "play"]


def test_with_no_copy_a_finished_game_leaves_the_server_once_every_device_has_it(quick_app, home):
    host, guest = quick_app(), quick_app()
    host.online.do("delete_copy", partner=host.catch_up()["partner"])
    tablet = quick_app(host)
    tablet.catch_up()
    finish(host, guest, table := host.invite(guest))
    home.wait(no_copy.KEPT_SECONDS + 1)
    host.catch_up()
    assert listed(host.online) == {table: "over"}
    tablet.catch_up()
    assert (listed(host.online), players(host.online)) == ({}, [])
    assert [(listed(one), played(one)[0]) for one in (host, tablet)] == [({table: "over"}, 1)] * 2


def test_deleting_the_copy_is_finished_after_a_crash(quick_app):
    device = quick_app()
    win(device.against())
    partner = device.catch_up()["partner"]
    with patch.object(no_copy, "_clear_out", side_effect=linked.Cut), pytest.raises(linked.Cut):
        device.online.do("delete_copy", partner=partner)
    device.catch_up()
    assert (listed(device.online), players(device.online)) == ({}, [])


def test_a_finished_game_stays_so_when_the_server_is_restored_from_before_its_end(quick_app, home):
    host, guest = quick_app(), quick_app()
    table, backup = host.invite(guest), copy.deepcopy(home.store)
    finish(host, guest, table)
    host.catch_up()
    home.store = backup
    home.restart()
    host.catch_up()
    assert (listed(host.online), listed(host)) == ({table: "play"}, {table: "over"})


def test_a_table_does_not_move_if_the_server_has_another_branch_under_its_id(quick_app):
    first = quick_app()
    table = first.race(SET_UP).table
    first.catch_up()
    second = quick_app(first)
    second.catch_up()
    first.at(table).play("move 1")
    second.at(table).play("move 2")
    assert [one.prepare(table=table) for one in (first, second)] == [None, "table_differs"]


@pytest.mark.parametrize("write", ["save", "note_sent"])
def test_a_device_that_dies_in_a_step_sends_again_what_a_restored_server_lacks(
    quick_app, home, write
):
    device = quick_app()
    device.catch_up()
    backup, table = copy.deepcopy(home.store), device.race().table
    with patch.object(device.home.store, write, side_effect=linked.Cut), pytest.raises(linked.Cut):
        device.step()
    home.store = backup
    home.restart()
    device.catch_up()
    assert list(listed(device.online)) == [table]
