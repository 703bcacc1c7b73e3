from goldener_drache.service import upkeep
from goldener_drache.tables.timers import PATIENCE_SECONDS, SET_UP_GRACE_SECONDS
from tests.service.people import HUMAN, OPEN, START, hot_seat, open_table, pair

HOUR, DAY = 3600, 86400


def test_a_missed_question_is_allowed_when_its_time_is_up_and_no_sooner(home):
    host, _ = pair(home, options={"lightning_seconds": 10})
    host.play("move 2")
    home.wait(9.5)
    assert host.see()["timer"] == {"seat": 2, "seconds_left": 0.5, "seconds": 10, "paused": False}
    home.wait(0.5)
    now = host.see()
    assert (now["step"], now["timer"]) == (4, None)
    assert now["events"][-1].items() >= {"action": "allow", "by": "timer"}.items()


def test_a_bot_finishes_a_turn_whose_time_is_up(home):
    host, guest = pair(home, options={"turn_seconds": 30})
    guest.do("set_standing", seat=2, answer="never")
    with guest.watching():
        home.wait(30)
        now = host.see()
    assert (now["mover"], now["timer"]["seat"], now["timer"]["seconds_left"]) == (2, 2, 30)
    assert {event["by"] for event in now["events"][5:] if event["seat"] == 1} == {"timer"}


def test_a_turn_timer_stands_while_nobody_plays_or_a_rival_is_asked(home):
    host, guest = pair(home, options={"turn_seconds": 60})
    with host.stranger().watching():
        home.wait(100)
        assert host.see()["timer"] == {"seat": 1, "seconds_left": 60, "seconds": 60, "paused": True}
    with host.watching():
        home.wait(20)
        host.play("move 2")
        home.wait(100)
        assert host.see()["timer"] is None
        guest.play("allow")
        home.wait(5)
    home.wait(100)
    assert host.see()["timer"]["seconds_left"] == 35


def test_set_up_is_timed_once_every_seat_is_taken(home):
    host = open_table(home, HUMAN, OPEN, options={"turn_seconds": 30})
    with host.watching():
        home.wait(100)
        assert host.see()["timer"] is None
        host.invite().act(2, START)
        home.wait(30)
        assert (host.see()["phase"], host.see()["timer"]["seconds_left"]) == ("setup", 0)
        home.wait(SET_UP_GRACE_SECONDS)
        starts = [event["by"] for event in host.see()["events"] if event["kind"] == "start"]
    assert starts == ["timer", "person"]


def test_a_restart_gives_the_time_afresh(home):
    host, _ = pair(home, options={"lightning_seconds": 10})
    host.play("move 2")
    home.wait(9)
    home.restart()
    home.wait(2)
    assert host.see()["timer"]["seconds_left"] == 8


def test_idle_tables_leave_memory_and_watched_ones_stay(home, monkeypatch):
    def in_memory():
        home.run(upkeep.forget_idle_tables(home.service))
        return set(home.service.tables.in_memory)

    idle, watched = hot_seat(home), hot_seat(home)
    before = idle.see(1)
    with watched.watching():
        assert in_memory() == {idle.table, watched.table}
        home.wait(upkeep.IDLE_SECONDS + 1)
        assert in_memory() == {watched.table}
        assert idle.see(1) == before
        monkeypatch.setattr(upkeep, "IDLE_EVENTS", 0)
        assert in_memory() == {watched.table}


def test_a_long_turn_timer_follows_from_the_log_but_for_its_last_minutes(home):
    def left():
        in_memory = host.see()["timer"]["seconds_left"]
        home.run(upkeep.forget_idle_tables(home.service))
        home.restart()
        assert host.see()["timer"]["seconds_left"] == in_memory
        return in_memory

    host, guest = pair(home, options={"turn_seconds": DAY})
    home.wait(HOUR)
    assert left() == DAY - HOUR
    host.play("move 2")
    home.wait(5 * HOUR)  # which are the guest's
    guest.play("allow")
    home.wait(HOUR)
    assert left() == DAY - 2 * HOUR
    home.wait(3 * DAY)
    assert (left(), host.see()["mover"]) == (PATIENCE_SECONDS, 1)


def test_nobody_gives_a_seat_to_a_bot_before_its_long_timer_has_run_out(home):
    host, guest = pair(home, options={"turn_seconds": DAY})
    host.do("set_standing", seat=1, answer="never")
    assert host.refused("seat_bot", seat=2) == "seat_has_time"
    host.play("move 1; move 1; move 1")
    with host.watching():
        home.wait(DAY - 1)
        assert host.see(screen=True)["seats"][1]["bot_wait"] == 1
        assert host.refused("seat_bot", seat=2) == "seat_has_time"
        home.wait(1)
        host.do("seat_bot", seat=2)
        guest.do("come_back", seat=2)
        assert host.refused("seat_bot", seat=2) == "seat_has_time"


def test_a_question_with_no_timer_waits_as_long_as_a_turn_may_take(home):
    host, _ = pair(home, options={"turn_seconds": DAY})
    host.play("move 2")
    home.wait(DAY - 1)
    assert host.refused("seat_bot", seat=2) == "seat_has_time"
    home.wait(1)
    host.do("seat_bot", seat=2)
