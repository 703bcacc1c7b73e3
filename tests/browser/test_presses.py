"""One press acts once. Every click here has a count of 1, as every tap has on iOS."""

import time

import pytest
from playwright.sync_api import expect

from harness.browser.base import poll
from harness.browser.playing import START
from harness.browser.visitor import IN_REACH, PHONE

BOTH = [START, START]
# The test says when each press happened, so that a slow machine cannot part two of them.
WATCH = """() => {
    window.pressedAt = performance.now();
    Object.defineProperty(Event.prototype, "timeStamp", { get: () => window.pressedAt });
    const { fetch } = window;
    window.sent = [];
    window.fetch = (url, options) => {
        sent.push(`${options?.method} ${url}`);
        return fetch(url, options);
    };
}"""


class Finger:
    """Presses one spot, or one key, again and again."""

    def __init__(self, visitor, target, key=None, across=0.5):
        self.visitor, self.key = visitor, key
        if isinstance(target, str):
            target = visitor.page.get_by_role("button", name=target, exact=True).first
        expect(target).to_be_enabled()
        poll(lambda: target.evaluate(IN_REACH))
        target.focus()
        box = target.bounding_box()
        self.spot = (box["x"] + box["width"] * across, box["y"] + box["height"] / 2)
        visitor.evaluate(WATCH)
        self.again(after_ms=0)

    def again(self, after_ms=150):
        self.visitor.evaluate("(ms) => { pressedAt += ms }", after_ms)
        self.visitor.until("() => performance.now() > pressedAt")
        if self.key:
            self.visitor.page.keyboard.press(self.key)
        else:
            self.visitor.click_at(*self.spot)

    def again_after_a_look(self):
        self.visitor.evaluate("() => { pressedAt = performance.now() }")
        self.again(after_ms=510)

    def requests(self, part):
        return sum(part in request for request in self.visitor.evaluate("() => sent"))


@pytest.fixture(params=["mouse", "touch"])
def player(request, visit):
    return visit(size=PHONE, touch=request.param == "touch")


@pytest.mark.parametrize(("path", "name"), [("", "Play the computer"), ("new", "Start the game")])
def test_a_start_button_makes_one_game_while_the_table_is_loading(visit, path, name):
    host, held = visit(path), []
    host.page.route("**/table/screen.js", lambda route: held.append(route))
    finger = Finger(host, name)
    finger.again()
    poll(lambda: host.evaluate("() => location.hash") and held)
    finger.again_after_a_look()
    held[0].continue_()
    host.settle()
    sent = host.evaluate("() => sent")
    assert sent.count("POST api/tables") + sent.count("POST api/matches") == 1


@pytest.mark.parametrize("key", [None, "Enter", "Space"])
def test_the_curtain_and_ready_each_take_a_press_of_their_own(visit, key):
    screen = visit()
    screen.create_table(["Anna", "Ben"])
    finger = Finger(screen, "Open the curtain", key, across=0.9)  # where Ready will be
    expect(screen.action("ready")).to_be_enabled()
    finger.again(after_ms=450)
    assert finger.requests("/actions") == 0
    finger.again_after_a_look()
    expect(screen.status).to_have_text("Hand the screen to Ben")
    finger.again(after_ms=450)
    expect(screen.action("curtain")).to_be_visible()
    assert finger.requests("/seats/2/") == 0


def test_a_double_tap_makes_one_move_and_a_slower_one_two(player):
    player.create_table(["human", "casual"], actions=BOTH)
    finger = Finger(player, player.seat(1))
    player.settle(2)
    finger.again()
    assert finger.requests("/actions") == 1
    finger.again(after_ms=200)
    assert player.settle(3) == 4


def test_a_double_click_makes_one_move_for_a_finger_that_asks_the_page_nothing(visit):
    """Every other test waits until the page's own rule would count its press."""
    player = visit()
    player.create_table(["Anna", "Ben"], actions=BOTH)
    box, mouse = player.seat(1).bounding_box(), player.context.new_cdp_session(player.page)

    def click(at):
        for kind in ("mousePressed", "mouseReleased"):
            spot = {"x": box["x"] + 20, "y": box["y"] + 20, "button": "left", "clickCount": 1}
            mouse.send("Input.dispatchMouseEvent", {"type": kind, "timestamp": at, **spot})

    click(at := time.time())
    assert player.settle(2) == 3
    click(at + 0.1)
    time.sleep(0.6)
    assert player.settle() == 3
    click(time.time())
    assert player.settle(3) == 4


def test_a_double_tap_on_a_field_does_not_move_the_dragon_that_lands_there(player):
    player.create_table(["human", "casual"], actions=BOTH)
    finger = Finger(player, player.page.locator(".target[data-dragon='1']"))
    player.settle(2)
    finger.again(after_ms=400)
    assert finger.requests("/actions") == 1


def test_taps_on_three_fields_count_however_fast_they_come(player):
    player.create_table(["Anna", "Ben"], actions=BOTH)
    finger = Finger(player, player.page.locator(".target[data-dragon='1']"))
    for step in (2, 3):
        player.settle(step)
        box = player.page.locator(".target[data-dragon='1']").bounding_box()
        finger.spot = (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        finger.again(after_ms=1)
    assert player.settle(4) == 5


def test_a_key_plays_a_quick_turn_but_not_the_next_players_nor_while_it_is_held(visit):
    screen = visit()
    screen.create_table(["Anna", "Ben"], actions=BOTH)
    screen.page.keyboard.down("1")
    screen.settle(2)
    screen.page.keyboard.down("1")  # a repeat
    screen.page.keyboard.up("1")
    assert screen.settle() == 3
    finger = Finger(screen, screen.seat(1), "1")
    screen.settle(3)
    finger.again(after_ms=120)
    screen.settle(4)
    finger.again(after_ms=120)
    assert finger.requests("/actions") == 2


@pytest.mark.parametrize("key", [None, "a"])
def test_two_lightning_questions_each_take_a_press(visit, key):
    screen = visit(touch=True)
    screen.create_table(["Anna", "Ben"], actions=[*BOTH, "move 2"])
    finger = Finger(screen, "Allow", key)
    step = screen.settle(3)
    screen.evaluate(
        """async (table, step) => {
            const { call } = await import(new URL("static/js/api/transport.js", location));
            await call("act", { table, seat: 1, step, action: "move 2" });
        }""",
        screen.table_id,
        step,
    )
    screen.settle(step)
    finger.again(after_ms=330)
    assert finger.requests("/actions") == 2
    finger.again_after_a_look()
    assert screen.settle(step + 1) == step + 2


def test_a_button_that_slides_under_the_finger_is_not_pressed(player):
    player.go("new")
    for _ in range(2):
        player.press("Add a player")
    finger = Finger(player, "Remove player 2")
    expect(player.page.locator(".players li")).to_have_count(3)
    finger.again(after_ms=400)
    assert player.count(".players li") == 3
    finger.again_after_a_look()
    expect(player.page.locator(".players li")).to_have_count(2)


def test_giving_one_seat_to_the_computer_leaves_the_next_alone(player):
    player.create_table(["Anna", "open", "open"])
    player.sees("dialog")
    player.press("Close")
    player.press("Menu")
    finger = Finger(player, "Give the seat to the computer")
    expect(player.seat(2)).to_contain_text("Computer")
    finger.again(after_ms=400)
    assert (finger.requests("POST"), player.count("dialog[open]")) == (1, 1)


def test_a_dialog_is_neither_answered_nor_closed_by_the_press_that_opened_it(player):
    finger = Finger(player, "Settings")
    finger.again(after_ms=400)
    assert player.count("dialog[open]") == 1
    finger.again_after_a_look()
    expect(player.page.get_by_role("dialog")).to_have_count(0)


def test_dropping_changes_does_not_go_on_to_delete_the_board(player):
    player.go("boards/sprint")
    player.press("Save")
    expect(player.notice).to_have_text("The board is saved.")
    player.page.get_by_label("Name").fill("Another name")
    finger = Finger(player, "Drop changes", "Enter" if player.touch else None)
    player.sees(".tiles", "Delete")
    finger.again(after_ms=400)
    assert player.count("dialog[open]") == 0


def test_opening_a_board_paints_nothing_but_painting_is_quick(player):
    player.go("boards")
    finger = Finger(player, player.page.locator(".gallery .preview").first)
    player.sees(".cells")
    cell = player.page.locator(".cells [data-field='e5']")
    # Wherever the layout has put the board, the second press lands on it.
    cell.evaluate(
        """(cell, [x, y]) => {
            const box = cell.getBoundingClientRect();
            const shift = `${x - box.x - box.width / 2}px ${y - box.y - box.height / 2}px`;
            Object.assign(cell.closest(".easel").style, { translate: shift, zIndex: 1 });
        }""",
        finger.spot,
    )
    finger.again(after_ms=400)
    assert cell.get_attribute("aria-label") == "e5, Square"
    finger.again_after_a_look()
    expect(cell).to_have_attribute("aria-label", "e5, Volcano")
    finger.again(after_ms=50)
    expect(cell).to_have_attribute("aria-label", "e5, Square")
