import asyncio
import json

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import select, text

from goldener_drache import Board
from goldener_drache.rules import RULES_VERSION
from goldener_drache.storage import logs, schema
from goldener_drache.storage.engines import CannotOpen, open_engine
from goldener_drache.tables import limits
from harness.clients import (
    BOT,
    HUMAN,
    OPEN,
    START,
    Person,
    hot_seat,
    ok,
    open_table,
    pair,
    refused,
    until,
)
from tests.games import SMALL_BOARD

# Nothing in a name may upset a query, JSON, a record or PostgreSQL's text type.
ODD_NAME = "'\"; \x00\x1b[2J\n<b>{x}%s\\ \U0001f409 Zoë"


def connect(server):
    return server.site.store.database.engine.begin()


def stored(server, table):
    with connect(server) as db:
        query = select(schema.entries.c.entry).filter_by(table_id=table)
        return [json.loads(entry) for entry in db.scalars(query.order_by("version"))]


def test_the_migrations_build_the_schema(server):
    with connect(server) as db:
        migrations = MigrationContext.configure(db)
        assert migrations.get_current_revision() == schema.REVISION
        assert compare_metadata(migrations, schema.metadata) == []


def test_a_commit_waits_for_the_disk(server):
    with connect(server) as db:
        if db.dialect.name == "sqlite":
            assert db.scalar(text("PRAGMA journal_mode")) == "wal"
            assert db.scalar(text("PRAGMA synchronous")) == 2
        else:
            assert db.scalar(text("SHOW synchronous_commit")) == "on"


@pytest.mark.parametrize(
    ("revision", "words"),
    [("9999", "newer release"), ("ae1027a6acf", "another program"), ("0000aa", "another program")],
)
def test_a_database_of_a_newer_release_or_another_program_is_refused(new_database, revision, words):
    engine = open_engine(url := new_database())
    with engine.begin() as db:
        db.execute(text(f"UPDATE alembic_version SET version_num = '{revision}'"))
    engine.dispose()
    with pytest.raises(CannotOpen, match=words):
        open_engine(url)


def test_a_game_keeps_its_rules_version_and_board(server):
    host = hot_seat(server)
    created = stored(server, host.table)[0]
    assert (created["rules"], tuple(created["rows"])) == (RULES_VERSION, Board.classic().rows)
    with connect(server) as db:
        newer = json.dumps(created | {"rules": RULES_VERSION + 1})
        db.execute(
            schema.entries.update().filter_by(table_id=host.table, version=1), {"entry": newer}
        )
    del server.site.service.tables.in_memory[host.table]
    assert refused(host.get()) == (409, "newer_table")


def test_a_restart_forgets_nothing_and_loads_nothing(server):
    in_veto, guest = pair(server)
    in_veto.play("storm")
    ok(in_veto.undo(1))
    in_veto.play("move 2")
    in_setup = open_table(server, HUMAN | {"name": ODD_NAME}, HUMAN, OPEN, board=str(SMALL_BOARD))
    ok(in_setup.act(2, START))
    ok(in_setup.post("/seats/2/standing", answer="gains"))
    secret = ok(in_setup.post("/seats/1/link"))["url"].partition("claim=")[2]

    def documents():
        return [in_veto.see(1), guest.see(2), in_setup.see(1), in_setup.see(2), in_setup.see()]

    before = documents()
    server.restart()
    assert ok(guest.get("/api/health"))["tables_in_memory"] == 0
    assert documents() == before
    assert before[-1]["seats"][0]["name"] == ODD_NAME
    ok(in_veto.act(1, "move 2", step=4))
    guest.play("lightning")
    assert ok(in_setup.stranger().post("/claim", secret=secret))["seat"] == 1


def test_a_bot_that_was_due_moves_after_a_restart_unasked(server, monkeypatch):
    monkeypatch.setattr("goldener_drache.service.additions.GRACE_SECONDS", 0)
    monkeypatch.setattr(server.site.pool, "run", lambda *_: asyncio.Event().wait())
    host = open_table(server, BOT, HUMAN)
    assert len(stored(server, host.table)) == 1
    server.restart()
    until(lambda: len(stored(server, host.table)) == 2)
    with connect(server) as db:
        assert host.table not in logs.due(db, 1e10, 100)


def test_a_timer_runs_out_after_a_restart_with_nobody_looking(server):
    host, _ = pair(server, options={"lightning_seconds": 1})
    host.play("move 2")
    server.restart()
    until(lambda: stored(server, host.table)[-1]["by"] == "timer")


def test_no_secret_is_stored(server):
    host = open_table(server, HUMAN, OPEN, key="hostkey-" * 4)
    guest = host.invite(key="guestkey" * 4)
    link = ok(host.post("/seats/1/link"))["url"].partition("claim=")[2]
    ok(host.post("/api/my/boards", name="Mine", rows=SMALL_BOARD.rows), 201)
    with connect(server) as db:
        everything = str([db.execute(select(t)).all() for t in schema.metadata.tables.values()])
    assert host.table in everything
    for secret in (host.token, host.key, guest.token, guest.key, link):
        assert len(secret) >= 32
        assert secret not in everything


def test_a_full_log_still_lets_the_game_end(server, monkeypatch):
    host = hot_seat(server)
    monkeypatch.setattr(limits, "LOG_ENTRIES", 3)
    assert refused(host.post("/seats/1/standing", answer="never")) == (409, "log_full")
    host.play("move 1")
    ok(host.post("/seats/1/resign"))


def test_a_board_keeps_any_name_and_a_limit_that_waiting_cannot_lift_is_a_conflict(
    server, monkeypatch
):
    owner = Person(server, key="draws" * 7)
    small = {"name": ODD_NAME, "rows": list(SMALL_BOARD.rows)}
    board = ok(owner.post("/api/my/boards", **small), 201)["id"]
    assert ok(owner.get("/api/my/boards"))["boards"] == [{"id": board, **small}]
    monkeypatch.setattr(limits, "BOARDS", 1)
    answer = owner.post("/api/my/boards", **small)
    assert refused(answer) == (409, "too_many_boards")
    assert "Retry-After" not in answer.headers


@pytest.mark.parametrize("table", ["a" * 24, "%00", "A%20b", "x" * 3000])
def test_an_unknown_table_is_not_found(server, table):
    assert refused(Person(server, table).get()) == (404, "no_such_table")
