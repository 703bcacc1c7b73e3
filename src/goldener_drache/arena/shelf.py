"""The folder in which a match saves its records."""

import re
from pathlib import Path
from tempfile import TemporaryFile

from goldener_drache.arena.errors import MatchError
from goldener_drache.rules.text import quoted


class Shelf:
    """Numbers its files after those that are there already, and never overwrites one."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        try:
            folder.mkdir(parents=True, exist_ok=True)
            TemporaryFile(dir=folder).close()  # fail now, not after the first game
            found = (re.fullmatch(r"game-([0-9]+)\.drache", path.name) for path in folder.iterdir())
            self._last = max((int(match[1]) for match in found if match), default=0)
        except OSError as error:
            raise self._refusal(error) from error

    def add(self, record: str) -> None:
        while True:
            self._last += 1
            path = self.folder / f"game-{self._last:04}.drache"
            try:
                with path.open("x", encoding="utf-8") as file:
                    file.write(record)
            except FileExistsError:
                continue  # another match is saving here too
            except OSError as error:
                raise self._refusal(error) from error
            return

    def _refusal(self, error: OSError) -> MatchError:
        reason = "it is a file" if isinstance(error, FileExistsError) else error.strerror
        return MatchError("cannot_save", folder=quoted(str(self.folder), 200), reason=reason)
