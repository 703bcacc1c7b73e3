"""`drache tables backup`, what a command may replace, and one server for each SQLite file."""

import os
import sqlite3
from contextlib import closing

import pytest

from goldener_drache.storage.engines import CannotOpen, open_engine
from harness.clients import Person, ThreadServer, pair
from harness.servers import Server
from tests.cli.drache import drache
from tests.stored.release import released_server


@pytest.fixture
def data(tmp_path, monkeypatch):
    monkeypatch.setenv("DRACHE_DATA", str(tmp_path / "data"))
    monkeypatch.delenv("DRACHE_DATABASE", raising=False)
    (tmp_path / "out").mkdir()
    monkeypatch.chdir(tmp_path / "out")
    return tmp_path / "data"


@pytest.fixture
def host(data):
    with ThreadServer(f"sqlite:///{data / 'tables.sqlite'}") as server:
        (data / "owner.key").write_text("k" * 32)
        yield pair(server)[0]


def written(tmp_path):
    return {file.name: file.read_bytes() for file in (tmp_path / "out").iterdir()}


def test_a_backup_made_while_serving_has_the_last_move_and_the_key(host, tmp_path):
    host.play("storm")
    assert drache("tables", "backup", "copy").status == 0
    assert written(tmp_path).keys() == {"copy", "copy.key"}
    assert written(tmp_path)["copy.key"] == b"k" * 32
    if os.name == "posix":
        assert {file.stat().st_mode & 0o777 for file in (tmp_path / "out").iterdir()} == {0o600}
    host.play("move 1")
    with ThreadServer("sqlite:///copy") as restored:
        assert host.at(restored).see(1)["step"] == 3


def test_restoring_brings_back_the_backups_moment_and_its_key_even_after_a_crash(data, tmp_path):
    with Server(tmp_path) as server:
        (host, _), key = pair(server), server.owner_key
        assert drache("tables", "backup", "copy").status == 0
        host.play("storm")
        assert "stop it first" in drache("tables", "restore", "copy", "--force").error
        server.kill()
        assert "--force" in drache("tables", "restore", "copy").error
        (tmp_path / "out" / "empty").touch()
        for bad in ("empty", "copy.key", "mistyped"):
            assert "cannot copy" in drache("tables", "restore", bad, "--force").error
        (data / "owner.key").unlink()
        assert drache("tables", "restore", "copy", "--force").status == 0
        server.start()
        assert (host.see()["step"], server.owner_key) == (2, key)


def test_a_backup_is_restored_on_a_new_machine(host, tmp_path, monkeypatch):
    drache("tables", "backup", "copy")
    monkeypatch.setenv("DRACHE_DATA", str(tmp_path / "new" / "data"))
    assert drache("tables", "restore", "copy").status == 0
    assert host.table in drache("tables").out
    assert (tmp_path / "new" / "data" / "owner.key").read_text() == "k" * 32


def test_an_old_database_is_copied_as_it_is(data, tmp_path):
    def dump(file):
        with closing(sqlite3.connect(file)) as connection:
            return list(connection.iterdump())

    old = released_server(tmp_path).database
    before = dump(tmp_path / "released.sqlite")
    assert drache("tables", "--database", old, "backup", "copy").status == 0
    assert dump("copy") == dump(tmp_path / "released.sqlite") == before


@pytest.mark.parametrize(
    ("database", "file", "words"),
    [
        ("postgresql://me:hunter2@127.0.0.1:1/games", "copy", "pg_dump"),
        ("sqlite:///mistyped", "copy", "No such file"),
        ("sqlite:///../diary", "copy", "not a database"),
        ("sqlite:///../diary", "nowhere/copy", "cannot be written"),
        ("sqlite:///../diary", ".", "a folder"),
    ],
)
def test_a_backup_that_fails_leaves_nothing(data, tmp_path, database, file, words):
    (tmp_path / "diary").write_text("Dear diary, " * 100)
    outcome = drache("tables", "backup", file, "--database", database)
    assert (outcome.status, written(tmp_path)) == (1, {})
    assert words in outcome.error
    assert "hunter2" not in outcome.error


@pytest.mark.parametrize("command", ["tables backup", "tables export {} --output", "play --save"])
def test_a_file_is_replaced_only_by_force(host, tmp_path, command):
    (tmp_path / "out" / "notes").write_text("Mine")
    arguments = [*command.format(host.table).split(), "notes"]
    outcome = drache(*arguments)
    assert (outcome.status, written(tmp_path)) == (1, {"notes": b"Mine"})
    assert "--force" in outcome.error
    assert drache(*arguments, "--force").status == 0
    assert written(tmp_path)["notes"].startswith((b"SQLite format 3", b"[Format"))


@pytest.mark.parametrize("command", ["tables backup", "tables export {} --output"])
def test_not_even_force_replaces_the_servers_files(host, data, command):
    for name in ("tables.sqlite", "tables.sqlite-wal", "owner.key"):
        outcome = drache(*command.format(host.table).split(), f"../data/{name}", "--force")
        assert "the server needs this file" in outcome.error
    assert host.table in drache("tables").out


def test_a_second_server_on_one_file_does_not_start_until_the_first_has_died(data, tmp_path):
    with Server(tmp_path) as first:
        host, _ = pair(first)
        second = drache("serve", "--no-browser", "--port", 0)
        assert (second.status, second.out) == (1, "")
        assert "a server is already using the database" in second.error
        assert host.table in drache("tables").out
        assert drache("tables", "backup", "copy").status == 0
        assert Person(first, host.table).see()["step"] == 2
        first.kill()
        open_engine(first.database, serve=True).dispose()


@pytest.mark.skipif(os.name != "posix", reason="a link needs special rights on Windows")
def test_another_name_for_the_file_is_the_same_database(tmp_path):
    first = open_engine(f"sqlite:///{tmp_path / 'one'}", serve=True)
    (tmp_path / "two").symlink_to(tmp_path / "one")
    with pytest.raises(CannotOpen, match="already using"):
        open_engine(f"sqlite:///{tmp_path / 'two'}", serve=True)
    first.dispose()
