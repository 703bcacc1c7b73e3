"""Whose browser this is: the cookie that keeps its key, and links that bring another."""

import secrets
import threading
from contextlib import closing
from http.client import HTTPConnection
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from harness.browser.base import poll
from harness.browser.playing import add_player
from harness.browser.visitor import PHONE
from harness.servers import Server

COOKIE = "**/api/keys/cookie"
KEY = "() => JSON.parse(localStorage['drache.keys'])[0]"


def a_week_passes(visitor, path=""):
    """Safari deletes what scripts have stored."""
    visitor.open(f"{visitor.url}/static/icons/icon.svg")
    visitor.evaluate("() => localStorage.clear()")
    visitor.go(path)


def cookie_has(visitor, key):
    poll(lambda: any(one["value"].startswith(key) for one in visitor.context.cookies()))


@pytest.fixture
def own_server(tmp_path):
    with Server(tmp_path) as server:
        yield server


def test_a_seat_outlasts_what_scripts_have_stored(anyone, server):
    anyone.start(server.url, PHONE)
    anyone.create_table(["Anna", "casual"])
    key, path = anyone.evaluate(KEY), anyone.evaluate("() => location.hash.slice(2)")
    a_week_passes(anyone, path)
    anyone.sees(".actions [data-action=ready]")
    assert anyone.evaluate(KEY) == key


def test_what_was_made_under_a_fresh_key_joins_the_cookies_household(visit):
    visitor = visit()
    visitor.expects_refusals = True
    add_player(visitor, "Anna")
    key = visitor.evaluate(KEY)
    visitor.page.route(COOKIE, lambda route: route.abort())
    a_week_passes(visitor)
    add_player(visitor, "Ben")
    visitor.create_table(["Cem", "casual"])
    assert visitor.evaluate(KEY) != key
    visitor.page.unroute(COOKIE)
    visitor.go("")
    visitor.page.reload()
    visitor.until(f"(key) => ({KEY})() === key", key)
    a_week_passes(visitor)
    visitor.sees(".games", "Cem")
    visitor.click(".who button")
    for name in ("Anna", "Ben"):
        visitor.sees("dialog", name)
    [cookie] = visitor.context.cookies()
    assert (cookie["path"], cookie["httpOnly"], cookie["sameSite"]) == ("/api/keys", True, "Strict")


def test_a_visit_that_has_a_key_does_not_wait_for_the_cookie(visit):
    visitor, held = visit(), []
    visitor.page.route(COOKIE, lambda route: held.append(route))
    visitor.page.clock.install()
    visitor.page.clock.pause_at("2100-01-01")  # so the page cannot give up waiting
    visitor.page.reload()
    expect(visitor.page.locator(".rival-card")).to_be_visible()
    poll(lambda: visitor.evaluate(KEY) and held)[-1].continue_()


def test_a_strangers_link_asks_even_a_fresh_browser_and_only_yes_takes_it(visit):
    visitor, strangers = visit(size=PHONE), secrets.token_hex(16)
    own, link = visitor.evaluate(KEY), f"{visitor.url}/#key={strangers}"
    visitor.open(link)
    visitor.sees("dialog", "your secret stones too")
    assert (visitor.axe(), visitor.misfits()) == ([], [])
    visitor.press_key("Enter")
    expect(visitor.page.locator("dialog")).to_have_count(0)
    assert strangers not in visitor.evaluate("() => JSON.stringify([localStorage, location.href])")
    assert visitor.evaluate(KEY) == own

    visitor.open(link)
    visitor.press("Yes, share")
    cookie_has(visitor, strangers)
    a_week_passes(visitor)
    assert visitor.evaluate(KEY) == strangers
    visitor.open(link)
    visitor.until("() => location.hash === '#/' && !document.querySelector('[aria-busy=true]')")
    assert visitor.count("dialog") == 0


def test_the_link_that_drache_opens_asks_only_a_browser_that_has_something(visit, own_server):
    link = f"{own_server.url}/#key={own_server.owner_key}"
    fresh, used = visit(), visit(url=own_server.url)
    fresh.open(link)
    fresh.sees(".rival-card")
    assert (fresh.evaluate(KEY), fresh.count("dialog")) == (own_server.owner_key, 0)

    add_player(used, "Anna")
    key = used.evaluate(KEY)
    used.open(f"{used.url}/static/icons/icon.svg")
    used.evaluate("() => localStorage.clear()")
    used.open(link)
    used.sees("dialog", "this computer's players")
    used.press("No")
    used.sees(".who", "Anna")
    assert used.evaluate(KEY) == key


def test_the_owners_key_is_a_strangers_at_any_other_address(visit, own_server):
    visitor = visit(url=f"http://drache.localhost:{own_server.port}")
    visitor.open(f"{visitor.url}/#key={own_server.owner_key}")
    visitor.sees("dialog", "whoever sent this link")


def test_behind_a_proxys_path_the_cookie_stays_under_that_path(visit, server):
    class Proxy(BaseHTTPRequestHandler):
        def do_GET(self):
            body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            with closing(HTTPConnection("127.0.0.1", server.port)) as behind:
                behind.request(self.command, self.path.removeprefix("/drache"), body, self.headers)
                answer = behind.getresponse()
                self.send_response_only(answer.status)
                for header in answer.getheaders():
                    self.send_header(*header)
                self.end_headers()
                self.wfile.write(answer.read())

        def do_POST(self):
            self.do_GET()

    with ThreadingHTTPServer(("127.0.0.1", 0), Proxy) as proxy:
        proxy.socket.listen(64)
        threading.Thread(target=proxy.serve_forever, daemon=True).start()
        visitor = visit(url=f"http://127.0.0.1:{proxy.server_port}/drache")
        cookie_has(visitor, key := visitor.evaluate(KEY))
        a_week_passes(visitor)
        assert visitor.evaluate(KEY) == key
        assert [cookie["path"] for cookie in visitor.context.cookies()] == ["/drache/api/keys"]
        visitor.open("about:blank")
        proxy.shutdown()
