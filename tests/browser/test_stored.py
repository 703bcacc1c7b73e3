"""A browser that used the release keeps its settings, games, boards and place in the tutorial."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.stored.release import TABLES, released_server, text

STORED = json.loads(text("local-storage.json"))


@pytest.fixture(scope="module")
def released(tmp_path_factory):
    with released_server(tmp_path_factory.mktemp("released")) as server:
        yield server


@pytest.fixture
def returning(visit, released):
    settings = {name.removeprefix("drache."): json.loads(value) for name, value in STORED.items()}
    return visit(url=released.url, settings=settings, color_scheme="light")


def test_the_settings_are_as_they_were_left(returning):
    page = returning.page
    expect(page.locator("html")).to_have_attribute("lang", "nl")
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")
    expect(page.locator(".rival-card")).to_have_attribute("data-level", "casual")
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
