"""The licence notices of all that the app contains."""

import json
from importlib.metadata import distribution

from app_builder import supplies
from app_builder.python import files_in, unzipped

INTRODUCTION = """\
Goldener Drache is a game by Wolfgang Riedesser, published by FX Schmid in 1992.
This edition is unofficial. It contains the following works of others.

Pyodide {version} is unchanged, except that its standard library is cut down and
compiled. Its source is at https://github.com/pyodide/pyodide, under the tag {version}.
It holds hiwire, under the same licence, whose source is at
https://github.com/pyodide/hiwire. It also holds Python, and the libraries that are
named after it below.
"""


def notices() -> bytes:
    version = json.loads((supplies.pyodide() / "package.json").read_bytes())["version"]
    # Pyodide's package carries no notices, so they are kept here.
    texts = files_in(supplies.HERE / "licences")
    for wheel in supplies.wheels().values():
        found = {name: text for name, text in unzipped(wheel).items() if "-info/licenses/" in name}
        if not found:
            raise supplies.BuildError(f"{wheel.name} has no licence notice.")
        texts |= found
    # The kernel holds code that Numba wrote.
    for file in distribution("numba").files or []:
        if file.name == "LICENSE" and ".dist-info" in file.parts[0]:
            texts[file.as_posix()] = file.read_binary()
    rule = "=" * 79
    parts = [f"\n{rule}\n{name}\n{rule}\n\n".encode() + text for name, text in texts.items()]
    return INTRODUCTION.format(version=version).encode() + b"".join(parts)
