"""What a visitor can do in every engine, built on the few things that each driver has."""

import json
import os
import signal
import subprocess
import time
from abc import ABC, abstractmethod
from contextlib import contextmanager

PATIENCE_MS = 60_000
FIRST_PAUSE, LONGEST_PAUSE = 0.02, 0.15
ENABLED = ":not([aria-disabled=true])"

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

# One of the page's own modules. The offline app has them in a folder with its version's name.
MODULE = """((path) => import(
    new URL(`../js/${path}`, document.querySelector("link[href$='css/base.css']").href)
))"""

# Whether the page would take a press now, and not hold it for the second half of the last one.
COUNTS = f"""async (target, press) => {{
    const {{ counts }} = await {MODULE}("lib/presses.js");
    return target.isConnected && counts(target, {{ time: performance.now(), ...press }});
}}"""

# The middle of an element, once it stands still in the window and a press there would count.
AIM = f"""async (target) => {{
    const middle = () => {{
        const {{ x, y, width, height }} = target.getBoundingClientRect();
        return {{ x: Math.round(x + width / 2), y: Math.round(y + height / 2) }};
    }};
    const isHit = ({{ x, y }}) => target.contains(document.elementFromPoint(x, y));
    if (!isHit(middle())) target.scrollIntoView({{ block: "center" }});
    const spot = middle();
    await new Promise(requestAnimationFrame);
    const isStill = JSON.stringify(spot) === JSON.stringify(middle());
    return isStill && isHit(spot) && await ({COUNTS})(target, spot) && spot;
}}"""

# At the speed "instant" a style sheet's ornaments end as they begin, since each frame is costly.
# An animation of the visibility is a timer, and keeps its time.
HURRY = """() => {
    const hurry = ({ target }) => {
        for (const animation of target.getAnimations({ subtree: true })) {
            const { effect, animationName, transitionProperty } = animation;
            const isTimer = effect.getKeyframes().some((frame) => frame.visibility);
            if (isTimer || !(animationName || transitionProperty)) continue;
            if (effect.getTiming().iterations === Infinity) animation.pause();
            else animation.finish();
        }
    };
    for (const type of ["animationstart", "transitionrun"]) addEventListener(type, hurry);
}"""

FIND = """(selector, name) => {
    const scope = [...document.querySelectorAll("dialog[open]")].at(-1) ?? document;
    const nameOf = (element) => (element.getAttribute("aria-label") ?? element.innerText).trim();
    return [...scope.querySelectorAll(selector)].find((element) =>
        element.getClientRects().length
        && (!name || name === nameOf(element)));
}"""


class BaseVisitor(ABC):
    url: str

    @abstractmethod
    def open(self, url): ...

    @abstractmethod
    def evaluate(self, function, *args):
        """Call a JavaScript function in the page. Arguments and result are JSON values."""

    @abstractmethod
    def click_at(self, x, y): ...

    @abstractmethod
    def resize(self, size): ...

    @abstractmethod
    def screenshot(self):
        """The window as a PNG file's bytes."""

    def until(self, function, *args):
        """Wait until a JavaScript function gives something true, and return that."""
        look = f"""async (...args) => {{
            const found = await ({function})(...args);
            return found instanceof Node || found;  // an element has no JSON
        }}"""
        try:
            return poll(lambda: self.evaluate(look, *args))
        except TimeoutError:
            shown = self.evaluate("() => document.body.innerText")
            raise AssertionError(f"waited in vain for {args} in {function} on:\n{shown}") from None

    def sees(self, selector, text=""):
        """Wait for an element, with this among its text."""
        self.until(
            """(selector, text) => [...document.querySelectorAll(selector)]
                .some((element) => element.textContent.includes(text))""",
            selector,
            text,
        )

    def count(self, selector):
        return self.evaluate("(selector) => document.querySelectorAll(selector).length", selector)

    def go(self, path):
        self.open(f"{self.url}/#/{path}")
        self.sees("h1")

    def start(self, url, size, settings=None, icons="static/icons"):
        """Come to the first screen as somebody new, with these settings stored."""
        self.url = url
        self.resize(size)
        self.open(f"{url}/{icons}/icon.svg")
        stored = {"speed": "instant", "language": "en", "sound": True, **(settings or {})}
        self.evaluate(
            "(stored) => { localStorage.clear(); Object.assign(localStorage, stored); }",
            {f"drache.{name}": json.dumps(value) for name, value in stored.items()},
        )
        self.go("")
        if stored["speed"] == "instant":
            self.evaluate(HURRY)

    def click(self, selector, name=None):
        """Click the first element that fits, in the dialog if one is open."""
        aim = f"(...args) => {{ const found = ({FIND})(...args); return found && ({AIM})(found) }}"
        self.click_at(**self.until(aim, selector, name))

    def press(self, name):
        """Click the button or link with this name."""
        self.click(f":is(button, a){ENABLED}", name)

    def create_table(self, seats, **body):
        """Open a table without the form. A seat is a kind, a level, a name, or whole."""
        bodies = [_seat(seat) for seat in seats]
        # The app has put its worker in the place of HTTP by the time that it draws a screen.
        self.until("() => !document.querySelector('[data-app] #screen:not(:has(> div))')")
        # An earlier table may still redraw itself, and must not be taken for the new one.
        self.evaluate("() => document.querySelector('[data-step]')?.remove()")
        self.evaluate(
            f"async (body) => (await {MODULE}('api/transport.js')).startTable(body)",
            {"seats": bodies, **body},
        )
        self.settle()

    def settle(self, after=-1):
        """Wait until the table has shown all its news, at a step later than `after`."""
        step = self.until(
            """(after) => {
                const step = document.querySelector("[data-step]")?.dataset.step;
                return step && Number(step) > after && step;
            }""",
            after,
        )
        return int(step)

    def act(self, action, even_if_refused=False):
        """Press what stands for an action, such as "move 2" or "storm"."""
        name, _, dragon = action.partition(" ")
        control = f".seat[data-seat='{dragon}']" if dragon else f".actions [data-action='{name}']"
        self.click(control if even_if_refused else control + ENABLED)

    def offered(self):
        """The actions that the table offers now."""
        return self.evaluate(
            """() => [
                ...[...document.querySelectorAll(".seat.movable")]
                    .map((seat) => `move ${seat.dataset.seat}`),
                ...[...document.querySelectorAll(".actions [data-action]:not([aria-disabled])")]
                    .map((button) => button.dataset.action)
                    .filter((name) => !["peek", "hint"].includes(name)),
            ]"""
        )

    def is_asked_first(self, step):
        """Whether the page asks a question, and does not go on from this step."""
        self.until(
            """(step) => document.querySelector("dialog[open]")
                || document.querySelector("[data-step]").dataset.step !== `${step}`""",
            step,
        )
        return self.count("dialog[open]") > 0

    def gets_a_turn(self):
        """Wait until the table asks this visitor to act, or the game is over."""
        state = self.until(
            """() => document.querySelector("[data-step]")?.dataset.step
                && (document.querySelector(".stage[data-phase='over']") ? "over"
                    : document.querySelector(".bar.urgent") && "asked")"""
        )
        return state == "asked"

    def misfits(self):
        """What scrolls, lies outside the window, is cut off, or is too small to tap."""
        return self.evaluate(MISFITS)


def poll(look):
    """The first true value that `look` gives. Looking costs too, so the pauses grow."""
    deadline, pause = time.monotonic() + PATIENCE_MS / 1000, FIRST_PAUSE
    while not (found := look()):
        if time.monotonic() > deadline:
            raise TimeoutError
        time.sleep(pause)
        pause = min(pause * 1.5, LONGEST_PAUSE)
    return found


@contextmanager
def running(command, **options):
    """A process that is ended afterwards, with all that it has started."""
    with subprocess.Popen(command, start_new_session=True, **options) as process:
        try:
            yield process
        finally:
            os.killpg(process.pid, signal.SIGTERM)


def click_actions(x, y):
    """A click as the WebDriver standards spell it."""
    steps = [
        {"type": "pointerMove", "x": x, "y": y, "duration": 0},
        {"type": "pointerDown", "button": 0},
        {"type": "pointerUp", "button": 0},
    ]
    return [{"type": "pointer", "id": "mouse", "actions": steps}]


def _seat(seat):
    if isinstance(seat, dict):
        return seat
    if seat in ("human", "open"):
        return {"kind": seat}
    if seat in ("beginner", "casual", "strong", "master") or seat.startswith("level"):
        return {"kind": "bot", "level": seat}
    return {"kind": "human", "name": seat}
