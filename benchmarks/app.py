"""The offline app's download, start and memory, each beside its baseline.

Run it from the checkout: `python -m benchmarks.app`.
"""

import gzip
import json
import shutil
import statistics
import tempfile
from pathlib import Path

import psutil
from playwright.sync_api import Browser, sync_playwright

from app_builder import build, supplies
from harness.browser.app_host import AppHost
from harness.browser.chromium import Profile, launch
from harness.browser.playing import play_against_the_computer
from harness.browser.visitor import PHONE, Visitor

ROUNDS = 5
STARTED = "() => performance.getEntriesByName('python-started')[0]?.startTime"
BARE_PYODIDE = {
    "index.html": """<script>
        const worker = new Worker("bare.js", { type: "module" });
        worker.onmessage = () => performance.mark("python-started")
    </script>""",
    "bare.js": """import { loadPyodide } from "./pyodide.mjs";
        loadPyodide().then(() => postMessage("started"));""",
}


def downloads(visitor: Visitor, host: AppHost) -> None:
    visitor.go("")
    visitor.sees("app-card", "Ready to play offline")
    release = json.loads((host.folder / "release.json").read_bytes())

    def size(path: str) -> int:
        content = (host.folder / (path.lstrip("/") or "index.html")).read_bytes()
        return len(content if path.endswith((".packed", ".png")) else gzip.compress(content))

    # The download begins with the service worker, once the first screen is drawn.
    first = host.asked[: host.asked.index("/service-worker.js")]
    late = [f"/{file['address']}" for file in release["files"] if file["late"]]
    early = [path for path in host.asked if path.removesuffix(".packed") not in late]
    print("Download, compressed")
    print(f"  first screen           {sum(map(size, first)) / 1e3:6.0f} KB")
    print(f"  until a game can start {sum(map(size, early)) / 1e6:6.2f} MB")
    print(f"  in all                 {sum(map(size, host.asked)) / 1e6:6.2f} MB")


def starts(visitor: Visitor, host: AppHost) -> None:
    bare = shutil.copytree(supplies.pyodide(), host.folder / "bare")
    for name, text in BARE_PYODIDE.items():
        (bare / name).write_text(text)

    def seconds(path: str) -> float:
        visitor.open("about:blank")
        visitor.open(f"{host.url}/{path}")
        return float(visitor.until(STARTED)) / 1000

    first = visitor.until(STARTED) / 1000
    seconds("bare/")
    pairs = [(seconds("bare/"), seconds("")) for _ in range(ROUNDS)]
    baseline, app = map(statistics.median, zip(*pairs, strict=True))
    print(f"Until a game can start (first visit, over loopback: {first:.2f} s)")
    print(f"  second visit {app:.2f} s, bare Pyodide {baseline:.2f} s: {app / baseline:.2f} times")


def memory(visitor: Visitor) -> None:
    """The worker shares a process with its page. Its part is what that gives back when it ends."""
    visitor.create_table(["human", *["level10"] * 4])
    visitor.press("Ready")
    play_against_the_computer(visitor)
    stored = visitor.evaluate("async () => (await navigator.storage.estimate()).usage")
    print(f"Stored on the device: {stored / 1e6:.0f} MB")
    worker = visitor.page.workers[-1]
    heap = worker.evaluate("pyodide._module.HEAP8.length")  # it never shrinks, so this is its peak
    whole = settled_memory(visitor)
    with worker.expect_event("close"):
        worker.evaluate("void setTimeout(close)")
    own = whole - settled_memory(visitor)
    print("Memory after a five-player game against level10")
    print(f"  the worker {own / 1e6:.0f} MB, with Python's heap of {heap / 1e6:.0f} MB")
    print(f"  its process, with the page {whole / 1e6:.0f} MB")


def settled_memory(visitor: Visitor) -> int:
    """Of the largest renderer, without the page's garbage."""
    visitor.context.new_cdp_session(visitor.page).send("HeapProfiler.collectGarbage")
    visitor.page.wait_for_timeout(3000)
    children = psutil.Process().children(recursive=True)
    renderers = [child for child in children if "--type=renderer" in " ".join(child.cmdline())]
    return max(int(renderer.memory_full_info().uss) for renderer in renderers)


def main(browser: Browser, folder: Path) -> None:
    build.build(folder / "app")
    with AppHost(folder / "app") as host:
        visitor = Visitor(Profile(browser, folder / "profile"), host.url, PHONE)
        downloads(visitor, host)
        starts(visitor, host)
        visitor.context.close()
        # A new process, which holds nothing of the starts.
        visitor = Visitor(Profile(browser, folder / "profile"), host.url, PHONE)
        visitor.go("")
        memory(visitor)
        visitor.context.close()


if __name__ == "__main__":
    with sync_playwright() as playwright, tempfile.TemporaryDirectory() as scratch:
        main(launch(playwright), Path(scratch))
