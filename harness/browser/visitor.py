"""One person's Chromium, and what they do with the page."""

import copy
import json
import re
import time
from importlib.resources import files

from harness.browser.base import COUNTS, HURRY, PATIENCE_MS, BaseVisitor, poll

PHONE, SIDEWAYS, TABLET, DESKTOP = (360, 640), (640, 360), (768, 1024), (1280, 800)
AXE = files("axe_playwright_python") / "axe.min.js"
# Chromium logs every refused or failed request. Only tests that cause them may ignore them.
NETWORK_NOISE = re.compile("Failed to load resource|WebSocket connection")

IN_REACH = f"""(target, evenIfDisabled) => {{
    if (!target.checkVisibility({{ visibilityProperty: true }})) return false;
    if (!evenIfDisabled && target.closest(":disabled, [aria-disabled=true]")) return false;
    target.scrollIntoViewIfNeeded();
    const {{ x, y, width, height }} = target.getBoundingClientRect();
    return ({COUNTS})(target, {{ x: x + width / 2, y: y + height / 2 }});
}}"""
# A shortcut may stand for any button.
KEY_COUNTS = f"""async (name) => {{
    const [key, targets] = ["Enter", "Space"].includes(name)
        ? ["Enter or Space", [document.activeElement]]
        : [name, [...document.querySelectorAll("button")]];
    const verdicts = await Promise.all(targets.map((target) => ({COUNTS})(target, {{ key }})));
    return verdicts.every(Boolean);
}}"""


class Visitor(BaseVisitor):
    def __init__(self, browser, url, size=DESKTOP, touch=False, settings=None, **context):
        self.url, self.touch = url, touch
        self.errors = []
        self.expects_refusals = False
        self.context = browser.new_context(
            viewport={"width": size[0], "height": size[1]},
            has_touch=touch,
            **{"locale": "en-GB", **context},
        )
        self.context.set_default_timeout(PATIENCE_MS)
        # Sound keeps two threads busy. A visitor who comes by `start` has it on.
        settings = {"speed": "instant", "sound": False, **(settings or {})}
        if settings["speed"] == "instant":
            self.context.add_init_script(f"({HURRY})()")
        for name, value in settings.items():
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

    def close(self):
        self.context.close()

    def open(self, url):
        self.page.goto(url)

    def another_tab(self, url):
        tab = copy.copy(self)
        tab.page = self.context.new_page()
        tab.page.on("pageerror", lambda error: self.errors.append(str(error)))
        tab.open(url)
        return tab

    def evaluate(self, function, *args):
        return self.page.evaluate(f"(args) => ({function})(...args)", list(args))

    def click_at(self, x, y):
        (self.page.touchscreen.tap if self.touch else self.page.mouse.click)(x, y)

    def screenshot(self):
        return self.page.screenshot()

    def resize(self, size):
        self.page.set_viewport_size({"width": size[0], "height": size[1]})

    def press(self, target, **options):
        """Click or tap a locator, or the button or link with this name, once it counts."""
        if isinstance(target, str):
            scope = self.page.locator("xpath=(//body | //dialog[@open])[last()]")
            button, link = (
                scope.get_by_role(r, name=target, exact=True) for r in ("button", "link")
            )
            target = button.or_(link)
        poll(lambda: target.evaluate(IN_REACH, options.get("force", False)))
        (target.tap if self.touch else target.click)(**options)

    def press_key(self, key):
        """Press a key, once it counts."""
        self.until(KEY_COUNTS, key)
        self.page.keyboard.press(key)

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

    def axe(self):
        """What axe-core finds on the screen, in the light theme and in the dark."""
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(AXE.read_text(encoding="utf-8"))
        return self.page.evaluate(
            """async () => {
                const { dataset } = document.documentElement;
                const [chosen, found] = [dataset.theme, []];
                const rules = {
                    light: { rules: { "target-size": { enabled: true } } },
                    // A theme changes nothing but colours.
                    dark: { runOnly: ["color-contrast", "link-in-text-block"] },
                };
                for (dataset.theme of ["light", "dark"]) {
                    const { violations } = await axe.run({
                        ...rules[dataset.theme],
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
