"""A slow game on the page: laying out a turn, the wait, and coming back."""

from playwright.sync_api import expect

from harness.browser.playing import START, set_up
from harness.browser.visitor import PHONE

GREY = ".actions [aria-disabled=true]"


def lay_out(visitor, *dragons):
    arrows = visitor.page.locator(".arena .arrow.ghost")
    laid = arrows.count() if visitor.count(".stage.planning") else 0
    for number, dragon in enumerate(dragons, start=laid + 1):
        visitor.act(f"move {dragon}")
        expect(arrows).to_have_count(number)


def test_a_turn_is_laid_out_sent_changed_and_answered_in_one_visit(visit):
    anna = visit(size=PHONE)
    anna.create_table(["Anna", "open"], pace="slow", days=3)
    table = anna.table_id
    ben = visit(f"table/{table}", size=PHONE)
    ben.page.get_by_label("Your name").fill("Ben")
    ben.press("Learn the game first")
    ben.sees(".stage.tutorial")
    ben.click(".bar a")
    set_up(ben, START)
    ben.go("")
    set_up(anna, START)
    step = anna.settle(1)

    lay_out(anna, 2, 2)
    anna.page.reload()
    anna.sees(".stage.planning .status", "Last move")
    lay_out(anna, 2)
    assert anna.settle() == step, "nothing is played until it is sent"
    anna.expects_refusals = True
    anna.page.route("**/actions", lambda route: route.abort())
    anna.press("Send")
    expect(anna.notice).to_contain_text("does not answer")
    anna.page.unroute("**/actions")
    anna.press("Send")
    anna.sees(".status", "Your other moves are sent")
    assert (anna.count(GREY), anna.count(".badge.away"), anna.misfits()) == (0, 0, [])

    anna.page.reload()
    expect(anna.page.locator(".arena .arrow.ghost")).to_have_count(2)
    anna.press("Change")
    anna.press("Back")
    lay_out(anna, 1)
    anna.press("Send")
    anna.press("Answer ahead")
    anna.press("Never ask: allow every move")
    anna.sees("dialog [aria-pressed=true]", "Never ask")
    anna.press("Close")
    anna.create_table(["human", "open"], pace="slow")
    other = anna.table_id
    anna.go(f"table/{table}")
    anna.press("Next game")
    anna.until("(id) => location.hash.endsWith(id)", other)

    ben.go(f"table/{table}")
    for _ in range(2):
        step = ben.settle()
        assert ben.count(".arena .arrow.ghost") == 0
        ben.act("allow")
        ben.settle(step)
    ben.sees(".status", "Your turn")
    ben.sees(".clock", "3 days")
