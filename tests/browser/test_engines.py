"""The same visits in Chromium, Firefox and WebKit, with a look at each screen in four sizes."""

import os
from pathlib import Path

import pytest

from harness.browser.playing import notation, play_against_the_computer, scripted_game
from harness.browser.visitor import DESKTOP, PHONE, SIDEWAYS, TABLET

SIZES = {"desktop": DESKTOP, "tablet": TABLET, "sideways": SIDEWAYS, "phone": PHONE}
SMALLEST_BOARD = 200
BOARD_SIZE = """() => {
    const box = document.querySelector(".arena")?.getBoundingClientRect();
    return box ? Math.min(box.width, box.height) : null;
}"""
CHAPTERS = """async () =>
    (await import(new URL('static/js/teach/tutorial-chapters.js', location))).CHAPTERS"""


@pytest.fixture
def look(anyone, request):
    """Checks the layout. With `DRACHE_SCREENSHOTS` set to a folder, it keeps pictures there."""

    def at_every_size(scene):
        for device, size in SIZES.items():
            anyone.resize(size)
            if folder := os.environ.get("DRACHE_SCREENSHOTS"):
                name = f"{scene}-{device}-{request.node.callspec.id}.png"
                Path(folder, name).write_bytes(anyone.screenshot())
            assert anyone.misfits() == [], (scene, device)
            board = anyone.evaluate(BOARD_SIZE)
            assert board is None or board >= SMALLEST_BOARD, (scene, device)

    return at_every_size


def test_a_whole_game_and_its_review(anyone, look, server):
    anyone.start(server.url, PHONE, {"level": "casual"})
    look("home")
    anyone.press("Play the computer")
    anyone.sees("button.slot")
    look("setup")
    anyone.press("Ready")
    anyone.sees(".holder")
    assert anyone.gets_a_turn()
    anyone.press("Hint")
    anyone.press("Yes, help me")
    anyone.sees(".choices")
    look("hint")
    play_against_the_computer(anyone)
    anyone.sees(".standings", "Winner")
    look("ending")

    anyone.press("Replay")
    anyone.sees("[data-reviewed=true]")
    anyone.sees(".learning, .invitation:not(.busy)")  # a lesson, or that there is none
    look("lesson")
    anyone.press("Whole game")
    anyone.press("Big moves")
    anyone.sees("dialog tbody tr")
    look("moments")
    anyone.press("Close")
    anyone.click(".graph")
    anyone.sees("[data-at]:not([data-at='0'])")
    look("review")


def test_five_people_at_one_screen(anyone, look, server):
    actions = notation(scripted_game(5, seed=1)[-1])
    anyone.start(server.url, PHONE, {"theme": "dark"})
    anyone.go("new")
    anyone.sees(".new-game .board")
    look("new-game")
    names = ["Anna", "Maximiliane-Charlotte", "Carla", "Dirk", "Emma"]
    anyone.create_table(names, actions=actions[: actions.index("lightning")])
    anyone.press("Peek")
    anyone.sees("[data-action=peek]", "Hide")
    look("lightning")
    anyone.press("Menu")
    anyone.sees("dialog[open]")
    look("menu")
    anyone.press("Rules")
    anyone.sees(".chapter .board")
    look("rules")


def test_the_tutorial(anyone, look, server):
    anyone.start(server.url, PHONE)
    anyone.go("tutorial")
    for chapter in anyone.evaluate(CHAPTERS):
        anyone.sees(f"[data-place='{chapter['name']}/0'][data-mode='task']")
        if chapter["name"] in ("wind", "lightning"):
            look(f"tutorial-{chapter['name']}")
        for step in chapter["steps"]:
            for action in step.get("solution") or [step["wanted"]]:
                anyone.act(action, even_if_refused=True)
                anyone.sees("[data-mode]:not([data-mode='busy'])")
        anyone.press("Next")
    for stone in ("1: north", "2: east", "1: east", "3: south"):
        anyone.press(f"Holder, place {stone}")
    anyone.sees(".status", "Now you know the whole game")
    look("tutorial-last")


def test_a_board_is_drawn_tested_and_saved(anyone, look, server):
    anyone.start(server.url, PHONE)
    anyone.go("boards/sprint")
    anyone.click(".brush", "Volcano")
    anyone.click(".cells [aria-label$='Start 1']")
    anyone.sees(".board-check", "missing")
    look("editor")
    anyone.press("Undo")
    anyone.click(".cells [data-field='b3']")
    anyone.sees(".cells [aria-label='b3, Volcano']")
    anyone.sees(".board-check", "This board is ready to play.")
    anyone.press("Start the test")
    anyone.sees(".heat text")
    look("trial")
    anyone.press("Save")
    anyone.sees("#notice", "The board is saved.")
    anyone.press("All boards")
    anyone.sees(".gallery.own h3")
    look("boards")
