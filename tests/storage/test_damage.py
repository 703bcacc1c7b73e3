"""One damaged row harms one table, and says so."""

import pytest
from sqlalchemy import text

from goldener_drache.records import parse_record
from harness.clients import HUMAN, START, Person, ThreadServer, ok, open_table, refused
from tests.cli.drache import drache

ACTIONS = [START, START, "move 1", "storm", "move 1"]
DAMAGE = {  # and the actions that are left
    "DELETE FROM entries WHERE table_id = :id AND version = 6": 4,
    "DELETE FROM entries WHERE table_id = :id AND version = 4": 2,
    "UPDATE entries SET entry = substr(entry, 1, 20) WHERE table_id = :id AND version = 5": 3,
    "UPDATE entries SET entry = replace(entry, 'storm\"', 'pass\"') WHERE table_id = :id": 3,
    "UPDATE entries SET entry = '[]' WHERE table_id = :id AND version = 5": 3,
    "UPDATE tables SET version = 4 WHERE id = :id": 5,
}


def damaged_table(server, statement):
    host = open_table(server, HUMAN, HUMAN, key=f"{statement:<32}".replace(" ", "-"))
    host.play(";".join(ACTIONS))
    with server.site.store.database.engine.begin() as db:
        db.execute(text(statement), {"id": host.table})
    server.site.service.tables.in_memory.clear()
    return host


@pytest.mark.parametrize(("statement", "left"), DAMAGE.items())
def test_a_damaged_table_is_named_exported_and_deleted(server, caplog, statement, left):
    host = damaged_table(server, statement)
    answer = host.get()
    assert refused(answer) == refused(host.act(1, "pass", 5)) == (409, "table_damaged")
    assert host.table[:8] in answer.json()["message"] in caplog.text
    assert [row["damaged"] for row in ok(host.get("/api/my/tables"))["tables"]] == [True]
    open_table(server, HUMAN, HUMAN).play(START)
    ok(host.get("/api/health"))
    assert refused(host.stranger().get("/record")) == (409, "table_damaged")
    assert parse_record(host.get("/record").text).actions == ACTIONS[:left]
    exported = drache("tables", "export", host.table, "--database", server.database)
    assert parse_record(exported.out).actions == ACTIONS[:left]
    ok(host.request("DELETE"))
    assert refused(host.get()) == (404, "no_such_table")


def test_a_table_with_no_first_entry_can_still_be_taken_off_the_list(server):
    host = damaged_table(server, "DELETE FROM entries WHERE table_id = :id AND version = 1")
    assert refused(host.get()) == refused(host.get("/record")) == (409, "table_damaged")
    ok(host.request("DELETE"))
    assert ok(host.get("/api/my/tables"))["tables"] == []


def test_a_table_whose_entry_has_an_unknown_kind_can_be_exported_and_deleted(server):
    spoil = "UPDATE entries SET entry = replace(entry, 'n\",', 'm\",') WHERE table_id = :id"
    host = damaged_table(server, f"{spoil} AND version = 5")
    assert refused(host.get()) == (409, "newer_table")
    assert parse_record(host.get("/record").text).actions == ACTIONS[:3]
    ok(host.request("DELETE"))


@pytest.mark.parametrize("change", ["summary = '{\"se'", "updated_at = 1e300"])
def test_a_damaged_head_heals(server, caplog, change):
    host = damaged_table(server, f"UPDATE tables SET {change} WHERE id = :id")
    listing = ("tables", "--database", server.database)
    assert "damaged" in drache(*listing).out.splitlines()[0]
    (row,) = ok(host.get("/api/my/tables"))["tables"]
    assert (row["damaged"], row["holds"], row["round"]) == (False, [1, 2], 1)
    assert f"{host.table[:8]}: its summary was damaged" in caplog.text
    assert "round 1" in drache(*listing).out.splitlines()[0]


def test_a_byte_that_is_no_text_spoils_no_list(tmp_path):
    with ThreadServer(f"sqlite:///{tmp_path / 'tables.sqlite'}") as server:
        host = damaged_table(
            server, "UPDATE tables SET summary = CAST(x'ff' AS TEXT) WHERE id = :id"
        )
        assert len(ok(host.get("/api/my/tables"))["tables"]) == 1


def test_postgresql_in_sql_ascii_serves(postgres_cluster):
    database = postgres_cluster.new_database("ENCODING 'SQL_ASCII' TEMPLATE template0")
    with ThreadServer(database) as server:
        host = open_table(server, HUMAN | {"name": "Zoë"}, HUMAN)
        server.restart()
        assert Person(server, host.table).see()["seats"][0]["name"] == "Zoë"
