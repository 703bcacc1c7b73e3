"""Every wait of the offline app ends: in the result, or in the true cause and a way on."""

import io
import shutil
from contextlib import closing

import pytest
from playwright.sync_api import Error, expect

from app_builder import build, python
from harness.browser.app_host import AppHost
from harness.browser.base import MODULE, poll
from harness.browser.chromium import Profile
from harness.browser.playing import add_player, play
from harness.browser.visitor import PHONE, Visitor
from tests.browser.app import GAME, READY, STARTED, call, two_people, version, worker_of
from tests.browser.solving import puzzle_shown, solve

SPOIL = """async (name) => {
    const cache = await caches.open((await caches.keys())[0]);
    const file = (await cache.keys()).find(({ url }) => url.endsWith(name));
    await cache.put(file, new Response("(oops", await cache.match(file)));
}"""


def reloads(visitor, cause):
    """Do something, and wait until the page has loaded again."""
    visitor.evaluate("() => { window.isOld = true }")
    cause()

    def is_new():
        try:
            return visitor.evaluate("() => !window.isOld")
        except Error:  # the page is just leaving
            return False

    poll(is_new)


def test_the_full_chromium_finds_the_manifest_and_icons_offline(browser, built, tmp_path):
    with AppHost(built) as host, closing(Visitor(Profile(browser, tmp_path, True), host.url)) as on:
        on.go("")
        on.sees("app-card", READY)
    with closing(Visitor(Profile(browser, tmp_path, True), host.url)) as off:
        off.go("")
        tools = off.context.new_cdp_session(off.page)
        assert '"start_url": "./"' in tools.send("Page.getAppManifest")["data"]
        assert tools.send("Page.getInstallabilityErrors")["installabilityErrors"] == []
        off.press("Play the computer")
        off.press("Ready")
        assert off.gets_a_turn()
    assert on.errors == off.errors == []


def test_a_first_visit_by_a_link_reaches_its_screen_and_a_puzzle_is_worth_keeping(browser, built):
    with AppHost(built) as host, closing(Visitor(browser, host.url)) as visitor:
        visitor.context.add_init_script("navigator.storage.persist = () => (window.kept = true)")
        visitor.go("puzzles/daily")
        solve(visitor, puzzle_shown(visitor))
        visitor.until("() => window.kept")
    assert visitor.errors == []


def test_a_stuck_download_leaves_the_rules_and_a_way_home_and_makes_one_game(visit, built):
    with AppHost(built) as host:
        host.cut = ("pyodide.asm.wasm",)
        visitor = visit("rules", url=host.url, size=PHONE)
        visitor.expects_refusals = True
        visitor.sees(".chapter .board")
        visitor.go("")
        visitor.press("Play the computer")
        visitor.sees("#app-wait", "The download stopped at")
        visitor.evaluate("() => { location.hash = '#/puzzles/daily' }")
        visitor.until("() => !document.querySelector('h1')")
        visitor.click("#app-wait a", "Home")
        visitor.sees("app-card", "The download stopped at")
        expect(visitor.page.locator("#app-wait")).to_be_empty()
        visitor.press("Play the computer")
        visitor.sees("#app-wait", "The download stopped at")
        host.cut = ()
        visitor.evaluate("() => dispatchEvent(new Event('online'))")
        visitor.press("Ready")
        visitor.go("")
        visitor.sees(".games li")
        assert visitor.count(".games li") == 1


@pytest.mark.parametrize("lacking", ["icon-512.png", "nets.zip"])
def test_a_hint_comes_though_the_host_has_replaced_a_half_stored_version(
    visit, parts, built, tmp_path, lacking
):
    web, worker = parts
    nets = python.unzipped(io.BytesIO(worker["nets.zip"])) | {"edition.txt": b"second"}
    build.write(build.app_files(web, worker | {"nets.zip": python.zipped(nets)}), tmp_path)
    with AppHost(built) as host:
        host.cut = (lacking,)
        visitor = visit(url=host.url, size=PHONE)
        visitor.expects_refusals = True
        old = version(visitor)
        visitor.press("Play the computer")
        visitor.press("Ready")
        assert visitor.gets_a_turn()

        def publish():
            host.folder, host.cut = tmp_path, ()
            visitor.evaluate("() => void setTimeout(() => dispatchEvent(new Event('online')))")

        if lacking == "nets.zip":
            visitor.press("Hint")
            visitor.press("Yes, help me")
            visitor.sees("#app-wait", "The download stopped at")
            shown = visitor.page.locator(".counsel")
            expect(shown).to_have_text("The computer cannot begin yet.", use_inner_text=True)
            box, board = (visitor.page.locator(s).bounding_box() for s in ("#app-wait", ".arena"))
            assert board["y"] <= box["y"] <= board["y"] + board["height"] - box["height"]
            reloads(visitor, publish)
            assert version(visitor) != old
            assert visitor.gets_a_turn()
        else:
            # Without the engine it would change to the new version, and so drop the hint.
            visitor.until(f"async () => (await {MODULE}('app/status.js')).status.state.hasEngine")
            publish()
        visitor.press("Hint")
        visitor.press("Yes, help me")
        visitor.sees(".choices")


def test_too_little_memory_is_named(browser, installed, tmp_path):
    profile = shutil.copytree(installed[0], tmp_path / "profile", symlinks=True)
    small = Profile(browser, profile, flags=["--js-flags=--wasm-max-mem-pages=256"])
    with closing(Visitor(small, installed[1].url, PHONE)) as visitor:
        visitor.go("")
        visitor.sees("app-card", "too little free memory")
        visitor.press("Play the computer")
        visitor.sees("#app-wait", "too little free memory")
        assert visitor.misfits() == []
        reloads(visitor, lambda: visitor.click("#app-wait button", "Try again"))


@pytest.mark.parametrize("name", ["pyodide.asm.wasm", "numpy.zip", "js/app/status.js"])
def test_a_spoiled_file_is_fetched_again(offline, installed, built, name):
    offline.create_table(["human", "level1"], actions=GAME[:2])
    offline.evaluate(SPOIL, name)
    url = offline.page.url
    offline.open("about:blank")
    with AppHost(built, installed[1].port) as host:
        offline.open(url)
        if name == "numpy.zip":
            offline.press("Hint")
            offline.sees("#notice", "Nothing is lost: try again.")
        offline.press("Hint")
        offline.sees(".choices")
        assert any(name in path for path in host.asked)
    offline.errors.clear()


def test_evicted_files_are_missed_aloud_and_come_back(offline, installed, built):
    offline.expects_refusals = True
    offline.sees("app-card", READY)
    worker_of(offline)
    offline.evaluate("async () => caches.delete((await caches.keys())[0])")
    offline.press("Backup")
    offline.sees("#app-wait", "A part of the game is missing on this device.")
    offline.sees("app-card", "It goes on by itself once there is a connection.")
    with AppHost(built, installed[1].port):
        reloads(offline, lambda: offline.evaluate("() => dispatchEvent(new Event('online'))"))
        offline.sees("app-card", READY)
    offline.press("Backup")
    offline.sees("dialog[open]")


def test_a_worker_that_closes_is_replaced_and_a_busy_one_is_not(offline):
    two_people(offline)
    step = offline.settle()
    worker_of(offline).evaluate("void setTimeout(close)")
    offline.until(f"() => ({STARTED})() === 2")
    assert play(offline, GAME[2]) == step + 1

    # A worker that says nothing, and a database that another tab holds, for as long as we like.
    offline.page.clock.install()
    offline.page.reload()
    offline.settle()

    def is_told(words):
        offline.page.clock.run_for(4000)
        return words in offline.page.locator("#app-wait").text_content()

    worker = offline.page.workers[-1]
    worker.evaluate("void ([self.speak, self.postMessage] = [postMessage, () => {}])")
    poll(lambda: is_told("unusually long to answer"))
    worker.evaluate("void (self.postMessage = speak)")
    offline.evaluate(
        f"""async () => {{
            const {{ answer, transact }} = await {MODULE}("app/database.js");
            transact("readwrite", ["tables"], async (tables) => {{
                while (!window.isFree) await answer(tables.count());
            }});
        }}"""
    )
    poll(lambda: is_told("unusually long to open your saved games"))
    offline.evaluate("() => { window.isFree = true }")
    expect(offline.page.locator("#app-wait")).to_be_empty()
    assert play(offline, GAME[3]) == step + 2
    assert offline.page.workers == [worker]


def test_a_lost_database_comes_back_by_a_reload(offline):
    """As when WebKit's network process ends, which also ends a WebDriver session."""
    two_people(offline)
    step = play(offline, GAME[2])
    lose = """() => {
        IDBDatabase.prototype.transaction = IDBFactory.prototype.open = () => {
            throw new DOMException("Connection to Indexed Database server lost.", "UnknownError");
        };
    }"""
    reloads(offline, lambda: worker_of(offline).evaluate(lose))
    assert offline.settle() == step
    assert play(offline, GAME[3]) == step + 1


@pytest.mark.parametrize("anyone", ["webkit"], indirect=True)
def test_webkit_starts_python_without_wasm_gc(anyone, built):
    with AppHost(built) as host:
        anyone.start(host.url, PHONE, icons="icons")
        anyone.sees("app-card", READY)
        # WebDriver cannot look into a worker, so a second Python starts in the page.
        exported = anyone.evaluate(
            f"""async () => {{
                const [names, {{ Instance, instantiate }}] = [[], WebAssembly];
                const note = (made) => (names.push(...Object.keys(made.exports ?? {{}})), made);
                const construct = (_, args) => note(new Instance(...args));
                WebAssembly.Instance = new Proxy(Instance, {{ construct }});
                WebAssembly.instantiate = (...args) => instantiate(...args).then(note);
                const {{ python }} = await (await {MODULE}("app/release.js")).runningRelease();
                await (await {MODULE}("app/python.js")).startPython(python);
                return [...new Set(names)];
            }}"""
        )
    assert set(exported) <= {"f"}  # Emscripten's plain wrapper of a JavaScript function


@pytest.mark.parametrize(("too_much", "losses"), [(1e6, 1), (50e6, 0)])
def test_a_full_device_can_delete_a_running_game(browser, installed, tmp_path, too_much, losses):
    profile = shutil.copytree(installed[0], tmp_path / "profile", symlinks=True)
    url = installed[1].url
    with closing(Visitor(Profile(browser, profile), url)) as visitor:
        visitor.go("")
        visitor.press("Play the computer")
        visitor.press("Ready")
        assert visitor.gets_a_turn()
        table = visitor.table_id
    # Chromium remembers for a while that there was room, so it starts anew.
    with closing(Visitor(Profile(browser, profile), url)) as visitor:
        visitor.open(f"{url}/icons/icon.svg")
        used = visitor.evaluate("async () => (await navigator.storage.estimate()).usage")
        limit = {"origin": url.split("/games")[0], "quotaSize": used - too_much}
        visitor.context.new_cdp_session(visitor.page).send("Storage.overrideQuotaForOrigin", limit)
        visitor.go(f"table/{table}")
        visitor.act("storm")
        visitor.sees("#notice", "This device is full")
        assert call(visitor, "delete_table") == {"id": table}
        assert call(visitor, "my_tables")["tables"] == []
        assert call(visitor, "my_players")["players"][0]["played"] == losses
    assert visitor.errors == []


def test_clearing_local_storage_under_the_open_app_hides_no_player(offline):
    add_player(offline, "Anna")
    keys = offline.evaluate("() => localStorage['drache.keys']")
    offline.evaluate("() => localStorage.clear()")
    offline.go("rules")
    offline.go("")
    offline.press("Play the computer")
    offline.sees(".seat", "Anna")
    offline.page.reload()
    offline.sees(".seat", "Anna")
    assert offline.evaluate("() => localStorage['drache.keys']") == keys


def test_a_refused_wake_lock_is_asked_for_again_at_a_tap(offline):
    offline.evaluate(
        """() => {
            [window.asked, window.held] = [0, 0];
            navigator.wakeLock.request = async () => {
                if (!asked++) throw new DOMException("", "NotAllowedError");
                return held++, { release: () => held-- };
            };
        }"""
    )
    two_people(offline)
    offline.until("() => asked === 1")
    play(offline, GAME[2])
    play(offline, GAME[3])
    assert offline.evaluate("() => [asked, held]") == [2, 1]
