import time

import pytest

from tests.server.clients import HUMAN, OPEN, START, ok, open_table, pair, until


def test_a_missed_question_is_allowed_when_its_time_is_up(server):
    host, guest = pair(server, options={"lightning_seconds": 1})
    with guest.socket(seat=2) as socket:
        socket.next()
        host.play("move 2")
        timer = socket.next()["timer"]
    assert (timer["seat"], timer["seconds"], timer["paused"]) == (2, 1, False)
    now = host.wait(lambda now: now["to_act"] == 1)
    assert (now["step"], now["timer"]) == (4, None)
    assert now["events"][-1].items() >= {"action": "allow", "by": "timer"}.items()


def test_a_bot_finishes_a_turn_whose_time_is_up(server):
    host, guest = pair(server, options={"turn_seconds": 1})
    ok(guest.post("/seats/2/standing", answer="never"))
    with guest.socket(seat=2) as socket:
        now = socket.next(lambda now: now["mover"] == 2)
    assert now["timer"]["seat"] == 2
    assert {event["by"] for event in host.see()["events"][5:] if event["seat"] == 1} == {"timer"}


def test_a_turn_timer_stands_while_nobody_plays_or_a_rival_is_asked(server):
    host, guest = pair(server, options={"turn_seconds": 600})
    with host.stranger().socket() as spectator:
        timer = spectator.next()["timer"]
    assert timer == {"seat": 1, "seconds_left": 600, "seconds": 600, "paused": True}
    with host.socket(seat=1) as socket:
        assert not socket.next()["timer"]["paused"]
        time.sleep(0.1)
        host.play("move 2")
        assert host.see()["timer"] is None
    host.wait(lambda now: not now["seats"][0]["connected"])
    guest.play("allow")
    left = host.see()["timer"]["seconds_left"]
    assert left <= 599.9
    ok(guest.post("/seats/2/standing", answer="never"))
    host.play("move 2")
    assert host.see()["timer"]["seconds_left"] == left
    host.play("move 2")
    assert host.see()["timer"] == timer | {"seat": 2}


def test_set_up_is_timed_once_every_seat_is_taken(server):
    host = open_table(server, HUMAN, OPEN, options={"turn_seconds": 1})
    with host.socket(seat=1) as socket:
        assert socket.next()["timer"] is None
        ok(host.invite().act(2, START))
        socket.next(lambda now: now["phase"] == "play")
    assert host.see()["seats"][0]["ready"]


def test_a_restart_gives_the_time_afresh(server):
    host, _ = pair(server, options={"lightning_seconds": 600})
    host.play("move 2")
    time.sleep(0.3)
    restarted = time.monotonic()
    server.restart()
    left = host.see()["timer"]["seconds_left"]
    assert 600 - left <= time.monotonic() - restarted + 0.01
    assert left == pytest.approx(600, abs=30)


def test_a_timer_runs_out_after_a_restart_with_nobody_looking(server):
    host, _ = pair(server, options={"lightning_seconds": 1})
    host.play("move 2")
    server.restart()
    live = server.site.hall.live
    until(lambda: host.table in live and live[host.table].table.step == 4)
