from itertools import count

from goldener_drache import engine
from goldener_drache.coach import swing
from harness.clients import HUMAN, ok, open_table, refused
from tests.coach.games import BLUNDER, THROWN_AWAY, listed

ACTIONS = listed(THROWN_AWAY)


def finished(server):
    host = open_table(server, HUMAN, HUMAN, actions=ACTIONS[:-1])
    assert refused(host.get("/biggest-swing"))[0] == 409  # it would tell of hidden stones
    ok(host.act(2, ACTIONS[-1]))
    return host


def test_the_biggest_swing_is_the_turn_that_threw_the_win_away(server):
    found = ok(finished(server).get("/biggest-swing"))["swing"]
    assert (found["index"], found["mover"], found["before"]) == (BLUNDER, 1, 0)
    assert found["after"] > 0.5


def test_there_is_none_without_the_engine(server, monkeypatch):
    monkeypatch.setattr(engine, "is_installed", lambda: False)
    assert ok(finished(server).get("/biggest-swing")) == {"swing": None}


def test_there_is_none_if_the_win_was_never_in_doubt(server):
    board = "5 3 1 2 4 5\n- - G - - -"
    host = open_table(server, HUMAN, HUMAN, board=board, actions=["start N S SE SW E W"] * 2)
    ok(host.act(1, "move 1"))
    assert ok(host.get("/biggest-swing")) == {"swing": None}


def test_a_point_or_two_are_no_swing(server, monkeypatch):
    creeping = ([chance / 100] * 2 for chance in count(50, 2))
    monkeypatch.setattr(swing, "rounded", lambda _: next(creeping))
    assert ok(finished(server).get("/biggest-swing")) == {"swing": None}


def test_there_is_none_after_a_resignation(server):
    host = open_table(server, HUMAN, HUMAN, actions=ACTIONS[:-1])
    ok(host.post("/seats/1/resign"))
    assert ok(host.get("/biggest-swing")) == {"swing": None}
