"""The tags above a record's actions."""

import datetime
import re
from difflib import get_close_matches

from goldener_drache.records.errors import RecordError
from goldener_drache.records.record import FORMAT_NAME, FORMAT_VERSION
from goldener_drache.records.tokens import Token
from goldener_drache.rules import RULES_VERSION
from goldener_drache.rules.actions import MAX_PLAYERS
from goldener_drache.rules.board import Board, faults
from goldener_drache.rules.board_text import row_of
from goldener_drache.rules.cards import CARDS, CardsBySeat
from goldener_drache.rules.sight import Sight
from goldener_drache.rules.text import plain, quoted

_SEATS = range(1, MAX_PLAYERS + 1)
_SEAT_TAGS = [f"{kind}{seat}" for kind in ("Seat", "Level") for seat in _SEATS]
_CARD_TAGS = [f"{kind}{seat}" for kind in ("Storms", "Lightning") for seat in _SEATS]
_GAME_TAGS = ["Format", "Rules", "Date", "Players", "RoundLimit", "BoardName", "Row"]
_FIRST_TAGS = [*_GAME_TAGS, *_SEAT_TAGS, "Assisted", "Result"]
# A tag that resembles one of these is not taken for a typo: older records may have such notes.
_LATER_TAGS = ["OpenHolders", "MemoryAid", "StoodIn", *(f"OpenHolder{seat}" for seat in _SEATS)]
_NAMES = {name.lower(): name for name in [*_FIRST_TAGS, *_LATER_TAGS, *_CARD_TAGS]}
_LATER_VALUE = re.compile(r"\s*(yes|no|[-\d\s,.]*)\s*", re.IGNORECASE)
_LARGEST = 999_999_999


class Tags:
    """The tags by name. Unknown ones are people's own notes, unless they look like a typo."""

    def __init__(self) -> None:
        self._found: dict[str, Token] = {}
        self._rows: list[Token] = []
        self._format = 1

    def add(self, tag: Token) -> None:
        name = _NAMES.get(tag.name.lower())
        if name is None:
            self._check_note(tag)
        elif name not in _FIRST_TAGS and self._format == 1 and not _LATER_VALUE.fullmatch(tag.text):
            pass  # somebody's note, from before the name was ours
        elif name == "Row":
            self._rows.append(tag)
        elif name in self._found:
            raise RecordError("record_tag_twice", tag=name, line=tag.line)
        else:
            self._found[name] = tag
            # At once, since nothing further down in a newer file need make sense to this release.
            if name in ("Format", "Rules"):
                self._check_versions()

    def __bool__(self) -> bool:
        return bool(self._found or self._rows)

    def line(self, name: str) -> int:
        return self._found[name].line

    def text(self, name: str) -> str | None:
        return self._found[name].text if name in self._found else None

    def words(self, name: str) -> str:
        """A value in lower case and with single spaces; empty without the tag."""
        return " ".join(plain(self.text(name) or "").lower().split())

    def number(self, name: str, default: int, least: int = 1, most: int = _LARGEST) -> int:
        if name not in self._found:
            return default
        digits = self.words(name)
        if not re.fullmatch(r"[0-9]{1,9}", digits) or not least <= int(digits) <= most:
            raise self.refusal(name, f"a number from {least} to {most}")
        return int(digits)

    def flag(self, name: str, default: bool = False) -> bool:
        if (words := self.words(name)) not in ("yes", "no", ""):
            raise self.refusal(name, "yes or no")
        return words == "yes" if words else default

    def indexes(self, name: str) -> frozenset[int]:
        """Indexes of actions. The text counts them from 1."""
        numbers = self.words(name).split()
        if not all(re.fullmatch(r"[1-9][0-9]{0,8}", number) for number in numbers):
            raise self.refusal(name, "numbers of actions, as in 12 13 15")
        return frozenset(int(number) - 1 for number in numbers)

    def date(self) -> datetime.date | None:
        if not (words := self.words("Date")).strip("?.-"):
            return None
        try:
            return datetime.datetime.strptime(re.sub("[./]", "-", words), "%Y-%m-%d").date()
        except ValueError:
            raise self.refusal("Date", "year-month-day, as in 2024-12-31") from None

    def by_seat(self, kind: str, players: int) -> tuple[str | None, ...]:
        return tuple(map(self.text, self._of_seats(kind, players)))

    def cards(self, players: int) -> CardsBySeat:
        storms, lightning = (
            [self.number(name, CARDS, 0, CARDS) for name in self._of_seats(kind, players)]
            for kind in ("Storms", "Lightning")
        )
        return dict(enumerate(zip(storms, lightning, strict=True), start=1))

    def sight(self, players: int) -> Sight:
        names = enumerate(self._of_seats("OpenHolder", players), start=1)
        for_all = self.flag("OpenHolders")
        open_holders = frozenset(seat for seat, name in names if self.flag(name) or for_all)
        return Sight(self.flag("MemoryAid", default=True), open_holders)

    def board(self) -> Board:
        if not self._rows:
            # A name does not choose a board, and the classic one must not stand in for another.
            if self.words("BoardName") not in ("", "classic"):
                raise self.refusal("BoardName", "Classic unless Row tags give the board")
            return Board.classic()
        rows = tuple(row_of(tag.text) for tag in self._rows)
        for fault in faults(rows, [tag.line for tag in self._rows]):
            raise fault
        return Board(rows)

    def refusal(self, name: str, expected: str) -> RecordError:
        _, text, line, _ = self._found[name]
        return RecordError(
            "record_tag_value", tag=name, expected=expected, text=quoted(text), line=line
        )

    def _of_seats(self, kind: str, players: int) -> list[str]:
        """The names of each seat's tag of this kind."""
        for seat in _SEATS[players:]:
            if tag := self._found.get(f"{kind}{seat}"):
                raise RecordError("record_no_seat", seat=seat, players=players, line=tag.line)
        return [f"{kind}{seat}" for seat in _SEATS[:players]]

    def _check_versions(self) -> None:
        if "Format" in self._found:
            match = re.fullmatch(rf"{FORMAT_NAME} ([1-9][0-9]{{0,8}})", self.words("Format"))
            if not match:
                raise self.refusal("Format", f"{FORMAT_NAME} 1")
            if (found := int(match[1])) > FORMAT_VERSION:
                line = self.line("Format")
                raise RecordError(
                    "record_newer_format", found=found, known=FORMAT_VERSION, line=line
                )
            self._format = found
        if (found := self.number("Rules", RULES_VERSION)) > RULES_VERSION:
            line = self.line("Rules")
            raise RecordError("record_newer_rules", found=found, known=RULES_VERSION, line=line)

    def _check_note(self, tag: Token) -> None:
        name = tag.name.lower()[:40]
        known = _FIRST_TAGS if self._format == 1 else _FIRST_TAGS + _CARD_TAGS
        if guess := get_close_matches(name, map(str.lower, known), n=1, cutoff=0.7):
            raise RecordError(
                "record_unknown_tag", tag=quoted(tag.name), guess=_NAMES[guess[0]], line=tag.line
            )
