"""Lessons from a game. They have two players, whose search does not change."""

import re

from playwright.sync_api import expect

from harness.browser.base import MODULE
from tests.browser.test_coach import choose_file, expect_position
from tests.coach.games import BLUNDER, THROWN_AWAY, listed

SMALLEST, SIDEWAYS = (320, 568), (568, 320)
AT = BLUNDER - 2

# Only a game that was played from its beginning gives puzzles.
PLAY_ON_ONE_SCREEN = f"""async (actions) => {{
    const {{ call }} = await {MODULE}("api/transport.js");
    const player = await call("own_player");
    (await {MODULE}("players/playing.js")).playAs(player);
    const seats = [{{ kind: "human", player: player.id }}, {{ kind: "human", name: "Green" }}];
    const {{ id: table }} = await call("create_table", {{ seats }});
    for (const action of actions) {{
        const {{ to_act: seat, step }} = await call("read_table", {{ table }});
        await call("act", {{ table, seat, step, action }});
    }}
    return table;
}}"""


def test_a_lost_game_opens_at_its_missed_win_where_the_better_move_is_found(visit):
    player = visit(size=SMALLEST, touch=True)
    page, card = player.page, player.page.locator(".lesson-card")
    player.create_table(["Anna", "master"], actions=listed(THROWN_AWAY)[: BLUNDER + 6])
    player.press("Replay")
    expect(player.status).to_have_text("A win you missed")
    expect(card).to_contain_text("You had a sure win here.")
    expect(page.locator(".arrow:not(.trace), .spot, .graph, .verdict")).to_have_count(0)
    assert player.misfits() == []

    player.press(player.seat(2))
    expect(card).to_contain_text("That is what you played in the game. Have another go!")
    player.press(page.locator(".target[data-dragon='1']"))
    expect(card.locator(".shown")).to_have_text("You found it: fly west to f10! That wins at once.")
    expect(player.dragon(1)).to_have_attribute("data-field", "f10")
    expect(page.locator(".idea[aria-current]")).to_contain_text(
        "Your stones carry you all the way to gold in this turn."
    )
    expect(page.locator(".spot")).to_have_attribute("data-field", "f10")

    player.press("Played")
    expect(player.status).to_have_text("The played move")
    expect(player.dragon(2)).not_to_have_attribute("data-field", "d6")
    assert (player.misfits(), player.axe()) == ([], [])
    player.resize(SIDEWAYS)
    assert player.misfits() == []

    expect(page).to_have_url(re.compile(f"lesson={AT}$"))
    player.press("Whole game")
    expect_position(player, AT)
    player.press("Lessons")
    expect(page.locator("dialog .moment").first).to_contain_text("A win you missedRound 6Found")


def test_on_one_screen_a_player_gets_both_lines_read_out_and_a_puzzle_to_keep(visit):
    reader = visit(settings={"speed": "fast"})
    page, spoken = reader.page, reader.page.locator("#announcer")
    table = reader.evaluate(PLAY_ON_ONE_SCREEN, listed(THROWN_AWAY))
    reader.go(f"replay/{table}")
    reader.press("Red")
    expect(page.locator(".side .kept")).to_contain_text("now one of your puzzles")
    expect(page.locator(".status")).to_be_focused()
    expect(spoken).to_contain_text("You had a sure win here.")
    reader.press_key("h")
    expect(spoken).to_contain_text("Red flies west to f10.")
    expect(spoken).to_contain_text("Played: blow Green west to c6.")

    reader.press_key("b")
    expect(reader.status).to_have_text("The better move")
    expect(reader.dragon(1)).to_have_attribute("data-field", "f10")
    reader.press_key("ArrowLeft")
    expect(reader.dragon(1)).to_have_attribute("data-field", "g10")
    reader.press_key("n")
    expect(page.locator(".status")).to_contain_text("Lesson 2 of")
    expect(page.get_by_role("link", name="Solve it")).to_have_attribute(
        "href", re.compile("^#/puzzle/.")
    )
    reader.press("Solve it")
    reader.sees("[data-solving=task]")
    for come_back in (page.go_back, page.reload):
        come_back()
        expect(page.locator(".side .moment").first).to_contain_text("Seen")


def test_playing_on_from_a_lesson_starts_on_the_board_or_where_the_lesson_does(visit):
    player = visit(settings={"speed": "slow"}, reduced_motion="reduce")
    player.create_table(["Anna", "master"], actions=listed(THROWN_AWAY)[: BLUNDER + 6])
    for label in ("Replay", "Show me", "One step on", "Menu"):
        player.press(label)
    expect(player.page.get_by_role("button", name="Play on from here")).to_be_disabled()  # won
    player.press_key("Escape")
    player.press("Played")
    expect(player.dragon(2)).to_have_attribute("data-field", "c6")
    for label in ("Menu", "Play on from here"):
        player.press(label)
    with player.page.expect_request("**/api/tables") as asked:
        player.press("Play on")
    assert (
        asked.value.post_data_json["actions"][: BLUNDER + 1] == listed(THROWN_AWAY)[: BLUNDER + 1]
    )
    player.settle()

    player.page.go_back()
    for label in ("Show me", "Play on"):
        player.press(label)
    player.settle()
    player.press(player.seat(1))
    expect(player.status).to_have_text("You win!")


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
    expect(reader.status).to_have_text("A win you missed")
