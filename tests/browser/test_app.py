"""The offline app, from a plain file server that is then stopped."""

import inspect
import io
import json

import pytest
from playwright.sync_api import expect

from app_builder import build, python
from harness import homes, merge_suite
from harness.browser.app_host import AppHost
from harness.browser.base import MODULE, poll
from harness.browser.playing import (
    PORTRAITS_DRAWN,
    add_player,
    play,
    play_against_the_computer,
    resign_a_match,
)
from harness.browser.visitor import PHONE, Visitor
from tests.browser.app import (
    GAME,
    READY,
    SET_UP,
    STARTED,
    STORED,
    call,
    two_people,
    version,
    worker_of,
)
from tests.browser.solving import puzzle_shown, solve
from tests.browser.test_backup import restore, save
from tests.browser.test_workshop import trace_a_photo
from tests.service import store_suite


def levels_that_played(visitor):
    """An engine that fails leaves its seat to a stand-in."""
    return [seat["stand_in"] or seat["level"] for seat in call(visitor, "read_table")["seats"]]


def test_master_is_played_through_a_reload_and_reviewed_and_a_puzzle_solved_with_no_server(offline):
    offline.sees("app-card", READY)
    assert offline.misfits() == []
    assert offline.axe() == []
    offline.press("All rivals")
    offline.click(".ladder [data-level=level10]")
    offline.press("Play the computer")
    offline.press("Ready")
    assert offline.gets_a_turn()
    offline.press("Hint")
    offline.press("Yes, help me")
    offline.sees(".choices")
    play(offline, offline.offered()[0])
    assert offline.gets_a_turn()
    step = offline.settle()
    offline.page.reload()
    assert offline.settle() == step
    hurry = "from goldener_drache.device import thinker; thinker.THOUGHT_SECONDS = 0.1"
    worker_of(offline).evaluate("(code) => pyodide.runPython(code)", hurry)
    play_against_the_computer(offline)
    assert levels_that_played(offline) == [None, "level10"]
    offline.press("Replay")
    offline.sees("[data-reviewed=true]")
    offline.sees(".learning, .invitation:not(.busy)")  # a lesson, or that there is none

    offline.go("puzzles/daily")
    solve(offline, puzzle_shown(offline))
    offline.press("All puzzles")
    offline.page.reload()
    offline.sees(".daily", "1 day in a row")


@pytest.mark.parametrize("anyone", ["firefox", "webkit"], indirect=True)
def test_a_game_plays_in_the_other_engines(anyone, built):
    with AppHost(built) as host:
        anyone.start(host.url, PHONE, {"level": "strong"}, icons="icons")
        anyone.sees("app-card", READY)
        anyone.until(STARTED)  # Firefox logs an error for a request that leaving the page cuts off
    anyone.open(f"{host.url}/index.html")
    anyone.sees(".rival-card")
    anyone.until(PORTRAITS_DRAWN)
    anyone.press("Play the computer")
    anyone.press("Ready")
    play_against_the_computer(anyone)
    assert levels_that_played(anyone) == [None, "level9"]


def test_a_download_that_is_cut_off_goes_on_where_it_stopped(visit, built):
    with AppHost(built) as host:
        host.cut = ("pyodide.asm.wasm", "nets.zip")
        visitor = visit(url=host.url)
        visitor.expects_refusals = True
        visitor.sees("app-card", "The download stopped at")
        visitor.press("Play the computer")
        visitor.sees("#app-wait", "It goes on by itself")

        host.cut = ("nets.zip",)
        visitor.evaluate("() => dispatchEvent(new Event('online'))")
        visitor.press("Ready")
        assert visitor.gets_a_turn()  # the lowest level needs no net
        visitor.press("Hint")
        visitor.press("Yes, help me")
        visitor.sees("#app-wait", "It goes on by itself")
        visitor.go("rules")
        expect(visitor.page.locator("#app-wait")).to_be_empty()
        visitor.page.go_back()
        visitor.press("Hint")
        visitor.sees("#app-wait", "It goes on by itself")
        play(visitor, "storm")
        expect(visitor.page.locator("#app-wait")).to_be_empty()
        visitor.press("Hint")
        visitor.sees("#app-wait", "It goes on by itself")

        host.cut = ()
        visitor.evaluate("() => dispatchEvent(new Event('online'))")
        visitor.sees(".choices")
        visitor.go("")
        visitor.sees("app-card", READY)
    assert sum("stdlib.zip" in path for path in host.asked) == 1
    assert "/outside" not in host.asked


def test_an_update_waits_for_the_game_in_another_tab_and_keeps_it(
    offline, installed, parts, tmp_path
):
    two_people(offline)
    step, old, table = play(offline, GAME[2]), version(offline), offline.table_id
    web, worker = parts
    lobby = json.loads(web["messages/lobby.en.json"]) | {"home.pitch": "Second edition"}
    game = python.unzipped(io.BytesIO(worker["game.zip"])) | {"edition.txt": b"second"}
    web = web | {"messages/lobby.en.json": json.dumps(lobby).encode()}
    build.write(build.app_files(web, worker | {"game.zip": python.zipped(game)}), tmp_path / "new")

    with AppHost(tmp_path / "new", installed[1].port) as host:
        host.cut = ("game.zip",)
        other = offline.another_tab(f"{host.url}/")
        poll(lambda: sum("game.zip" in path for path in host.asked) > 1)  # it is trying again
        other.sees("app-card", READY)
        host.cut = ()
        other.evaluate("() => dispatchEvent(new Event('online'))")
        other.sees("app-card", "It starts once the game's other tabs are closed")
        offline.page.reload()
        assert (offline.settle(), version(offline), version(other)) == (step, old, old)

        offline.evaluate("() => { location.hash = '#/' }")
        for tab in (offline, other):
            expect(tab.page.get_by_text("Second edition")).to_be_visible()
        other.until(f"async (old) => !(await ({STORED})()).some(url => url.includes(old))", old)
    assert not any("pyodide" in path or "nets" in path for path in host.asked)

    offline.go(f"table/{table}")
    assert offline.settle() == step
    assert play(offline, GAME[3]) > step
    edition = worker_of(offline).evaluate("pyodide.FS.readFile('/app/edition.txt').length")
    assert edition == len("second")


def test_a_version_that_cannot_start_gives_way_to_the_next(
    offline, installed, parts, built, tmp_path
):
    two_people(offline)
    step, table = play(offline, GAME[2]), offline.table_id
    web, worker = parts
    build.write(build.app_files(web | {"js/app/status.js": b"(oops"}, worker), tmp_path / "broken")
    offline.expects_refusals = True
    # The worst moment to leave: it has dropped its files, and its page is still stored.
    offline.context.add_init_script(
        """if (!sessionStorage.isStopped) {
            const drop = Cache.prototype.delete;
            Cache.prototype.delete = function (file) {
                if (!String(file).endsWith("/")) return drop.call(this, file);
                sessionStorage.isStopped = document.body.dataset.stopped = true;
                return new Promise(() => {});
            };
        }"""
    )
    with AppHost(tmp_path / "broken", installed[1].port) as host:
        offline.evaluate("() => { location.hash = '#/'; dispatchEvent(new Event('online')) }")
        expect(offline.page.locator("[data-stopped] .unloaded")).to_be_attached()
        host.folder = built
        offline.page.reload(wait_until="commit")
        expect(offline.page.locator("app-card")).to_contain_text(READY)
    assert all("/js/app/boot.js" in error for error in offline.errors)
    offline.errors.clear()
    offline.go(f"table/{table}")
    offline.page.reload()
    assert offline.settle() == step


def test_the_stores_suite_passes_on_indexed_db(offline):
    names = [name for name in vars(store_suite) if name.startswith("test_")]
    passed = worker_of(offline).evaluate(
        """async ([suite, names]) => {
            const [{ transact }, { operate }] =
                await Promise.all([import("./database.js"), import("./store.js")]);
            pyodide.runPython(suite);
            const { DeviceStore } = pyodide.pyimport("goldener_drache.device.store");
            const passed = [];
            for (const name of names) {
                const empty = async (...stores) => stores.map((store) => store.clear());
                const all = ["tables", "entries", "items", "unsent"];
                await transact("readwrite", all, empty);
                await pyodide.globals.get(name)(DeviceStore(operate));
                passed.push(name);
            }
            return passed;
        }""",
        [inspect.getsource(store_suite), names],
    )
    assert passed == names != []


def test_three_households_on_indexed_db_end_alike_in_any_order_of_merges(offline):
    sources = {module.__name__: inspect.getsource(module) for module in (homes, merge_suite)}
    counted = worker_of(offline).evaluate(
        """async ([sources, program]) => {
            const { operate } = await import("./store.js");
            const globals = pyodide.toPy({ sources, operate });
            return pyodide.runPythonAsync(program, { globals });
        }""",
        [
            sources,
            """if True:
            import sys, types
            from goldener_drache.device.store import DeviceStore
            for name, source in sources.items():
                sys.modules[name] = suite = types.ModuleType(name)
                exec(source, vars(suite))
            counted, _ = await suite.check(lambda: DeviceStore(operate), suite.InStep, 1, lives=20)
            """
            + "\ncounted",
        ],
    )
    assert counted


def test_a_player_keeps_the_loss_and_the_new_rival(offline):
    add_player(offline, "Anna")
    rival = resign_a_match(offline)
    offline.go("")
    offline.page.reload()
    offline.sees(".rival-card h2", rival)
    offline.press("Progress")
    offline.sees(".scores", "0 won, 1 lost")
    offline.until(PORTRAITS_DRAWN)


def test_a_store_from_before_there_were_players_keeps_its_games_and_takes_players(offline):
    two_people(offline)
    step, table = play(offline, GAME[2]), offline.table_id
    offline.evaluate(
        f"""async () => {{
            const {{ answer, transact }} = await {MODULE}("app/database.js");
            const read = (...stores) => Promise.all(stores.map((store) => answer(store.getAll())));
            const [heads, log] = await transact("readonly", ["tables", "entries"], read);
            // Both at once, or the worker could open it in between.
            indexedDB.deleteDatabase("drache");
            const opening = indexedDB.open("drache", 1);
            opening.onupgradeneeded = () => {{
                const database = opening.result;
                const create = (name, keyPath) => database.createObjectStore(name, {{ keyPath }});
                const tables = create("tables", "head.table");
                const entries = create("entries", ["table", "number"]);
                tables.createIndex("owners", "owners", {{ multiEntry: true }});
                create("boards", "id").createIndex("owner", "owner");
                create("settings");
                for (const row of heads) tables.put(row);
                for (const row of log) entries.put(row);
            }};
            (await answer(opening)).close();
        }}"""
    )
    offline.page.reload()
    assert (offline.settle(), offline.table_id) == (step, table)
    offline.go("")
    offline.press("Play the computer")
    offline.press("Ready")
    assert offline.gets_a_turn()
    call(offline, "resign", seat=1)
    offline.page.reload()
    offline.sees(".stage[data-phase=over]")
    [you] = call(offline, "outcome")["players"]
    assert you["after"] < you["before"]


def test_a_backup_goes_from_the_app_to_a_server_and_back(offline, visit, tmp_path):
    two_people(offline)
    step, table = play(offline, GAME[2]), offline.table_id
    offline.evaluate("() => { localStorage['drache.lesson'] = '\"storm/0\"' }")
    offline.go("")
    offline.press("Backup")
    from_app = save(offline, "In the file: 1 game.")
    assert offline.misfits() == []
    assert offline.axe() == []

    at_server = visit()
    at_server.expects_refusals = True
    at_server.create_table(["Carla", "Dirk"])
    at_server.go("")
    at_server.press("Backup")
    (tmp_path / "cut").write_bytes(from_app.read_bytes()[:-40])
    restore(at_server, tmp_path / "cut", "Nothing was changed.")
    restore(at_server, from_app, "This came back: 1 game.")
    at_server.sees(".games", "Anna")
    assert at_server.evaluate("() => localStorage['drache.lesson']") == '"storm/0"'
    at_server.go(f"table/{table}")
    assert play(at_server, GAME[3]) == step + 1
    at_server.go("")
    at_server.press("Backup")
    from_server = save(at_server, "In the file: 2 games.")

    restore(offline, from_server, "This came back: 1 game. 1 game got the moves")
    offline.sees(".games", "Carla")
    offline.go(f"table/{table}")
    assert offline.settle() == step + 1


def test_a_page_that_ends_in_mid_write_loses_only_what_it_never_showed(offline):
    two_people(offline)
    step, url = play(offline, GAME[2]), offline.page.url
    # The head and the entry are written, and the transaction is kept from ever committing.
    worker_of(offline).evaluate(
        """() => {
            const { put } = IDBObjectStore.prototype;
            IDBObjectStore.prototype.put = function (row) {
                const stall = () => {
                    globalThis.stalled = true;
                    this.count().onsuccess = stall;
                };
                put.call(this, row).onsuccess = this.name === "entries" ? stall : null;
            };
        }"""
    )
    offline.act(GAME[3])
    poll(lambda: worker_of(offline).evaluate("globalThis.stalled"))
    assert offline.page.locator("[data-step]").get_attribute("data-step") in (str(step), None, "")
    reopened = offline.another_tab("about:blank")
    offline.page.close()
    reopened.open(url)
    assert reopened.settle() == step
    assert play(reopened, GAME[3]) == step + 1


def test_two_tabs_see_each_others_moves_and_one_of_two_rival_moves_stands(offline):
    two_people(offline)
    other = offline.another_tab(offline.page.url)
    step = other.settle()
    send = f"""(action, args) => {{
        window.outcome = {MODULE}("api/transport.js")
            .then(({{ call }}) => call("act", {{ action, ...args }}))
            .then(() => "stored", (error) => error.refusal.code);
    }}"""
    for tab, action in [(offline, GAME[2]), (other, "storm")]:
        tab.evaluate(send, action, {"table": offline.table_id, "seat": 1, "step": step})
    outcomes = {tab.evaluate("() => outcome") for tab in (offline, other)}
    assert outcomes == {"stored", "stale_step"}
    assert offline.settle(step) == other.settle(step) == step + 1
    assert play(other, other.offered()[0]) == offline.settle(step + 1)


def test_what_needs_a_server_is_neither_offered_nor_done(offline):
    two_people(offline)
    offline.press("Menu")
    offline.sees("dialog[open] .seat-options")
    assert offline.page.get_by_role("button", name="Invite").count() == 0
    refusal = f"""async (name, table) => (await {MODULE}("api/transport.js"))
        .call(name, {{ table, seat: 2 }}).catch((error) => error.refusal.code)"""
    for name in ("invitation", "free_seat", "make_link"):  # the last one is no use case
        assert offline.evaluate(refusal, name, offline.table_id) == "needs_server"


def test_a_full_device_is_named_and_the_move_can_be_made_again(offline):
    two_people(offline)
    step = offline.settle()
    worker_of(offline).evaluate(
        """() => {
            const { put } = IDBObjectStore.prototype;
            IDBObjectStore.prototype.put = function (row) {
                if (this.name !== "entries") return put.call(this, row);
                IDBObjectStore.prototype.put = put;
                throw new DOMException("", "QuotaExceededError");
            };
        }"""
    )
    offline.act(GAME[2])
    offline.sees("#notice", "This device is full, so that was not saved.")
    assert play(offline, GAME[2]) == step + 1


def test_games_outlast_local_storage_and_no_two_starts_draw_alike(offline):
    two_people(offline)
    draw = "pyodide.runPython('import random; random.random()')"
    first = worker_of(offline).evaluate(draw)
    offline.evaluate("() => localStorage.clear()")
    offline.page.reload()
    assert worker_of(offline).evaluate(draw) != first
    assert play(offline, GAME[2])


def test_leaving_a_game_ends_the_thinking(offline):
    offline.create_table(["master", "master"])
    offline.settle(2)
    table = offline.table_id
    offline.go("")
    offline.sees(".games li")
    thinking = """pyodide.runPython(`import asyncio
sum("Autoplay" in task.get_coro().__qualname__ for task in asyncio.all_tasks())`)"""
    assert worker_of(offline).evaluate(thinking) == 0
    offline.go(f"table/{table}")
    offline.settle(offline.settle())


def test_undo_and_timers_work(offline):
    offline.create_table(["human", "casual"], actions=SET_UP)
    step = play(offline, "storm")
    assert "storm" not in offline.offered()
    offline.press("Undo")
    offline.settle(step)
    assert "storm" in offline.offered()

    offline.create_table(["Anna", "Ben"], actions=SET_UP, options={"turn_seconds": 1})
    offline.settle(offline.settle())  # with nobody pressing


def test_a_worker_that_dies_is_replaced(offline):
    two_people(offline)
    step = play(offline, GAME[2])
    worker_of(offline).evaluate(
        "void setTimeout(() => pyodide._api.fatal_error(new Error('out of memory')))"
    )
    offline.until(f"() => ({STARTED})() === 2")
    assert any("out of memory" in error for error in offline.errors)
    offline.errors.clear()
    assert play(offline, GAME[3]) == step + 1


def test_a_game_asks_for_lasting_storage_and_keeps_the_screen_awake(offline):
    offline.evaluate(
        """() => {
            window.held = 0;
            navigator.storage.persist = async () => (window.askedToKeep = true);
            navigator.wakeLock.request = async () => (held++, { release: () => held-- });
        }"""
    )
    two_people(offline)
    offline.until("() => held === 1 && window.askedToKeep")
    offline.go("")
    offline.until("() => held === 0")


def test_the_other_screens_need_no_server(offline, tmp_path):
    offline.go("rules")
    offline.sees(".chapter .board")
    offline.go("tutorial")
    offline.sees("[data-mode=task]")

    offline.go("boards/sprint")
    trace_a_photo(offline)
    offline.press("It fits")
    offline.click(".cells [data-field='b3']")
    offline.sees(".board-check", "This board is ready to play.")
    offline.press("Start the test")
    offline.sees(".heat text")
    offline.press("Save")
    offline.sees("#notice", "The board is saved.")

    offline.create_table(["Jürgen", "Zoë"], actions=GAME[:-1], options={"open_holders": True})
    play(offline, GAME[-1])
    record = call(offline, "record")
    (tmp_path / "old.drache").write_bytes(record.encode("windows-1252"))
    offline.go("record")
    offline.page.locator("input[type=file]").set_input_files(tmp_path / "old.drache")
    offline.sees(".seat", "Jürgen")

    (tmp_path / "drawn.csv").write_text("1,2,3,4,5,5\n.,.,.,.,.,.\n.,.,G,.,.,.\n")
    offline.go("boards")
    offline.sees(".gallery.own h3")
    offline.page.locator("input[type=file]").set_input_files(tmp_path / "drawn.csv")
    offline.sees(".board-check", "This board is ready to play.")

    offline.go("new")
    who = offline.page.locator(".players select[name=who]").last
    for answer, kind in (("Close", who.input_value()), ("Share this screen", "human")):
        who.select_option("open")
        offline.sees("dialog[open] a[href='https://drache.example']", "Open drache.example")
        offline.press(answer)
        expect(who).to_have_value(kind)

    offline.go("")
    offline.press("Install")
    offline.sees("dialog[open]", "it works in flight mode")
    offline.press("Close")
    notices = offline.evaluate(
        "async () => (await fetch(document.querySelector('[href*=licences]').href)).text()"
    )
    for name in (
        "Mozilla Public License",
        "Python Software Foundation",
        "NumPy",
        "cattrs",
        "numba",
    ):
        assert name in notices


def test_neither_page_nor_worker_runs_text_as_code(offline):
    # Each from a task of its own, since the browser's tools are exempt from the policy.
    attempt = """() => new Promise((resolve) => setTimeout(() => {
        try { resolve(eval("'ran'")) } catch (error) { resolve(error.name) }
    }))"""
    assert worker_of(offline).evaluate(attempt) == offline.evaluate(attempt) == "EvalError"


@pytest.mark.parametrize(
    ("lack", "reason"),
    [
        ("Object.defineProperty(window, 'isSecureContext', { value: false })", "is not secure"),
        ("delete window.WebAssembly", "WebAssembly is switched off"),
        ("WebAssembly.validate = () => false", "This browser is too old."),
        ("delete Navigator.prototype.serviceWorker", "does not let the game store anything"),
    ],
)
def test_a_browser_that_cannot_run_it_is_told_why(browser, built, lack, reason):
    with AppHost(built) as host:
        visitor = Visitor(browser, host.url)
        visitor.context.add_init_script(lack)
        visitor.go("")
        visitor.sees("[role=alert]", reason)
        visitor.close()
    assert visitor.errors == []


def test_the_servers_page_loads_none_of_the_app(visit):
    loaded = visit().evaluate("() => performance.getEntriesByType('resource').map((r) => r.name)")
    assert any("/js/screens/" in url for url in loaded)
    assert not any("/app/" in url or "/app." in url for url in loaded)
