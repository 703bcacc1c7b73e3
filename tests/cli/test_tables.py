import pytest

from goldener_drache.records import parse_record
from harness.clients import (
    BOT,
    HUMAN,
    START,
    ThreadServer,
    games_won,
    last_stone,
    ok,
    open_table,
    pair,
    refused,
)
from tests.cli.drache import drache


@pytest.fixture
def server(tmp_path, monkeypatch):
    """It serves the default database, and keeps running while the commands work."""
    monkeypatch.setenv("DRACHE_DATA", str(tmp_path))
    monkeypatch.delenv("DRACHE_DATABASE", raising=False)
    with ThreadServer(f"sqlite:///{tmp_path / 'tables.sqlite'}") as server:
        yield server


def test_the_list_has_the_last_played_first_and_names_as_text(server):
    assert drache("tables").out == "There are no tables.\n"
    older, _ = pair(server)
    ok(older.post("/seats/1/resign"))
    newer = open_table(server, HUMAN | {"name": "\x1b[31m[red]\nAnna"}, BOT)
    first, second = drache("tables", "list").out.splitlines()
    assert first.startswith(newer.table)
    assert first.endswith(r"set-up       \x1b[31m[red]\nAnna, casual")
    assert second.endswith("seat 2 won   human, Guest")
    assert "more" in drache("tables", "list", "--limit", 1).error


def test_a_table_is_exported_by_its_id_the_start_of_it_or_its_link(server, tmp_path):
    host, _ = pair(server)
    link = ok(host.get("/invitation"))["url"]
    for name in (host.table, host.table[:8].upper(), link, f"{link}/"):
        assert parse_record(drache("tables", "export", name).out).actions == [START, START]
    drache("tables", "export", host.table, "--output", tmp_path / "game.drache")
    assert drache("replay", tmp_path / "game.drache").status == 0
    for name in ("0", "%", "", "\x00"):
        assert "no table's id starts with" in drache("tables", "export", name).error


def test_deleting_asks_first_and_reaches_a_running_server(server):
    host, _ = pair(server)
    assert drache("tables", "delete", host.table, typed="n\n").status == 1
    host.play("storm")
    with host.socket() as socket:
        socket.next()
        assert drache("tables", "delete", host.table, "--yes").status == 0
        assert socket.next()["refusal"]["code"] == "no_such_table"
    assert refused(host.get()) == (404, "no_such_table")


def test_a_deleted_table_still_counts_for_its_players(server):
    host = last_stone(server)
    host.play("move 1")
    assert drache("tables", "delete", host.table, "--yes").status == 0
    assert games_won(host) == [1, 0]


def test_a_new_link_recovers_a_lost_seat(server):
    host, lost = pair(server)
    link = drache("tables", "link", host.table, 2, "--url", "https://drache.example/").out.strip()
    page, _, secret = link.partition("?claim=")
    assert page == f"https://drache.example/#/table/{host.table}"
    assert ok(host.stranger().post("/claim", secret=secret))["seat"] == 2
    assert lost.see()["holds"] == []
    assert "no seat 3" in drache("tables", "link", host.table, 3).error
    bots = open_table(server, HUMAN, BOT)
    assert "no person" in drache("tables", "link", bots.table, 2).error


def test_the_database_is_named_before_or_after_the_command(server, tmp_path, monkeypatch):
    host, _ = pair(server)
    monkeypatch.setenv("DRACHE_DATA", str(tmp_path / "elsewhere"))
    mistyped = tmp_path / "tabels.sqlite"
    monkeypatch.setenv("DRACHE_DATABASE", f"sqlite:///{mistyped}")
    assert "cannot use the database" in drache("tables").error
    assert not mistyped.exists()
    option = ("--database", server.database)
    for arguments in (option, (*option, "list"), ("list", *option)):
        assert host.table in drache("tables", *arguments).out


def test_a_forced_export_replaces_the_file_that_it_is_given(server, tmp_path):
    host, _ = pair(server)
    file = tmp_path / "game.drache"
    file.write_text("last night's export")
    assert drache("tables", "export", host.table, "--output", file, "--force") == (0, "", "")
    assert parse_record(file.read_text()).actions == [START, START]
