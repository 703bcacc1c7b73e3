"""A turn that is sent whole: how far it is played, and who may know the rest."""

import json
import logging
import re

import pytest

from goldener_drache.tables.pace import DAY
from tests.service.people import BOT, HUMAN, START, Person, hot_seat, open_table, pair


def send(person, actions, seat=1):
    first, *then = actions.split("; ")
    return person.do("act", seat=seat, step=person.see()["step"], action=first, then=then)


def resend(person, *then, seat=1):
    return person.refused("resend", seat=seat, step=person.see()["step"], then=list(then))


def rest(person, seat=1):
    return person.see(seat)["seats"][seat - 1]["then"]


def played(person):
    """The actions since the set-up."""
    return "; ".join([one["action"] for one in person.see()["events"] if "action" in one][2:])


def test_a_rival_answers_every_question_in_one_visit_and_then_moves(stored_home):
    host, guest = pair(stored_home, pace="slow")
    send(host, "move 2; Move  2; move 1")
    assert (played(guest), rest(host)) == ("move 2", ["move 2", "move 1"])
    stored_home.restart()
    guest.play("allow; allow")
    assert played(guest) == "move 2; allow; move 2; allow; move 1"
    assert [one.see()["last_event"] - one.see()["seen"] for one in (host, guest)] == [4, 1]
    assert (guest.see()["mover"], rest(host), rest(guest, 2)) == (2, [], [])


def test_a_storm_is_sent_too_and_nothing_spills_into_a_later_turn(home):
    host, guest = pair(home)
    send(host, "move 1; storm; move 1; move 1; move 1; move 1; move 1; move 1")
    assert (guest.see()["step"], guest.see()["to_act"]) == (8, 2)
    send(guest, "move 2; move 2; move 2", seat=2)
    assert (guest.see()["step"], guest.see()["to_act"]) == (11, 1)


def test_a_veto_drops_the_rest_and_calls_the_mover_back(home):
    host, guest = pair(home)
    send(host, "move 2; move 1; move 1")  # both would be legal after the veto
    guest.play("lightning")
    assert (played(host), host.see()["to_act"], rest(host)) == ("move 2; lightning", 1, [])


@pytest.mark.parametrize("illegal", ["pass", "move 5"])
def test_an_action_that_is_not_legal_drops_the_rest(home, illegal):
    host, guest = pair(home)
    send(host, f"move 2; {illegal}; storm")
    guest.play("allow")
    assert (played(host), host.see()["to_act"], rest(host)) == ("move 2; allow", 1, [])


def test_what_cannot_be_the_rest_of_a_turn_is_refused_whole(home):
    host, guest = pair(home)
    for then, code in [
        (["jump"], "unknown_action"),
        (["allow"], "nothing_to_send"),
        ([START], "nothing_to_send"),
        (["move 1"] * 11, "bad_field"),
        ("move 1", "bad_field"),
    ]:
        assert host.refused("act", seat=1, step=2, action="move 2", then=then) == code
    assert (resend(host, "move 1"), played(host)) == ("no_question", "")
    host.play("move 2")
    assert guest.refused("act", seat=2, step=3, action="allow", then=["pass"]) == "nothing_to_send"
    assert resend(guest, "move 1") == "not_your_seat"
    assert host.refused("resend", seat=1, step=2, then=[]) == "stale_step"


def test_the_rest_can_be_changed_and_a_late_repeat_does_not_change_it_back(home):
    host, guest = pair(home)
    send(host, "move 2; move 2; move 2")
    assert resend(host, "storm") is None
    host.do("act", seat=1, step=2, action="move 2", then=["move 2", "move 2"])
    preview = host.do("preview", seat=1, actions=rest(host))
    guest.play("allow")
    assert (played(host), host.see()["to_act"]) == ("move 2; allow; storm", 1)
    assert [one["field"] for one in preview["seats"]] == [host.seat(n)["field"] for n in (1, 2)]


def test_bots_timers_and_standing_answers_let_it_go_on(home):
    alone = open_table(home, HUMAN, BOT | {"lightning": 0})
    alone.act(1, START)
    send(alone, "storm; move 1")
    assert played(alone) == "storm; move 1"
    host, guest = pair(home, options={"lightning_seconds": 5})
    send(host, "move 2; move 2; move 2")
    home.wait(5)
    assert played(host) == "move 2; allow; move 2"
    guest.do("set_standing", seat=2, answer="stop")
    assert (host.see()["mover"], rest(host)) == (2, [])


def test_lightning_in_advance_looks_like_any_answer(home):
    host = open_table(home, HUMAN, {"kind": "open"}, board="1 .\n. .\n2 .\n. .\n3 4\n5 5\nG .")
    guest = host.invite()
    host.act(1, "start S N SE SW E W")
    guest.act(2, START)
    guest.do("set_standing", seat=2, answer="stop")
    send(host, "move 2; move 1")
    assert (played(host), rest(host)) == ("move 2; lightning", [])
    assert host.see(1)["events"][-1]["by"] == "person"
    assert guest.see(2)["events"][-1]["by"] == "standing"


def test_taking_a_move_back_takes_the_rest_back(home):
    alone = open_table(home, HUMAN, BOT)
    alone.act(1, START)
    home.thinker.go.clear()
    send(alone, "move 2; move 1; move 1")
    assert (alone.undo(1), rest(alone), alone.see()["moves_left"]) == (None, [], 3)


@pytest.mark.parametrize("how", ["link", "approval", "computer"])
def test_a_seat_that_changes_hands_loses_its_sent_turn_and_its_standing_answer(home, how):
    host, guest = pair(home)
    host.do("set_standing", seat=1, answer="stop")
    send(host, "move 2; storm")
    heir = host if how == "computer" else host.stranger()
    if how == "link":
        heir.do("claim", secret=host.do("make_link", seat=1)["secret"])
    elif how == "approval":
        heir.do("ask_for_seat", seat=1)
        host.do("answer_request", request=1, approve=True)
    else:
        host.do("seat_bot", seat=1)
        host.do("come_back", seat=1)
    guest.play("allow")
    assert played(heir) == "move 2; allow"
    assert heir.seat(1)["standing"] == ("stop" if how == "computer" else "ask")


def test_nobody_else_can_tell_what_was_sent_or_whether_anything_was(home, caplog):
    def heard(sent):
        caplog.clear()
        host, guest = pair(home, pace="slow")
        answers = [send(host, sent)]
        for next_step in (lambda: guest.play("lightning"), lambda: guest.do("resign", seat=2)):
            answers += [guest.see(2), guest.see(screen=True), guest.stranger().see(), host.see()]
            answers.append(guest.do("my_tables"))
            next_step()
        answers += [guest.see(2), guest.do("record"), guest.do("replay"), caplog.messages]
        answers += [person.do("backup")["text"] for person in (guest, host)]
        text = json.dumps(answers).replace(host.table, "ID")
        return re.sub(f"{re.escape(host.table[:4])}[\\w-]*", "ID", text)

    caplog.set_level(logging.DEBUG, "goldener_drache")
    assert heard("move 2") == heard("move 2; move 1; move 1") == heard("move 2; storm; move 2")


def test_a_backup_has_nothing_unplayed_and_restores_as_the_same_game(home):
    host = hot_seat(home, pace="slow")
    send(host, "move 2; storm")
    home.wait(DAY)
    resend(host, "storm", "move 1")
    assert "then" not in host.see(screen=True)["seats"][0], "others sit at this screen too"
    text = host.do("backup")["text"]
    assert '"then"' not in text
    assert host.do("restore", file=text.encode())["skipped"] == 1
    assert rest(host) == ["storm", "move 1"]
    other = Person(home)
    other.do("restore", file=text.encode())
    copy = other.at(other.do("my_tables")["tables"][0]["id"])
    assert (played(copy), rest(copy), copy.see()["pace"]) == ("move 2", [], "slow")
