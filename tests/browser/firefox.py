"""Debian's Firefox. It speaks WebDriver BiDi by itself, so it needs no driver program."""

import base64
import itertools
import json
import shutil
import subprocess
import tempfile
from contextlib import ExitStack, contextmanager
from pathlib import Path

from websockets.sync.client import connect

from harness.browser.base import PATIENCE_MS, BaseVisitor, click_actions, poll, running

PROGRAM = shutil.which("firefox-esr")
# Under remote control Firefox switches off its updates and reports. With no names to look up, it
# cannot reach anything else either.
PREFERENCES = {
    "network.dns.disabled": True,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    # The rest saves processor time: no processes in reserve, fewer frames, no optimised wasm.
    "dom.ipc.processPrelaunch.enabled": False,
    "browser.newtab.preload": False,
    "layout.frame_rate": 20,
    "javascript.options.wasm_optimizingjit": False,
}


def is_installed():
    return PROGRAM is not None


@contextmanager
def launch():
    with ExitStack() as stack:
        profile = Path(stack.enter_context(tempfile.TemporaryDirectory(ignore_cleanup_errors=True)))
        lines = (f'user_pref("{name}", {json.dumps(on)});\n' for name, on in PREFERENCES.items())
        (profile / "user.js").write_text("".join(lines))
        command = [PROGRAM, "--headless", "--profile", profile, "--remote-debugging-port=0"]
        stack.enter_context(running(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL))
        announced = profile / "WebDriverBiDiServer.json"
        port = json.loads(poll(lambda: announced.exists() and announced.read_text()))["ws_port"]
        socket = connect(
            f"ws://127.0.0.1:{port}/session",
            proxy=None,
            max_size=None,
            open_timeout=None,
            ping_interval=None,
        )
        yield Firefox(stack.enter_context(socket))


class Firefox:
    def __init__(self, socket):
        self._socket, self._numbers = socket, itertools.count()
        self.errors = []
        self.send("session.new", capabilities={})
        self.send("session.subscribe", events=["log.entryAdded"])

    def send(self, method, **params):
        number = next(self._numbers)
        self._socket.send(json.dumps({"id": number, "method": method, "params": params}))
        while (message := self._receive()).get("id") != number:
            if message["type"] == "event" and message["params"]["level"] == "error":
                self.errors.append(message["params"]["text"])
        if message["type"] == "error":
            raise RuntimeError(f"{method}: {message['message']}")
        return message["result"]

    def _receive(self):
        return json.loads(self._socket.recv(2 * PATIENCE_MS / 1000))


class FirefoxVisitor(BaseVisitor):
    """A tab with storage of its own. Firefox is slow to start, so visitors take turns in one."""

    def __init__(self, firefox):
        self._send = firefox.send
        self._own = self._send("browser.createUserContext")
        self._tab = self._send("browsingContext.create", type="tab", **self._own)["context"]
        self.errors = firefox.errors = []

    def close(self):
        self._send("browser.removeUserContext", **self._own)

    def open(self, url):
        self._send("browsingContext.navigate", context=self._tab, url=url, wait="complete")

    def evaluate(self, function, *args):
        call = f"({function})(...{json.dumps(args)})"
        answer = self._send(
            "script.evaluate",
            expression=f"(async () => JSON.stringify(await {call} ?? null))()",
            target={"context": self._tab},
            awaitPromise=True,
        )
        if answer["type"] == "exception":
            raise RuntimeError(answer["exceptionDetails"]["text"])
        return json.loads(answer["result"]["value"])

    def click_at(self, x, y):
        self._send("input.performActions", context=self._tab, actions=click_actions(x, y))

    def resize(self, size):
        viewport = {"width": size[0], "height": size[1]}
        self._send("browsingContext.setViewport", context=self._tab, viewport=viewport)

    def screenshot(self):
        picture = self._send("browsingContext.captureScreenshot", context=self._tab)
        return base64.b64decode(picture["data"])
