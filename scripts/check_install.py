"""Check that the game installs and plays outside the checkout.

From the wheel it gets the lowest versions that `pyproject.toml` allows. From git it gets the pins,
without the compiled packages that some machines lack.
"""

import json
import os
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
import venv
from pathlib import Path
from subprocess import PIPE, STDOUT

from environment import ENGINE, SPEED
from websockets.sync.client import connect

ROOT = Path(__file__).resolve().parent.parent
PACKAGE = "src/goldener_drache/"
PROGRAM = "Scripts/drache" if sys.platform == "win32" else "bin/drache"
DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def pip(*arguments: str | Path) -> None:
    subprocess.run([sys.executable, "-m", "pip", "--quiet", *arguments], check=True)


def committed_files() -> list[str]:
    listing = ["git", "-C", str(ROOT), "ls-tree", "-r", "--name-only", "HEAD", PACKAGE]
    names = subprocess.check_output(listing, text=True).splitlines()
    return [name.removeprefix(PACKAGE) for name in names]


def uv_pip(folder: Path, *arguments: str | Path) -> None:
    command = [sys.executable, "-m", "uv", "pip", "--quiet", *arguments, "--python", folder]
    subprocess.run(command, check=True)


def check_lowest(wheel: Path, folder: Path) -> None:
    venv.create(folder)
    uv_pip(folder, "install", "--resolution=lowest-direct", "-r", ROOT / "pyproject.toml")
    uv_pip(folder, "install", "--no-deps", wheel)
    check(folder, "serve")
    drache(folder, "match", "level10", "level3", "--games=1", "--simulations=10").check_returncode()


def check_without_compiled_packages(source: str, folder: Path) -> None:
    venv.create(folder)
    pins = ROOT / "requirements" / "play.txt"
    pip("--python", folder, "install", "--no-deps", "--no-compile", source)
    uv_pip(folder, "install", "-r", pins)
    uv_pip(folder, "uninstall", *ENGINE, *SPEED)
    check(folder)
    drache(folder, "match", "level1", "level3", "--games=1").check_returncode()
    if "need Numba" not in drache(folder, "match", "level10", "level3").stdout:
        sys.exit("Without Numba, level10 is not refused in words")


def drache(folder: Path, *arguments: str) -> subprocess.CompletedProcess[str]:
    command = [str(folder / PROGRAM), *arguments]
    done = subprocess.run(command, cwd=folder, stdout=PIPE, stderr=STDOUT, text=True)
    if "Traceback" in done.stdout:
        sys.exit(done.stdout)
    return done


def check(folder: Path, *serve: str) -> None:
    drache(folder, "--help").check_returncode()
    package = next(folder.glob("**/site-packages/goldener_drache"))
    files = committed_files()
    if missing := [name for name in files if not (package / name).exists()]:
        sys.exit(f"{folder.name} lacks {missing}")

    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [str(folder / PROGRAM), *serve, "--no-browser", "--port", str(port)]
    environment = os.environ | {"DRACHE_DATA": str(folder / "data")}
    with subprocess.Popen(command, cwd=folder, env=environment) as server:
        try:
            use(f"http://127.0.0.1:{port}", [name for name in files if name.startswith("web/")])
        finally:
            server.terminate()
    print(f"{folder.name}: {len(files)} files installed; the page and a table are served")


def use(url: str, page_files: list[str]) -> None:
    for _ in range(900):
        try:
            DIRECT.open(f"{url}/api/health").close()
            break
        except OSError:
            time.sleep(0.1)
    for path in ["", *(name.replace("web/", "static/", 1) for name in page_files)]:
        DIRECT.open(f"{url}/{path}").close()
    seats = [{"kind": "bot", "level": "level3"}, {"kind": "human"}]
    body, headers = json.dumps({"seats": seats}).encode(), {"Content-Type": "application/json"}
    with DIRECT.open(urllib.request.Request(f"{url}/api/tables", body, headers)) as answer:
        table = json.load(answer)["id"]
    with connect(f"{url.replace('http', 'ws')}/api/tables/{table}/socket", proxy=None) as watcher:
        watcher.send("{}")
        while json.loads(watcher.recv(timeout=60))["to_act"] == 1:  # until the bot has set up
            pass
    DIRECT.open(f"{url}/api/boards/read", "5 3 1 2 4 5 G # Zoë".encode("cp1252")).close()


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        pip("wheel", "--no-deps", "--wheel-dir", scratch, ROOT)
        check_lowest(next(scratch.glob("*.whl")), scratch / "lowest-versions")
        check_without_compiled_packages(f"git+{ROOT.as_uri()}", scratch / "no-engine")


if __name__ == "__main__":
    main()
