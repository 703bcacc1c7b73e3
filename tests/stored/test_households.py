"""The database and the backups of the first release with players open whole, over HTTP."""

import pytest

from goldener_drache.service.use_cases import USE_CASES
from harness.clients import START, Person, ThreadServer, ok
from tests.stored.households import HOUSEHOLDS, assert_whole
from tests.stored.release import WITH_PLAYERS, released_server

NEW_KEY = "the-owner-key-of-a-new-browser-0123456789"


@pytest.fixture(scope="class")
def server(postgres, tmp_path_factory):
    with released_server(tmp_path_factory.mktemp("stored"), postgres, WITH_PLAYERS) as running:
        yield running


def asker(server, key):
    """Calls use cases by name, as the page does."""

    def ask(name, table=None, **args):
        route = USE_CASES[name]
        sent = {"params" if route.method == "GET" else "json": args}
        path = f"/api/{route.path.format(table=table)}"
        response = Person(server, token=key, key=key).request(route.method, path, **sent)
        return {"text": response.text} if name == "record" else ok(response)

    return ask


def seated(server, who, game):
    key = HOUSEHOLDS[who]["key"]
    return Person(server, HOUSEHOLDS[who]["names"][game], key, key)


class TestReading:
    @pytest.mark.parametrize("who", ["host", "guest", "past", "loner"])
    def test_a_household_is_as_the_release_told_it(self, server, who):
        assert_whole(asker(server, HOUSEHOLDS[who]["key"]), HOUSEHOLDS[who])

    def test_a_handicap_is_still_told(self, server):
        record = seated(server, "host", "handicap").get("/record").text
        assert '[Storms1 "1"]\n[Lightning1 "0"]' in record


class TestPlayingOn:
    def test_a_running_game_ends_and_counts_for_both_households(self, server):
        def wins(who):
            return [one["won"] for one in asker(server, who.key)("my_players")["players"]]

        host, guest = (seated(server, who, "running with a guest") for who in ("host", "guest"))
        (anna, ben, opa), [dora] = wins(host), wins(guest)
        ok(host.act(1, "storm"))
        ok(guest.post("/seats/2/resign"))
        assert (wins(host), wins(guest)) == ([anna, ben + 1, opa], [dora])

    def test_a_rematch_keeps_the_handicap(self, server):
        host = seated(server, "host", "handicap")
        rematch = host.at(table=ok(host.post("/rematch"))["id"])
        rematch.play(f"{START};{START}")
        ok(rematch.post("/seats/1/resign"))
        assert '[Storms2 "1"]\n[Lightning2 "0"]' in rematch.get("/record").text

    def test_a_log_in_an_older_format_is_extended_by_what_was_played_elsewhere(
        self, server, tmp_path
    ):
        def carry(source, to):
            backup = source.request("POST", "/api/backup", json={}).content
            restored = ok(to.request("POST", "/api/restore", content=backup))
            return restored["tables"], restored["continued"]

        here = seated(server, "loner", "running")
        before = here.see()
        with ThreadServer(f"sqlite:///{tmp_path / 'elsewhere.sqlite'}") as elsewhere:
            there = Person(elsewhere, here.table, NEW_KEY, NEW_KEY)
            carry(here, there)
            there.play("storm")
            assert carry(here, there) == (0, 0)
            assert carry(there, here) == (0, 1)
            assert carry(there, here) == carry(here, there) == (0, 0)
        after = here.see()
        assert (after["events"][:-1], after["events"][-1]["action"]) == (before["events"], "storm")


@pytest.mark.parametrize(
    ("file", "who", "without"),
    [("version1.jsonl", "loner", []), ("version2.jsonl", "host", ["running with a guest"])],
)
def test_a_backup_is_restored_whole_and_only_once(postgres, tmp_path, file, who, without):
    database = postgres.new_database() if postgres else f"sqlite:///{tmp_path / 'new.sqlite'}"
    with ThreadServer(database) as server:
        for _ in range(2):
            sent = Person(server, key=NEW_KEY).request(
                "POST", "/api/restore", content=(WITH_PLAYERS / file).read_bytes()
            )
            assert ok(sent)["progress"] == {"name": "Anna", "lesson": "storm/0"}
            assert_whole(asker(server, NEW_KEY), HOUSEHOLDS[who], without)
