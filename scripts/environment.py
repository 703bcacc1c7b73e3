"""The `.venv` that `scripts/play` and `scripts/test` run in, made from the pinned versions.

Old Pythons must get far enough to be told so: this file uses nothing newer than 3.6.
"""

import hashlib
import os
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = str(VENV / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python"))
OLDEST = (3, 11)
# Compiled packages that the game can do without, where they have no wheel.
ENGINE = ["llvmlite", "numba", "numpy", "psutil"]
SPEED = ["httptools", "orjson", "uvloop"]
STOPPED = "Stopped. Run it again to go on."
NO_INTERNET = "Could not install the packages: see above. It needs the internet once."


def prepare(pins: str) -> None:
    """Install `requirements/PINS.txt` and the game, unless that has been done already."""
    if sys.version_info < OLDEST:
        sys.exit(f"Goldener Drache needs Python 3.11 or later. This is {sys.version.split()[0]}.")
    requirements = ROOT / "requirements" / f"{pins}.txt"
    # An environment remembers its own place, so a moved checkout installs again.
    wanted = requirements.read_bytes() + (ROOT / "pyproject.toml").read_bytes() + bytes(ROOT)
    stamp = VENV / f"installed-{pins}-{hashlib.sha256(wanted).hexdigest()[:16]}"
    if stamp.exists() and Path(PYTHON).exists():
        return
    print("Installing into .venv. This takes a minute, and only the first time.", flush=True)
    if not Path(PYTHON).exists() or not succeeds(PYTHON, "-c", "import pip", quiet=True):
        made = succeeds(sys.executable, "-m", "venv", "--clear", str(VENV))
        if not made:
            sys.exit("Could not make .venv. On Debian or Ubuntu, install python3-venv first.")
    install(requirements.read_text(encoding="utf-8").splitlines())
    succeeds(PYTHON, "-m", "compileall", "-q", str(ROOT / "src"))
    for old in VENV.glob(f"installed-{pins}-*"):
        old.unlink()
    stamp.touch()


def install(pins: "list[str]") -> None:
    def of(names: "list[str]") -> "list[str]":
        return [pin for pin in pins if pin.partition("==")[0] in names]

    needed = [pin for pin in pins if pin not in of(ENGINE + SPEED)]
    failure = pip_install(needed, "--editable", str(ROOT))
    for group in (SPEED, ENGINE):
        if failure:
            break
        failure = pip_install(of(group), "--only-binary=:all:")
        # pip also finds no distribution when it reaches no index, but then it has retried.
        if "No matching distribution" in failure and "Retrying" not in failure:
            failure = ""
            if group is ENGINE:
                print("Numba has no wheel for this Python, so the game goes without it.")
    if failure:
        sys.exit(failure + NO_INTERNET)
    # Windows reads this file in its own code page, which spoils a folder such as Jürgen.
    for link in VENV.glob("**/site-packages/*goldener_drache*.pth"):
        link.write_text(os.path.relpath(ROOT / "src", link.parent) + "\n")


def pip_install(pins: "list[str]", *options: str) -> str:
    """What pip said, if it failed."""
    listed = VENV / "installing.txt"
    listed.write_text("\n".join(pins), encoding="utf-8")
    command = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    command += ["--no-deps", "-r", str(listed), *options]
    try:
        done = subprocess.run(command, stderr=subprocess.PIPE)
    except KeyboardInterrupt:
        sys.exit(STOPPED)
    return done.stderr.decode(errors="replace") + "\n" if done.returncode else ""


def succeeds(*command: str, quiet: bool = False) -> bool:
    output = subprocess.DEVNULL if quiet else None
    try:
        return subprocess.call(command, stdout=output, stderr=output) == 0
    except OSError:
        return False
    except KeyboardInterrupt:
        sys.exit(STOPPED)


def run_module(*arguments: str) -> None:
    """Hand over to `python -m` in the environment, with its signals and its exit status."""
    command = [PYTHON, "-m", *arguments]
    # Python skips a hidden .pth file, and iCloud hides every file in a folder such as .venv.
    paths = [str(ROOT / "src"), os.environ.get("PYTHONPATH")]
    os.environ["PYTHONPATH"] = os.pathsep.join(filter(None, paths))
    if sys.platform != "win32":
        os.execv(PYTHON, command)
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C reaches the child by itself
    sys.exit(subprocess.call(command))
