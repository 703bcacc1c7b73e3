from goldener_drache.records import parse_record
from goldener_drache.tables import limits
from tests.server.clients import BOT, HUMAN, START, hot_seat, ok, open_table, pair, refused

CANNOT = (409, "cannot_undo")


def position(document):
    return {key: document[key] for key in ("seats", "to_act", "moves_left", "legal_actions")}


def test_a_storm_can_be_taken_back_once(server):
    host, guest = pair(server)
    before = host.see(1)
    host.play("storm")
    assert (host.see(1)["can_undo"], guest.see(2)["can_undo"]) == ("action", None)
    assert refused(guest.undo(2)) == CANNOT
    assert refused(host.post("/undo", seat=1, step=2)) == (409, "stale_step")
    for _ in range(2):
        assert ok(host.post("/undo", seat=1, step=3))["step"] == 4
    ok(host.act(1, "storm", step=2))  # a late retry must not play it again
    now = host.see(1)
    assert (position(now), now["assisted"]) == (position(before), False)
    assert now["events"][-1]["back_to"] == before["last_event"]
    assert refused(host.undo(1)) == CANNOT  # set-up


def test_an_action_that_showed_a_stone_stands(server):
    for action in ("move 1", "move 2"):
        host = hot_seat(server)
        host.play(action)
        assert refused(host.undo(1)) == CANNOT


def test_a_known_stone_can_be_taken_back_until_somebody_answers(server):
    host = hot_seat(server, 3)
    host.play("move 2; lightning")
    assert refused(host.undo(1)) == refused(host.undo(2)) == CANNOT
    host.play("move 1")  # the veto has shown this stone, and seat 1 knows the one it frees
    ok(host.undo(1))
    host.play("move 3")
    ok(host.undo(1))
    ok(host.post("/seats/3/standing", answer="never"))
    host.play("move 3")
    assert refused(host.undo(1)) == CANNOT


def test_a_stone_that_only_the_mover_learned_cannot_be_peeked_at(server):
    host = hot_seat(server, 3)
    host.play("storm; move 2; lightning; move 1; move 2; lightning")  # seat 2 has no card left
    host.play("move 1; move 3; lightning; move 2")  # a shown stone frees a secret one
    assert (host.see()["to_act"], host.see()["moves_left"]) == (1, 2)
    assert refused(host.undo(1)) == CANNOT


def test_the_last_move_of_a_turn_stands(server):
    host = hot_seat(server)
    host.play("move 1; move 1; move 2; lightning; move 1")
    assert refused(host.undo(1)) == CANNOT


def test_alone_against_bots_a_whole_turn_can_be_taken_back(server):
    host = open_table(server, HUMAN, BOT)
    ok(host.post("/seats/1/standing", answer="never"))
    host.play(START)
    before = host.wait(lambda now: now["phase"] == "play", seat=1)
    assert before["can_undo"] is None
    host.play("move 1; move 1; move 1")
    assert host.wait(lambda now: now["round"] == 2, seat=1)["can_undo"] == "turn"
    ok(host.undo(1))
    assert position(host.see(1)) == position(before)
    host.play("move 1")
    ok(host.post("/seats/1/resign"))
    assert refused(host.undo(1)) == CANNOT
    record = parse_record(host.get("/record").text)
    assert (record.assisted, record.actions[2:]) == (True, ["move 1"])


def test_a_stand_in_does_not_leave_a_player_alone_against_bots(server):
    host, guest = pair(server)
    ok(guest.post("/seats/2/bot", level="casual"))
    host.play("move 1")
    assert refused(host.undo(1)) == CANNOT


def test_a_resignation_stays_in_the_record_when_the_action_before_it_is_taken_back(server):
    host = hot_seat(server, 3)
    host.play("storm")
    ok(host.post("/seats/3/resign"))
    ok(host.undo(1))
    ok(host.post("/abandon"))
    assert parse_record(host.get("/record").text).resignations == ((3, 3),)


def test_take_backs_are_limited(server, monkeypatch):
    monkeypatch.setattr(limits, "UNDOS", 1)
    host = hot_seat(server)
    host.play("storm")
    ok(host.undo(1))
    host.play("storm")
    assert refused(host.undo(1)) == (429, "too_many_undos")
