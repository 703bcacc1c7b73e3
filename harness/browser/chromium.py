"""Starting Chromium: the one that `DRACHE_CHROMIUM` names, the system's, or Playwright's own.

Most tests run in the headless shell, which draws no window and so is much the quicker. A few need
the full browser: only that reads an app's manifest and icons.
"""

import os
import shutil

from playwright.sync_api import sync_playwright

SHELL_NAMES = ["chromium-headless-shell"]
FULL_NAMES = ["chromium", "chromium-browser", "google-chrome"]
FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]


def spare_the_processor():
    """For tests, and not for benchmarks: leave out work whose result no test can see."""
    # Optimising Python's interpreter costs each start of the app more than a test gains by it.
    FLAGS.append("--js-flags=--no-wasm-tier-up --no-wasm-dynamic-tiering")
    if not os.environ.get("DRACHE_SCREENSHOTS"):
        # With no memory for tiles, a page is laid out and takes presses, but gets no pixels.
        FLAGS.append("--force-gpu-mem-available-mb=0")


def launch_options(full=False):
    found = filter(None, map(shutil.which, FULL_NAMES if full else SHELL_NAMES))
    if path := os.environ.get("DRACHE_CHROMIUM") or next(found, None):
        return {"executable_path": path, "args": FLAGS}
    return {"channel": "chromium" if full else None, "args": FLAGS}


def launch(playwright, full=False):
    return playwright.chromium.launch(**launch_options(full))


class Profile:
    """In place of a browser, for a visitor whose stored things outlast the browser's process."""

    def __init__(self, browser, folder, full=False, flags=()):
        self._chromium, self._folder = browser.browser_type, folder
        self._launch = launch_options(full) | {"args": [*FLAGS, *flags]}

    def new_context(self, **options):
        return self._chromium.launch_persistent_context(self._folder, **self._launch, **options)


if __name__ == "__main__":
    with sync_playwright() as started:
        launch(started).close()
        launch(started, full=True).close()
