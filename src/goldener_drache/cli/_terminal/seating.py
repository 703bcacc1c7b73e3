"""Who sits where, from the words on the command line."""

import re
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from dataclasses import replace
from difflib import get_close_matches
from typing import ClassVar

from goldener_drache.arena.own_bot import OwnBot
from goldener_drache.bots import BUILT_IN
from goldener_drache.bots.bot import Bot
from goldener_drache.cli._terminal.save_file import SUFFIX
from goldener_drache.records import Record
from goldener_drache.rules.actions import MAX_PLAYERS
from goldener_drache.rules.errors import Refusal
from goldener_drache.rules.text import quoted

PERSON, OPPONENT = "human", "level3"
LONGEST_NAME = 40
_OWN_BOT = re.compile(r"[\w.]+:[\w.]+")


class BadSeats(Refusal):
    """The seats on the command line cannot play here."""

    MESSAGES: ClassVar[dict[str, str]] = {
        "too_many": "a game has at most {limit} seats, not {found}",
        "other_count": "this record has {players} seats, not {found}",
        "a_file": "'{text}' looks like a file: go on with a game by --resume, or give a --board",
        "almost_level": "there is no level '{text}': did you mean {guess}? A name takes a capital",
        "long_name": "'{text}' is too long: a name has at most {limit} characters",
    }


def filled_up(seats: list[str]) -> list[str]:
    """At least two seats: a lone bot gets a person to play, and a lone person a bot."""
    if len(seats) > MAX_PLAYERS:
        raise BadSeats("too_many", limit=MAX_PLAYERS, found=len(seats))
    if len(seats) > 1:
        return seats
    seat = seats[0] if seats else PERSON
    is_bot = seat.lower() in BUILT_IN or _OWN_BOT.fullmatch(seat)
    return [PERSON, seat] if is_bot else [seat, OPPONENT]


def seated(record: Record, seats: list[str]) -> Record:
    """The record with these seats; with its own if there are none."""
    if not seats:
        return record
    if len(seats) != record.game.players:
        raise BadSeats("other_count", players=record.game.players, found=len(seats))
    names, levels = zip(*map(_name_and_level, seats), strict=True)
    return replace(record, names=names, levels=levels)


@contextmanager
def own_bots(seats: list[str]) -> Iterator[dict[str, Bot]]:
    """The user's own bots among the seats on the command line. A file never names code."""
    own = set(filter(_OWN_BOT.fullmatch, seats))
    with ExitStack() as stack:
        yield {name: stack.enter_context(closing(OwnBot(name))) for name in own}


def _name_and_level(seat: str) -> tuple[str | None, str | None]:
    word = seat.lower()
    if word in BUILT_IN:
        return None, word
    if word == PERSON or not word.strip():
        return None, None
    if word.endswith((SUFFIX, ".txt", ".board")):
        raise BadSeats("a_file", text=quoted(seat))
    if _OWN_BOT.fullmatch(seat):
        return None, seat
    if seat.islower() and (guess := get_close_matches(word, BUILT_IN, n=1, cutoff=0.8)):
        raise BadSeats("almost_level", text=quoted(seat), guess=guess[0])
    if len(seat) > LONGEST_NAME:
        raise BadSeats("long_name", text=quoted(seat), limit=LONGEST_NAME)
    return seat, None
