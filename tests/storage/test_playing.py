from concurrent.futures import ThreadPoolExecutor

import pytest

from goldener_drache.records import parse_record
from harness.clients import (
    BOT,
    HUMAN,
    OPEN,
    START,
    hot_seat,
    kinds,
    ok,
    open_table,
    pair,
    play_out,
    refused,
)
from tests.games import SMALL_BOARD


def at_once(*calls):
    with ThreadPoolExecutor(len(calls)) as threads:
        return list(threads.map(lambda call: call(), calls))


def test_a_person_plays_bots_to_the_end_and_the_record_tells_that_game(server):
    seats = HUMAN | {"name": "Anna"}, BOT, {"kind": "bot", "level": "beginner"}
    host = open_table(server, *seats, board=str(SMALL_BOARD), board_name="Small", round_limit=9)
    end = play_out(host)
    record = parse_record(host.get("/record").text)
    assert (record.winner, record.ending) == (end["winner"], end["ending"])
    assert (record.names, record.levels) == (("Anna", None, None), (None, "casual", "beginner"))
    assert (record.game.board, record.board_name, record.assisted) == (SMALL_BOARD, "Small", False)
    assert end["step"] == len(record.actions)
    assert [event["n"] for event in end["events"]] == list(range(1, end["last_event"] + 1))
    assert (end["to_act"], host.see(1)["legal_actions"], kinds(end)[-1]) == (None, [], "end")
    assert refused(host.act(1, "pass")) == (422, "game_over")


def test_bots_alone_play_a_game_through(server):
    host = open_table(server, BOT, {"kind": "bot", "level": "random"}, round_limit=2)
    assert host.wait(lambda now: now["is_over"])["ending"] in ("gold", "round_limit")


def test_everyone_sets_up_at_the_same_time(server):
    host = open_table(server, *[HUMAN] * 5)
    assert [len(host.see(seat)["legal_actions"]) for seat in (1, 3, 5)] == [720, 720, 1440]
    assert refused(host.act(5, START)) == (422, "side_needed")
    ok(host.act(5, START + " right", step=77))
    ok(host.act(2, START, step=0))
    now = host.see()
    assert (now["step"], now["version"], now["to_act"]) == (0, 3, 1)
    assert [seat["ready"] for seat in now["seats"]] == [False, True, False, False, True]
    assert now["seats"][4]["field"] is None
    assert host.see(5)["legal_actions"] == []
    assert host.see(5)["seats"][4]["start"] == START + " right"
    assert refused(host.act(2, "start S N SE SW E W")) == (422, "start_sent")
    assert refused(host.act(3, "move 1")) == (422, "must_set_up")
    for answer in at_once(*[lambda seat=seat: host.act(seat, START, 0) for seat in (1, 3, 4)]):
        ok(answer)
    now = host.see()
    assert (now["phase"], now["step"], now["seats"][4]["field"]) == ("play", 5, "h1")


def test_an_action_sent_again_acts_once(server):
    host = hot_seat(server)
    answers = at_once(*[lambda: host.act(1, "move 1", step=2)] * 6)
    assert {ok(answer)["step"] for answer in answers} == {3}
    host.play("move 1")
    before = host.see()
    ok(host.act(1, " MOVE  1", step=2))
    ok(host.act(2, START, step=1))
    assert host.see() == before


def test_of_two_actions_for_one_step_one_is_refused(server):
    host = hot_seat(server)
    answers = at_once(lambda: host.act(1, "move 1", 2), lambda: host.act(1, "storm", 2))
    assert sorted(answer.status_code for answer in answers) == [200, 409]
    assert host.see()["step"] == 3


@pytest.mark.parametrize(
    ("seat", "step", "action", "refusal"),
    [
        (1, 1, "move 1", (409, "stale_step")),
        (1, 3, "move 1", (409, "stale_step")),
        (1, 2, "fly away", (422, "unknown_action")),
        (1, 2, "pass", (422, "must_move")),
        (1, 2, START, (422, "already_set_up")),
        (2, 2, "move 2", (422, "not_your_turn")),
        (3, 2, "move 2", (422, "no_such_seat")),
        (0, 2, "move 2", (422, "no_such_seat")),
    ],
)
def test_a_refused_action_says_why_and_changes_nothing(server, seat, step, action, refusal):
    host = hot_seat(server)
    assert refused(host.act(seat, action, step)) == refusal
    assert host.see()["version"] == 3


def test_a_seat_needs_its_own_token(server):
    host, guest = pair(server)
    foreign = open_table(server, HUMAN, HUMAN).at(table=host.table)
    for person, refusal in (
        (host.stranger(), (401, "token_needed")),
        (guest, (403, "not_your_seat")),
        (foreign, (403, "not_your_seat")),
    ):
        assert refused(person.get(seat=1)) == refusal
        assert refused(person.act(1, "move 1")) == refusal
        for command in ("resign", "return", "link", "standing", "preview"):
            answer = person.post(f"/seats/1/{command}", answer="never", actions=[])
            assert refused(answer) == refusal
    assert refused(host.get(seat=2)) == (403, "not_your_seat")
    assert [person.see()["holds"] for person in (host, guest, foreign)] == [[1], [2], []]
    assert host.see()["legal_actions"] == guest.see(2)["legal_actions"] == []


def test_a_guest_arriving_spoils_no_click(server):
    host = open_table(server, HUMAN, OPEN)
    before = host.see()
    host.invite()
    assert (host.see()["version"], host.see()["step"]) == (before["version"] + 1, before["step"])


def test_a_question_waits_for_its_answer(server):
    host, guest = pair(server)
    host.play("move 2")
    asked = guest.see(2)
    assert asked["legal_actions"] == ["lightning", "allow"]
    assert asked["question"] == {
        "dragon": 2,
        "wind": "S",
        "source": "f1",
        "target": "f2",
        "gold": False,
        "flights": [9, 8],
        "way": "nearer",
        "next_stone": {"wind": "S", "blocked": False, "blocked_now": False},
    }
    assert (asked["timer"], host.see(1)["legal_actions"]) == (None, [])
    guest.play("lightning")
    assert host.see(1)["choices"][1]["refusal"]["code"] == "vetoed"


def test_a_standing_answer_answers_with_the_question_and_is_private(server):
    host, guest = pair(server)
    ok(guest.post("/seats/2/standing", answer="never"))
    assert ok(host.act(1, "move 2"))["step"] == 4
    assert guest.see(2)["events"][-1]["by"] == "standing"
    assert host.see(1)["events"][-1]["by"] == "person"
    assert "standing" not in host.see(1)["seats"][1]


def test_a_standing_answer_for_gains_asks_about_the_rest(server):
    host = open_table(server, HUMAN, HUMAN)
    ok(host.post("/seats/2/standing", answer="gains"))
    host.play(f"start W S N E SE SW; {START}; move 2")
    assert host.see()["to_act"] == 1
    host.play("move 2")
    assert host.see()["to_act"] == 2
    ok(host.post("/seats/2/standing", answer="never"))
    assert host.see()["to_act"] == 1


def test_resigning_ends_a_game_of_two(server):
    host, guest = pair(server)
    for _ in range(2):
        assert ok(host.post("/seats/1/resign"))["version"] == 5
    end = guest.see(2)
    assert (end["is_over"], end["winner"], end["ending"]) == (True, 2, "resigned")
    assert (end["to_act"], host.see(1)["legal_actions"]) == (None, [])
    assert parse_record(guest.get("/record").text).result == "seat 2 wins by resignation"
    assert refused(guest.post("/seats/2/resign")) == (409, "table_over")


def test_among_three_a_bot_takes_a_resigned_seat_for_good(server):
    host = hot_seat(server, 3)
    ok(host.post("/seats/1/resign"))
    now = host.wait(lambda now: now["step"] > 3)
    assert (now["is_over"], now["seats"][0]["stand_in"]) == (False, "level3")
    assert refused(host.post("/seats/1/return")) == (409, "seat_resigned")
    ok(host.post("/abandon"))
    assert parse_record(host.get("/record").text).resignations == ((1, 3),)


@pytest.mark.parametrize("starts", [0, 1, 2])
def test_only_the_host_abandons_a_game(server, starts):
    host = open_table(server, HUMAN, HUMAN, OPEN)
    guest = host.invite()
    for seat in range(1, starts + 1):
        ok(host.act(seat, START))
    assert refused(guest.post("/abandon")) == (403, "host_only")
    ok(host.post("/abandon"))
    assert (guest.see(3)["legal_actions"], guest.see()["winner"]) == ([], None)
    assert parse_record(guest.get("/record").text).ending == "abandoned"
    assert ok(guest.get("/replay"))["actions"] == [START] * starts


def test_a_rematch_rotates_the_seats_and_keeps_tokens_options_and_score(server):
    host, guest = pair(server, options={"memory_aid": False})
    assert refused(guest.post("/rematch")) == (409, "table_running")
    ok(host.post("/seats/1/resign"))
    assert refused(host.stranger().post("/rematch")) == (401, "token_needed")
    answers = at_once(lambda: host.post("/rematch"), lambda: guest.post("/rematch"))
    (table,) = {ok(answer)["id"] for answer in answers}
    assert host.see()["next_table"] == table
    now = guest.at(table=table).see(1)
    assert [(seat["name"], seat["wins"]) for seat in now["seats"]] == [("Guest", 1), (None, 0)]
    assert (now["phase"], now["options"]["memory_aid"]) == ("setup", False)
    assert host.at(table=table).see()["holds"] == [2]
    ok(host.at(table=table).request("DELETE"))
    assert host.at(table=ok(host.post("/rematch"))["id"]).see()["phase"] == "setup"


def test_playing_on_from_a_position_is_assisted(server):
    host = open_table(server, HUMAN, HUMAN, actions=[START, START, "move 1"])
    now = host.see()
    assert (now["step"], now["moves_left"], now["assisted"]) == (3, 2, True)
    guest = open_table(server, OPEN, HUMAN, actions=[START, START]).invite()
    assert guest.see(1)["seats"][0]["ready"]
    guest.play("move 1")
    illegal = host.post("/api/tables", seats=[HUMAN, HUMAN], actions=["storm"])
    assert refused(illegal) == (422, "must_set_up")


def test_guests_who_come_at_once_get_a_seat_each_until_none_is_left(server):
    stranger = open_table(server, OPEN, HUMAN, BOT, OPEN).stranger()
    answers = at_once(*[lambda: stranger.post("/join", name="Kim")] * 4)
    assert sorted(answer.json().get("seat", 0) for answer in answers) == [0, 0, 1, 4]
    assert refused(stranger.post("/join", name="Late")) == (409, "table_full")


def test_a_join_sent_twice_takes_one_seat_but_a_program_can_seat_two_names(server):
    host, key = open_table(server, HUMAN, OPEN, OPEN), "k" * 32
    first, again, other = (host.invite(name, key) for name in ("Kim", "Kim", "Lee"))
    assert [guest.see()["holds"] for guest in (first, again, other)] == [[2], [2], [3]]
    for bad_key in (None, "short"):
        assert refused(host.stranger(bad_key).get("/api/my/tables")) == (401, "key_needed")


def test_a_dead_socket_or_a_second_tab_blocks_nobody(server):
    def connected(document):
        return [seat["connected"] for seat in document["seats"]]

    host, guest = pair(server)
    with host.socket(screen=True) as watching:
        assert connected(watching.next()) == [True, False]
        with guest.socket(seat=2) as asleep:
            asleep.next()
            with guest.socket(seat=2) as awake:
                host.play("move 2")
                assert awake.next(lambda now: now["question"])["legal_actions"]
                guest.play("allow")
            assert all(connected(watching.next(lambda now: now["step"] == 4)))
        watching.next(lambda now: connected(now) == [True, False])


def test_a_socket_is_closed_when_its_seat_moves_to_another_device(server):
    host = open_table(server, HUMAN, HUMAN)
    secret = ok(host.post("/seats/2/link"))["url"].partition("?claim=")[2]
    with host.socket(seat=2) as old:
        old.next()
        ok(host.stranger().post("/claim", secret=secret))
        assert old.next(lambda message: "refusal" in message)["refusal"]["code"] == "not_your_seat"
