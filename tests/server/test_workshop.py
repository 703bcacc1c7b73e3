import json

import pytest

from goldener_drache import Board
from goldener_drache.service import workshop
from harness.clients import JSON, Person, ThreadServer, ok, refused

ROWS = ["512345", "......", "......", "..GG.."]
NO_GAMES = {"winners": [], "rounds": [], "landings": {}}


@pytest.fixture
def person(server):
    return Person(server)


def test_the_classic_board_comes_first(person):
    boards = ok(person.get("/api/boards"))["boards"]
    assert [board["id"] for board in boards] == ["classic", "sprint", "lagoon", "twins"]
    assert tuple(boards[0]["rows"]) == Board.classic().rows


def test_a_draft_gets_its_faults(person):
    (fault,) = ok(person.post("/api/boards/check", rows=["5V12345G"]))["faults"]
    assert (fault["code"], fault["fields"]) == ("board_no_way", ["a1"])
    for rows in ([], [""], ["?", ".."], ["x"]):
        assert ok(person.post("/api/boards/check", rows=rows))["faults"]
    assert refused(person.post("/api/boards/check", rows=["."] * 27)) == (422, "bad_field")


def test_a_file_opens_as_a_draft(person):
    def opened(text):
        return person.request("POST", "/api/boards/draft", content=text.encode("utf-16"))

    assert ok(opened("# Île\r\n1 . v\r\n. G")) == {"name": "Île", "rows": ["1.V", ".G?"]}
    assert ok(opened(f"# {'a long note ' * 9}\n1"))["name"] == ""
    assert refused(opened("no board")) == (422, "board_symbol")


def test_a_test_goes_on_from_its_tally(person, monkeypatch):
    def ask(**more):
        return ok(person.post("/api/boards/trial", rows=ROWS, players=3, games=3, **more))

    monkeypatch.setattr(workshop, "ANSWER_SECONDS", 60)
    whole = ask()
    monkeypatch.setattr(workshop, "ANSWER_SECONDS", 0)
    first = ask()
    assert (first["games"], whole["games"], len(whole["seats"])) == (1, 3, 3)
    assert ask(tally=ask(tally=first["tally"])["tally"]) == whole


@pytest.mark.parametrize(
    ("change", "code"),
    [
        ({"rows": ["512345"]}, "board_no_gold"),
        ({"players": 6}, "bad_field"),
        ({"games": 2001}, "bad_field"),
        ({"tally": NO_GAMES | {"rounds": [10**9]}}, "bad_field"),
        ({"tally": NO_GAMES | {"landings": {"\ud800": 1}}}, "bad_field"),
        ({"tally": NO_GAMES | {"winners": ["x"]}}, "bad_field"),
    ],
)
def test_a_bad_test_is_refused(person, change, code):
    body = {"rows": ROWS, "players": 2, "games": 1} | change
    answer = person.request("POST", "/api/boards/trial", JSON, content=json.dumps(body))
    assert refused(answer) == (422, code)


def test_a_test_is_charged_to_the_bots_time(database, monkeypatch):
    monkeypatch.setattr("goldener_drache.server.pool.BOT_SECONDS", (1, 1e-6))
    with ThreadServer(database, rate_limit=True) as server:
        body = {"rows": ROWS, "players": 2, "games": 1}
        Person(server).post("/api/boards/trial", **body)
        answer = Person(server).post("/api/boards/trial", **body)
    assert refused(answer) == (429, "too_much_thinking")
