"""Actions and their notation."""

from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import permutations
from typing import Literal

from goldener_drache.rules.errors import NotationError
from goldener_drache.rules.stones import STONES_PER_SEAT, WINDS, Wind
from goldener_drache.rules.text import plain, quoted

MAX_PLAYERS = 5

Side = Literal["left", "right"]
SIDES: tuple[Side, ...] = ("left", "right")


@dataclass(frozen=True, slots=True)
class Start:
    """Set up: the stone under the dragon, then the holder from front to back."""

    winds: tuple[Wind, ...]
    side: Side | None = None

    def __post_init__(self) -> None:
        if sorted(self.winds) != sorted(WINDS):
            raise NotationError("bad_start")

    def __str__(self) -> str:
        return " ".join(["start", *self.winds, self.side or ""]).rstrip()


@dataclass(frozen=True, slots=True)
class SecretStart:
    """What the others see of a seat's set-up. It appears in histories, and cannot be played."""

    side: Side | None = None

    def __str__(self) -> str:
        return " ".join(["start", *"?" * STONES_PER_SEAT, self.side or ""]).rstrip()


@dataclass(frozen=True, slots=True)
class Move:
    """Lay the front stone next to the dragon of this seat."""

    dragon: int

    def __str__(self) -> str:
        return f"move {self.dragon}"


@dataclass(frozen=True, slots=True)
class Word:
    """An action with nothing to choose: pass, storm, lightning or allow."""

    name: str

    def __str__(self) -> str:
        return self.name


Action = Start | Move | Word

PASS, STORM, LIGHTNING, ALLOW = Word("pass"), Word("storm"), Word("lightning"), Word("allow")
MOVES = {dragon: Move(dragon) for dragon in range(1, MAX_PLAYERS + 1)}

_WORDS = {word.name: word for word in (PASS, STORM, LIGHTNING, ALLOW)}
_MOVES = {str(dragon): move for dragon, move in MOVES.items()}
# Dutch and German write O for east, and Dutch Z for south. None of them means anything else.
_WINDS = {wind.lower(): wind for wind in WINDS} | {
    "o": Wind.E,
    "so": Wind.SE,
    "zo": Wind.SE,
    "z": Wind.S,
    "zw": Wind.SW,
}


@cache
def every_start(with_side: bool) -> tuple[Start, ...]:
    """All the ways to set up."""
    sides = SIDES if with_side else (None,)
    return tuple(Start(winds, side) for winds in permutations(WINDS) for side in sides)


def parse_action(text: str) -> Action:
    """The action that `text` names, in any letter case and with any spacing."""
    return _parse(" ".join(plain(text).lower().split()))


@lru_cache(maxsize=4096)
def _parse(text: str) -> Action:
    name, *rest = text.split(" ")
    if name in _WORDS:
        if rest:
            raise NotationError("extra_words", text=quoted(text))
        return _WORDS[name]
    if name == "move":
        if len(rest) != 1 or rest[0] not in _MOVES:
            raise NotationError("bad_move", text=quoted(text))
        return _MOVES[rest[0]]
    if name == "start":
        return _parse_start(rest)
    raise NotationError("unknown_action", text=quoted(text))


def _parse_start(words: list[str]) -> Start:
    side = next((side for side in SIDES if words[-1:] == [side]), None)
    letters = words[:-1] if side else words
    for word in letters:
        if word not in _WINDS:
            raise NotationError("unknown_wind", text=quoted(word.upper()))
    return Start(tuple(_WINDS[word] for word in letters), side)
