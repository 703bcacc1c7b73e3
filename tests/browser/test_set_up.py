"""The flight that an order would give, and dealing for everyone at a screen."""

import pytest
from playwright.sync_api import expect

from harness.browser.playing import winds_in
from harness.browser.visitor import PHONE


def test_the_board_draws_the_flight_of_the_order_on_the_screen(visit):
    player = visit(size=PHONE)
    player.create_table(["human", "beginner"])
    page, slots = player.page, player.page.locator("button.slot")
    expect(page.locator(".arrow-label")).to_have_text(["1", "2", "3"])
    for place, wind in enumerate(["N", "S", "SE"], start=1):
        found = winds_in(page.locator(".arranging")).index(wind)
        if found != place:
            player.press(slots.nth(found))
            player.press(slots.nth(place))
    expect(page.locator(".good-order strong:not(.pending)")).to_have_text("This one: 2 of 3.")
    expect(page.locator(".arrow-label.blocked")).to_have_text("1")
    expect(page.locator(".nests")).to_have_css("opacity", "1")
    assert player.misfits() == []

    player.press("Ready")
    expect(page.locator(".nests")).to_have_css("opacity", "0")
    expect(page.locator(".arrow-label")).to_have_count(0)


@pytest.mark.parametrize("open_holders", [False, True])
def test_one_press_deals_for_everyone_at_the_screen(visit, open_holders):
    screen = visit(size=PHONE)
    seats = ["Anna", "Ben", "casual", "Dirk", "Emma"]
    screen.create_table(seats, options={"open_holders": open_holders})
    assert screen.misfits() == []
    screen.press("Sort for everyone")
    screen.sees(".stage[data-phase='play']")
    expect(screen.notice).to_be_empty()


def test_dealing_keeps_an_order_that_its_player_has_made(visit):
    screen = visit()
    screen.create_table(["Anna", "Ben"])
    screen.press("Open the curtain")
    slots = screen.page.locator("button.slot")
    screen.press(slots.first)
    screen.press(slots.nth(1))
    order = winds_in(screen.page.locator(".arranging"))
    screen.press("Hide")
    expect(screen.page.locator(".arrow")).to_have_count(0)
    screen.press("Sort for everyone")
    screen.settle(1)
    screen.press("Peek")
    expect(screen.action("peek")).to_have_text("Hide")
    assert winds_in(screen.page.locator(".holder")) == order[1:]


def test_an_order_comes_although_the_first_answer_never_does(visit):
    player = visit()
    player.page.route("**/suggestion", lambda route: None, times=1)
    player.create_table(["human", "beginner"])
    player.press("Ready")
    player.sees(".stage[data-phase='play']")


@pytest.mark.parametrize("rival", ["beginner", "Ben"])
def test_an_order_survives_a_reload_and_follows_a_second_tab(visit, rival):
    def look(visitor):
        if rival == "Ben":
            visitor.sees(".curtain")
            assert not any(winds_in(visitor.page.locator("body")))
            visitor.press("Open the curtain")
        visitor.sees(".good-order strong:not(.pending)")
        return winds_in(visitor.page.locator(".arranging"))

    def swap(visitor):
        slots = visitor.page.locator("button.slot")
        visitor.press(slots.first)
        visitor.press(slots.last)
        visitor.sees(".good-order strong:not(.pending)")
        return winds_in(visitor.page.locator(".arranging"))

    player = visit()
    player.create_table(["Anna", rival])
    first, swapped = look(player), swap(player)
    player.page.reload()
    assert look(player) == swapped != first

    tab = player.another_tab(player.page.url)
    assert (look(tab), swap(tab)) == (swapped, first)
    expect(player.page.locator("button.slot .stone").first).to_have_attribute("data-wind", first[0])
