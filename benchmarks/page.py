"""How much the page loads, and how soon a tap shows its effect, beside a bare button.

Run it from the checkout: `python -m benchmarks.page`.
"""

import statistics
import tempfile
from pathlib import Path

from playwright.sync_api import Browser, Page, sync_playwright

from harness.browser.chromium import launch
from harness.browser.playing import notation, scripted_game
from harness.browser.visitor import PHONE, Visitor
from harness.servers import Server

TAPS = 40
SLOWDOWNS = (1, 4)  # 4 is Chromium's stand-in for a mid-range phone

# From the finger leaving the screen until the frame after `started()` has been drawn. At a table
# that is when the move's animation begins: a mere change of the page does not count.
WATCH = """() => {
    window.delays = [];
    let tapped = null;
    addEventListener("pointerup", ({ timeStamp }) => (tapped = timeStamp), true);
    window.started = () => {
        const since = tapped;
        tapped = null;
        const note = () => delays.push(performance.now() - since);
        if (since !== null) requestAnimationFrame(() => setTimeout(note));
    };
    const { animate } = Element.prototype;
    Element.prototype.animate = function (...parts) {
        started();
        return animate.apply(this, parts);
    };
}"""
BUTTON = '<button onclick="this.textContent = Math.random(); started()">tap</button>'
LOADED = """() => ["navigation", "resource"]
    .flatMap((type) => performance.getEntriesByType(type))
    .reduce((sum, entry) => sum + entry.transferSize, 0)"""


def watch(page: Page, slowdown: int) -> None:
    page.context.new_cdp_session(page).send("Emulation.setCPUThrottlingRate", {"rate": slowdown})
    page.evaluate(WATCH)


def delays_on(page: Page) -> list[float]:
    page.wait_for_function(f"() => delays.length === {TAPS}")
    delays: list[float] = page.evaluate("delays")
    return delays


def summary(delays: list[float]) -> str:
    return f"median {statistics.median(delays):.0f} ms, worst {max(delays):.0f} ms of {len(delays)}"


def bare_button(visitor: Visitor, slowdown: int) -> list[float]:
    page = visitor.context.new_page()
    page.set_content(BUTTON)
    watch(page, slowdown)
    for _ in range(TAPS):
        page.get_by_role("button").tap()
        page.wait_for_timeout(50)
    return delays_on(page)


def five_players(visitor: Visitor, slowdown: int) -> list[float]:
    actions = notation(scripted_game(5, seed=1)[-1])
    visitor.go("")
    visitor.create_table(["human"] * 5, actions=actions[:5])
    watch(visitor.page, slowdown)
    for step, action in enumerate(actions[5 : 5 + TAPS], start=5):
        name, _, dragon = action.partition(" ")
        visitor.press(visitor.seat(dragon) if dragon else visitor.action(name))
        visitor.settle(step)
    return delays_on(visitor.page)


def processor_seconds(browser: Browser) -> float:
    """What the browser has spent on scripts, layout and paint. Others' load hardly changes it."""
    found = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    return float(sum(one["cpuTime"] for one in found if one["type"] in ("renderer", "GPU")))


def main() -> None:
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder)) as server,
        sync_playwright() as playwright,
    ):
        browser = launch(playwright)
        visitor = Visitor(browser, server.url, PHONE, touch=True)
        visitor.go("")
        print(f"first screen: {visitor.page.evaluate(LOADED) / 1000:.0f} KB, with headers")
        visitor.press("Play the computer")
        visitor.settle()
        print(f"and a table:  {visitor.page.evaluate(LOADED) / 1000:.0f} KB in all")
        for slowdown in SLOWDOWNS:
            visitor = Visitor(browser, server.url, PHONE, touch=True, settings={"speed": "normal"})
            before = processor_seconds(browser)
            game = five_players(visitor, slowdown)
            if slowdown == 1:  # slowing down is itself work
                spent = (processor_seconds(browser) - before) * 1000 / TAPS
                print(f"processor time for a move, with its animation: {spent:.0f} ms")
            bare = bare_button(visitor, slowdown)
            ratio = statistics.median(game) / statistics.median(bare)
            print(f"CPU slowed {slowdown}x, bare button:  {summary(bare)}")
            print(f"CPU slowed {slowdown}x, five players: {summary(game)}; {ratio:.1f} times that")


if __name__ == "__main__":
    main()
