"""The files that commands read and write."""

import os
import shutil
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import ClassVar, TypeVar

from goldener_drache.boards import NAMES, built_in_board
from goldener_drache.records import MAX_BYTES, Record, read_board, read_record
from goldener_drache.rules.board import Board
from goldener_drache.rules.errors import Refusal
from goldener_drache.rules.text import printable

T = TypeVar("T")


class FileRefusal(Refusal):
    """A file that cannot be used. The message names it."""

    MESSAGES: ClassVar[dict[str, str]] = {
        "missing": "{path}: there is no such file",
        "no_board": "{path}: there is no such file, and the built-in boards are {boards}",
        "folder": "{path}: this is a folder, not a file",
        "unreadable": "{path}: cannot be read: {cause}",
        "unwritable": "{path}: cannot be written: {cause}",
        "exists": "{path}: this file exists: choose another name, or go on with it by --resume",
        "content": "{path}: {cause}",
    }

    @classmethod
    def of(cls, code: str, path: Path, cause: Exception | None = None) -> "FileRefusal":
        name = "standard input" if str(path) == "-" else printable(str(path))
        return cls(code, path=name, cause=getattr(cause, "strerror", None) or cause)


def load_board(path: Path) -> Board:
    """The board in a file, or else the shipped board with this id; `-` is standard input."""
    if (name := str(path).lower()) in NAMES and (path.is_dir() or not path.exists()):
        return built_in_board(name)
    try:
        return load(path, read_board)
    except FileRefusal as refusal:
        if refusal.code == "missing" and str(path).isalpha():
            raise FileRefusal("no_board", boards=", ".join(NAMES), **refusal.params) from None
        raise


def load_record(path: Path) -> Record:
    """The record in a file; `-` is standard input."""
    return load(path, read_record)


def save_text(path: Path, text: str) -> None:
    """Write a file in one step, so that a crash leaves the old text or the new."""
    target = Path(os.path.realpath(path))
    draft = target.parent / f".drache-{os.urandom(6).hex()}.tmp"
    try:
        with draft.open("xb") as file:
            file.write(text.encode())
            file.flush()
            os.fsync(file.fileno())
        with suppress(OSError):  # a new file, or a disk without permissions
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise FileRefusal.of("unwritable", path, error) from error
    finally:
        with suppress(OSError):
            draft.unlink()


def load(path: Path, read: Callable[[bytes], T]) -> T:
    data = _bytes(path)
    try:
        return read(data)
    except Refusal as refusal:
        raise FileRefusal.of("content", path, refusal) from refusal


def _bytes(path: Path) -> bytes:
    """One byte more than the limit at most, so that an endless stream is refused too."""
    try:
        if str(path) == "-":
            return sys.stdin.buffer.read(MAX_BYTES + 1) if sys.stdin else b""
        if path.is_dir():
            raise FileRefusal.of("folder", path)
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except FileNotFoundError:
        raise FileRefusal.of("missing", path) from None
    except OSError as error:
        raise FileRefusal.of("unreadable", path, error) from error
