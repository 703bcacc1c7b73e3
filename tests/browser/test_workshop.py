import re
from importlib.resources import files

import pytest
from playwright.sync_api import expect

from goldener_drache.records import read_board
from harness.browser.playing import play, set_up
from harness.browser.visitor import PHONE, SIDEWAYS

READY = "This board is ready to play."


def field(visitor, name):
    return visitor.page.locator(f".cells [data-field='{name}']")


def expect_fields(visitor, **labels):
    for name, label in labels.items():
        expect(field(visitor, name)).to_have_attribute("aria-label", f"{name}, {label}")


def paint(visitor, brush, *fields):
    visitor.press(visitor.page.locator(".brush", has_text=re.compile(f"{brush}$")))
    for name in fields:
        visitor.press(field(visitor, name))


def upload(visitor, name, text):
    file = {"name": name, "mimeType": "text/plain", "buffer": text.encode()}
    visitor.page.locator("input[type=file]").set_input_files(file)


def trace_a_photo(visitor):
    """It has pixels only if the content security policy lets it in."""
    photo = files("goldener_drache") / "web/icons/icon-192.png"
    visitor.page.get_by_label("Trace a photo").set_input_files(str(photo))
    visitor.until("() => document.querySelector('.photo img')?.naturalWidth === 192")


def test_a_photo_is_placed_and_traced_outlasts_a_reload_and_is_never_sent(visit):
    owner = visit("boards/new", size=PHONE, touch=True)
    page, sent = owner.page, []
    page.on("request", lambda request: sent.append(len(request.post_data_buffer or b"")))
    upload(owner, "notes.txt", "no picture")
    expect(owner.notice).to_contain_text("not a photo")
    trace_a_photo(owner)
    owner.flick(field(owner, "c2"), field(owner, "e2"))
    expect(page.get_by_label("Left and right", exact=True)).to_have_value("7")
    page.get_by_label("Size").fill("12")
    owner.press("Quarter turn")
    assert (owner.misfits(), owner.axe()) == ([], [])
    owner.press("It fits")
    paint(owner, "Gold", "c4")
    placed = page.locator(".photo img").get_attribute("style")
    assert "width: 120%; rotate: 90deg" in placed

    page.reload()
    expect_fields(owner, c4="Gold", d2="Square")
    expect(page.locator(".photo img")).to_have_attribute("style", placed)
    owner.press("Remove photo")
    page.reload()
    expect(page.get_by_label("Trace a photo")).to_be_attached()
    assert 0 < max(sent) < 500


def test_draw_a_board_on_a_phone_save_it_and_play_on_it(visit):
    owner = visit("boards/new", size=PHONE, touch=True)
    page, verdict = owner.page, owner.page.locator(".board-check")
    expect(verdict).to_contain_text("Start squares 1, 2, 3, 4, and 5 are missing.")
    page.get_by_label("Columns").select_option("6")
    page.get_by_label("Rows").select_option("4")
    paint(owner, "Start 5", "a1", "f1")
    for start, name in enumerate(["b1", "c1", "d1", "e1"], start=1):
        paint(owner, f"Start {start}", name)
    paint(owner, "Gold", "c4")
    paint(owner, "Volcano")
    owner.flick(field(owner, "a2"), field(owner, "f2"))
    expect(verdict).to_contain_text("No way leads from start square 1 on b1")
    expect_fields(owner, b1="Start 1, has a fault", d2="Volcano")
    assert owner.misfits() == []
    assert owner.axe() == []
    owner.press("Undo")
    expect(verdict).to_have_text(READY)

    page.get_by_label("Name").fill("<b>Oma's</b> isle")
    owner.press("Play")
    expect(page.locator("option:checked", has_text="<b>Oma's</b> isle")).to_have_count(1)
    page.locator(".players select:not([name=cards])").last.select_option("level1")
    owner.press(page.locator(".new-game .go"))
    owner.settle()
    table = page.request.get(f"{owner.url}/api/tables/{owner.table_id}").json()
    assert table["board"]["rows"] == ["512345", "......", "......", "..G..."]
    set_up(owner, "start N S SE SW E W")
    expect(owner.seat(1)).to_have_class(re.compile("movable"))
    play(owner, "move 1")
    expect(owner.dragon(1)).to_have_attribute("data-field", "b2")


def test_a_tap_right_after_a_quick_stroke_counts(visit):
    owner = visit("boards/new", size=PHONE, touch=True)
    paint(owner, "Volcano")
    owner.flick(field(owner, "a3"), field(owner, "i3"))
    expect_fields(owner, c3="Volcano")
    owner.press("Undo")
    expect_fields(owner, c3="Square")


def test_a_copy_by_keyboard_outlives_slips_and_a_reload(visit):
    owner = visit("boards/classic")
    page = owner.page
    field(owner, "a1").focus()
    for key in ["ArrowDown", "ArrowDown", "g", "ArrowRight", "v", "Shift+ArrowRight", "End", "1"]:
        owner.press_key(key)
    expect_fields(owner, a3="Gold", b3="Volcano", c3="Volcano", j3="Start 1", e1="Square")
    expect(field(owner, "j3")).to_be_focused()
    expect(page.locator("#announcer")).to_contain_text("j3, Start 1")
    field(owner, "j3").dispatch_event("keydown", {"key": "я", "code": "KeyZ", "ctrlKey": True})
    field(owner, "f1").dispatch_event("click")  # as a screen reader does
    expect_fields(owner, e1="Start 2", f1="Start 1", j3="Square")

    page.get_by_label("Columns").select_option("1")
    page.reload()
    page.get_by_label("Columns").select_option("10")
    expect_fields(owner, c3="Volcano", f1="Start 1")
    page.get_by_label("Mirror left and right").check()
    paint(owner, "No square", "a5")
    expect(field(owner, "a5")).to_be_focused()
    owner.press("Move everything down")
    expect_fields(owner, a6="No square", j6="No square", e1="Gold")
    owner.press("Save")
    expect(owner.notice).to_have_text("The board is saved.")

    # The board stays its owner's when the browser is given another key.
    page.goto(f"{owner.url}/#key={'k' * 32}")
    owner.press("Yes, share")
    owner.press("Boards")
    owner.press("My board")
    page.get_by_label("Name").fill("Renamed")
    owner.press("Save")
    expect(page.locator("h1")).to_have_text("Renamed")
    owner.press("Delete")
    assert owner.axe() == []
    owner.press("Delete")
    expect(page.locator(".gallery li")).to_have_count(4)


def test_a_faulty_file_is_mended_and_goes_out_under_its_name(visit):
    owner = visit("boards", size=SIDEWAYS)
    owner.expects_refusals = True
    page, name = owner.page, "../<i>G</i> # 1"
    upload(owner, "letter.txt", "\nhello")
    expect(owner.notice).to_contain_text("Line 2")
    upload(owner, "isle.board", f"# {name}\n5 1 2 3 4 5\n. x . . . .\n. . G . .\n")
    expect(page.locator(".board-check")).to_contain_text("unclear on b2 and f3")
    paint(owner, "Volcano", "b2", "f3")
    expect(page.locator(".board-check")).to_have_text(READY)
    assert owner.misfits() == []
    with page.expect_download() as download:
        owner.press("Download")
    assert download.value.suggested_filename == "i-G-i-1.board"
    saved = download.value.path().read_bytes()
    assert saved.decode().startswith(f"# {name}\n")
    assert read_board(saved).rows == ("512345", ".V....", "..G..V")
    owner.press("All boards")
    expect(page.locator(".gallery.own h3")).to_have_text(name)
    assert owner.misfits() == []
    assert owner.axe() == []


def test_a_board_is_tested_until_stopped(visit):
    owner = visit("boards/sprint", size=PHONE, locale="de-DE")
    page = owner.page
    page.get_by_label("Anzahl der Spieler").select_option("5")

    def hold_back_all_but_the_first_games(route):
        if "tally" not in route.request.post_data_json:
            route.continue_()

    page.route("**/boards/trial", hold_back_all_but_the_first_games)
    owner.press("Test starten")
    expect(page.get_by_role("progressbar")).to_be_visible()
    expect(page.locator(".seat-wins li")).to_have_count(5)
    owner.press("Anhalten")
    expect(page.get_by_role("progressbar")).to_have_count(0)
    expect(page.get_by_role("button", name="Mehr Spiele")).to_be_focused()
    expect(page.locator(".heat text").first).to_have_text(re.compile(r"^\d+$"))
    assert owner.misfits() == []
    assert owner.axe() == []
    owner.press(field(owner, "b3"))
    expect(page.locator(".figures")).to_have_count(0)


def save(owner, told="The board is saved."):
    owner.evaluate("() => document.getElementById('notice').replaceChildren()")
    owner.press("Save")
    expect(owner.notice).to_contain_text(told)


def saved_boards(owner):
    """The second row of each of the owner's boards, by name."""
    key = owner.evaluate("() => JSON.parse(localStorage['drache.keys'])[0]")
    answer = owner.page.request.get(f"{owner.url}/api/my/boards", headers={"X-Owner-Key": key})
    return {board["name"]: board["rows"][1] for board in answer.json()["boards"]}


def test_play_uses_the_changes_and_leaves_the_saved_board_alone(visit):
    owner = visit("boards/sprint")
    save(owner)
    before = saved_boards(owner)
    paint(owner, "Gold", "a2")
    owner.press("Play")
    owner.sees("option:checked", "My board, with unsaved changes")
    owner.press("Start the game")
    owner.settle()
    table = owner.page.request.get(f"{owner.url}/api/tables/{owner.table_id}").json()
    assert table["board"]["rows"][1].startswith("G")
    assert saved_boards(owner) == before


@pytest.mark.parametrize("reloads", [False, True])
def test_a_save_from_a_second_tab_becomes_a_copy(visit, reloads):
    owner = visit("boards/sprint")
    save(owner)
    first, second = owner.page, owner.context.new_page()
    second.goto(first.url)
    expect(second.locator(".cells")).to_be_visible()
    paint(owner, "Gold", "a2")
    save(owner)
    owner.page = second
    paint(owner, "Volcano", "a2")
    if reloads:
        second.reload()
    save(owner, 'Yours is saved as "Copy of My board"')
    firsts = {name: row[0] for name, row in saved_boards(owner).items()}
    assert firsts == {"My board": "G", "Copy of My board": "V"}


@pytest.mark.parametrize("opens_late", [False, True])
def test_two_tabs_on_one_board_each_keep_and_play_their_own_drawing(visit, opens_late):
    owner = visit("boards/sprint")
    save(owner)
    first, second = owner.page, owner.context.new_page()
    if opens_late:  # so the second tab begins with the first one's draft
        paint(owner, "Gold", "a2")
    second.goto(first.url)
    expect(second.locator(".cells")).to_be_visible()
    if not opens_late:
        paint(owner, "Gold", "a2")
    owner.page = second
    paint(owner, "Volcano", "a2")
    copied = first if opens_late else second
    expect(copied.locator("#notice")).to_contain_text('kept as "Copy of My board"')
    for owner.page, drawn in [(first, "Gold"), (second, "Volcano")]:
        owner.page.reload()
        expect_fields(owner, a2=drawn)
        owner.press("Play")
        owner.press("Start the game")
        owner.settle()
        table = owner.page.request.get(f"{owner.url}/api/tables/{owner.table_id}").json()
        assert table["board"]["rows"][1][0] == drawn[0]


def test_saving_again_after_a_lost_answer_makes_no_second_board(visit):
    def lose_the_answer(route):
        route.fetch()
        route.abort()

    owner = visit("boards/sprint")
    owner.expects_refusals = True
    for brush in ("Gold", "Volcano"):  # the first save adds the board, and the second replaces it
        paint(owner, brush, "a2")
        owner.page.route(re.compile("/my/boards"), lose_the_answer, times=1)
        save(owner, "The server does not answer.")
        paint(owner, brush, "h2")
        save(owner)
        assert [row[0] + row[-1] for row in saved_boards(owner).values()] == [brush[0] * 2]


def test_the_chosen_brush_is_marked_in_forced_colours(visit):
    owner = visit("boards/new", forced_colors="active")
    expect(owner.page.locator(".brush.on")).to_have_css("outline-style", "solid")
    expect(owner.page.locator(".brush:not(.on)").first).to_have_css("outline-style", "none")
