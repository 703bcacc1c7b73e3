"""Several server processes on one PostgreSQL, and a database or a process that fails."""

import random
import secrets
from datetime import datetime
from functools import partial

import psycopg
import pytest

from goldener_drache.records import parse_record
from goldener_drache.service.ports import Clock
from harness.clients import (
    BOT,
    HUMAN,
    OPEN,
    START,
    Person,
    ThreadServer,
    games_won,
    hot_seat,
    last_stone,
    ok,
    open_table,
    pair,
    play_out,
    refused,
    until,
)
from harness.servers import Server
from tests.games import SMALL_BOARD
from tests.storage.test_playing import at_once


def connected(document):
    return [seat["seat"] for seat in document["seats"] if seat["connected"]]


@pytest.fixture(scope="module")
def both(postgres_cluster):
    database = postgres_cluster.new_database()
    with ThreadServer(database) as one, ThreadServer(database) as other:
        yield one, other


def test_a_game_split_across_two_processes_outlives_one_of_them(postgres_cluster, tmp_path):
    database, rng = postgres_cluster.new_database(), random.Random(4)
    doomed, survivor = (Server(tmp_path, "--no-rate-limit", database=database) for _ in range(2))
    at_once(doomed.start, survivor.start)  # both find the database empty
    try:
        host = open_table(doomed, HUMAN, BOT, OPEN, round_limit=4)
        guest = host.at(survivor).invite()
        ok(guest.act(3, START))
        answered = {}
        with guest.socket(seat=3) as socket:
            for turn in range(10_000):
                now = guest.wait(lambda now: now["to_act"] != 2)
                if now["is_over"]:
                    break
                seat, step = now["to_act"], now["step"]
                person = host if seat == 1 else guest
                answered[step] = rng.choice(person.see(seat)["legal_actions"])
                ok(person.act(seat, answered[step], step))
                # The bot is due, and it is the doomed process that would move it.
                if turn > 2 and person.server is doomed and guest.see()["mover"] != 1:
                    doomed.kill()
                    host = host.at(survivor)
                    ok(host.act(seat, answered[step], step))
            assert socket.next(lambda now: now["is_over"])["version"] == now["version"]
        actions = parse_record(guest.get("/record").text).actions
        assert doomed.process.returncode is not None
        assert {step: actions[step] for step in answered} == answered
        assert len(actions) == now["step"]
    finally:
        doomed.kill()
        survivor.stop()


def test_each_process_sees_the_others_writes_at_once(both):
    host = hot_seat(both[0])
    there = host.at(both[1])
    for person in (there, host, there):
        person.play("move 1")
    ok(host.act(1, "move 1", step=4))
    ok(host.act(2, "move 2", step=5))
    assert there.see() == host.see()
    ok(there.request("DELETE"))
    assert refused(host.act(2, "move 2", step=6)) == (404, "no_such_table")


def test_the_log_settles_a_race_between_processes(both):
    for _ in range(5):
        host = hot_seat(both[0])
        there = host.at(both[1])
        there.see()
        race = (lambda p=host: p.act(1, "move 1", 2), lambda p=there: p.act(1, "storm", 2))
        assert sorted(answer.status_code for answer in at_once(*race)) == [200, 409]
        assert host.see()["step"] == 3


def test_two_processes_count_a_game_once_and_make_one_first_player(both):
    host = last_stone(both[0])
    at_once(*(partial(host.at(server).act, 1, "move 1", 2) for server in both))
    assert [games_won(host.at(server)) for server in both] == [[1, 0]] * 2
    visitor = host.stranger(key=host.key[::-1])
    at_once(*(partial(visitor.at(server).post, "/api/my/player") for server in both))
    assert games_won(visitor) == [0]


def test_each_bot_move_and_timer_takes_effect_once(both):
    host, guest = pair(both[0], options={"lightning_seconds": 1})
    with host.socket(seat=1), guest.at(both[1]).socket(seat=2) as there:
        host.play("move 2")
        assert there.next(lambda now: now["step"] > 3)["events"][-1]["by"] == "timer"
    bots = open_table(both[0], BOT, BOT, BOT, board=str(SMALL_BOARD), round_limit=5)
    end = play_out(bots.at(both[1]))
    assert end["version"] - 1 == end["step"] == len(parse_record(bots.get("/record").text).actions)
    assert host.see()["step"] == 4


def test_a_deadline_and_a_sent_turn_hold_in_both_processes(both, monkeypatch):
    host, guest = pair(both[0], pace="slow", days=2)
    ok(host.post("/actions", seat=1, step=2, action="move 2", then=["move 2", "move 1"]))
    ok(guest.at(both[1]).act(2, "allow"))
    hosts = [host, host.at(both[1])]
    (deadline,) = {datetime.fromisoformat(one.see()["deadline"]).timestamp() for one in hosts}
    monkeypatch.setattr(Clock, "now", lambda _: deadline - 1)
    for one in hosts:
        assert refused(one.post("/seats/2/bot", once=True)) == (409, "seat_has_days")
    monkeypatch.setattr(Clock, "now", lambda _: deadline + 1)
    answers = at_once(*(partial(one.post, "/seats/2/bot", once=True) for one in hosts))
    assert 200 in [answer.status_code for answer in answers]
    now = guest.wait(lambda now: now["step"] > 5)
    assert [event["by"] for event in now["events"] if "by" in event].count("bot") == 1


def test_a_turn_timer_stands_also_in_a_process_that_had_no_socket(both):
    host, guest = pair(both[0], options={"turn_seconds": 600})
    live = both[0].site.service.tables.in_memory[host.table]
    with guest.at(both[1]).socket(seat=2):
        host.wait(lambda now: not now["timer"]["paused"])
    until(lambda: live.timers.reading(0)["paused"])  # with no request to remind it


def test_a_notification_brings_the_news(postgres_cluster, monkeypatch):
    async def never(service):
        pass

    monkeypatch.setattr("goldener_drache.service.upkeep.look_for_news", never)
    database = postgres_cluster.new_database()
    with ThreadServer(database) as one, ThreadServer(database) as other:
        with psycopg.connect(database, autocommit=True) as db:
            until(lambda: len(listeners(db)) == 2)
        host = hot_seat(one)
        with host.stranger().at(other).socket() as socket:
            socket.next()
            host.play("storm")
            assert socket.next()["step"] == 3


def listeners(db):
    query = "SELECT pid FROM pg_stat_activity WHERE query LIKE %s AND datname = %s"
    return db.execute(query, ("LISTEN%", db.info.dbname)).fetchall()


def test_a_missed_notification_is_made_up_from_the_log(both):
    host = hot_seat(both[0])
    with host.stranger().at(both[1]).socket() as socket:
        socket.next()
        with psycopg.connect(both[0].database, autocommit=True) as db:
            for listener in until(lambda: listeners(db)):
                db.execute("SELECT pg_terminate_backend(%s, 5000)", listener)
        host.play("storm; move 1")
        socket.next(lambda now: now["step"] == 4)


def test_presence_crosses_processes_and_lapses_with_a_dead_one(both, monkeypatch):
    host, guest = pair(both[0])
    with host.socket(seat=1) as here:
        with guest.at(both[1]).socket(seat=2) as there:
            for socket in (here, there):
                socket.next(lambda now: connected(now) == [1, 2])
        here.next(lambda now: connected(now) == [1])
        monkeypatch.setattr("goldener_drache.storage.peers.LEASE_SECONDS", 0)
        with psycopg.connect(both[0].database) as db:
            db.execute("UPDATE presence SET until = 0")
        assert connected(guest.at(both[1]).see()) == []


def test_a_database_that_hangs_does_not_hold_up_a_stop(postgres_cluster, tmp_path):
    with Server(tmp_path, database=postgres_cluster.new_database()) as server:
        host = hot_seat(server)
        with psycopg.connect(server.database) as db:
            db.execute("LOCK TABLE tables")
            waiting = "SELECT 1 FROM pg_locks WHERE NOT granted"
            until(lambda: db.execute(waiting).fetchall())
            assert server.stop() == 1
        assert "Every answered action is saved" in server.log
        server.start()
        host.play("storm")


def test_play_resumes_when_the_database_is_back(postgres_cluster, both):
    host = hot_seat(both[0])
    with host.socket(seat=1) as socket:
        socket.next()
        postgres_cluster.crash()
        try:
            assert refused(host.act(1, "move 1", step=2)) == (503, "storage_down")
            assert refused(host.get("/api/health")) == (503, "storage_down")
        finally:
            postgres_cluster.start()
        assert host.see()["step"] == 2
        ok(host.act(1, "storm", step=2))
        assert socket.next(lambda now: now["step"] == 3)["stormed"]
    ok(host.get("/api/health"))


def test_a_device_joins_through_one_process_and_is_taken_off_through_the_other(both, monkeypatch):
    for module in ("keys", "moving"):
        monkeypatch.setattr(f"goldener_drache.service.{module}.CACHE_SECONDS", 0.2)
    phone, tablet = (Person(server, key=secrets.token_hex(16)) for server in both)
    table = tablet.post("/api/tables", seats=[HUMAN, OPEN]).json()["id"]
    offer = phone.post("/api/pairings", kind={"make": "mac"}).json()
    ok(tablet.post("/api/pairings/enter", code=offer["code"], kind={"make": "ipad"}))
    path = f"/api/pairings/{offer['pairing']['id']}/answer"
    answers = at_once(*(partial(one.post, path, agree=True) for one in (phone, tablet)))
    assert sorted(ok(answer)["state"] for answer in answers) == ["asking", "joined"]
    until(lambda: [row["id"] for row in ok(phone.get("/api/my/tables"))["tables"]] == [table])
    lost = ok(phone.get("/api/my/devices"))["devices"][1]["id"]
    ok(phone.request("DELETE", f"/api/my/devices/{lost}"))
    until(lambda: tablet.get("/api/my/tables").status_code == 401)
