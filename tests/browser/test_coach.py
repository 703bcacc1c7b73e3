"""Hints, replays and reviews."""

import re

from playwright.sync_api import expect

from goldener_drache.records import Record, read_record, write_record
from harness.browser.playing import START, two_devices
from harness.browser.visitor import DESKTOP, PHONE, SIDEWAYS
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
    expect(page.locator(".choices [data-action]")).to_have_count(3)
    expect(page.locator(".counsel")).to_contain_text("Best: fly south to c2. It wins this turn.")
    expect(page.locator(".choices .best")).to_contain_text("%")
    expect(page.locator(".log")).to_contain_text("takes a hint")
    expect(arrows).to_have_count(3)
    fits_everywhere(player)

    player.press(player.seat(1))
    expect(player.status).to_have_text("Your turn: 2 moves left")
    expect(page.locator(".counsel")).to_have_count(0)
    expect(arrows).to_have_count(2)


def test_following_a_hint_that_needs_a_storm_wins(visit):
    player = visit(size=PHONE)
    card, storm = player.page.locator(".counsel"), player.action("storm")
    board = "531245\n......\n......\n...G.."
    player.create_table(["human", "beginner"], board=board, actions=[START, START])
    player.press(player.action("hint"))
    expect(card).to_contain_text("It wins this turn. After arrow 2, play a storm.")
    for moves_left in ("2 moves", "1 move"):
        player.press(player.seat(1))
        expect(player.status).to_have_text(f"Your turn: {moves_left} left")
    expect(card).to_contain_text("Now: play a storm.")
    expect(storm).to_have_class(re.compile("advised"))
    expect(player.page.locator(".arrow.hint")).to_have_count(0)
    fits_everywhere(player)
    player.press(storm)
    for arrows in (2, 1):
        expect(player.page.locator(".arrow.hint")).to_have_count(arrows)
        player.press(player.seat(1))
    expect(player.status).to_have_text("You win!")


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

    expect(page.locator(".graph")).to_be_hidden()
    player.press("Whole game")
    player.press("Big moves")
    expect(page.locator("dialog tbody tr").last).to_have_text("End0%100%")
    assert (player.misfits(), player.axe()) == ([], [])
    player.press(page.locator("dialog .moment", has_text="Missed win").last)
    expect_position(player, BLUNDER - 2)
    expect(page.locator(".note")).to_contain_text(
        "Missed win: blow Green west to c6. Better: fly west to f10. It wins at once."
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
    expect(page.locator(".note")).to_contain_text("The file ends here")
    reader.press_key("Home")
    expect(reader.dragon(1)).to_have_attribute("data-field", "e1")
    reader.press(page.get_by_role("slider"))
    expect_position(reader, 2)
    reader.press_key("ArrowRight")
    expect(reader.dragon(1)).to_have_attribute("data-field", "e4")
    reader.press_key("t")
    expect(reader.status).to_contain_text("Try it for")
    reader.press("Menu")
    with page.expect_download() as download:
        reader.press("Save as a file")
    assert download.value.path().read_text(encoding="utf-16") == text


def test_a_finished_game_has_a_link_that_anyone_can_open(visit):
    host = visit()
    starts = [START] * 4 + [f"{START} left"]
    host.create_table(["Anna", "Ben", "Carla", "Dirk", "Emma"], actions=[*starts, "move 1"])
    host.press("Menu")
    host.press("Stop the game for everyone")
    host.press("Stop the game for everyone")
    host.press("Replay")
    expect_position(host, 0)
    host.press("One step on")
    expect_position(host, 1)
    host.press("Menu")
    host.press("Share")
    url = host.page.get_by_label("Link", exact=True).input_value()
    assert (host.misfits(), host.axe()) == ([], [])

    friend = visit(url.split("#/")[1], locale="de")
    expect_position(friend, 1)
    expect(friend.page.locator(".legend li").first).to_contain_text("%")
    expect(friend.page.locator(".plot polyline")).to_have_count(5)
    fits_everywhere(friend)


def test_a_record_has_the_date_of_its_player(visit):
    dates = set()
    for zone in ("Pacific/Kiritimati", "Pacific/Pago_Pago"):  # 25 hours apart
        player = visit(timezone_id=zone)
        player.create_table(["human", "beginner"], actions=[START, START])
        for name in ("Menu", "Give up", "Give up", "Replay"):
            player.press(name)
        expect_position(player, 0)
        player.press("Menu")
        with player.page.expect_download() as download:
            player.press("Save as a file")
        date = read_record(download.value.path().read_bytes()).date
        assert str(date) in download.value.suggested_filename
        dates.add(date)
    assert len(dates) == 2


def test_playing_on_keeps_the_tables_sight_and_the_players_seat(visit):
    player = visit("record")
    tags = '[OpenHolders "yes"]\n[MemoryAid "no"]\n[Level2 "casual"]\n'
    choose_file(player, (tags + ";".join(SHORT_GAME[:4])).encode())
    expect_position(player, 0)
    player.press("To the end")
    player.press("Try moves")
    expect(player.status).to_have_text("Try it for Red")
    player.press(player.seat(1))
    expect(player.status).to_have_text("Try it for Ziggy")
    player.press("Play on")
    expect(player.page.get_by_label("You play")).to_have_value("1")
    player.press("Play on")
    player.settle()
    table = player.page.request.get(f"{player.url}/api/tables/{player.table_id}").json()
    assert [seat["open_holder"] for seat in table["seats"]] == [True, True]
    assert not table["options"]["memory_aid"]


def test_a_guest_who_opens_the_review_late_is_told_of_the_rematch(visit):
    host, guest = two_devices(visit)
    played = guest.table_id
    for name in ("Menu", "Give up", "Give up"):
        guest.press(name)
    guest.go("")
    host.press("Rematch")
    host.sees(".stage[data-phase=setup]")
    guest.go(f"replay/{played}")
    guest.press("Join in")
    guest.sees(".stage[data-phase=setup]")
    assert guest.table_id == host.table_id


def test_a_review_that_is_refused_says_why_and_goes_on_when_asked(visit):
    reader = visit("record")
    page, reader.expects_refusals = reader.page, True
    busy = {"code": "pool_busy", "params": {"seconds": 1}, "message": ""}
    page.route("**/api/reviews", lambda route: route.fulfill(status=429, json=busy), times=1)
    choose_file(reader, ";".join(SHORT_GAME).encode())
    expect(page.locator(".note")).to_contain_text("has stopped checking. The computer is busy")
    reader.press("Try again")
    expect(page.locator(".note")).to_contain_text(": fly south to e2")
