"""Remake the pictures in docs/screenshots: `python -m scripts.screenshots`."""

import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.browser.chromium import launch
from tests.browser.playing import notation, play, scripted_game
from tests.browser.visitor import DESKTOP, PHONE, Visitor
from tests.servers import Server

FOLDER = Path(__file__).resolve().parent.parent / "docs" / "screenshots"
NAMES = ["Anna", "Ben", "Carla", "Dirk", "Emma"]
GAMES = scripted_game(5, seed=4)
ACTIONS = notation(GAMES[-1])


def capture(visitor: Visitor, scene: str) -> None:
    visitor.page.mouse.move(0, 0)
    for device, size in (("phone", PHONE), ("desktop", DESKTOP)):
        visitor.resize(size)
        for theme in ("light", "dark"):
            visitor.page.evaluate("theme => document.documentElement.dataset.theme = theme", theme)
            path = FOLDER / f"{scene}-{device}-{theme}.png"
            visitor.page.screenshot(path=path, animations="disabled")


def main() -> None:
    half = len(ACTIONS) // 2
    turn = next(
        step
        for step in range(half, len(ACTIONS))
        if GAMES[step].moves_left == 3 and len(GAMES[step].legal_actions()) > 3
    )
    veto = max(step for step, action in enumerate(ACTIONS) if action == "lightning")
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder)) as server,
        sync_playwright() as playwright,
    ):
        visitor = Visitor(launch(playwright), server.url)
        visitor.go("")
        visitor.create_table([NAMES[0], "casual", "beginner"])
        visitor.sees("button.slot")
        capture(visitor, "setup")
        for scene, step in (("five-players", turn), ("veto", veto)):
            visitor.create_table(NAMES, actions=ACTIONS[:step])
            capture(visitor, scene)
        visitor.create_table(NAMES, actions=ACTIONS[:-1])
        play(visitor, ACTIONS[-1])
        capture(visitor, "win")


if __name__ == "__main__":
    main()
