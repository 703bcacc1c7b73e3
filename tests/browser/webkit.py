"""Safari's engine: WebKitGTK's MiniBrowser on a screen of its own, driven by WebDriver."""

import base64
import os
import shutil
import subprocess
import tempfile
from contextlib import ExitStack, contextmanager
from pathlib import Path

import httpx

from harness.browser.base import PATIENCE_MS, BaseVisitor, click_actions, poll, running
from harness.servers import free_port

# With its usual toolbar the window cannot be made as narrow as a phone.
SLIM_TOOLBAR = "* { min-width: 0; padding: 0; margin: 0; border-width: 0; }"
NEXT_FRAME = "() => new Promise(requestAnimationFrame)"
# WebDriver reports no errors of a page, so the page notes them, from the moment that it has loaded.
NOTE_ERRORS = """() => {
    if (window.noteError) return;
    window.noteError = (error) =>
        sessionStorage.errors = `${sessionStorage.errors ?? ""}${error}\\0`;
    console.error = noteError;
    addEventListener("error", (event) => noteError(event.message ?? "a file did not load"), true);
    addEventListener("unhandledrejection", ({ reason }) => noteError(reason));
    addEventListener("securitypolicyviolation", (event) => noteError(event.violatedDirective));
}"""


def is_installed():
    return bool(shutil.which("WebKitWebDriver") and shutil.which("Xvfb"))


@contextmanager
def launch():
    with ExitStack() as stack:
        folder = Path(stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True)))
        (folder / "gtk-3.0").mkdir()
        (folder / "gtk-3.0" / "gtk.css").write_text(SLIM_TOOLBAR)
        command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1600x1400x24"]
        screen = stack.enter_context(running(command, stdout=subprocess.PIPE))
        environment = os.environ | {
            "DISPLAY": f":{int(screen.stdout.readline())}",
            **dict.fromkeys(["XDG_CONFIG_HOME", "XDG_CACHE_HOME", "XDG_DATA_HOME"], str(folder)),
            # It keeps away from the desktop of whoever runs the tests.
            "GDK_BACKEND": "x11",
            "DBUS_SESSION_BUS_ADDRESS": "disabled:",
            "NO_AT_BRIDGE": "1",
            # The slowest compilers cost more than a short test gains by them.
            "JSC_useFTLJIT": "false",
            "JSC_useOMGJIT": "false",
        }
        # Imitating a graphics card takes most of the time, and changes the paint but no layout.
        if not os.environ.get("DRACHE_SCREENSHOTS"):
            environment["WEBKIT_DISABLE_COMPOSITING_MODE"] = "1"
        port, quiet = free_port(), subprocess.DEVNULL
        command = ["WebKitWebDriver", f"--port={port}"]
        stack.enter_context(running(command, env=environment, stdout=quiet, stderr=quiet))
        driver = httpx.Client(
            base_url=f"http://127.0.0.1:{port}",
            timeout=2 * PATIENCE_MS / 1000,
            transport=httpx.HTTPTransport(retries=8),  # until the driver listens
        )
        yield WebKitVisitor(stack.enter_context(driver))


class WebKitVisitor(BaseVisitor):
    def __init__(self, driver):
        self._driver, self._path = driver, "/session"
        (program,) = Path("/usr/lib").glob("*/webkit2gtk-4.1/MiniBrowser")
        wanted = {
            "webkitgtk:browserOptions": {"binary": str(program), "args": ["--automation"]},
            "timeouts": {"script": PATIENCE_MS},
        }
        self._path += "/" + self._send("", capabilities={"alwaysMatch": wanted})["sessionId"]

    def _send(self, command, method="POST", **body):
        answer = self._driver.request(method, self._path + command, json=body or None)
        if answer.is_error:
            raise RuntimeError(f"{command}: {answer.text}")
        return answer.json()["value"]

    @property
    def errors(self):
        return self.evaluate("() => sessionStorage.errors ?? ''").split("\0")[:-1]

    def open(self, url):
        self._send("/url", url=url)
        self.evaluate(NOTE_ERRORS)

    def evaluate(self, function, *args):
        return self._send("/execute/sync", script=f"return ({function})(...arguments)", args=args)

    def click_at(self, x, y):
        self._send("/actions", actions=click_actions(x, y))

    def resize(self, size):
        def fits():
            toolbar = self.evaluate("() => outerHeight - innerHeight")
            self._send("/window/rect", width=size[0], height=size[1] + toolbar)
            self.evaluate(NEXT_FRAME)
            return self.evaluate("() => [innerWidth, innerHeight]") == list(size)

        poll(fits)  # a window that has only just opened may not know its toolbar yet

    def screenshot(self):
        for _ in range(3):  # the picture lags some frames behind the page
            self.evaluate(NEXT_FRAME)
        return base64.b64decode(self._send("/screenshot", "GET"))
