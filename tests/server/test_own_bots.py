"""`serve --bot`: a host's own bots, in real processes."""

import psutil
import pytest

from goldener_drache.arena import own_bot
from goldener_drache.server import own_bots
from harness.clients import HUMAN, START, Person, ThreadServer, ok, open_table, until
from tests.cli.drache import drache

KEY = "k" * 32
# The round limit says what it does, so that one bot shows every fault.
MOODY = """
import os, pathlib, time

class Bot:
    def __init__(self, seed):
        print("what a bot prints is no answer")

    def choose(self, view):
        known = sum(wind is not None for wind in view.winds)
        pathlib.Path("seen").write_text(f"{os.getpid()} {view.viewer} {known}")
        match view.position.round_limit:
            case 11: raise ValueError("a secret")
            case 12: return "move 5"
            case 13: return 7
            case 14: os._exit(3)
            case 15: time.sleep(600)
        return view.legal_actions()[0]
"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("bots")
    (folder / "moody.py").write_text(MOODY)
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder)
        yield folder


@pytest.fixture(scope="module")
def server(folder):
    with (
        own_bots.started(["Moody=moody:Bot"]) as bots,
        ThreadServer(f"sqlite:///{folder / 'tables.sqlite'}", own_bots=bots) as server,
    ):
        yield server


def against_it(server, seat=HUMAN, **more):
    host = open_table(server, seat, {"kind": "bot", "level": "Moody"}, key=KEY, **more)
    ok(host.act(1, START))
    return host


def why_replaced(host):
    table = host.wait(lambda table: table["step"] == 2)
    return [event["fault"] for event in table["events"] if event["kind"] == "stand_in"]


def test_it_plays_from_its_own_view_and_a_request_cannot_name_code(server, folder):
    assert why_replaced(against_it(server)) == []
    assert (folder / "seen").read_text().split()[1:] == ["2", "0"]  # none of seat 1's six
    assert ok(Person(server).get("/api/bots")) == {"names": ["Moody"]}
    seats = [HUMAN, {"kind": "bot", "level": "moody:Bot"}]
    assert Person(server).post("/api/tables", seats=seats).json()["code"] == "unknown_level"


@pytest.mark.parametrize(
    ("limit", "fault", "logged"),
    [
        (11, "error", "ValueError: a secret (moody.py, line 12)"),
        (12, "illegal", "it chose 'move 5', but"),
        (13, "illegal", "it returned 7"),
        (14, "error", "its process died"),
    ],
)
def test_a_level_stands_in_and_only_the_log_has_the_details(server, caplog, limit, fault, logged):
    host = against_it(server, round_limit=limit)
    assert why_replaced(host) == [fault]
    assert logged in caplog.text
    assert "a secret" not in host.get().text


def test_those_that_hang_hold_up_no_other_table_and_are_ended(server, folder, monkeypatch):
    def hanging():
        (folder / "seen").write_text("")
        host = against_it(server, round_limit=15)
        return host, psutil.Process(int(until((folder / "seen").read_text).split()[0]))

    monkeypatch.setattr(own_bot, "DECISION_SECONDS", 600)
    hung = [hanging() for _ in range(own_bots.PLACES)]
    assert why_replaced(against_it(server)) == []
    for waiting, process in hung:
        assert waiting.see()["step"] == 1
        process.kill()
    monkeypatch.setattr(own_bot, "DECISION_SECONDS", 0.3)
    host = against_it(server, round_limit=15)
    assert why_replaced(host) == ["slow"]


def test_a_game_whose_bot_is_no_longer_offered_goes_on_and_is_not_rated(server, monkeypatch):
    anna = ok(Person(server, key=KEY).post("/api/my/players", name="Anna"), 201)["id"]
    host = against_it(server, HUMAN | {"player": anna})
    assert why_replaced(host) == []
    monkeypatch.setattr(server.site.service.tables.autoplay, "own_bots", {})
    while not (table := host.see(1))["seats"][1]["stand_in"]:
        if table["to_act"] == 1:
            host.act(1, table["legal_actions"][0], table["step"])
    assert [event["fault"] for event in table["events"] if "fault" in event] == ["gone"]
    ok(host.post("/seats/1/resign"))
    (effect,) = ok(host.get("/outcome"))["players"]
    assert effect["unrated"] == "guests"


@pytest.mark.parametrize(
    ("offer", "cause"),
    [
        ("moody:Bot", "--bot must be like"),
        ("Master=moody:Bot", "'Master' is taken"),
        ("Mine=moody:Other", "nothing callable named 'Other'"),
    ],
)
def test_a_bot_that_cannot_be_offered_is_refused_at_the_start(folder, monkeypatch, offer, cause):
    monkeypatch.setenv("DRACHE_DATA", str(folder))
    status, _, said = drache("serve", "--no-browser", "--port", 0, "--bot", offer)
    assert (status, cause in said) == (1, True)
