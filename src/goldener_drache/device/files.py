"""A file that the player has picked, read a part at a time, so that it never fills the memory."""

import io
from typing import Any, Protocol


class Picked(Protocol):
    """What `web/js/app/worker.js` makes of a `File`."""

    size: int

    def part(self, start: int, end: int) -> Any:
        """A JavaScript buffer."""


class _Raw(io.RawIOBase):
    def __init__(self, picked: Picked) -> None:
        self._picked, self._place = picked, 0

    def readable(self) -> bool:
        return True

    seekable = readable

    def seek(self, offset: int, whence: int = io.SEEK_SET) -> int:
        self._place = offset + (0, self._place, self._picked.size)[whence]
        return self._place

    def readinto(self, buffer: Any) -> int:
        data = self._picked.part(self._place, self._place + len(buffer)).to_bytes()
        buffer[: len(data)] = data
        self._place += len(data)
        return len(data)


def opened(picked: Picked) -> io.BufferedReader:
    return _Reader(_Raw(picked), buffer_size=1_000_000)


class _Reader(io.BufferedReader):
    read1 = io.BufferedReader.read  # a text reader asks for 8 KB, and each part costs the same
