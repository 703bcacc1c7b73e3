import re
from functools import partial

import pytest
from playwright.sync_api import expect

from harness.browser.visitor import PHONE, SIDEWAYS

IDLE = "[data-mode]:not([data-mode='busy'])"
# Puts each of the tutorial's texts over each task in turn, since playing to them all takes long.
OVERFLOWING = """async (language) => {
    const messages = await (await fetch(`static/messages/tutorial.${language}.json`)).json();
    const texts = (wanted) => Object.entries(messages)
        .filter(([key]) => key.startsWith("tutorial.task.") === wanted)
        .flatMap(([, text]) => (text.other ? Object.values(text) : text));
    const [task, story, arena] = [".status h1", ".status p", ".arena"]
        .map((part) => document.querySelector(part));
    const { height } = arena.getBoundingClientRect();
    const isCovered = ({ left, bottom }) =>
        !document.elementFromPoint(left + 5, bottom - 2).closest(".status");
    const overflows = (element, text) => {
        const before = element.firstChild.data;
        element.firstChild.data = text;
        const moved = arena.getBoundingClientRect().height !== height
            || isCovered(task.getBoundingClientRect())
            || document.documentElement.scrollHeight > innerHeight
            || document.querySelector(".actions").getBoundingClientRect().bottom > innerHeight;
        element.firstChild.data = before;
        return moved;
    };
    const stories = texts(false).sort((a, b) => b.length - a.length);
    const long = stories.filter((text) => overflows(story, text));
    story.firstChild.data = stories[0];
    return [...long, ...texts(true).filter((text) => overflows(task, text))];
}"""


@pytest.fixture
def visit(visit):
    """Playwright does not tap a dragon while it hops for attention."""
    return partial(visit, reduced_motion="reduce")


def at(learner, place):
    """Wait for a chapter and its number of finished steps, as in "storm/2"."""
    learner.sees(f"[data-place='{place}']")


def do(learner, tries):
    """Tap dragons by their number, and buttons by their action."""
    for name in tries.split():
        learner.press(learner.dragon(name) if name.isdigit() else learner.action(name))
        learner.sees(IDLE)


def says(learner, words):
    expect(learner.page.locator(".status")).to_contain_text(words)


def stands(learner, seat, field):
    expect(learner.dragon(seat)).to_have_attribute("data-field", field)


def test_the_whole_tutorial_by_touch_leads_into_a_first_game(visit):
    learner = visit("", size=PHONE, touch=True)
    learner.press("Learn to play in 5 minutes")
    for chapter, tries, ending in [
        ("wind", "1 1 1", "Three stones, three flights"),
        ("rival", "2 1", "bad winds for your rivals"),
        ("stones", "1 2", "now you have two"),
        ("blocked", "1 2 1", "No dragon ever lands"),
        ("pass", "pass pass", "No present for Green"),
        ("storm", "storm 1 1 1 1 1", "Gold!"),
        ("lightning", "lightning allow", "A free flight"),
        ("struck", "2 1", "only one lightning left"),
        ("win", "1 2 storm 1 2 1", "You passed the test"),
    ]:
        at(learner, f"{chapter}/0")
        assert learner.misfits() == []
        do(learner, tries)
        says(learner, ending)
        if chapter == "stones":
            expect(learner.page.locator(".holder [data-wind='S']")).to_have_count(2)
        if chapter in ("storm", "win"):
            expect(learner.page.locator(".dragon.winner[data-seat='1']")).to_be_visible()
        learner.press("Next")

    learner.press("Holder, place 1: north")
    learner.press("Holder, place 2: east")
    says(learner, "That is how you swap")
    learner.press("Holder, place 1: east")
    learner.press("Holder, place 3: south")
    says(learner, "Now you know the whole game")
    assert learner.misfits() == []
    assert learner.axe() == []
    learner.press("First game")
    expect(learner.status).to_have_text("Put your stones in order")
    expect(learner.seat(2)).to_contain_text("Pip")
    learner.go("tutorial")
    at(learner, "wind/0")


def test_a_wrong_try_is_explained_and_changes_nothing(visit):
    learner = visit("tutorial/pass", size=SIDEWAYS, touch=True)
    do(learner, "1")
    says(learner, "would fly off the board")
    do(learner, "pass 2")
    says(learner, "Green would land on gold and win")
    stands(learner, 2, "d4")

    learner.go("tutorial/rival")
    at(learner, "rival/0")
    do(learner, "1")
    says(learner, "That is allowed, but")
    stands(learner, 1, "b2")
    do(learner, "2")
    stands(learner, 2, "d3")

    learner.go("tutorial/lightning")
    at(learner, "lightning/0")
    do(learner, "1")
    says(learner, "It is Green's turn, so you cannot move")
    do(learner, "lightning lightning")
    says(learner, "this wind takes you nearer")
    expect(learner.status).to_have_text("Tap Allow.")
    assert learner.misfits() == []
    assert learner.axe() == []


def test_a_missed_puzzle_starts_again_with_a_tip_that_wins(visit):
    learner = visit("tutorial/win")
    do(learner, "1 1 2")
    says(learner, "Your turn is over")
    learner.press("Try again")
    says(learner, "start with a storm")
    for key in "s12121":
        learner.press_key(key)
        learner.sees(IDLE)
    says(learner, "You passed the test")
    learner.page.reload()
    says(learner, "You passed the test")
    stands(learner, 1, "c5")


def test_the_place_is_kept_and_one_can_go_anywhere(visit):
    learner = visit("tutorial", settings={"lesson": "no such chapter/7"})
    at(learner, "wind/0")
    learner.press("Skip")
    at(learner, "rival/0")
    do(learner, "2")
    learner.page.reload()
    at(learner, "rival/1")
    stands(learner, 2, "d3")
    learner.press("Leave the flying school")
    learner.press("Learn to play in 5 minutes")
    at(learner, "rival/1")
    learner.press("Back")
    at(learner, "wind/0")
    learner.press("Chapters")
    assert learner.misfits() == []
    assert learner.axe() == []
    learner.press("6. Storm!")
    says(learner, "A storm card makes it five")
    expect(learner.page.locator(".progress")).to_contain_text("6 of 10")
    expect(learner.page.locator(".status")).to_be_focused()


def test_a_chapter_that_is_skipped_in_mid_flight_leaves_nothing_behind(visit):
    learner = visit("tutorial/lightning", settings={"speed": "fast"})
    learner.press("Lightning")
    learner.press("Skip")
    at(learner, "struck/0")
    do(learner, "2")
    says(learner, "Green has lightning too")
    stands(learner, 2, "c4")
    expect(learner.page.locator(".arena .laid")).to_have_count(0)


def test_a_move_that_the_server_missed_can_be_made_again(visit):
    learner = visit("tutorial")
    learner.expects_refusals = True
    learner.page.route(re.compile("/api/positions"), lambda route: route.abort(), times=1)
    do(learner, "1")
    expect(learner.notice).to_have_text("The server does not answer.")
    stands(learner, 1, "c1")
    do(learner, "1")
    stands(learner, 1, "c2")


@pytest.mark.parametrize("language", ["en", "nl", "de"])
def test_every_text_fits_a_phone_without_moving_the_board(visit, language):
    learner = visit("tutorial/storm", locale=language)
    for size in PHONE, SIDEWAYS, (667, 331):
        learner.resize(size)
        assert learner.misfits() == []
        assert learner.page.evaluate(OVERFLOWING, language) == []
