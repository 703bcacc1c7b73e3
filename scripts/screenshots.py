"""Remake the pictures in docs/screenshots: `python -m scripts.screenshots`."""

import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from goldener_drache import Game
from harness.browser.chromium import launch
from harness.browser.playing import PORTRAITS_DRAWN, notation, play, scripted_game
from harness.browser.visitor import DESKTOP, PHONE, TABLET, Visitor
from harness.servers import Server

FOLDER = Path(__file__).resolve().parent.parent / "docs" / "screenshots"
NAMES = ["Anna", "Ben", "Carla", "Dirk"]
GAMES = scripted_game(len(NAMES), seed=4)
ACTIONS = notation(GAMES[-1])


def capture(visitor: Visitor, name: str, size: tuple[int, int], theme: str = "light") -> None:
    visitor.resize(size)
    visitor.page.mouse.move(0, 0)
    visitor.evaluate("theme => document.documentElement.dataset.theme = theme", theme)
    visitor.page.screenshot(path=FOLDER / f"{name}.png", animations="disabled")


def marks_every_dragon(game: Game) -> bool:
    moves = [action for action in game.legal_actions() if str(action).startswith("move")]
    return game.moves_left == 3 and len(moves) == game.players


def main() -> None:
    turn = next(n for n in range(len(ACTIONS) // 3, len(ACTIONS)) if marks_every_dragon(GAMES[n]))
    question = max(step for step, action in enumerate(ACTIONS) if action == "lightning")
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder)) as server,
        sync_playwright() as playwright,
    ):
        visitor = Visitor(launch(playwright), server.url)
        visitor.go("")
        visitor.until(PORTRAITS_DRAWN)
        capture(visitor, "home", PHONE)
        visitor.press("All rivals")
        visitor.sees(".ladder")
        visitor.until(PORTRAITS_DRAWN)
        capture(visitor, "rivals", PHONE)

        visitor.create_table([NAMES[0], "level5", "level1"])
        visitor.sees(".arrow")
        capture(visitor, "setup", PHONE)

        visitor.create_table(NAMES, actions=ACTIONS[:question])
        capture(visitor, "question", PHONE, "dark")

        visitor.create_table(NAMES, actions=ACTIONS[:-1])
        play(visitor, ACTIONS[-1])
        visitor.sees(".standings")
        capture(visitor, "ending", PHONE)

        visitor.create_table(NAMES, actions=ACTIONS[:turn])
        capture(visitor, "turn", PHONE)
        capture(visitor, "desktop", DESKTOP)
        visitor.press("Menu")
        visitor.page.get_by_label("Sit around").check()
        visitor.press("Close")
        capture(visitor, "tablet", TABLET)


if __name__ == "__main__":
    main()
