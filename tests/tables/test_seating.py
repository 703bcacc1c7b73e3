from goldener_drache.tables import seating
from tests.server.clients import (
    BOT,
    HUMAN,
    OPEN,
    START,
    Person,
    kinds,
    ok,
    open_table,
    pair,
    refused,
)
from tests.tables.test_playing import at_once

KEY, OTHER_KEY = "k" * 32, "o" * 32


def connected(document):
    return [seat["seat"] for seat in document["seats"] if seat["connected"]]


def secret_of(link):
    return ok(link)["url"].partition("?claim=")[2]


def test_guests_who_come_at_once_get_a_seat_each_until_none_is_left(server):
    stranger = open_table(server, OPEN, HUMAN, BOT, OPEN).stranger()
    answers = at_once(*[lambda: stranger.post("/join", name="Kim")] * 4)
    assert sorted(answer.json().get("seat", 0) for answer in answers) == [0, 0, 1, 4]
    assert refused(stranger.post("/join", name="Late")) == (409, "table_full")


def test_a_join_sent_twice_takes_one_seat_but_two_names_can_share_a_phone(server):
    host = open_table(server, HUMAN, OPEN, OPEN)
    first, again, other = (host.invite(name, KEY) for name in ("Kim", "Kim", "Lee"))
    assert [guest.see()["holds"] for guest in (first, again, other)] == [[2], [2], [3]]
    assert Person(server, host.table, token=KEY).see()["holds"] == [2, 3]


def test_the_host_frees_or_fills_a_seat_until_it_has_set_up(server):
    host = open_table(server, HUMAN, OPEN, OPEN)
    ousted, stays = host.invite("Ousted"), host.invite("Stays")
    assert refused(stays.post("/seats/2/free")) == (403, "host_only")
    assert refused(stays.post("/seats/2/bot", level="casual")) == (403, "host_only")
    ok(host.post("/seats/2/free"))
    assert refused(ousted.get(seat=2)) == (403, "not_your_seat")
    assert host.invite("Next").see()["holds"] == [2]
    assert refused(host.post("/seats/2/bot", level="genius")) == (422, "unknown_level")
    ok(host.post("/seats/2/bot", level="beginner"))
    ok(stays.act(3, START))
    assert refused(host.post("/seats/3/free")) == (409, "seat_set_up")
    ok(host.act(1, START))
    now = host.wait(lambda now: now["phase"] == "play")
    assert [seat["kind"] for seat in now["seats"]] == ["human", "bot", "human"]
    assert refused(host.post("/seats/2/bot", level="random")) == (409, "seat_set_up")


def test_a_player_hands_the_seat_to_a_bot_and_takes_it_back(server):
    host, guest = pair(server)
    ok(guest.post("/seats/2/bot", level="greedy"))
    host.play("move 2")
    assert host.wait(lambda now: now["to_act"] == 1)["events"][-1]["by"] == "bot"
    assert refused(guest.act(2, "allow")) == (409, "bot_playing")
    ok(guest.post("/seats/2/return"))
    host.play("move 2")
    assert guest.see(2)["legal_actions"] == ["lightning", "allow"]
    assert {"stand_in", "returned"} <= set(kinds(host.see()))


def test_the_host_replaces_someone_who_has_gone_and_never_sees_that_holder(server):
    host, guest = pair(server)
    with guest.socket(seat=2) as socket:
        socket.next()
        assert refused(host.post("/seats/2/bot", level="casual")) == (409, "seat_present")
    host.wait(lambda now: not connected(now))
    ok(host.post("/seats/2/bot", level="casual"))
    assert host.see()["events"][-1].items() >= {"kind": "stand_in", "by_host": True}.items()
    for attempt in (host.get(seat=2), host.post("/seats/2/return"), host.post("/seats/2/link")):
        assert refused(attempt) == (403, "not_your_seat")
    assert refused(host.stranger().post("/join", name="Host")) == (409, "table_full")
    ok(guest.post("/seats/2/return"))


def test_an_open_page_does_not_keep_a_table_waiting_for_ever(server, monkeypatch):
    monkeypatch.setattr(seating, "PATIENCE_SECONDS", -1)
    host, guest = pair(server)
    with guest.socket(seat=2) as socket:
        socket.next()
        assert refused(host.post("/seats/2/bot", level="casual")) == (409, "seat_present")
        host.play("move 2")
        ok(host.post("/seats/2/bot", level="casual"))


def test_a_private_link_moves_one_seat_once(server):
    host = open_table(server, HUMAN, HUMAN)
    replaced, secret = (secret_of(host.post("/seats/2/link")) for _ in range(2))
    phone = host.stranger(KEY)
    assert refused(phone.post("/claim", secret=replaced)) == (403, "bad_link")
    with host.socket(seat=2) as old:
        old.next()
        for _ in range(2):  # the first answer got lost
            claimed = ok(phone.post("/claim", secret=secret))
        assert old.next(lambda m: "refusal" in m)["refusal"]["code"] == "not_your_seat"
    phone.token = claimed["token"]
    assert (claimed["seat"], phone.see()["holds"], phone.see()["is_host"]) == (2, [2], False)
    assert host.see()["holds"] == [1]
    assert refused(host.stranger(OTHER_KEY).post("/claim", secret=secret)) == (403, "bad_link")


def test_a_dead_socket_or_a_second_tab_blocks_nobody(server):
    host, guest = pair(server)
    with host.socket(screen=True) as watching:
        assert connected(watching.next()) == [1]
        with guest.socket(seat=2) as asleep:
            asleep.next()
            with guest.socket(seat=2) as awake:
                host.play("move 2")
                assert awake.next(lambda now: now["question"])["legal_actions"]
                guest.play("allow")
            assert connected(watching.next(lambda now: now["step"] == 4)) == [1, 2]
        watching.next(lambda now: connected(now) == [1])


def test_an_owner_key_brings_back_its_own_games_only(server):
    key = "mine" * 8
    host = open_table(server, HUMAN, OPEN, key=key)
    guest = host.invite("Kim", "kims" * 8)
    ok(guest.act(2, START))
    newer = open_table(server, HUMAN, BOT, key=key)
    first, second = ok(host.get("/api/my/tables"))["tables"]
    assert (first["id"], second["id"]) == (newer.table, host.table)
    assert (second["holds"], second["is_host"], second["your_turn"]) == ([1], True, True)
    assert ok(host.get("/api/my/tables", before=first["updated"]))["tables"] == [second]
    (listed,) = ok(guest.get("/api/my/tables"))["tables"]
    assert (listed["holds"], listed["is_host"], listed["your_turn"]) == ([2], False, False)
    assert ok(host.stranger("none" * 8).get("/api/my/tables"))["tables"] == []
    assert Person(server, host.table, token=key).see(1)["is_host"]
    for bad_key in (None, "short"):
        assert refused(host.stranger(bad_key).get("/api/my/tables")) == (401, "key_needed")


def test_a_guest_drops_a_table_from_the_list_and_the_host_deletes_it(server):
    host = open_table(server, HUMAN, OPEN, key="host" * 8)
    guest = host.invite(key="drop" * 8)
    assert refused(host.stranger().request("DELETE")) == (401, "token_needed")
    ok(guest.request("DELETE"))
    assert ok(guest.get("/api/my/tables"))["tables"] == []
    with guest.socket(seat=2) as socket:
        socket.next()
        ok(host.request("DELETE"))
        assert socket.next(lambda m: "refusal" in m)["refusal"]["code"] == "no_such_table"
    assert refused(host.get()) == (404, "no_such_table")
    assert ok(host.get("/api/my/tables"))["tables"] == []
