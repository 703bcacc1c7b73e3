"""How long somebody waits who has only the link, on a slow line.

Run it from the checkout: `python -m benchmarks.first_visit`. It needs Caddy.
"""

import statistics
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import Browser, sync_playwright

from app_builder import build
from benchmarks.line import slow_line
from harness.browser.app_host import AppHost
from harness.browser.chromium import Profile, launch
from harness.browser.visitor import PHONE, Visitor
from harness.clients import HUMAN, OPEN, open_table
from harness.proxy import caddy
from harness.servers import Server, free_port

ROUNDS = 3
PAUSE_SECONDS = 3  # before each press of somebody who reads first


def first_move(visitor: Visitor, pause: float = 0) -> float:
    """From opening the link until the page shows the player's own move, less their pauses."""

    def read(selector: str, text: str = "") -> None:
        visitor.sees(selector, text)
        time.sleep(pause)

    began = time.monotonic()
    visitor.page.goto(visitor.url, wait_until="commit")
    read("button", "Play the computer")
    visitor.click("button", "Play the computer")
    with suppress(AssertionError):  # on a static host, this may take longer than one wait
        visitor.sees("[data-action=ready]")
    read("[data-action=ready]")
    visitor.act("ready")
    read(".seat.movable")
    step = visitor.settle()
    visitor.act(visitor.offered()[0])
    visitor.settle(step)
    return time.monotonic() - began - 3 * pause


def guests_seat(visitor: Visitor, server: Server) -> float:
    """From opening the invitation until the guest has their stones."""
    table = open_table(server, HUMAN, OPEN).table
    began = time.monotonic()
    visitor.page.goto(f"{visitor.url}#/table/{table}", wait_until="commit")
    visitor.sees("dialog[open]", "Your name")
    visitor.page.get_by_label("Your name").fill("Ben")
    visitor.press_key("Enter")
    visitor.sees("[data-action=ready]")
    return time.monotonic() - began


@contextmanager
def newcomer(browser: Browser, url: str) -> Iterator[Visitor]:
    """With a browser and a line of their own."""
    port = urlsplit(url).port or 0
    with slow_line(port) as slow, tempfile.TemporaryDirectory() as folder:
        profile = Profile(browser, folder, flags=["--ignore-certificate-errors"])
        with closing(Visitor(profile, url.replace(f":{port}", f":{slow}") + "/", PHONE)) as visitor:
            yield visitor


def main(browser: Browser, folder: Path) -> None:
    def show(what: str, url: str, wait: Callable[[Visitor], float], rounds: int = ROUNDS) -> None:
        times = []
        for _ in range(rounds):
            with newcomer(browser, url) as visitor:
                times.append(wait(visitor))
        each = " ".join(f"{seconds:.1f}" for seconds in times)
        print(f"  {what:28} {statistics.median(times):5.1f} s   ({each})", flush=True)

    build.build(folder / "app")
    port = free_port()
    with (
        Server(folder, "--app", str(folder / "app")) as server,
        caddy(folder, port, {"game:8642": f"127.0.0.1:{server.port}"}),
    ):
        ways = {"Caddy, HTTP/2": f"https://localhost:{port}", "No proxy, HTTP/1.1": server.url}
        for way, url in ways.items():
            print(way)
            show("a first move", url, first_move)
            show("the same, with pauses", url, lambda visitor: first_move(visitor, PAUSE_SECONDS))
            show("a guest's seat", url, lambda visitor: guests_seat(visitor, server))
    with AppHost(folder / "app") as host:
        print("A static host")
        show("a first move", host.url, first_move, rounds=1)


if __name__ == "__main__":
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as scratch:
        main(launch(playwright), Path(scratch))
