"""The cookie that keeps a browser's owner keys."""

import httpx
import pytest

from harness.clients import ok, refused

OLD, NEW, LINKED = ("o" * 32, "n" * 48, "l" * 43)
PATH = "/api/keys/cookie"


@pytest.fixture
def browser(server):
    with httpx.Client(base_url=server.url, trust_env=False) as client:
        yield client


def visit(browser, *keys, origin="http://home.example"):
    return ok(browser.post(PATH, json={"origin": origin, "keys": keys}))["keys"]


def test_a_fresh_key_never_replaces_the_cookies_and_a_chosen_one_does(browser):
    assert visit(browser) == []
    assert visit(browser, OLD) == visit(browser) == [OLD]
    assert visit(browser, NEW) == visit(browser) == [OLD, NEW]
    assert visit(browser, LINKED, OLD) == visit(browser) == [LINKED, OLD, NEW]


def test_two_servers_on_one_host_keep_their_keys_apart(browser):
    origins = {OLD: "http://home.example:8642", NEW: "http://home.example:8643"}
    for key, origin in origins.items():
        visit(browser, key, origin=origin)
    assert [visit(browser, origin=origin) for origin in origins.values()] == [[OLD], [NEW]]


@pytest.mark.parametrize(("scheme", "more"), [("http", set()), ("https", {"Secure"})])
def test_no_script_and_no_other_site_gets_it(browser, scheme, more):
    answer = browser.post(PATH, json={"origin": f"{scheme}://home.example", "keys": [OLD]})
    _, *attributes = answer.headers["Set-Cookie"].split("; ")
    assert set(attributes) == {"HttpOnly", "SameSite=strict", "Max-Age=34560000", *more}
    assert answer.headers["Cache-Control"] == "no-store"
    as_a_form = browser.post(PATH, content='{"origin": "http://home.example", "keys": []}')
    assert refused(as_a_form) == (422, "not_json")
    asking = {"Origin": "http://home.example:81", "Access-Control-Request-Method": "POST"}
    assert "Access-Control-Allow-Origin" not in browser.options(PATH, headers=asking).headers


def test_it_authorises_nothing(browser):
    visit(browser, OLD)
    cookie = "; ".join(f"{name}={value}" for name, value in browser.cookies.items())
    assert refused(browser.get("/api/my/tables", headers={"Cookie": cookie})) == (401, "key_needed")


def test_only_keys_go_in_and_no_more_than_a_cookie_holds(browser):
    assert visit(browser, "short", f"{OLD}; Domain=example", "é" * 32, origin="é") == []
    assert refused(browser.post(PATH, json={"keys": "none"}))[0] == 422
    many = [f"{number:0128}" for number in range(50)]
    answer = browser.post(PATH, json={"origin": "", "keys": many})
    assert len(answer.headers["Set-Cookie"]) < 4000
    assert ok(answer)["keys"][0] == many[0]


def test_a_key_that_has_ended_leaves_it(browser):
    first, second = ({"X-Owner-Key": letter * 32} for letter in "fs")
    kind = {"kind": {"make": "mac"}}
    offer = browser.post("/api/pairings", json=kind, headers=first).json()
    assert offer["url"].endswith(f"/#/join/{offer['code']}")
    ok(browser.post("/api/pairings/enter", json=kind | {"code": offer["code"]}, headers=second))
    for key in (first, second):
        path = f"/api/pairings/{offer['pairing']['id']}/answer"
        ok(browser.post(path, json={"agree": True}, headers=key))
    assert visit(browser, "f" * 32) == ["f" * 32]
    lost = ok(browser.get("/api/my/devices", headers=second))["devices"][0]["id"]
    ok(browser.delete(f"/api/my/devices/{lost}", headers=second))
    assert refused(browser.get("/api/my/tables", headers=first)) == (401, "key_ended")
    answer = ok(browser.post(PATH, json={"origin": "http://home.example", "keys": ["f" * 32]}))
    assert (answer, list(browser.cookies)) == ({"keys": [], "ended": ["f" * 32]}, [])
