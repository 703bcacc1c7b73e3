from pathlib import Path

import pytest
from playwright.sync_api import expect

from goldener_drache.coach.puzzles.collection import shipped
from goldener_drache.rules.board import Field, Grid
from goldener_drache.rules.stones import STEPS
from harness.browser.visitor import PHONE
from tests.browser.solving import puzzle_shown

MANUAL = Path(__file__).parents[2] / "docs" / "play" / "rules.md"


def field(name):
    return Field(ord(name[0]) - ord("a"), int(name[1:]) - 1)


def exported(reader, name):
    module = f"(await import('./static/js/teach/{name}.js'))"
    return reader.page.evaluate(f"async () => {module}.{name.upper()}")


@pytest.mark.parametrize(
    ("language", "compass", "unofficial"),
    [
        ("en", "N E SE S SW W", "not official"),
        ("nl", "N O ZO Z ZW W", "officieel"),
        ("de", "N O SO S SW W", "nicht offiziell"),
    ],
)
def test_the_rules_in_each_language(visit, language, compass, unofficial):
    reader = visit("rules", size=PHONE, locale=language)
    page = reader.page
    expect(page.locator(".ruling")).to_have_count(MANUAL.read_text("utf-8").count("**Ruling:**"))
    expect(page.locator("[data-chapter='pieces'] .compass")).to_have_text(compass.split())
    expect(page.locator(".chapter:not(:has(.board))")).to_have_attribute("data-chapter", "about")
    for credit in "Wolfgang Riedesser", "FX Schmid", unofficial:
        expect(page.locator("[data-chapter='about']")).to_contain_text(credit)
    assert "undefined" not in page.locator("main").inner_html()
    assert reader.misfits() == []


def test_the_way_to_a_chapter_its_exercise_and_back_to_the_game(visit):
    reader = visit("rules", size=PHONE, touch=True)
    reader.press("Storm")
    expect(reader.page.get_by_role("heading", name="Storm")).to_be_focused()
    expect(reader.page.get_by_role("heading", name="Storm")).to_be_in_viewport()
    assert reader.axe() == []
    reader.press(reader.page.locator("[data-chapter='storm'] a"))
    expect(reader.status).to_have_text("Tap Storm.")

    reader.create_table(["human", "beginner"])
    reader.press("Menu")
    reader.press("Rules")
    expect(reader.page.get_by_role("dialog", name="Rules")).to_be_visible()
    reader.press("About this edition")
    expect(reader.page.get_by_role("button", name="Close").last).to_be_in_viewport()
    assert (reader.axe(), reader.misfits()) == ([], [])
    assert "/table/" in reader.page.url


def test_no_diagram_shows_what_the_rules_forbid(visit):
    reader = visit("rules")
    chapters, advice = exported(reader, "chapters"), exported(reader, "advice")
    diagrams = [shown for chapter in chapters for shown in chapter["diagrams"] if "arrows" in shown]
    diagrams += [piece["diagram"] for piece in advice]
    assert len(diagrams) > 17
    winds = {step: wind.value for wind, step in STEPS.items()}
    for shown in diagrams:
        grid = Grid(tuple(shown["rows"]))
        dragons = {place for place, symbol in grid.symbols.items() if symbol.isdigit()}
        for arrow in shown["arrows"]:
            source, target = field(arrow["source"]), field(arrow["target"])
            wind = winds[target.column - source.column, target.row - source.row]
            assert source in dragons, shown
            can_land = grid.can_land(target) and target not in dragons
            assert can_land == (arrow["kind"] != "blocked"), shown
            if "stones" in shown:
                assert shown["stones"] == {arrow["target"]: wind}, shown
            elif "holder" in shown:
                assert shown["holder"][(arrow["label"] or 1) - 1] == wind, shown
            if arrow["label"]:
                dragons ^= {source, target}


def test_how_to_win_comes_after_the_rules_and_leads_to_fitting_puzzles(visit):
    reader = visit("rules", size=(320, 568), locale="de")
    reader.press("So gewinnst du")
    advice = exported(reader, "advice")
    expect(reader.page.locator(".maxim .board")).to_have_count(len(advice))
    assert (reader.misfits(), reader.axe()) == ([], [])
    themes = {theme for puzzle in shipped().values() for theme in puzzle.themes}
    assert {piece["theme"] for piece in advice if "tutorial" not in piece} <= themes

    reader.click("[data-advice=storm] a")
    assert "storm_missed" in puzzle_shown(reader).themes
    reader.page.go_back()
    expect(reader.page.locator("[data-advice=storm]")).to_be_in_viewport()
