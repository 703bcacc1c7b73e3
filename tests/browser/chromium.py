"""Starting Chromium: the one that `DRACHE_CHROMIUM` names, the system's, or Playwright's own."""

import os
import shutil

from playwright.sync_api import sync_playwright

# The headless shell draws no window of its own, and so is much the quicker.
NAMES = ["chromium-headless-shell", "chromium", "chromium-browser", "google-chrome"]
QUIET = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]


def launch_options():
    path = os.environ.get("DRACHE_CHROMIUM") or next(filter(None, map(shutil.which, NAMES)), None)
    return {"executable_path": path, "args": QUIET}


def launch(playwright):
    return playwright.chromium.launch(**launch_options())


class Profile:
    """In place of a browser, for a visitor whose stored things outlast the browser's process."""

    def __init__(self, browser, folder):
        self._chromium, self._folder = browser.browser_type, folder

    def new_context(self, **options):
        return self._chromium.launch_persistent_context(self._folder, **launch_options(), **options)


if __name__ == "__main__":
    with sync_playwright() as started:
        launch(started).close()
