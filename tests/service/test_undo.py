from goldener_drache.records import parse_record
from goldener_drache.tables import limits
from tests.service.people import BOT, HUMAN, START, hot_seat, open_table, pair

CANNOT = "cannot_undo"


def position(document):
    return {key: document[key] for key in ("seats", "to_act", "moves_left", "legal_actions")}


def test_a_storm_can_be_taken_back_once(home):
    host, guest = pair(home)
    before = host.see(1)
    host.play("storm")
    assert (host.see(1)["can_undo"], guest.see(2)["can_undo"]) == ("action", None)
    assert guest.undo(2) == CANNOT
    assert host.refused("undo", seat=1, step=2) == "stale_step"
    assert host.do("undo", seat=1, step=3)["step"] == 4
    assert host.refused("undo", seat=1, step=3) == "stale_step"  # a second tab's did nothing
    host.do("act", seat=1, step=2, action="storm")  # a late retry must not play it again
    now = host.see(1)
    assert (position(now), now["assisted"]) == (position(before), False)
    assert now["events"][-2]["undone"]
    assert now["events"][-1]["back_to"] == before["last_event"]
    assert host.undo(1) == CANNOT  # set-up


def test_an_action_that_showed_a_stone_stands(home):
    for action in ("move 1", "move 2"):
        host = hot_seat(home)
        host.play(action)
        assert host.undo(1) == CANNOT


def test_a_known_stone_can_be_taken_back_until_somebody_answers(home):
    host = hot_seat(home, 3)
    host.play("move 2; lightning")
    assert host.undo(1) == host.undo(2) == CANNOT
    host.play("move 1")  # the veto has shown this stone, and seat 1 knows the one it frees
    assert host.undo(1) is None
    host.play("move 3")
    assert host.undo(1) is None
    host.do("set_standing", seat=3, answer="never")
    host.play("move 3")
    assert host.undo(1) == CANNOT


def test_a_stone_that_only_the_mover_learned_cannot_be_peeked_at(home):
    host = hot_seat(home, 3)
    host.play("storm; move 2; lightning; move 1; move 2; lightning")  # seat 2 has no card left
    host.play("move 1; move 3; lightning; move 2")  # a shown stone frees a secret one
    assert (host.see()["to_act"], host.see()["moves_left"]) == (1, 2)
    assert host.undo(1) == CANNOT


def test_the_last_move_of_a_turn_stands(home):
    host = hot_seat(home)
    host.play("move 1; move 1; move 2; lightning; move 1")
    assert host.undo(1) == CANNOT


def test_alone_against_bots_a_whole_turn_can_be_taken_back(home):
    host = open_table(home, HUMAN, BOT)
    host.do("set_standing", seat=1, answer="never")
    host.play(START)
    before = host.see(1)
    assert before["can_undo"] is None
    host.play("move 1; move 1; move 1")
    assert host.see(1)["can_undo"] == "turn"
    assert host.undo(1) is None
    assert position(host.see(1)) == position(before)
    host.play("move 1")
    host.do("resign", seat=1)
    assert host.undo(1) == CANNOT
    record = parse_record(host.do("record")["text"])
    assert (record.assisted, record.actions[2:]) == (True, ["move 1"])


def test_a_stand_in_does_not_leave_a_player_alone_against_bots(home):
    host, guest = pair(home)
    guest.do("seat_bot", seat=2, level="casual")
    host.play("move 1")
    assert host.undo(1) == CANNOT


def test_a_resignation_stays_in_the_record_when_the_action_before_it_is_taken_back(home):
    host = hot_seat(home, 3)
    host.play("storm")
    host.do("resign", seat=3)
    assert host.undo(1) is None
    host.do("abandon")
    assert parse_record(host.do("record")["text"]).resignations == ((3, 3),)


def test_take_backs_are_limited(home, monkeypatch):
    monkeypatch.setattr(limits, "UNDOS", 1)
    host = hot_seat(home)
    host.play("storm")
    assert host.undo(1) is None
    host.play("storm")
    assert host.undo(1) == "too_many_undos"
