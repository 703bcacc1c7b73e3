"""The app with its server. Flight mode is a server that has been killed."""

import shutil
import signal

import pytest

from app_builder import build
from harness.browser.base import MODULE, poll
from harness.browser.playing import START, notation, play, scripted_game
from harness.browser.visitor import PHONE
from harness.servers import Server
from tests.browser import webkit
from tests.browser.app import READY, STARTED, call, version

# The next step reaches the server, and its answer is lost.
LOSE_AN_ANSWER = """() => {
    const real = fetch;
    window.fetch = async (url, sent) => {
        const answer = await real(url, sent);
        if (!String(url).endsWith("my/steps")) return answer;
        window.fetch = real;
        window.isLost = true;
        throw new TypeError("the line is cut");
    };
}"""
LAST_STEP = f"(await (await {MODULE}('app/positions.js')).lastPosition(id))?.step"
# What Safari does after a week. It leaves the cookie.
WIPE = """async () => {
    localStorage.clear();
    for (const name of await caches.keys()) await caches.delete(name);
    for (const one of await navigator.serviceWorker.getRegistrations()) await one.unregister();
    await new Promise((done) => { indexedDB.deleteDatabase("drache").onsuccess = done });
}"""


@pytest.fixture
def home(built, tmp_path):
    with Server(tmp_path, "--no-rate-limit", "--app", str(built)) as running:
        yield running


@pytest.fixture
def phone(visit, home):
    def arrive(path="", **options):
        visitor = visit(path, url=home.url, size=PHONE, **options)
        visitor.expects_refusals = True
        return visitor

    return arrive


def ask(visitor, name, /, **args):
    function = f"async (...given) => (await {MODULE}('api/transport.js')).call(...given)"
    return visitor.evaluate(function, name, args)


def at_home(visitor):
    visitor.until("() => JSON.parse(localStorage['drache.at_home'] ?? '[]').length")


def progress(visitor):
    players = ask(visitor, "my_players")["players"]
    games = sorted((row["played"], row["phase"]) for row in ask(visitor, "my_tables")["tables"])
    return [(one["name"], one["played"], one["rating"]) for one in players], games


def alike(*visitors):
    """Wait until their steps have made them so. Returns what they all have."""

    def look():
        for visitor in visitors:
            visitor.evaluate("() => void dispatchEvent(new Event('online'))")
        first, *others = map(progress, visitors)
        return all(other == first for other in others) and first

    return poll(look)


def open_table(visitor, table):
    visitor.go("")
    visitor.open(f"{visitor.url}/#/table/{table}")
    return visitor.settle()


def test_two_devices_lose_nothing_through_bad_luck(phone, home, tmp_path):
    if not webkit.is_installed():
        pytest.skip("webkit is not installed: see docs/contributing.md")
    first = phone()
    anna, ben = (ask(first, "add_player", name=name)["id"] for name in ("Anna", "Ben"))
    seats = [{"kind": "human", "player": player} for player in (anna, ben)]
    first.create_table(seats, options={"open_holders": True})
    table = first.table_id
    for seat in (1, 2):
        call(first, "act", seat=seat, step=seat - 1, action=START)
    with webkit.launch() as second:
        keys = first.evaluate("() => JSON.parse(localStorage['drache.keys'])")
        second.start(home.url, PHONE, {"keys": keys}, icons="icons")
        for device in (first, second):
            at_home(device)
        alike(first, second)
        home.stop()
        shutil.copytree(home.data, tmp_path / "last week")

        # Both play on in one game, and one deletes the player who then loses on the other.
        for device, action in ((first, "move 1"), (second, "move 2")):
            open_table(device, table)
            play(device, action)
        ask(first, "delete_player", player=ben)
        ask(second, "resign", table=table, seat=2)
        second.evaluate(LOSE_AN_ANSWER)
        home.start()
        players, games = expected = alike(first, second)
        assert second.evaluate("() => isLost")
        assert [player[:2] for player in players] == [("Anna", 1)]
        assert sorted(phase for _, phase in games) == ["over", "play"]

        home.kill()
        shutil.rmtree(home.data)
        shutil.copytree(tmp_path / "last week", home.data)
        home.start()
        first.evaluate(LOSE_AN_ANSWER)
        second.open(f"{home.url}/icons/icon.svg")
        second.evaluate(WIPE)
        second.go("")
        assert alike(first, second) == expected
        at_home(second)
        home.kill()
        assert progress(second) == expected
        assert second.errors == []


def test_an_app_goes_online_only_with_a_server_of_its_own_version(
    phone, home, parts, tmp_path, monkeypatch
):
    def serve(edition, *arguments):
        home.kill()
        home.arguments = ("--no-rate-limit", *arguments)
        about = "from goldener_drache.service import about"
        start = "from goldener_drache import cli; cli.main()"
        home.program = ("-c", f"{about}; about.EDITION = {edition}; {start}")
        home.start()
        visitor.evaluate("() => void setTimeout(() => dispatchEvent(new Event('online')))")

    old_app = home.arguments[1:]
    serve_plain = home.arguments[:1]
    home.stop()
    home.arguments = serve_plain
    home.start()
    visitor = phone()
    ask(visitor, "add_player", name="Anna")
    serve(build.EDITION, *old_app)
    visitor.page.reload()
    visitor.sees("app-card", READY)
    visitor.sees(".who", "Anna")
    old, edition = version(visitor), build.EDITION

    home.kill()
    ask(visitor, "add_player", name="Ben")
    monkeypatch.setattr(build, "EDITION", edition + 1)
    build.write(build.app_files(parts[0] | {"new.txt": b"new"}, parts[1]), tmp_path / "new")
    with visitor.page.expect_event("load"):
        serve(edition + 1, "--app", str(tmp_path / "new"))
    visitor.sees("app-card", "A copy of your players and games is kept on this server")
    new = version(visitor)
    assert new != old

    serve(edition, *old_app)
    visitor.sees("app-card", "This app is newer than its server")
    ask(visitor, "add_player", name="Cas")
    visitor.page.reload()
    visitor.sees("app-card", "This app is newer than its server")
    assert version(visitor) == new

    serve(edition + 1)
    visitor.press("Delete the copy")
    visitor.press("Delete the copy")
    visitor.sees("app-card", "This server keeps no copy")
    on_server = f"""async () => (await (await {MODULE}("api/http.js")).http
        .call("my_players", {{}}, JSON.parse(localStorage["drache.keys"])[0])).players.length"""
    assert (visitor.evaluate(on_server), len(progress(visitor)[0])) == (0, 3)
    visitor.press("Keep a copy")
    visitor.until(on_server)

    serve(edition + 2)
    with visitor.page.expect_event("load"):
        visitor.press("Open its page")
    visitor.sees(".who", "Anna")
    assert (version(visitor), len(progress(visitor)[0])) == (None, 3)


def test_three_phones_play_together_and_alone_and_a_fourth_shows_the_same(phone, home):
    # The first move does not wait for Python, and the game goes on when the server has gone.
    host = phone()
    host.context.route("**/python/**", lambda route: route.abort())
    host.press("Play the computer")
    host.press("Ready")
    assert host.gets_a_turn()
    play(host, host.offered()[0])
    # Until Python is here nothing works offline, and the game is listed again with the network.
    host.context.set_offline(True)
    host.evaluate("() => void (location.hash = '#/')")
    host.sees("#notice", "The server does not answer.")
    host.context.set_offline(False)
    host.press("Go on")
    assert not host.evaluate(STARTED)
    host.context.unroute("**/python/**")
    host.evaluate("() => void dispatchEvent(new Event('online'))")
    at_home(host)
    home.kill()
    assert host.gets_a_turn()
    play(host, host.offered()[0])
    call(host, "resign", seat=call(host, "read_table", screen=True)["holds"][0])
    host.sees(".gains")
    home.start()

    (anna,) = ask(host, "my_players")["players"]
    host.create_table([{"kind": "human", "player": anna["id"]}, "open", "open"])
    table, phones = host.table_id, [host]
    for name in ("Ben", "Cas"):
        phones.append(guest := phone(f"table/{table}"))
        guest.page.get_by_label("Your name").fill(name)
        guest.press_key("Enter")
        guest.sees(".arranging")
    *moments, end = scripted_game(3, seed=32)
    actions = [*enumerate(zip(moments, notation(end), strict=True))]

    def act(some):
        for step, (game, action) in some:
            call(
                phones[game.to_act - 1],
                "act",
                table=table,
                seat=game.to_act,
                step=step,
                action=action,
            )

    act(actions[:3])
    for one in phones:
        at_home(one)
        one.go("")
    host.sees("ul.games li:nth-child(2)")
    host.until(f"async (id) => ({LAST_STEP}) === 3", table)
    home.process.send_signal(signal.SIGSTOP)  # a dead Wi-Fi: nothing is refused, and nothing comes
    assert open_table(host, table) == 3
    assert host.status.inner_text() == "No connection"
    host.go("")
    home.process.send_signal(signal.SIGCONT)
    act(actions[3:-1])
    for one in phones:
        open_table(one, table)
    act(actions[-1:])
    for one in phones:
        one.sees(".gains")
        assert call(one, "outcome")["players"][0]["unrated"] is None

    home.kill()
    for one in phones:
        one.go("")
        one.press("Play the computer")
        one.press("Ready")
        assert one.gets_a_turn()
        call(one, "resign", seat=call(one, "read_table", screen=True)["holds"][0])
    assert [progress(one)[0][0][1] for one in phones] == [3, 2, 2]
    home.start()

    offer = ask(phones[1], "offer_pairing", kind={"make": "android"})
    fourth = phone(f"join/{offer['code']}")
    for name in ("Continue", "Yes, it is mine"):
        fourth.press(name)
    ask(phones[1], "answer_pairing", pairing=offer["pairing"]["id"], agree=True)
    fourth.press("OK")
    at_home(fourth)
    shared = alike(phones[1], fourth)
    assert shared[0][0][:2] == ("Ben", 2)

    # An app that is taken off keeps what it has.
    ask(fourth, "take_device_off", device=ask(fourth, "my_devices")["devices"][0]["id"])
    phones[1].evaluate("() => void dispatchEvent(new Event('online'))")
    phones[1].sees("dialog", "This device has been taken off")
    assert progress(phones[1]) == shared

    # A game that began on one screen moves to the server with a seat.
    host.go("")
    host.create_table(["Anna", "Cas"], actions=[START, START], options={"open_holders": True})
    phones[2].go("")
    phones[2].open(call(host, "seat_link", seat=2)["url"])
    phones[2].click(".page:not(.home) button.primary, dialog button.primary")
    phones[2].settle()
    assert phones[2].settle(play(host, "move 1") - 1)
