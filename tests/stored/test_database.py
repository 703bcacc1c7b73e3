"""A released database opens whole and plays on. These tests know the server only by HTTP."""

import json
import random
import time

import httpx
import pytest

from harness.clients import until
from tests.stored.release import FOLDER, SECRETS, TABLES, released_server, text

ANSWERS = [json.loads(line) for line in text("answers.jsonl").splitlines()]
FINISHED = ["won", "resigned", "round limit", "timed out"]
RUNNING = [name for name in TABLES if name not in [*FINISHED, "joined in the browser"]]
HTTP = httpx.Client(trust_env=False, timeout=60)


@pytest.fixture(scope="class")
def server(postgres, tmp_path_factory):
    with released_server(tmp_path_factory.mktemp("stored"), postgres) as running:
        yield running


def send(server, method, path, token=None, key=None, **more):
    headers = {"Authorization": token and f"Bearer {token}", "X-Owner-Key": key}
    headers = {name: value for name, value in headers.items() if value}
    return HTTP.request(method, server.url + path, headers=headers, **more)


def ok(response):
    assert response.is_success, response.text
    return response.json()


class Table:
    def __init__(self, server, name):
        self.server, self.tokens = server, dict(TABLES[name]["tokens"])
        self.path = f"/api/tables/{TABLES[name]['id']}"

    def see(self, role=None, **params):
        return ok(send(self.server, "GET", self.path, self.tokens.get(role), params=params))

    def post(self, role, path, **body):
        return send(self.server, "POST", self.path + path, self.tokens.get(role), json=body)

    def play(self, actions):
        """Random actions for every person, and time for the bots."""
        rng, goal, deadline = random.Random(0), self.see()["step"] + actions, time.monotonic() + 90
        roles = {seat: role for role in self.tokens for seat in self.see(role)["holds"]}
        while (now := self.see())["step"] < goal and not now["is_over"]:
            assert time.monotonic() < deadline, f"seat {now['to_act']} never acts"
            seat = now["to_act"]
            mine = self.see(roles[seat], seat=seat) if seat in roles else now
            if mine["legal_actions"]:
                action = rng.choice(mine["legal_actions"])
                ok(self.post(roles[seat], "/actions", seat=seat, step=mine["step"], action=action))
            else:
                time.sleep(0.02)


def cut_to(old, new):
    """`new` without the fields that `old` lacks, and with `old`'s reading of a running clock.

    Of the 720 ways to set up, `old` has only the number.
    """
    if isinstance(old, dict) and isinstance(new, dict):
        kept = {name: cut_to(old[name], new[name]) for name in old if name in new}
        return kept | {name: old[name] for name in kept.keys() & {"seconds_left"}}
    if isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        return [cut_to(*pair) for pair in zip(old, new, strict=True)]
    return len(new) if isinstance(old, int) and isinstance(new, list) else new


def record_file(name):
    return FOLDER / f"{name.replace(' ', '-')}.drache"


def assert_only_tags_are_new(old, new):
    old_lines = old.splitlines()
    assert [line for line in new.splitlines() if line in old_lines or line[0] != "["] == old_lines


def test_the_database_has_every_kind_of_entry_that_the_release_wrote():
    kinds = """create action start undo join free bot stand_in return resign abandon standing
        link claim token hint rematch"""
    wanted = [f'\'{{"kind":"{kind}"' for kind in kinds.split()]
    wanted += [f'"by":"{by}"' for by in ("person", "bot", "timer", "standing")]
    assert [part for part in wanted if part not in text("rows.sql")] == []


class TestReading:
    @pytest.mark.parametrize("name", dict.fromkeys(asked["name"] for asked in ANSWERS))
    def test_every_field_is_as_the_release_answered(self, server, name):
        for asked in (asked for asked in ANSWERS if asked["name"] == name):
            answer = ok(send(server, "GET", asked["path"], asked["token"], asked["key"]))
            for event in answer.get("events", ()):
                if (event["kind"], event.get("by")) == ("start", "timer"):
                    event["by"] = "person"  # as the release wrongly had it
            assert cut_to(asked["answer"], answer) == asked["answer"], asked["path"]

    @pytest.mark.parametrize("name", FINISHED)
    def test_a_finished_table_gives_the_record_that_it_gave(self, server, name):
        record = send(server, "GET", f"{Table(server, name).path}/record").text
        assert_only_tags_are_new(record_file(name).read_text(encoding="utf-8"), record)

    def test_a_downloaded_record_opens_as_its_table_was_replayed(self, server):
        [replay] = (asked["answer"] for asked in ANSWERS if asked["path"].endswith("/replay"))
        opened = ok(send(server, "POST", "/api/records", content=record_file("won").read_bytes()))
        assert cut_to(replay, opened) == replay

    def test_an_owner_key_still_holds_its_seats(self, server):
        table = Table(server, "asked")
        table.tokens = SECRETS["keys"]
        host, guest = table.see("host"), table.see("guest")
        assert (host["holds"], host["is_host"]) == ([1], True)
        assert (guest["holds"], guest["is_host"]) == ([2], False)


class TestPlayingOn:
    @pytest.mark.parametrize("name", RUNNING)
    def test_a_running_table_plays_on(self, server, name):
        table = Table(server, name)
        before = table.see()
        for number, seat in enumerate(before["seats"], start=1):
            if seat["kind"] == "open":
                joined = ok(table.post(None, "/join", name=f"Guest {number}"))
                assert joined["seat"] == number
                table.tokens[number] = joined["token"]
        # The searching levels of "played on" would have to be compiled first.
        table.play(1 if name == "played on" else 20)
        after = table.see()
        assert after["step"] > before["step"]
        told = [(event["kind"], event["seat"]) for event in before["events"]]
        assert [(event["kind"], event["seat"]) for event in after["events"][: len(told)]] == told

    def test_what_was_added_is_there_after_a_restart(self, server):
        table = Table(server, "undone action")
        table.play(3)
        before = table.see("host", seat=1)
        server.stop()
        server.start()
        assert table.see("host", seat=1) == before


class TestRequestsThatBuildOnTheLog:
    def test_only_the_newest_unused_link_moves_a_seat(self, server):
        table, links = Table(server, "links"), SECRETS["links"]
        for spent in ("used", "replaced"):
            assert table.post(None, "/claim", secret=links[spent]).status_code == 403
        table.tokens["moved"] = ok(table.post(None, "/claim", secret=links["unused"]))["token"]
        assert (table.see("moved")["holds"], table.see("guest")["holds"]) == ([3], [])

    def test_an_action_sent_again_does_nothing(self, server):
        table = Table(server, "asked")
        before = table.see()["version"]
        again = ok(table.post("host", "/actions", seat=1, step=2, action="move 2"))
        assert again["version"] == before

    def test_a_player_takes_the_seat_back_from_a_stand_in(self, server):
        table = Table(server, "stand-ins")
        ok(table.post("away", "/seats/2/return"))
        assert table.see()["seats"][1]["stand_in"] is None
        assert table.post("resigned", "/seats/4/return").status_code == 409

    def test_a_standing_answer_still_answers(self, server):
        table = Table(server, "undone action")
        step = table.see()["step"]
        ok(table.post("host", "/actions", seat=1, step=step, action="move 2"))
        assert table.see()["events"][-1]["action"] == "allow"

    def test_a_rematch_keeps_the_people_and_the_score(self, server):
        table = Table(server, "resigned")
        table.path = f"/api/tables/{ok(table.post('host', '/rematch'))['id']}"
        rematch = table.see("host")
        assert (rematch["holds"], [seat["wins"] for seat in rematch["seats"]]) == ([1, 2], [1, 0])

    def test_the_upgrade_makes_room_for_players_beside_an_owners_tables(self, server):
        def as_host(method, path, **body):
            return ok(send(server, method, f"/api/{path}", key, key, json=body or None))

        key = SECRETS["keys"]["host"]
        assert as_host("GET", "my/players")["players"] == []
        assert as_host("GET", f"tables/{TABLES['won']['id']}/outcome") == {"players": []}
        table = f"tables/{as_host('POST', 'matches', level='level2')['id']}"
        as_host("POST", f"{table}/actions", seat=1, step=0, action="start N S SE SW E W")
        until(lambda: as_host("GET", table)["phase"] == "play")
        as_host("POST", f"{table}/seats/1/resign")
        assert [player["played"] for player in as_host("GET", "my/players")["players"]] == [1]

    def test_a_table_can_be_deleted(self, server):
        table = Table(server, "won")
        ok(send(server, "DELETE", table.path, table.tokens["host"]))
        assert send(server, "GET", table.path).status_code == 404
