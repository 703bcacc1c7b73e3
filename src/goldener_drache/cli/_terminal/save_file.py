"""The file that a game in the terminal is saved in. It replaces no text but its own."""

import os
import re
from contextlib import suppress
from itertools import count
from pathlib import Path

from goldener_drache.cli._files import FileRefusal, save_text
from goldener_drache.records import MAX_BYTES, Record, write_record

SUFFIX = ".drache"


class SaveFile:
    def __init__(self, path: Path, record: Record | None = None) -> None:
        """`record` is the one that was read from `path`, if any."""
        self.path = path
        self._own = {write_record(record)} if record else set()

    @staticmethod
    def create(path: Path, force: bool = False) -> "SaveFile":
        """A file of exactly this name."""
        save_text(path, "", force=force)
        file = SaveFile(path)
        file._own = {""}
        return file

    def save(self, record: Record) -> None:
        """Save here, or under a numbered name if the file holds anything that we did not write."""
        text, found = write_record(record), self._read()
        if found not in self._own:
            self.path, found = _claim_like(self.path), ""
        # Both count as ours, in case Ctrl-C comes in the middle.
        self._own = {found, text}
        if found != text:
            save_text(self.path, text, force=True)

    def _read(self) -> str | None:
        """The text that a save would replace; None if there is none, or it is write-protected."""
        with suppress(OSError, UnicodeDecodeError):
            if self.path.is_file() and os.access(self.path, os.W_OK):
                with self.path.open("rb") as file:
                    return file.read(MAX_BYTES + 1).decode()
        return None


def _claim(path: Path) -> bool:
    """Create an empty file, unless the name is taken."""
    try:
        path.touch(exist_ok=False)
    except FileExistsError:
        return False
    except OSError as error:
        raise FileRefusal.of("unwritable", path, error) from error
    return True


def _claim_like(path: Path) -> Path:
    if _claim(path):
        return path
    stem = re.sub(r"_[0-9]+$", "", path.stem)
    return next(filter(_claim, (path.with_name(f"{stem}_{n}{SUFFIX}") for n in count(2))))
