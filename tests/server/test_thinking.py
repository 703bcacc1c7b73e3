"""The bots' pool. A bot that thinks until it is told to stop takes the engine's place."""

import asyncio
import threading

import pytest

from goldener_drache import bots
from goldener_drache.server.site import Visit
from goldener_drache.tables import pool as pools
from goldener_drache.tables.callers import Caller
from goldener_drache.tables.errors import Forbidden, Invalid, TooMany
from goldener_drache.tables.pool import Pool
from tests.games import play
from tests.server.clients import (
    BOT,
    HUMAN,
    START,
    ThreadServer,
    hot_seat,
    kinds,
    ok,
    open_table,
    until,
)

MASTER = {"kind": "bot", "level": "master"}


class Engine:
    def __init__(self):
        self.compiled, self.stop = threading.Event(), threading.Event()
        self.budgets = []

    def choose(self, view):
        self.stop.wait(30)
        return view.legal_actions()[0]


@pytest.fixture
def engine(monkeypatch):
    engine, simple = Engine(), bots.create_bot

    def create_bot(level, seconds=None):
        if level not in bots.SEARCHING:
            return simple(level)
        engine.budgets.append(seconds)
        return engine

    monkeypatch.setattr(bots, "create_bot", create_bot)
    monkeypatch.setattr(bots, "warm_up", lambda level: engine.compiled.wait(30))
    yield engine
    engine.compiled.set()
    engine.stop.set()


def test_compiling_and_thinking_stall_no_other_table(database, engine):
    with ThreadServer(database) as server:
        workers = server.site.hall.pool.workers
        thinking = [open_table(server, MASTER, HUMAN) for _ in range(4 * workers)]
        thinking[0].wait(lambda now: now["waiting_for_engine"])
        hot_seat(server).play("move 1")
        engine.compiled.set()
        thinking[0].wait(lambda now: not now["waiting_for_engine"])
        until(lambda: len(engine.budgets) == workers)
        open_table(server, BOT, HUMAN).wait(lambda now: now["step"] == 1)
        assert len(engine.budgets) == workers
        engine.stop.set()
        for host in thinking:
            host.wait(lambda now: now["step"] == 1)
    assert max(engine.budgets) <= 1
    assert min(engine.budgets) <= 0.5


def test_a_bots_action_lapses_when_the_player_comes_back_first(database, engine):
    engine.compiled.set()
    with ThreadServer(database) as server:
        host = hot_seat(server)
        ok(host.post("/seats/1/bot", level="master"))
        until(lambda: engine.budgets)
        ok(host.post("/seats/1/return"))
        engine.stop.set()
        until(lambda: server.site.hall.live[host.table].is_idle)
        assert (host.see()["step"], engine.budgets) == (2, [1.0])


@pytest.mark.parametrize("broken", ["warm_up", "choose"])
def test_a_broken_engine_hangs_no_table(database, engine, monkeypatch, caplog, broken):
    engine.compiled.set()
    monkeypatch.setattr(bots if broken == "warm_up" else engine, broken, lambda _: 1 / 0)
    with ThreadServer(database) as server:
        open_table(server, MASTER, HUMAN).wait(lambda now: now["step"] == 1)
    assert "ZeroDivisionError" in caplog.text


def test_analysis_gives_way_to_live_games_and_to_hints(engine, monkeypatch):
    monkeypatch.setattr(pools, "WAITING_JOBS", 2)
    engine.compiled.set()
    order = []

    async def scene():
        pool = Pool(workers=2)
        await pool.warm_up()
        view = play("").view(1)
        live = [asyncio.create_task(pool.choose("master", view, "a")) for _ in range(2)]
        await asyncio.sleep(0.05)
        review = asyncio.create_task(pool.analyse(lambda: order.append("review"), "a"))
        hint = asyncio.create_task(pool.analyse(lambda: order.append("hint"), "a", urgent=True))
        await asyncio.sleep(0.05)
        with pytest.raises(TooMany, match="busy"):
            await pool.analyse(list, "a")
        order.append("live")
        engine.stop.set()
        await asyncio.gather(*live, review, hint)
        pool.close()

    asyncio.run(scene())
    assert order == ["live", "hint", "review"]


def test_analysis_leaves_a_thread_for_live_games(engine):
    engine.compiled.set()
    engine.stop.set()
    release = threading.Event()

    async def scene():
        pool = Pool(workers=2)
        reviews = [asyncio.create_task(pool.analyse(lambda: release.wait(30), "a")) for _ in "abc"]
        await asyncio.sleep(0.05)
        await asyncio.wait_for(pool.choose("master", play("").view(1), "a"), 10)
        release.set()
        assert await asyncio.gather(*reviews) == [True] * 3
        pool.close()

    asyncio.run(scene())


def test_a_hint_gets_the_seats_view_and_everyone_is_told_once(server):
    def hint(person, seat):
        visit = Visit(server.site, Caller.of(person.token))
        return server.call(visit.hint(person.table, seat))[1]

    host = hot_seat(server, options={"hints": True})
    assert hint(host, 1) == hint(host, 1) == play(f"{START}; {START}").view(1)
    now = host.stranger().see()
    assert (kinds(now).count("hint"), now["assisted"]) == (1, True)
    with pytest.raises(Invalid, match="turn"):
        hint(host, 2)
    with pytest.raises(Forbidden, match="without hints"):
        hint(hot_seat(server), 1)
