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
    install = ["install", "--quiet", "--disable-pip-version-check", "-r", str(requirements)]
    if not succeeds(PYTHON, "-m", "pip", *install, "--editable", str(ROOT)):
        sys.exit("Could not install the packages: see above. It needs the internet once.")
    succeeds(PYTHON, "-m", "compileall", "-q", str(ROOT / "src"))
    for old in VENV.glob(f"installed-{pins}-*"):
        old.unlink()
    stamp.touch()


def succeeds(*command: str, quiet: bool = False) -> bool:
    output = subprocess.DEVNULL if quiet else None
    try:
        return subprocess.call(command, stdout=output, stderr=output) == 0
    except OSError:
        return False
    except KeyboardInterrupt:
        sys.exit("Stopped. Run it again to go on.")


def run_module(*arguments: str) -> None:
    """Hand over to `python -m` in the environment, with its signals and its exit status."""
    command = [PYTHON, "-m", *arguments]
    if sys.platform != "win32":
        os.execv(PYTHON, command)
    signal.signal(signal.SIGINT, lambda *_: None)  # Ctrl-C reaches the child by itself
    sys.exit(subprocess.call(command))
