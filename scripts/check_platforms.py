"""Check that the pins install from wheels alone on every machine and Python that we claim."""

import subprocess
import sys
import tomllib
from concurrent.futures import ThreadPoolExecutor
from itertools import product
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
CLASSIFIERS = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["classifiers"]
PYTHONS = [line.split()[-1] for line in CLASSIFIERS if "Python :: 3." in line]

# The Pythons on which each machine has no compiled engine, as in docs/host/requirements.md.
NO_ENGINE = {
    "x86_64-pc-windows-msvc": [],
    "aarch64-pc-windows-msvc": ["3.11", "3.15"],
    "i686-pc-windows-msvc": PYTHONS,
    "x86_64-apple-darwin": ["3.14", "3.15"],
    "aarch64-apple-darwin": [],
    "x86_64-manylinux_2_39": [],
    "aarch64-manylinux_2_39": [],
}


def fault(machine: str, python: str) -> str:
    command = [sys.executable, "-m", "uv", "pip", "compile", "--quiet", "--no-python-downloads"]
    command += ["--only-binary=:all:", "--python-platform", machine, "--python-version", python]
    done = subprocess.run(
        [*command, "requirements/play.txt"], cwd=ROOT, capture_output=True, text=True
    )
    if done.returncode:
        return f"{machine}, Python {python}:\n{done.stderr}"
    has_engine = "\nnumba==" in done.stdout
    if has_engine == (python in NO_ENGINE[machine]):
        return f"{machine}, Python {python}: Numba is {'pinned' if has_engine else 'missing'}\n"
    return ""


def main() -> None:
    with ThreadPoolExecutor(4) as pool:
        faults = "".join(pool.map(lambda pair: fault(*pair), product(NO_ENGINE, PYTHONS)))
    if faults:
        sys.exit(faults)
    print(f"The pins have wheels for {len(NO_ENGINE)} machines on Python {', '.join(PYTHONS)}")


if __name__ == "__main__":
    main()
