"""A browser that used the release keeps its settings, games, boards and place in the tutorial."""

import json
import re

import pytest
from playwright.sync_api import expect

from harness.browser.app_host import AppHost
from harness.browser.base import MODULE
from harness.browser.playing import play
from harness.browser.visitor import Visitor
from tests.stored.households import HOUSEHOLDS, assert_whole
from tests.stored.release import TABLES, WITH_PLAYERS, released_server, text

STORED = json.loads(text("local-storage.json"))
FILL_THE_APPS_STORE = """async ({ version, stores, localStorage: settings }) => {
    Object.assign(localStorage, settings);
    const opening = indexedDB.open("drache", version);
    opening.onupgradeneeded = () => {
        for (const [name, { keyPath, indexes, rows }] of Object.entries(stores)) {
            const store = opening.result.createObjectStore(name, { keyPath });
            for (const index of indexes) store.createIndex(index.name, index.keyPath, index);
            for (const [key, value] of rows) store.put(value, keyPath ? undefined : key);
        }
    };
    await new Promise((resolve) => { opening.onsuccess = resolve });
    opening.result.close();
}"""


def settings_in(stored):
    return {name.removeprefix("drache."): json.loads(value) for name, value in stored.items()}


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    with released_server(tmp_path_factory.mktemp("released")) as server:
        yield server


@pytest.fixture
def returning(visit, released):
    return visit(url=released.url, settings=settings_in(STORED), color_scheme="light")


def test_the_settings_are_as_they_were_left(returning):
    page = returning.page
    expect(page.locator("html")).to_have_attribute("lang", "nl")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    expect(page.locator(".rival-card")).to_have_attribute("data-level", "level3")
    expect(page.locator(".who")).to_contain_text("Zoë")
    returning.press("Instellingen")
    expect(page.get_by_label("Snelheid van de zetten")).to_have_value("fast")
    expect(page.get_by_label("Geluid")).not_to_be_checked()
    expect(page.get_by_label("Sneltoetsen")).not_to_be_checked()
    returning.go("new")
    expect(page.locator("input[type=text]").first).to_have_value("Zoë")
    returning.go("tutorial")
    expect(page.locator("[data-place='rival/0']")).to_be_attached()


def test_the_seats_under_both_keys_are_still_held(returning):
    expect(returning.page.locator(".games li")).to_have_count(2)
    tables = json.loads(STORED["drache.tables"])
    assert TABLES["joined in the browser"]["id"] in tables
    for table in tables:
        returning.go("")
        returning.go(f"table/{table}")
        expect(returning.action("ready")).to_be_visible()


def test_the_saved_board_and_the_draft_open(returning):
    [draft] = json.loads(STORED["drache.drafts"])
    returning.go("boards")
    expect(returning.page.locator(".gallery li", has_text="Île d'Oma")).to_have_count(1)
    returning.go(f"boards/{draft}")
    expect(returning.page.get_by_label("Naam")).to_have_value("Half done")
    expect(returning.page.locator(".cells [data-field]")).to_have_count(12)
    gold = returning.page.locator(".cells [data-field='b2']")
    expect(gold).to_have_attribute("aria-label", re.compile("b2, Goud"))


def test_who_was_playing_still_is_and_the_earlier_keys_game_opens(visit, tmp_path):
    settings = settings_in(json.loads(text("local-storage.json", WITH_PLAYERS)))
    with released_server(tmp_path, release=WITH_PLAYERS) as server:
        visitor = visit(url=server.url, settings=settings)
        visitor.sees(".who", "Bën")
        visitor.sees(".games", "Dora")
        visitor.go(f"table/{HOUSEHOLDS['past']['names']['earlier']}")
        expect(visitor.page.get_by_role("button", name="Rematch")).to_be_visible()
        visitor.open("about:blank")


def test_the_apps_store_opens_whole_and_its_game_plays_on(browser, built):
    with AppHost(built) as host:
        visitor = Visitor(browser, host.url)
        visitor.open(f"{host.url}/icons/icon.svg")
        visitor.evaluate(FILL_THE_APPS_STORE, json.loads(text("app-store.json", WITH_PLAYERS)))
        visitor.go("")
        visitor.sees(".who", "Bën")
        visitor.sees(".games", "Anna")
        expect(visitor.page.locator("html")).to_have_attribute("data-theme", "dark")

        def ask(name, **args):
            call = f"""async (...args) => {{
                const answer = await (await {MODULE}('api/transport.js')).call(...args);
                return answer.text ? {{ text: await answer.text.text() }} : answer;
            }}"""
            return visitor.evaluate(call, name, args)

        assert_whole(ask, HOUSEHOLDS["app"])
        visitor.go(f"table/{HOUSEHOLDS['app']['names']['running']}")
        assert visitor.gets_a_turn()
        assert play(visitor, "storm")
        visitor.close()
    assert visitor.errors == []
