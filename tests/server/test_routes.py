"""The page's files, links, and the routes that need no table."""

import re
from pathlib import Path

import httpx
import pytest

import goldener_drache
from goldener_drache.records import Record, write_record
from goldener_drache.server import addresses, endpoints, page
from goldener_drache.server.errors import RequestError
from goldener_drache.tables import errors
from harness.clients import (
    BOT,
    HUMAN,
    OPEN,
    START,
    Person,
    ThreadServer,
    hot_seat,
    ok,
    open_table,
    refused,
)
from tests.games import SMALL_BOARD, random_game

TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


@pytest.fixture
def browser(server):
    with httpx.Client(base_url=server.url, trust_env=False) as client:
        yield client


def test_the_page_has_a_strict_policy(browser):
    answer = browser.get("/")
    assert answer.headers["Content-Type"].startswith("text/html")
    policy = answer.headers["Content-Security-Policy"]
    assert "default-src 'self'" in policy
    assert "unsafe" not in policy
    assert browser.get("/api/health").headers["Cache-Control"] == "no-store"


def test_the_busiest_routes_are_tried_first(server):
    paths = [route.path for route in endpoints.routes(server.site)]
    assert paths[:2] == ["/api/tables/{table}", "/api/tables/{table}/actions"]


@pytest.mark.parametrize("suffix", TYPES)
def test_files_are_typed_compressed_and_revalidated(browser, suffix):
    file = max(page.FOLDER.rglob(f"*{suffix}"), key=lambda file: file.stat().st_size)
    path = f"/static/{file.relative_to(page.FOLDER).as_posix()}"
    answer = browser.get(path)
    assert answer.content == file.read_bytes()
    assert answer.headers["Content-Type"].startswith(TYPES[suffix])
    assert answer.headers["Content-Encoding"] == "gzip"
    assert answer.headers["Cache-Control"] == "no-cache"
    assert browser.get(path, headers={"If-None-Match": answer.headers["ETag"]}).status_code == 304


@pytest.mark.parametrize("path", ["/static/%2e%2e/__init__.py", "/static/%00", "/docs"])
def test_nothing_else_is_served(browser, path):
    assert refused(browser.get(path)) == (404, "no_such_route")


def test_an_invitation_names_the_address_that_others_can_reach(server, database, monkeypatch):
    host = open_table(server, HUMAN, OPEN)
    local = ok(host.get("/invitation"))
    assert (local["url"], local["reachable"]) == (f"{server.url}/#/table/{host.table}", False)
    assert local["qr"].startswith("data:image/svg+xml")
    proxy = {"Host": "drache.example", "X-Forwarded-Proto": "https"}
    proxied = ok(host.request("GET", "/invitation", proxy))
    assert proxied["url"] == f"https://drache.example/#/table/{host.table}"
    assert proxied["reachable"]
    monkeypatch.setattr(addresses, "lan_addresses", lambda: ["192.168.1.20"])
    with ThreadServer(database, host="0.0.0.0") as lan:  # it still listens on loopback only
        at_home = ok(open_table(lan, HUMAN, OPEN).get("/invitation"))
    assert at_home["url"].startswith(f"http://192.168.1.20:{lan.port}/#/table/")


def test_a_suggestion_is_a_legal_start_even_before_the_seats_turn(server):
    host = open_table(server, *[HUMAN] * 5)
    suggested = {ok(host.get("/seats/5/suggestion"))["action"] for _ in range(12)}
    assert len(suggested) > 1
    assert suggested <= set(host.see(5)["legal_actions"])
    ok(host.act(5, suggested.pop()))
    assert refused(host.get("/seats/5/suggestion")) == (422, "start_sent")


def test_a_preview_keeps_to_the_rules_and_to_the_turn(server):
    host = hot_seat(server)

    def preview(*actions, seat=1):
        return host.post(f"/seats/{seat}/preview", actions=actions)

    whole = ok(preview("storm", *["move 1"] * 5))
    assert (whole["mover"], whole["legal_actions"], len(whole["events"])) == (2, [], 6)
    assert refused(preview(*["move 1"] * 4)) == (422, "beyond_turn")
    assert refused(preview("move 2", "move 1")) == (422, "occupied")
    assert refused(preview(seat=2)) == (422, "not_your_turn")


def test_hints_are_on_only_for_one_person_unless_the_table_says_so(server):
    tables = [((HUMAN, BOT), None), ((HUMAN, OPEN), None), ((HUMAN, HUMAN), True)]
    found = [open_table(server, *seats, options={"hints": hints}).see() for seats, hints in tables]
    assert [now["options"]["hints"] for now in found] == [True, False, True]


def test_an_opened_record_is_a_replay_with_all_winds(server):
    game = random_game(3, 3, SMALL_BOARD, round_limit=5)[-1]
    text = write_record(Record(game, names=("Zoë",), comments={4: "Oops"}))
    replay = ok(Person(server).request("POST", "/api/records", content=text.encode("utf-16")))
    assert replay["actions"] == [str(action) for action in game.history]
    assert (replay["names"], replay["comments"]) == (["Zoë", None, None], {"4": "Oops"})
    assert [event["index"] for event in replay["events"]] == list(range(3, len(game.history)))
    assert all(stone["wind"] for seat in replay["start"]["seats"] for stone in seat["holder"])
    assert all(event["freed"]["wind"] for event in replay["events"] if event["kind"] == "fly")
    answer = Person(server).request("POST", "/api/records", content=f"{START}\n{START}\npass")
    assert (refused(answer), answer.json()["params"]["line"]) == ((422, "must_move"), 3)


def test_a_position_follows_from_its_actions_for_any_viewer(server):
    def position(viewer, actions=(START, START, "move 1")):
        return Person(server).post(
            "/api/positions", game={"players": 2, "actions": actions}, viewer=viewer
        )

    everything, waiting = ok(position("all")), ok(position(2))
    assert (everything["acting"], everything["front"]) == (1, "SE")
    assert (waiting["acting"], waiting["front"], waiting["legal_actions"]) == (None, None, [])
    assert [now["events"][-1]["freed"]["wind"] for now in (everything, waiting)] == ["N", None]
    assert len(ok(position(1, []))["legal_actions"]) == 720
    assert refused(position(3)) == (422, "no_such_seat")


def test_a_board_file_is_read_as_it_was_saved(server):
    def read(text):
        return Person(server).request("POST", "/api/boards/read", content=text.encode("utf-16"))

    assert ok(read(f"My board\r\n{SMALL_BOARD}"))["rows"] == list(SMALL_BOARD.rows)
    assert read("531245\n...\n..G...").json()["params"]["line"] == 2


def test_every_refusal_that_is_raised_has_its_message():
    kinds = {"RequestError": RequestError, **vars(errors)}
    package = Path(goldener_drache.__file__).parent
    raised = {
        found
        for folder in ("tables", "service", "server")
        for file in (package / folder).rglob("*.py")
        for found in re.findall(r'(\w+)\(\s*"(\w+)"', file.read_text(encoding="utf-8"))
        if found[0] in kinds
    }
    assert len(raised) > 30
    assert [(kind, code) for kind, code in raised if code not in kinds[kind].MESSAGES] == []
