"""Lessons from a game. They have two players, whose search does not change."""

import re

from playwright.sync_api import expect

from tests.browser.test_coach import choose_file, expect_position
from tests.coach.games import BLUNDER, THROWN_AWAY, listed

SMALLEST, SIDEWAYS = (320, 568), (568, 320)
AT = BLUNDER - 2


def test_a_lost_game_opens_at_its_turning_point_where_the_better_move_is_found(visit):
    player = visit(size=SMALLEST, touch=True)
    page, card = player.page, player.page.locator(".lesson-card")
    player.create_table(["Anna", "master"], actions=listed(THROWN_AWAY)[: BLUNDER + 6])
    player.press("Review")
    expect(player.status).to_have_text("Turning point")
    expect(card).to_contain_text("You had a sure win here.")
    expect(page.locator(".arrow:not(.trace), .spot, .graph, .verdict")).to_have_count(0)
    assert (player.misfits(), player.axe()) == ([], [])

    player.press(player.seat(2))
    expect(card).to_contain_text("That is what you played in the game. Have another go!")
    player.press(page.locator(".target[data-dragon='1']"))
    expect(card.locator(".shown")).to_have_text("You found it: fly west to f10! That wins at once.")
    expect(player.dragon(1)).to_have_attribute("data-field", "f10")

    player.press("Played")
    expect(page.locator(".idea[aria-current]")).to_contain_text(
        "reaches gold before it is your turn again."
    )
    expect(player.status).to_have_text("What you played")
    expect(page.locator(".spot")).to_have_attribute("data-field", re.compile("[ef]10"))
    assert (player.misfits(), player.axe()) == ([], [])
    player.resize(SIDEWAYS)
    assert player.misfits() == []

    expect(page).to_have_url(re.compile(f"lesson={AT}$"))
    player.press("Whole game")
    expect_position(player, AT)
    player.press("Lessons")
    expect(page.locator("dialog .moment").first).to_contain_text("Turning pointRound 6Found")


def test_both_lines_play_by_themselves_and_are_read_out(visit):
    reader = visit("record", settings={"speed": "fast"})
    page, spoken = reader.page, reader.page.locator("#announcer")
    choose_file(reader, THROWN_AWAY.encode())
    reader.press("Red")
    expect(page.locator(".status")).to_be_focused()
    expect(spoken).to_contain_text("You had a sure win here.")
    reader.press_key("h")
    expect(spoken).to_contain_text("Red flies west to f10.")
    expect(spoken).to_contain_text("Played: blow Green west to c6. Then Green can win.")

    reader.press_key("b")
    expect(reader.status).to_have_text("The better move")
    expect(reader.dragon(1)).to_have_attribute("data-field", "f10")
    reader.press_key("ArrowLeft")
    expect(reader.dragon(1)).to_have_attribute("data-field", "g10")
    reader.press_key("n")
    expect(page.locator(".status")).to_contain_text("Lesson 2 of")


def test_no_lesson_takes_the_board_from_someone_who_browses(visit):
    reader = visit("record")
    page, held = reader.page, []
    page.route("**/api/reviews", lambda route: held.append(route), times=1)
    choose_file(reader, f'[Level2 "casual"]\n{THROWN_AWAY}'.encode())
    expect(page.locator(".invitation")).to_contain_text("Looking for what you can learn")
    reader.press("One step on")
    expect_position(reader, 1)
    held[0].continue_()
    reader.sees("[data-reviewed=true]")
    expect(page.locator(".invitation, .learning")).to_have_count(0)
    reader.press("Lessons")
    expect(reader.status).to_have_text("Turning point")
