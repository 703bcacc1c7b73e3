from goldener_drache import engine
from tests.coach.games import BLUNDER, THROWN_AWAY, listed
from tests.server.clients import HUMAN, ok, open_table, refused

ACTIONS = listed(THROWN_AWAY)


def finished(server):
    host = open_table(server, HUMAN, HUMAN, actions=ACTIONS[:-1])
    assert refused(host.get("/turning-point"))[0] == 409  # it would tell of hidden stones
    ok(host.act(2, ACTIONS[-1]))
    return host


def test_the_turning_point_is_the_turn_that_threw_the_win_away(server):
    point = ok(finished(server).get("/turning-point"))["turning_point"]
    assert (point["index"], point["mover"], point["before"]) == (BLUNDER, 1, 0)
    assert point["after"] > 0.5


def test_there_is_none_without_the_engine(server, monkeypatch):
    monkeypatch.setattr(engine, "is_installed", lambda: False)
    assert ok(finished(server).get("/turning-point")) == {"turning_point": None}


def test_there_is_none_after_a_resignation(server):
    host = open_table(server, HUMAN, HUMAN, actions=ACTIONS[:-1])
    ok(host.post("/seats/1/resign"))
    assert ok(host.get("/turning-point")) == {"turning_point": None}
