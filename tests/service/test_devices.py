"""Several devices in one household: joining, playing each other, and taking one off."""

import asyncio

import pytest

from goldener_drache.rules.errors import Refusal
from goldener_drache.service import pairing
from goldener_drache.service.devices import DeviceKind
from goldener_drache.service.keys import CACHE_SECONDS
from goldener_drache.service.session import Session
from goldener_drache.tables import tokens
from goldener_drache.tables.callers import Caller
from goldener_drache.tables.errors import Unavailable
from tests.service.people import BOT, HUMAN, OPEN, START, Home, Person, open_table, pair

IPAD = {"make": "ipad", "is_installed": True}


def offer(person):
    async def offered():
        service = person.home.service
        caller = await service.keys.resolve(Caller.of(person.key, person.key))
        return await pairing.offer(service, caller, DeviceKind("android"))

    code, document = person.home.run(offered())
    return code, document["id"]


def link(shows, enters):
    code, meeting = offer(shows)
    enters.do("enter_pairing", code=code, kind=IPAD)
    for one in (enters, shows):
        state = one.do("answer_pairing", pairing=meeting, agree=True)["state"]
    assert state == "joined"
    return enters


def take_off(person, other):
    return person.do("take_device_off", device=tokens.device_id(tokens.digest(other.key)))


def named(home, name):
    person = Person(home)
    person.player = person.do("add_player", name=name)["id"]
    return person


def names(person):
    return sorted(one["name"] for one in person.do("my_players")["players"])


def tables(person):
    return {one["id"] for one in person.do("my_tables")["tables"]}


def under_way(person, other=BOT):
    seats = [HUMAN | {"player": person.player}, other]
    table = person.at(person.do("create_table", seats=seats)["id"])
    table.act(1, START)
    return table


def by_token(home, token, use_case, **given):
    """The refusal's code, or None."""
    try:
        home.run(Session(home.service, Caller.of(token)).call(use_case, given))
    except Refusal as refusal:
        return refusal.code


def test_both_confirm_each_seeing_the_other(home):
    phone, tablet = named(home, "Ann"), named(home, "Ben")
    code, meeting = offer(phone)
    assert phone.do("answer_pairing", pairing=meeting, agree=True)["agrees"] is False  # too early
    assert tablet.do("read_code", code=code) == {"kind": "device", "table": None}
    seen = tablet.do("enter_pairing", code=code, kind=IPAD)["other"]
    assert (seen["kind"]["make"], seen["players"][0]["name"]) == ("android", "Ann")
    seen = phone.do("read_pairing", pairing=meeting)["other"]
    assert (seen["kind"], seen["players"][0]["name"]) == (IPAD, "Ben")
    for _ in range(2):
        assert tablet.do("answer_pairing", pairing=meeting, agree=True)["state"] == "asking"
    assert (names(phone), names(tablet)) == (["Ann"], ["Ben"])
    assert phone.do("answer_pairing", pairing=meeting, agree=True)["state"] == "joined"
    assert tablet.do("answer_pairing", pairing=meeting, agree=False)["state"] == "joined"
    assert names(phone) == names(tablet) == ["Ann", "Ben"]
    assert [one["is_this"] for one in tablet.do("my_devices")["devices"]] == [False, True]
    assert tablet.refused("enter_pairing", code=offer(phone)[0], kind=IPAD) == "same_household"


def test_a_code_works_once_for_five_minutes_and_a_no_ends_it(home):
    phone, tablet, third = (Person(home) for _ in range(3))
    (code, meeting), (late, _) = offer(phone), offer(phone)
    home.wait(299)
    for _ in range(2):
        assert tablet.do("enter_pairing", code=code, kind=IPAD)["state"] == "asking"
    assert third.refused("enter_pairing", code=code, kind=IPAD) == "code_ended"
    for guess in (meeting, tokens.new_id(), "\0"):
        assert third.refused("read_pairing", pairing=guess) == "code_ended"
    assert third.refused("answer_pairing", pairing=meeting, agree=True) == "code_ended"
    home.wait(1)
    assert third.refused("enter_pairing", code=late, kind=IPAD) == "code_ended"
    tablet.do("answer_pairing", pairing=meeting, agree=True)
    phone.do("answer_pairing", pairing=meeting, agree=False)
    assert phone.do("answer_pairing", pairing=meeting, agree=True)["state"] == "declined"
    assert phone.do("my_devices")["devices"] == []


def test_the_new_device_keeps_all_and_leaves_nothing_behind(stored_home):
    home = stored_home
    phone, tablet = named(home, "Ann"), named(home, "Ben")
    laptop = link(tablet, Person(home))
    tablet.do("add_board", name="Mine", rows=["123455", "......", "..GG.."])
    alone, lost, shared = under_way(tablet), under_way(tablet), under_way(tablet, OPEN)
    lost.do("resign", seat=1)
    guest = shared.invite()
    before = tablet.do("my_tables")
    link(phone, tablet)
    for device in (phone, tablet, laptop):
        assert device.do("my_tables") == before
        assert [board["name"] for board in device.do("my_boards")["boards"]] == ["Mine"]
        played = {one["name"]: one["played"] for one in device.do("my_players")["players"]}
        assert played == {"Ann": 0, "Ben": 1}
        assert device.at(shared.table).see(screen=True)["seats"][0]["player"] == tablet.player
    assert guest.see()["holds"] == [2]
    phone.at(alone.table).do("resign", seat=1)
    assert sum(one["played"] for one in laptop.do("my_players")["players"]) == 2
    earlier = tokens.digest(tablet.key)
    assert home.run(home.store.size(earlier)) == 0
    assert earlier not in str(home.run(home.service.table(alone.table)).grants)
    heir = Person(home)  # a backup knows whose the seats were
    heir.do("restore", file=phone.do("backup")["text"].encode())
    assert {row["seats"][0]["player"] for row in heir.do("my_tables")["tables"]} == {tablet.player}


def test_a_game_that_both_had_restored_is_there_once(home):
    phone, tablet = named(home, "Ann"), Person(home)
    under_way(phone)
    tablet.do("restore", file=phone.do("backup")["text"].encode())
    link(phone, tablet)
    assert (len(tables(tablet)), names(tablet)) == (1, ["Ann"])


def test_a_game_between_the_two_goes_on_counting_for_both(home):
    phone, tablet = named(home, "Ann"), named(home, "Ben")
    host = under_way(phone, OPEN)
    guest = tablet.at(host.table)
    guest.do("join", player=tablet.player)
    guest.act(2, START)
    guest.do("resign", seat=2)
    link(phone, tablet)
    assert [one["played"] for one in phone.do("my_players")["players"]] == [1, 1]


def test_a_move_that_was_cut_off_is_finished_by_the_next_call(home, monkeypatch):
    phone, tablet = named(home, "Ann"), named(home, "Ben")
    own = {under_way(tablet).table for _ in range(3)}
    link(phone, tablet)
    save = home.store.save

    async def fails_at_the_second_table(step, *more):
        if step.unlisted and len(home.store.lists[tokens.digest(tablet.key)]) == 2:
            raise Unavailable("storage_down")
        return await save(step, *more)

    with monkeypatch.context() as patched:
        patched.setattr(home.store, "save", fails_at_the_second_table)
        assert tablet.refused("my_tables") == "storage_down"
    home.restart()
    assert tables(phone) == own


def test_two_devices_of_one_household_play_each_other(home):
    host = open_table(home, HUMAN, OPEN)
    child, third = (link(host, Person(home, host.table)) for _ in range(2))
    assert (child.see()["holds"], child.see()["sat_elsewhere"]) == ([1], True)
    for _ in range(2):
        assert child.do("join", name="Ben")["seat"] == 2
    host.act(1, START)
    child.act(2, START)
    assert [one.see()["holds"] for one in (host, child, third)] == [[1], [2], [1, 2]]
    assert child.refused("read_table", seat=1) == host.refused("act", seat=2, step=2, action="pass")
    rows = [one.do("my_tables")["tables"][0] for one in (host, child)]
    assert [(row["holds"], row["your_turn"]) for row in rows] == [([1], True), ([2], False)]
    assert START not in child.do("backup")["text"]
    child.do("resign", seat=2)
    following = host.do("rematch")["id"]
    assert [one.at(following).see()["holds"] for one in (host, child)] == [[2], [1]]


def test_a_link_moves_a_seat_to_another_device_of_the_household(home):
    screen = open_table(home, HUMAN, HUMAN)
    tablet = link(screen, Person(home, screen.table))
    secret = screen.do("make_link", seat=2)["secret"]
    assert tablet.do("check_link", secret=secret)["held"] == []
    tablet.do("claim", secret=secret)
    assert [one.see()["holds"] for one in (screen, tablet)] == [[1], [2]]


def test_the_first_device_can_be_taken_off_and_has_no_way_back(home):
    lost = named(home, "Ann")
    made = lost.do("create_table", seats=[HUMAN, OPEN])
    lost = lost.at(made["id"])
    tablet = link(lost, Person(home, lost.table))
    code, secret = lost.do("seat_code")["code"], lost.do("make_link", seat=1)["secret"]
    thief, (offered, meeting) = lost.stranger(), offer(lost)
    thief.do("enter_pairing", code=offered, kind=IPAD)
    lost.do("answer_pairing", pairing=meeting, agree=True)
    assert by_token(home, made["token"], "read_table", table=lost.table, seat=1) is None

    assert len(take_off(tablet, lost)["devices"]) == len(take_off(tablet, lost)["devices"]) == 1
    assert lost.refused("my_players") == "key_ended"
    for token in (lost.key, made["token"]):
        assert by_token(home, token, "read_table", table=lost.table, seat=1) == "key_ended"
    bare = made["token"].partition(".")[2]
    assert by_token(home, bare, "read_table", table=lost.table, seat=1) == "not_your_seat"
    assert thief.refused("enter_code", code=code) == "code_ended"
    assert thief.refused("claim", secret=secret) == "bad_link"
    assert thief.do("answer_pairing", pairing=meeting, agree=True)["state"] == "expired"
    for use_case in ("bring_players", "bring_results"):
        assert thief.refused(use_case, key=lost.key) == "key_ended"
    assert thief.refused("backup", more_keys=[lost.key]) == "key_ended"

    assert (names(tablet), tablet.see()["holds"]) == (["Ann"], [1])
    new = tablet.do("seat_code")["code"]
    assert thief.refused("enter_code", code=code) == "code_ended"
    assert tablet.stranger().do("enter_code", code=new)["seat"] == 1
    assert names(link(tablet, Person(home))) == ["Ann"]


def test_who_cannot_be_taken_off(home):
    phone = Person(home)
    tablet, laptop = link(phone, Person(home)), link(phone, Person(home))
    take_off(Person(home), tablet)  # by a stranger
    home.service.owners_device = tokens.device_id(tokens.digest(laptop.key))
    with pytest.raises(Refusal, match=r"owner\.key"):
        take_off(phone, laptop)
    take_off(tablet, tablet)
    take_off(laptop, phone)
    with pytest.raises(Refusal, match="last device"):
        take_off(laptop, laptop)


def test_a_watch_follows_its_device_into_a_household_and_ends_with_its_key(home):
    _, guest = pair(home)
    documents = asyncio.Queue()

    async def begin():
        session = Session(home.service, Caller.of(guest.key))
        return asyncio.create_task(session.watch({"table": guest.table}, documents.put))

    async def until(version):
        while (document := await documents.get())["version"] < version:
            assert document["holds"] == [2]
        return document

    watch, phone = home.run(begin()), Person(home)
    link(phone, guest)
    assert home.run(until(guest.see()["version"]))["holds"] == [2]
    take_off(phone, guest)
    home.run(asyncio.wait([watch], timeout=5))
    assert watch.exception().code == "key_ended"


def test_another_process_goes_by_its_cache_for_a_moment_only(home, runner):
    other, phone = Home(home.store, runner), Person(home)
    tablet = link(phone, Person(other))
    names(phone)
    other.wait(CACHE_SECONDS)
    names(tablet)
    take_off(phone, tablet)
    assert tablet.refused("my_players") is None
    other.wait(CACHE_SECONDS)
    assert tablet.refused("my_players") == "key_ended"
