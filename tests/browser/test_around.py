"""A tablet that lies flat, with a panel at each player's edge."""

import re

import pytest
from playwright.sync_api import expect

from harness.browser.playing import START, notation, play, scripted_game, set_up, winds_in
from harness.browser.visitor import PHONE, TABLET

NAMES = ["Anna", "Ben", "Carla", "Dirk", "Emma"]
SIDEWAYS_TABLET = (1024, 690)

# Where a panel lies, and the edge that its foot points to, which is where its reader sits.
PANELS = """(selector) => [...document.querySelectorAll(selector)].map((panel) => {
    const turn = (element) => element
        ? (Number.parseFloat(getComputedStyle(element).rotate) || 0) + turn(element.parentElement)
        : 0;
    const edges = ["bottom", "left", "top", "right"];
    const { top, right, bottom, left } = panel.getBoundingClientRect();
    const gaps = { bottom: innerHeight - bottom, left, top, right: innerWidth - right };
    const faces = edges[(turn(panel) / 90 + 4) % 4];
    const stones = [...panel.querySelectorAll(".stone")];
    return {
        faces,
        at_its_edge: gaps[faces] >= 0 && gaps[faces] < 12,
        true_arrows: stones.every((stone) => turn(stone) % 360 === 0),
    };
})"""
OVERLAPS = """() => {
    const parts = [...document.querySelectorAll(".arena, .desk, .seats li:not(.at-desk) .seat")];
    const meet = (a, b) =>
        a.left < b.right && b.left < a.right && a.top < b.bottom && b.top < a.bottom;
    const boxes = parts.map((part) => part.getBoundingClientRect());
    const words = document.querySelector(".desk .status");
    return boxes.some((box, n) => boxes.slice(0, n).some((other) => meet(box, other)))
        || words.offsetHeight > words.parentElement.offsetHeight;
}"""


def faces(screen, selector):
    panels = screen.evaluate(PANELS, selector)
    assert all(panel["at_its_edge"] and panel["true_arrows"] for panel in panels), panels
    return [panel["faces"] for panel in panels]


def test_four_people_play_a_game_with_handicaps_around_a_tablet(visit):
    cards = {2: (0, 0), 3: (1, 1)}
    games = scripted_game(4, seed=16, cards=cards)
    actions = notation(games[-1])
    assert {"storm", "lightning"} <= set(actions)
    seats = [{"kind": "human", "name": name} for name in NAMES[:4]]
    for seat, (storms, lightning) in cards.items():
        seats[seat - 1] |= {"storms": storms, "lightning": lightning}
    seats[0] |= {"hints": True, "open_holder": True}

    screen = visit(size=TABLET, touch=True)
    screen.create_table(seats)
    screen.press("Sit around")
    screen.page.reload()
    edges = ["bottom", "left", "top", "right"]
    for name, start, edge in zip(NAMES, actions, edges, strict=False):
        if name != "Anna":
            expect(screen.status).to_have_text(f"{name} sets up")
            screen.press("Open the curtain")
        expect(screen.status).to_have_text(f"{name}, sort your stones")
        screen.sees(".desk .status", "A good order starts with")
        assert faces(screen, ".desk") == [edge]
        set_up(screen, start)

    screen.settle(3)
    assert [screen.seat(n).locator(".forgone").count() for n in (1, 2, 3, 4)] == [0, 4, 2, 0]
    expect(screen.seat(1).locator(".cards .icon")).to_have_count(2)  # hints, and an open holder
    assert [all(winds_in(screen.seat(n))) for n in (1, 2, 3, 4)] == [True, False, False, False]
    bens_turn = next(game for game in games if game.mover == 2)

    for game, action in zip(games[4:], actions[4:], strict=False):
        screen.settle(len(game.history) - 1)
        assert faces(screen, ".desk") == [edges[game.to_act - 1]]
        assert screen.count(f".frame.look-{game.to_act}") == 1
        assert screen.count("[data-action=hint]") == (game.to_act == 1)
        bracket = screen.evaluate("() => document.querySelector('.bracketed').style.cssText")
        assert bracket == f"--moves: {game.moves_left};"
        if game is bens_turn:
            screen.sees(".desk .story", "Anna")
            assert screen.count(".desk .again") == 1
            assert not all(winds_in(screen.seat(2)))
            screen.press("Peek")
            expect(screen.action("peek")).to_have_text("Hide")
            assert winds_in(screen.seat(2)) == [stone.wind for stone in game.seat(2).holder]
            assert screen.axe() == []
        play(screen, action)

    winner = games[-1].winner
    expect(screen.status).to_have_text(f"{NAMES[winner - 1]} wins!")
    expect(screen.page.locator(".standings li").first).to_contain_text(NAMES[winner - 1])
    assert screen.axe() == []
    screen.press(screen.page.locator(".shift"))
    expect(screen.page.locator(".desk .curtain, .desk .arranging")).to_be_visible()
    expect(screen.page.locator(".forgone")).not_to_have_count(6)
    assert faces(screen, ".desk") == ["left"]  # Ben begins, where he sat


@pytest.mark.parametrize(
    ("players", "locale", "upright"),
    [
        (2, "en-GB", ["bottom", "top"]),
        (3, "nl-BE", ["bottom", "left", "top"]),
        (5, "de-DE", ["bottom", "left", "left", "top", "right"]),
    ],
)
def test_every_panel_faces_its_edge_and_fits(visit, players, locale, upright):
    sideways = {"bottom": "right", "left": "bottom", "top": "left", "right": "top"}
    starts = [START, START, START, START, f"{START} left"][:players]
    names = ["Anna", "Maximiliane-Charlotte", *NAMES[2:]][:players]
    screen = visit(size=TABLET, locale=locale, settings={"around": True})
    for played in (starts[:1], starts, [*starts, "move 2"]):
        screen.create_table(names, actions=played, options={"hints": True})
        if len(played) == 1:
            screen.press(screen.action("curtain"))
            screen.sees("button.slot")
        for size, edges in (SIDEWAYS_TABLET, [sideways[e] for e in upright]), (TABLET, upright):
            screen.resize(size)
            if len(played) > 1:
                assert faces(screen, ".seats li") == edges
            assert (played, size, screen.misfits()) == (played, size, [])
            assert not screen.evaluate(OVERLAPS), (played, size)
            expect(screen.page.locator(".desk .actions .button").first).to_have_css(
                "font-size", re.compile(r"^12")
            )
    screen.resize(PHONE)
    expect(screen.page.locator(".desk")).to_have_count(0)


def test_a_question_stands_by_its_buttons_and_can_be_asked_less(visit):
    screen = visit(size=PHONE)
    screen.create_table(NAMES[:2], actions=[START, START, "move 2"])
    prompt = screen.page.locator(".prompt")
    expect(prompt).to_contain_text("Anna blows your dragon south: nearer to gold.")
    expect(prompt.locator(".holder")).to_have_attribute("data-seat", "2")
    screen.press(prompt.get_by_text("Ask only when it hurts"))
    screen.until("() => !document.querySelector('.prompt input:not(:checked)')")
    if "allow" in screen.offered():
        play(screen, "allow")
    play(screen, "move 2")
    expect(screen.dragon(2)).to_have_attribute("data-field", "g3")
    expect(screen.status).to_have_text("Anna's turn: 1 move left")
