"""A slow game's deadlines, and what the others may do once one has passed."""

import datetime

import pytest

from goldener_drache.service import upkeep
from goldener_drache.tables import pace
from goldener_drache.tables.pace import DAY
from tests.service.people import HUMAN, OPEN, START, Person, open_table, pair


def days_left(home, document):
    deadline = datetime.datetime.fromisoformat(document["deadline"]).timestamp()
    return round((deadline - home.clock.now()) / DAY, 6)


def request_for(person, seat):
    asker = person.stranger()
    asker.do("ask_for_seat", seat=seat)
    return asker, person.see()["seat_requests"][-1]["request"]


@pytest.mark.parametrize(
    "wrong",
    [
        {"pace": "fast"},
        {"days": 3},
        {"pace": "slow", "days": 0},
        {"pace": "slow", "days": 15},
        {"pace": "slow", "days": 1.5},
        {"pace": "slow", "options": {"lightning_seconds": 10}},
        {"pace": "slow", "options": {"turn_seconds": 60}},
    ],
)
def test_a_pace_that_makes_no_sense_is_refused(home, wrong):
    assert Person(home).refused("create_table", seats=[HUMAN, OPEN], **wrong) == "bad_field"


@pytest.mark.parametrize(("days", "patience"), [(None, 14), (3, 3)])
def test_a_seat_is_kept_until_its_deadline_also_across_restarts(stored_home, days, patience):
    home = stored_home
    host, guest = pair(home, pace="slow", days=days)
    home.wait(DAY / 2)
    host.play("move 2")
    assert days_left(home, guest.do("my_tables")["tables"][0]) == patience
    home.wait(patience * DAY - 1)
    home.restart()
    assert host.see(screen=True)["seats"][1]["bot_wait"] == 1
    assert host.refused("seat_bot", seat=2) == "seat_has_days"
    assert host.refused("seat_bot", seat=2, once=True) == "seat_has_days"
    assert guest.refused("seat_bot", seat=1) == "seat_has_days"
    with host.watching():
        home.wait(100 * DAY)
    assert host.see()["to_act"] == 2, "nothing happens behind their backs"
    assert guest.refused("seat_bot", seat=1) == "seat_has_days"
    host.do("seat_bot", seat=2)
    assert (host.see()["to_act"], host.seat(2)["stand_in"]) == (1, "level3")


def test_the_computer_can_make_one_answer_and_leave(home):
    host, guest = pair(home, pace="slow", days=1)
    host.play("move 2")
    home.wait(DAY)
    host.do("seat_bot", seat=2, once=True)
    assert (host.see()["events"][-1]["by"], guest.seat(2)["stand_in"]) == ("bot", None)
    assert host.refused("seat_bot", seat=2, once=True) == "not_your_turn"
    assert host.refused("seat_bot", seat=2) == "seat_has_days"


def test_the_computer_that_answers_a_last_move_does_not_play_the_next_turn(home):
    host, guest = pair(home, pace="slow", days=1)
    host.play("move 1; move 1; move 2")
    home.wait(DAY)
    host.do("seat_bot", seat=2, once=True)
    now = guest.see()
    assert (now["to_act"], now["moves_left"], days_left(home, now)) == (2, 3, 1)


def test_taking_back_wins_no_days(home):
    host, guest = pair(home, pace="slow", days=1)
    home.wait(DAY)
    host.play("storm")
    assert host.undo(1) is None
    assert guest.refused("seat_bot", seat=1) is None


def test_the_computer_can_play_one_whole_turn_and_leave(home):
    host, guest = pair(home, pace="slow", days=1)
    home.wait(DAY)
    guest.do("seat_bot", seat=1, once=True)
    while (now := guest.see())["mover"] == 1:
        home.restart()
        guest.act(2, "allow")
    assert (now["to_act"], host.seat(1)["stand_in"], days_left(home, now)) == (2, None, 1)


def test_set_up_has_its_time_from_when_the_last_guest_came(home):
    host = open_table(home, HUMAN, OPEN, OPEN, pace="slow", days=2)
    home.wait(30 * DAY)
    guest = host.invite()
    began = home.clock.now()
    home.wait(DAY)
    table = home.run(home.service.table(host.table))
    assert pace.awaited(table) == [(seat, began, began + 2 * DAY) for seat in (1, 2)]
    assert guest.refused("seat_bot", seat=1) == guest.refused("seat_bot", seat=3) == "seat_has_days"
    host.act(1, START)
    assert host.refused("free_seat", seat=2) == "seat_has_days"
    home.wait(DAY)
    host.do("seat_bot", seat=2, once=True)
    assert (guest.seat(2)["ready"], guest.seat(2)["stand_in"]) == (True, None)
    host.invite()
    home.wait(2 * DAY)
    host.do("free_seat", seat=3)
    host.do("seat_bot", seat=3)
    assert host.see()["phase"] == "play"


def test_approval_waits_as_long(home):
    host = open_table(home, HUMAN, OPEN, pace="slow")
    host.invite()
    asker, request = request_for(host, 2)
    home.wait(14 * DAY - 1)
    assert host.refused("answer_request", request=request, approve=True) == "seat_has_days"
    home.wait(1)
    host.do("answer_request", request=request, approve=True)
    assert asker.see()["holds"] == [2]
    assert host.refused("seat_bot", seat=2) == "seat_has_days"


def test_a_seat_that_its_player_left_to_the_computer_is_kept_as_long(home):
    host, guest = pair(home, pace="slow", days=2, options={"open_holders": True})
    guest.do("seat_bot", seat=2)
    _, request = request_for(host, 2)
    assert host.refused("answer_request", request=request, approve=True) == "seat_has_days"
    home.wait(2 * DAY)
    assert host.refused("answer_request", request=request, approve=True) is None


def test_a_rematch_keeps_the_pace(home):
    host, guest = pair(home, pace="slow", days=5)
    host.do("set_standing", seat=1, answer="stop")
    guest.do("resign", seat=2)
    assert host.see()["deadline"] is None
    again = host.at(host.do("rematch")["id"]).see()
    assert (again["pace"], again["days"], days_left(home, again)) == ("slow", 5, 5)
    assert again["seats"][1]["standing"] == "ask"


def test_a_resting_game_leaves_memory_and_is_never_due(home):
    host, _ = pair(home, pace="slow", days=1)
    host.do("act", seat=1, step=2, action="move 2")
    home.wait(upkeep.IDLE_SECONDS + 1)
    home.run(upkeep.forget_idle_tables(home.service))
    assert not home.service.tables.in_memory
    table = home.run(home.service.table(host.table))
    (listed,) = home.run(home.store.listed(table.grants[1].digest, None, 1))
    assert listed.head.due_at is None
