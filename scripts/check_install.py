"""Check that the wheel, and an install from git, serve the whole game outside the checkout."""

import json
import os
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PACKAGE = "src/goldener_drache/"
DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def pip(*arguments: str | Path) -> None:
    subprocess.run([sys.executable, "-m", "pip", "--quiet", *arguments], check=True)


def committed_files() -> list[str]:
    listing = ["git", "-C", str(ROOT), "ls-tree", "-r", "--name-only", "HEAD", PACKAGE]
    names = subprocess.check_output(listing, text=True).splitlines()
    return [name.removeprefix(PACKAGE) for name in names]


def check(source: str, folder: Path) -> None:
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", folder], check=True)
    programs = folder / ("Scripts" if sys.platform == "win32" else "bin")
    pins = ROOT / "requirements" / "play.txt"
    pip("--python", folder, "install", "--no-compile", "--constraint", pins, source)
    package = next(folder.glob("**/site-packages/goldener_drache"))
    files = committed_files()
    if missing := [name for name in files if not (package / name).exists()]:
        sys.exit(f"{source} lacks {missing}")

    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [str(programs / "drache"), "serve", "--no-browser", "--port", str(port)]
    environment = os.environ | {"DRACHE_DATA": str(folder / "data")}
    with subprocess.Popen(command, cwd=folder, env=environment) as server:
        try:
            use(f"http://127.0.0.1:{port}", [name for name in files if name.startswith("web/")])
        finally:
            server.terminate()
    print(f"{source}: {len(files)} files installed; the page and a new table are served")


def use(url: str, page_files: list[str]) -> None:
    for _ in range(300):
        try:
            DIRECT.open(f"{url}/api/health").close()
            break
        except OSError:
            time.sleep(0.1)
    for path in ["", *(name.replace("web/", "static/", 1) for name in page_files)]:
        DIRECT.open(f"{url}/{path}").close()
    seats = [{"kind": "human"}, {"kind": "bot", "level": "casual"}]
    body, headers = json.dumps({"seats": seats}).encode(), {"Content-Type": "application/json"}
    DIRECT.open(urllib.request.Request(f"{url}/api/tables", body, headers)).close()


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        pip("wheel", "--no-deps", "--wheel-dir", scratch, ROOT)
        check(str(next(scratch.glob("*.whl"))), scratch / "from-wheel")
        check(f"git+{ROOT.as_uri()}", scratch / "from-git")


if __name__ == "__main__":
    main()
