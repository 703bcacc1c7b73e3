"""The pool of threads. A bot that thinks until it is told to stop takes the engine's place."""

import asyncio
import itertools
import threading

import pytest

from goldener_drache import bots, engine
from goldener_drache.server import pool as pools
from goldener_drache.server.pool import Pool
from goldener_drache.service.ports import Clock
from goldener_drache.tables.errors import TooMany
from goldener_drache.work import at_once
from harness.clients import BOT, HUMAN, ThreadServer, hot_seat, ok, open_table, until

MASTER = {"kind": "bot", "level": "master"}


class Thinker:
    def __init__(self):
        self.compiled, self.stop = threading.Event(), threading.Event()
        self.budgets = []

    def think(self, view, seconds):
        self.budgets.append(seconds)
        while not self.stop.wait(0.01):
            yield
        return view.legal_actions()[0]


@pytest.fixture
def thinker(monkeypatch):
    thinker, think = Thinker(), bots.think
    monkeypatch.setattr(
        bots,
        "think",
        lambda level, *more: thinker.think(*more) if level == "master" else think(level, *more),
    )
    monkeypatch.setattr(engine, "warm_up", lambda: thinker.compiled.wait(30))
    yield thinker
    thinker.compiled.set()
    thinker.stop.set()


def test_compiling_and_thinking_stall_no_other_table(database, thinker):
    with ThreadServer(database) as server:
        workers = server.site.pool.workers
        thinking = [open_table(server, MASTER, HUMAN) for _ in range(4 * workers)]
        thinking[0].wait(lambda now: now["waiting_for_engine"])
        hot_seat(server).play("move 1")
        thinker.compiled.set()
        thinking[0].wait(lambda now: not now["waiting_for_engine"])
        until(lambda: len(thinker.budgets) == workers)
        open_table(server, BOT, HUMAN).wait(lambda now: now["step"] == 1)
        assert len(thinker.budgets) == workers
        thinker.stop.set()
        for host in thinking:
            host.wait(lambda now: now["step"] == 1)
    assert max(thinker.budgets) <= 1
    assert min(thinker.budgets) <= 0.5


def test_a_bot_stops_thinking_when_the_player_comes_back(database, thinker):
    thinker.compiled.set()
    with ThreadServer(database) as server:
        host = hot_seat(server)
        for times in range(1, server.site.pool.workers + 2):  # more than there are threads
            ok(host.post("/seats/1/bot", level="master"))
            until(lambda times=times: len(thinker.budgets) == times)
            ok(host.post("/seats/1/return"))
        assert (host.see()["step"], thinker.budgets[0]) == (2, 1.0)


def test_a_broken_engine_hangs_no_table_and_nobody_plays_under_its_name(
    database, monkeypatch, caplog
):
    def broken():
        raise engine.EngineUnavailable("engine_failed", cause="a broken wing")

    monkeypatch.setattr(engine, "warm_up", broken)
    with ThreadServer(database) as server:
        host = open_table(server, MASTER, HUMAN, key="k" * 32)
        now = host.wait(lambda now: now["step"] == 1)
        [row] = ok(host.get("/api/my/tables"))["tables"]
    assert (now["seats"][0]["stand_in"], now["waiting_for_engine"]) == ("level3", False)
    assert row["seats"][0]["level"] == "level3"
    assert "a broken wing" in caplog.text


def test_an_engine_that_failed_is_loaded_again_when_it_is_next_wanted(monkeypatch):
    failures = [engine.EngineUnavailable("engine_failed", cause="a full disk")]

    def warm_up():
        if failures:
            raise failures.pop()

    async def scene():
        pool = Pool(Clock())
        with pytest.raises(engine.EngineUnavailable):
            await pool.load_engine()
        await pool.load_engine()
        assert pool.engine_ready(2)
        pool.close()

    monkeypatch.setattr(engine, "warm_up", warm_up)
    asyncio.run(scene())


def start(pool, job, function):
    return asyncio.create_task(pool.run(at_once(function), job, "a"))


def test_analysis_gives_way_to_live_games_and_to_hints(monkeypatch):
    monkeypatch.setattr(pools, "WAITING_JOBS", 2)
    order, release = [], threading.Event()

    async def scene():
        pool = Pool(Clock(), workers=2)
        live = [start(pool, "search", lambda: release.wait(30)) for _ in range(2)]
        review = start(pool, "analysis", lambda: order.append("review"))
        hint = start(pool, "hint", lambda: order.append("hint"))
        with pytest.raises(TooMany, match="busy"):
            await start(pool, "analysis", list)
        order.append("live")
        release.set()
        await asyncio.gather(*live, review, hint)
        pool.close()

    asyncio.run(scene())
    assert order == ["live", "hint", "review"]


def test_analysis_leaves_a_thread_for_live_games():
    release = threading.Event()

    async def scene():
        pool = Pool(Clock(), workers=2)
        reviews = [start(pool, "analysis", lambda: release.wait(30)) for _ in range(3)]
        await start(pool, "search", release.set)
        assert await asyncio.gather(*reviews) == [True] * 3
        pool.close()

    asyncio.run(scene())


def test_an_endless_chore_holds_up_no_other():
    async def scene():
        pool = Pool(Clock())
        forever = (None for _ in itertools.count())
        endless = asyncio.create_task(pool.run(forever, "chore", "a"))
        assert await start(pool, "chore", lambda: 7) == 7
        endless.cancel()
        await asyncio.wait([endless])
        pool.close()

    asyncio.run(scene())
