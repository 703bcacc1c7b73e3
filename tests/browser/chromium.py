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


def launch(playwright):
    path = os.environ.get("DRACHE_CHROMIUM") or next(filter(None, map(shutil.which, NAMES)), None)
    return playwright.chromium.launch(executable_path=path, args=QUIET)


if __name__ == "__main__":
    with sync_playwright() as started:
        launch(started).close()
