"""The files that commands read and write."""

import os
import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Annotated, ClassVar, TypeVar

import typer

from goldener_drache.boards import NAMES, built_in_board
from goldener_drache.records import MAX_BYTES, Record, read_board, read_record
from goldener_drache.rules.board import Board
from goldener_drache.rules.errors import Refusal
from goldener_drache.rules.text import printable

T = TypeVar("T")

Force = Annotated[bool, typer.Option("--force", help="Replace the file if it exists.")]


class FileRefusal(Refusal):
    """A file that cannot be used. The message names it."""

    MESSAGES: ClassVar[dict[str, str]] = {
        "missing": "{path}: there is no such file",
        "no_board": "{path}: there is no such file, and the built-in boards are {boards}",
        "folder": "{path}: this is a folder, not a file",
        "no_file": "{path}: this is a device or a pipe, not a file",
        "unreadable": "{path}: cannot be read: {cause}",
        "unwritable": "{path}: cannot be written: {cause}",
        "exists": "{path}: this file exists: choose another name, or add --force to replace it",
        "needed": "{path}: the server needs this file, so choose another name",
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


def need_room(path: Path, force: bool) -> None:
    """Refuse a name that is taken, unless it is a file and the user has said `--force`."""
    if path.exists() and not path.is_file():
        raise FileRefusal.of("folder" if path.is_dir() else "no_file", path)
    if path.exists() and not force:
        raise FileRefusal.of("exists", path)


@contextmanager
def writing(path: Path, *, force: bool, private: bool = False) -> Iterator[Path]:
    """An empty file to fill, which gets the name `path` only once it is whole and on the disk."""
    target = Path(os.path.realpath(path))
    draft = target.parent / f".drache-{os.urandom(6).hex()}.tmp"
    try:
        need_room(path, force)
        draft.touch(0o600 if private else 0o666, exist_ok=False)
        yield draft
        with draft.open("rb+") as file:
            os.fsync(file.fileno())
        if not private:
            with suppress(OSError):  # a new file, or a disk without permissions
                shutil.copymode(target, draft)
        if not force:
            target.touch(exist_ok=False)  # another program may have taken the name meanwhile
        draft.replace(target)
    except OSError as error:
        raise FileRefusal.of("unwritable", path, error) from error
    finally:
        with suppress(OSError):
            draft.unlink()


def save_text(path: Path, text: str, *, force: bool) -> None:
    with writing(path, force=force) as draft:
        draft.write_bytes(text.encode())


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
