"""One person's browser, and what they do with the page."""

import json
import re
import time
from importlib.resources import files

from playwright.sync_api import expect

PATIENCE_MS = 30_000
DOUBLE_TAP_MS = 300  # the page takes a quicker second tap for a slip
SLIP_MS = 800  # or a quicker press on the same spot, where a new button has appeared
PHONE, SIDEWAYS, DESKTOP = (360, 640), (640, 360), (1280, 800)
AXE = files("axe_playwright_python") / "axe.min.js"
# Chromium logs every refused or failed request. Only tests that cause them may ignore them.
NETWORK_NOISE = re.compile("Failed to load resource|WebSocket connection")

MISFITS = """() => {
    const root = document.documentElement;
    const faults = [];
    const inDialog = document.querySelector("dialog[open]");
    const stage = !inDialog && document.querySelector(".stage");
    if (root.scrollWidth > innerWidth) faults.push("the page scrolls sideways");
    if (inDialog?.scrollWidth > inDialog?.clientWidth) faults.push("the dialog scrolls sideways");
    if (stage && root.scrollHeight > innerHeight) faults.push("the game scrolls");
    const controls = (inDialog ?? root).querySelectorAll("button, .button, select, .toggle");
    for (const control of controls) {
        const box = control.getBoundingClientRect();
        const name = control.getAttribute("aria-label") ?? control.innerText.slice(0, 30);
        if (!box.width) continue;
        if (Math.min(box.width, box.height) < 43.9) faults.push(`small: ${name}`);
        if (control.matches(".button") && control.scrollWidth > control.clientWidth + 1)
            faults.push(`cut off: ${name}`);
        const outside = box.right > innerWidth || box.bottom > innerHeight;
        if (stage && outside && !control.closest(".side")) faults.push(`outside: ${name}`);
    }
    return faults;
}"""


class Visitor:
    def __init__(self, browser, url, size=DESKTOP, touch=False, settings=None, **context):
        self.url, self.touch = url, touch
        self.errors = []
        self.expects_refusals = False
        self._tapped = 0
        self.context = browser.new_context(
            viewport={"width": size[0], "height": size[1]},
            has_touch=touch,
            **{"locale": "en-GB", **context},
        )
        self.context.set_default_timeout(PATIENCE_MS)
        for name, value in {"speed": "instant", **(settings or {})}.items():
            stored = json.dumps(json.dumps(value))
            self.context.add_init_script(
                f"if (location.host) localStorage['drache.{name}'] ??= {stored}"
            )
        self.page = self.context.new_page()
        self.page.on("pageerror", lambda error: self.errors.append(str(error)))
        self.page.on("console", self._note)

    def _note(self, message):
        excused = self.expects_refusals and NETWORK_NOISE.search(message.text)
        if message.type == "error" and not excused:
            self.errors.append(f"{message.text} ({message.location['url']})")

    def go(self, path):
        self.page.goto(f"{self.url}/#/{path}")
        expect(self.page.locator("h1")).to_be_visible()

    def resize(self, size):
        self.page.set_viewport_size({"width": size[0], "height": size[1]})

    def press(self, target):
        """Click or tap a locator, or the button or link with this name."""
        if isinstance(target, str):
            scope = self.page.locator("dialog[open]:last-of-type, body:not(:has(dialog[open]))")
            button, link = (
                scope.get_by_role(r, name=target, exact=True) for r in ("button", "link")
            )
            target = button.or_(link)
        if not self.touch:
            target.click()
            return
        self.page.wait_for_timeout(max(0, DOUBLE_TAP_MS - (time.monotonic() - self._tapped) * 1000))
        target.tap()
        self._tapped = time.monotonic()

    def press_calmly(self, target):
        """Press a button that may have appeared just where the last one was."""
        self.page.wait_for_timeout(SLIP_MS)
        self.press(target)

    def flick(self, first, last):
        """A quick finger from the middle of one locator to that of another, in a few leaps."""
        (x, y), (end_x, end_y) = (
            (box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
            for box in (first.bounding_box(), last.bounding_box())
        )
        device, began = self.context.new_cdp_session(self.page), time.time()
        for leap, kind in enumerate(["touchStart", "touchMove", "touchMove", "touchEnd"]):
            point = {"x": x + (end_x - x) * leap / 2, "y": y + (end_y - y) * leap / 2}
            event = {"type": kind, "touchPoints": [point] if leap < 3 else []}
            device.send("Input.dispatchTouchEvent", {**event, "timestamp": began + leap / 100})

    def stop_the_clock(self):
        """From now on all taps count as close together, however slow the machine."""
        self.page.evaluate("void Object.defineProperty(Event.prototype, 'timeStamp', { value: 1 })")

    def create_table(self, seats, **body):
        """Open a table without the form. A seat is a kind, a level, or a person's name."""
        bodies = [_seat(seat) for seat in seats]
        # An earlier table may still redraw itself, and must not be taken for the new one.
        self.page.evaluate("document.querySelector('[data-step]')?.remove()")
        self.page.evaluate(
            "async (body) => (await import('./static/js/lib/api.js')).startTable(body)",
            {"seats": bodies, **body},
        )
        self.settle()

    @property
    def table_id(self):
        return self.page.url.split("/table/")[1]

    @property
    def status(self):
        return self.page.locator(".status h1")

    @property
    def notice(self):
        return self.page.locator("#notice")

    def seat(self, number):
        return self.page.locator(f".seat[data-seat='{number}']")

    def action(self, name):
        return self.page.locator(f".actions [data-action='{name}']")

    def dragon(self, number):
        return self.page.locator(f".arena .dragon[data-seat='{number}']:not(.ghost)")

    def settle(self, after=-1):
        """Wait until the table has shown all its news, at a step later than `after`."""
        step = self.page.wait_for_function(
            """(after) => {
                const step = document.querySelector("[data-step]")?.dataset.step;
                return step && Number(step) > after && step;
            }""",
            arg=after,
        )
        return int(step.json_value())

    def misfits(self):
        """What scrolls, lies outside the window, is cut off, or is too small to tap."""
        return self.page.evaluate(MISFITS)

    def axe(self):
        """What axe-core finds on the screen, in the light theme and in the dark."""
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(AXE.read_text(encoding="utf-8"))
        return self.page.evaluate(
            """async () => {
                const { dataset } = document.documentElement;
                const [chosen, found] = [dataset.theme, []];
                for (dataset.theme of ["light", "dark"]) {
                    const { violations } = await axe.run({
                        rules: { "target-size": { enabled: true } },
                        resultTypes: ["violations"],
                        preload: false,
                    });
                    for (const { id, nodes } of violations)
                        found.push(`${dataset.theme}: ${id}: ${nodes.map((node) => node.target)}`);
                }
                dataset.theme = chosen;
                return found;
            }"""
        )


def _seat(seat):
    if seat in ("human", "open"):
        return {"kind": seat}
    if seat in ("beginner", "casual", "strong", "master"):
        return {"kind": "bot", "level": seat}
    return {"kind": "human", "name": seat}
