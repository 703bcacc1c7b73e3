"""Hints, replays and reviews."""

import re

from playwright.sync_api import expect

from goldener_drache.records import Record, write_record
from tests.browser.playing import START
from tests.browser.visitor import DESKTOP, PHONE, SIDEWAYS
from tests.coach.games import BESIDE_GOLD, BLUNDER, THROWN_AWAY, listed
from tests.games import play

SHORT_GAME = [START, START, "move 1", "move 1", "move 1", "move 2"]


def choose_file(visitor, content, name="game.drache"):
    file = {"name": name, "mimeType": "text/plain", "buffer": content}
    visitor.page.locator("input[type=file]").set_input_files(file)


def expect_position(visitor, at):
    expect(visitor.page.locator("[data-at]")).to_have_attribute("data-at", str(at))


def fits_everywhere(visitor):
    for size in (SIDEWAYS, DESKTOP, PHONE):
        visitor.resize(size)
        assert visitor.misfits() == [], size
    assert visitor.axe() == []


def test_a_hint_shows_the_turn_with_chances_and_its_arrows_stay_while_it_is_followed(visit):
    player = visit(size=PHONE)
    page, arrows = player.page, player.page.locator(".arrow:is(.hint, .blocked)")
    # A hint's search has a clock, so only a proven win gives the same hint on every machine.
    board = "531245\n......\n......\n..G..."
    player.create_table(["human", "beginner"], board=board, actions=[START, START])
    player.press_key("h")
    expect(page.locator(".choices li")).to_have_count(3)
    expect(page.locator(".counsel")).to_contain_text("Best: fly south to c2. It wins this turn.")
    expect(page.locator(".choices .best")).to_contain_text("%")
    expect(page.locator(".log")).to_contain_text("takes a hint")
    expect(arrows).to_have_count(3)
    fits_everywhere(player)

    player.press(player.seat(1))
    expect(player.status).to_have_text("Your turn: 2 moves left")
    expect(page.locator(".counsel")).to_have_count(0)
    expect(arrows).to_have_count(2)


def test_on_a_shared_screen_a_hint_comes_and_goes_with_the_peek(visit):
    screen = visit(size=PHONE, locale="de")
    page = screen.page
    screen.create_table(["Anna", "Ben"], actions=[START, START])
    expect(screen.action("hint")).to_have_count(0)

    screen.go("")
    screen.create_table(["Anna", "Ben"], actions=listed(BESIDE_GOLD), options={"hints": True})
    screen.press_key("h")
    expect(screen.notice).to_contain_text("Spicke zuerst")
    screen.press(screen.action("peek"))
    screen.press(screen.action("hint"))
    expect(page.locator(".counsel")).to_contain_text("Das gewinnt sofort.")
    fits_everywhere(screen)
    screen.press(screen.action("peek"))
    expect(page.locator(".counsel, .arrow.hint")).to_have_count(0)
    assert "gewinnt sofort" not in page.content()

    screen.press(screen.seat(2))
    expect(screen.action("allow")).to_be_visible()
    screen.press(screen.action("peek"))
    screen.press(screen.action("hint"))
    expect(page.locator(".choices .best")).to_have_attribute("data-action", "allow")
    assert screen.misfits() == []


def test_a_known_missed_win_is_marked_and_can_be_put_right(visit):
    player = visit("record", size=PHONE, touch=True)
    page = player.page
    choose_file(player, THROWN_AWAY.encode())
    expect(page.locator("[data-reviewed=true]")).to_be_attached()
    assert page.locator(".plot .mark[data-kind='missed win']").count() >= 1

    player.press("Moments")
    expect(page.locator("dialog tbody tr").last).to_have_text("End0%100%")
    assert (player.misfits(), player.axe()) == ([], [])
    player.press(page.locator("dialog .moment", has_text="Missed win").last)
    expect_position(player, BLUNDER - 2)
    expect(page.locator(".note")).to_contain_text(
        "Missed win. Played: blow Green west to c6 (proven loss). "
        "Better: fly west to f10 (proven win). It wins at once."
    )
    expect(page.locator(".arrow.hint")).to_have_count(1)
    expect(page.get_by_role("slider")).to_have_attribute(
        "aria-valuetext", "Step 46 of 58, round 6, Red 100%, Green 0%"
    )
    fits_everywhere(player)

    player.press("Try moves")
    expect(page.locator(".counsel")).to_contain_text("It wins at once.")
    fits_everywhere(player)
    player.press(player.seat(1))
    expect(player.status).to_have_text("Red wins!")
    player.press("Back")
    player.press("Play on")
    assert (player.misfits(), player.axe()) == ([], [])
    player.press("Play on")
    player.settle()
    player.press(player.seat(1))
    expect(player.status).to_have_text("You win!")


def test_a_record_is_stepped_through_and_outlasts_a_reload(visit):
    reader = visit("record")
    page, reader.expects_refusals = reader.page, True
    choose_file(reader, f"{START}\n{START}\nmove 3".encode(), "<b>.txt")
    expect(page.locator(".fault")).to_have_text(
        "<b>.txt cannot be opened.Line 3: There is no dragon 3 in this game."
    )
    assert (reader.misfits(), reader.axe()) == ([], [])
    choose_file(reader, b"#" * 3_000_000)
    expect(page.locator(".fault")).to_contain_text("larger than the limit of 1 MB")

    game, comments = play(";".join(SHORT_GAME)), {-1: "Hello", 2: "<i>Bold</i> start"}
    text = write_record(Record(game, ("Zoë",), (None, "my.module:bot"), comments=comments))
    page.evaluate(
        """(bytes) => {
            const dataTransfer = new DataTransfer();
            dataTransfer.items.add(new File([new Uint8Array(bytes)], "zoë.drache"));
            dispatchEvent(new DragEvent("drop", { dataTransfer }));
        }""",
        list(text.encode("utf-16")),
    )
    expect(page.locator(".note blockquote")).to_have_text("Hello")
    reader.press_key("ArrowRight")
    expect(reader.dragon(1)).to_have_attribute("data-field", "e2")
    expect(page.locator(".note blockquote")).to_have_text("<i>Bold</i> start")
    expect(page).to_have_url(re.compile("at=1$"))
    page.reload()
    expect_position(reader, 1)
    expect(reader.status).to_have_text("Round 1: Zoë")

    reader.press("Play")
    expect_position(reader, 4)
    expect(page.locator(".note")).to_contain_text("The record ends here")
    reader.press_key("Home")
    expect(reader.dragon(1)).to_have_attribute("data-field", "e1")
    page.get_by_role("slider").fill("3")
    expect(reader.dragon(1)).to_have_attribute("data-field", "e4")
    reader.press("Menu")
    with page.expect_download() as download:
        reader.press("Save record")
    assert download.value.path().read_text(encoding="utf-16") == text


def test_a_finished_game_has_a_link_that_anyone_can_open(visit):
    host = visit()
    starts = [START] * 4 + [f"{START} left"]
    host.create_table(["Anna", "Ben", "Carla", "Dirk", "Emma"], actions=[*starts, "move 1"])
    host.press("Menu")
    host.press("Abandon the game")
    host.press("Abandon the game")
    host.press("Review")
    expect_position(host, 0)
    host.press("Menu")
    host.press("Share")
    url = host.page.get_by_label("Link", exact=True).input_value()
    assert (host.misfits(), host.axe()) == ([], [])

    friend = visit(url.split("#/")[1], locale="de")
    expect(friend.page.locator(".legend li").first).to_contain_text("%")
    expect(friend.page.locator(".plot polyline")).to_have_count(5)
    fits_everywhere(friend)


def test_a_review_that_is_refused_says_why_and_goes_on_when_asked(visit):
    reader = visit("record")
    page, reader.expects_refusals = reader.page, True
    busy = {"code": "pool_busy", "params": {"seconds": 1}, "message": ""}
    page.route("**/api/reviews", lambda route: route.fulfill(status=429, json=busy), times=1)
    choose_file(reader, ";".join(SHORT_GAME).encode())
    expect(page.locator(".note")).to_contain_text("The review has stopped. The computer is busy")
    reader.press("Try again")
    expect(page.locator(".note")).to_contain_text("Played: fly south to e2")
