"""Fewer cards, and hints or an open holder for one seat."""

import pytest

from goldener_drache.records import parse_record
from goldener_drache.rules.sight import Sight
from goldener_drache.tables.handicaps import STEPS
from tests.service.people import BOT, HUMAN, OPEN, START, Person, open_table, play_out

FEWER = {"storms": 1, "lightning": 0}
CHILD = HUMAN | {"hints": True, "open_holder": True}


def hands(seats):
    return [(seat["storms"], seat["lightning"]) for seat in seats]


def winds(seat):
    return [stone["wind"] for stone in seat["holder"]]


def test_the_cards_hold_through_undo_a_restart_the_record_and_the_replay(home):
    host = open_table(home, HUMAN | FEWER, BOT | {"storms": 0}, BOT, round_limit=4)
    began = [(1, 0), (0, 2), (2, 2)]
    assert hands(host.see()["seats"]) == began
    host.act(1, host.do("suggest_start", seat=1)["action"])
    host.act(1, "storm")
    assert host.seat(1)["storms"] == 0
    assert host.undo(1) is None
    home.restart()
    assert hands(host.see()["seats"]) == began
    assert hands(play_out(host)["cards"]) == began
    record = host.do("record")["text"]
    assert parse_record(record).game.cards == {1: (1, 0), 2: (0, 2)}
    for replay in host.do("replay"), host.do("open_record", file=record.encode()):
        assert hands(replay["cards"]) == hands(replay["start"]["seats"]) == began


@pytest.mark.parametrize("cards", [{"storms": 3}, {"lightning": -1}, {"storms": True}])
def test_impossible_cards_are_refused(home, cards):
    with pytest.raises(ValueError, match=f"seats.1.{min(cards)}: must be"):
        open_table(home, HUMAN, BOT | cards)


def test_positions_and_playing_on_take_the_cards(home):
    cards, actions = [{"storms": 2, "lightning": 2}, FEWER], [START, START, "move 2", "move 2"]
    person = Person(home)
    tried = person.do("position", game={"players": 2, "cards": cards, "actions": actions})
    table = open_table(home, HUMAN, HUMAN | FEWER, actions=actions).see()
    assert tried["seats"][1]["field"] == table["seats"][1]["field"] == "g3"
    assert person.refused("position", game={"players": 2, "actions": actions}) == "must_answer"
    assert person.refused("position", game={"players": 3, "cards": cards}) == "bad_field"


def test_a_backup_keeps_the_cards(home):
    host = open_table(home, CHILD, BOT | FEWER)
    before, backup = host.see(), host.do("backup")["text"]
    host.do("delete_table")
    host.do("restore", file=backup.encode())
    assert (host.see()["seats"], host.see()["cards"]) == (before["seats"], before["cards"])


def test_a_rematch_keeps_each_players_handicap_and_help(home):
    host = open_table(home, CHILD, HUMAN | FEWER, HUMAN)
    host.do("abandon")
    assert host.see()["rematch_shift"] == []
    seats = host.at(host.do("rematch", shift=True)["id"]).see()["seats"]
    assert hands(seats) == [(1, 0), (2, 2), (2, 2)]
    assert [(seat["hints"], seat["open_holder"]) for seat in seats] == [
        (False, False),
        (False, False),
        (True, True),
    ]


def test_rematches_shift_the_cards_as_offered_and_back(home):
    host = open_table(home, HUMAN, HUMAN)
    assert host.see()["rematch_shift"] == []
    host.do("resign", seat=2)
    assert host.see()["rematch_shift"] == [{"seat": 1, **STEPS[1]._asdict()}]
    second = host.at(host.do("rematch", shift=True)["id"])
    assert hands(second.see()["seats"]) == [STEPS[0], STEPS[1]]
    assert host.see()["rematch_shift"] == []
    assert host.do("rematch")["id"] == host.do("rematch", shift=True)["id"] == second.table

    second.do("resign", seat=2)
    third = second.at(second.do("rematch", shift=True)["id"])
    assert hands(third.see()["seats"]) == [(2, 2), (2, 2)]
    third.do("resign", seat=1)
    assert hands(third.at(third.do("rematch")["id"]).see()["seats"]) == [(2, 2), (2, 2)]
    assert '"goldener-drache 1"' in third.do("record")["text"]


def test_hints_for_one_seat_stay_with_it_when_a_guest_sits_down(home):
    host = open_table(home, HUMAN, OPEN | {"hints": True})
    guest = host.invite()
    host.act(1, START)
    guest.act(2, START)
    assert [seat["hints"] for seat in host.see()["seats"]] == [False, True]
    assert host.refused("hint", seat=1) == "hints_off"
    assert guest.refused("hint", seat=2) == "not_your_turn"


@pytest.mark.parametrize("memory_aid", [True, False])
def test_a_shared_screen_shows_the_open_holder_and_no_other(home, memory_aid):
    host = open_table(home, HUMAN, CHILD, options={"memory_aid": memory_aid})
    host.play(f"{START}; {START}")
    parent, child = host.see(screen=True)["seats"]
    assert (winds(parent), winds(child)) == ([None] * 5, START.split()[2:])
    assert child["under"]["wind"] is None
    host.play("move 1; move 1; move 1; move 2")
    flights = [event for event in host.see(screen=True)["events"] if event["kind"] == "fly"]
    assert (flights[0]["freed"]["wind"], flights[-1]["freed"]["wind"]) == (None, "N")
    host.do("abandon")
    assert parse_record(host.do("record")["text"]).sight == Sight(memory_aid, {2})
    assert host.do("replay")["open_holders"] == [2]


def test_a_seat_that_is_asked_only_when_it_hurts(home):
    host = open_table(home, HUMAN, HUMAN)
    host.play(f"start W S E N SE SW; {START}; move 2")
    host.do("set_standing", seat=2, answer="hurts")
    home.restart()
    host.play("move 2; move 2")
    seen = host.see(2)
    assert [event["by"] for event in seen["events"] if event.get("action") == "allow"] == [
        "standing",
        "standing",
    ]
    assert (seen["to_act"], seen["question"]["way"]) == (2, "further")


def test_as_in_the_box_nothing_helps_and_every_question_is_asked(home):
    seats = [HUMAN | {"hints": True}, {"kind": "bot", "level": "level1"}]
    table = open_table(home, *seats, options={"as_in_box": True}, fewer_questions=True)
    table.act(1, START)
    table.act(1, "storm")
    assert table.refused("set_standing", seat=1, answer="never") == "bad_field"
    assert table.undo(1) == "cannot_undo"
    table.do("resign", seat=1)
    for one in (table, table.at(table.do("rematch")["id"])):
        document = one.see()
        own = document["seats"][document["holds"][0] - 1]
        assert (document["options"]["memory_aid"], own["hints"], own["standing"]) == (
            False,
            False,
            "ask",
        )
