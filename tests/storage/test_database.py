import asyncio
import threading
import time

from sqlalchemy import event, text

from goldener_drache.storage import database, logs, steps
from harness.clients import HUMAN, OPEN, games_won, last_stone, ok, open_table, pair, refused


def test_writes_that_wait_together_share_one_commit_and_get_their_own_answers(server):
    stored, commits = server.site.store.database, []

    async def many():
        jobs = [stored.write(lambda db, n=n: (db, n), f"table {-n}") for n in range(20)]
        return await asyncio.gather(*jobs)

    event.listen(stored.engine, "commit", commits.append)
    answers = server.call(many())
    assert [n for _, n in answers] == list(range(20))
    assert {commits.count(db) for db, _ in answers} == {1}
    assert len({db for db, _ in answers}) == 1


def test_a_failed_write_leaves_nothing_behind_and_gives_the_time_afresh(server, monkeypatch):
    host, guest = pair(server, options={"lightning_seconds": 600})
    host.play("move 2")
    time.sleep(0.2)
    append = logs.append

    def failing(db, *arguments):
        append(db, *arguments)
        db.execute(text("SELECT * FROM nowhere"))

    failed_at = time.monotonic()
    with monkeypatch.context() as patch:
        patch.setattr(logs, "append", failing)
        assert refused(guest.act(2, "lightning")) == (503, "storage_down")
    now = guest.see()
    assert now["step"] == 3
    assert 600 - now["timer"]["seconds_left"] <= time.monotonic() - failed_at + 0.01
    guest.play("allow")


def test_the_last_move_and_its_result_are_stored_together_or_not_at_all(server, monkeypatch):
    host, save_item = last_stone(server), steps.save_item

    def failing(db, item):
        return db.execute(text("SELECT nothing")) if item.kind == "result" else save_item(db, item)

    with monkeypatch.context() as patch:
        patch.setattr(steps, "save_item", failing)
        assert refused(host.act(1, "move 1")) == (503, "storage_down")
    assert (host.see()["is_over"], games_won(host)) == (False, [0, 0])
    host.play("move 1")
    assert games_won(host) == [1, 0]


def test_a_write_that_lands_after_its_503_is_not_repeated_by_the_retry(server, monkeypatch):
    host, _ = pair(server)
    append, released = logs.append, threading.Event()
    with monkeypatch.context() as patch:
        patch.setattr(database, "PATIENCE_SECONDS", 0.5)
        patch.setattr(logs, "append", lambda *arguments: released.wait(30) and append(*arguments))
        assert refused(host.act(1, "move 1", step=2)) == (503, "storage_down")
    released.set()
    assert ok(host.act(1, "move 1", step=2))["step"] == host.see()["step"] == 3


def test_a_join_that_lands_after_its_503_gives_the_retry_that_seat(server, monkeypatch):
    guest = open_table(server, HUMAN, OPEN).stranger()
    append, released = logs.append, threading.Event()
    with monkeypatch.context() as patch:
        patch.setattr(database, "PATIENCE_SECONDS", 2)
        patch.setattr(logs, "append", lambda *arguments: released.wait(30) and append(*arguments))
        assert refused(guest.post("/join", name="Kim")) == (503, "storage_down")
    released.set()
    guest.wait(lambda now: now["seats"][1]["kind"] == "human")
    guest.token = ok(guest.post("/join", name="Kim"))["token"]
    assert guest.see()["holds"] == [2]
