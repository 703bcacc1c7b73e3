"""What the service needs from its home: a store, a place to think, and the time."""

import asyncio
import time
from collections.abc import Sequence
from typing import Any, Literal, NamedTuple, Protocol, TypeVar

from goldener_drache.work import Work

T = TypeVar("T")


class Presence(NamedTuple):
    """The seats that are connected, and since when there has been one."""

    seats: frozenset[int] = frozenset()
    since: float | None = None

    def plus(self, other: "Presence") -> "Presence":
        times = [since for since in (self.since, other.since) if since is not None]
        return Presence(self.seats | other.seats, min(times, default=None))


class Head(NamedTuple):
    """What is kept beside a table's log. All of it follows from the entries."""

    table: str
    version: int  # the number of entries
    updated_at: float
    due_at: float | None  # when any process should see to a bot or a timer
    summary: str


class Listed(NamedTuple):
    head: Head
    place: float  # in one owner's list: see `Addition`


class Addition(NamedTuple):
    """The next entries of a log, which may be its first, and its head after them.

    The table goes to the top of each list that has it. Its place there is the head's time, or just
    above the others if a wrong clock has put one higher. With a `place`, it takes that in the lists
    of `owners`, and stays where it is in the others.
    """

    head: Head
    entries: Sequence[str]
    owners: Sequence[str]  # whose lists have the table from now on
    place: float | None = None


Kind = Literal[
    "players", "board", "result", "game", "counter", "ledger", "partner", "away", "copy", "push",
    "device", "devices", "code",  # these are under owners of their own: see `keys` and `codes`
]  # fmt: skip
# The others stay in their store.
SENT_KINDS: tuple[Kind, ...] = ("players", "board", "result", "game")


class Item(NamedTuple):
    """One thing that a household keeps."""

    owner: str
    kind: Kind
    id: str
    text: str | None  # None deletes it
    replaces: str | None  # the text that it was read as, or None if there was none


class Unsent(NamedTuple):
    """An item or a table that has changed since a partner last got it."""

    id: str
    kind: str  # one of `SENT_KINDS`, or "table"
    mark: int  # another at each change


Occasion = Literal[
    "turn", "question", "reminder", "last_call", "overdue", "stood_in", "end", "rematch"
]


class Notification(NamedTuple):
    """It replaces the owner's one for that table and occasion. Only a server keeps it."""

    table: str
    owner: str
    occasion: Occasion
    due_at: float | None  # None only withdraws the earlier one
    until: float  # after this it is not worth sending


class Step(NamedTuple):
    additions: Sequence[Addition] = ()
    items: Sequence[Item] = ()
    deleted: Sequence[str] = ()  # tables
    unlisted: Sequence[tuple[str, str]] = ()  # tables, each with an owner
    notifications: Sequence[Notification] = ()

    def plus(self, other: "Step") -> "Step":
        parts: Any = ([*own, *others] for own, others in zip(self, other, strict=True))
        return Step(*parts)

    @property
    def tables(self) -> list[str]:
        """Those whose logs it changes."""
        return [*(addition.head.table for addition in self.additions), *self.deleted]


class Log(NamedTuple):
    version: int  # as the head has it
    entries: dict[int, str]  # by their numbers, from 1. Damage can leave gaps


class Store(Protocol):
    """Logs and items, as texts that it does not read. Owners are their keys' digests.

    A store that fails raises `Unavailable`.
    """

    async def save(self, step: Step, source: str = "") -> bool:
        """Store all of it, and return once that would survive a crash.

        Nothing is stored if a log does not end where its addition begins, or if an item is no
        longer the one that it replaces. All that it changes becomes unsent for each of its owners'
        partners, which are their items of that kind, but for the `source` that it came from.
        """

    async def read(self, table: str, after: int = 0) -> Log | None: ...

    async def versions(self, tables: Sequence[str]) -> dict[str, int]: ...

    async def listed(self, owner: str, before: float | None, limit: int) -> list[Listed]:
        """An owner's tables below that place, from the top."""

    async def places(self, owner: str, tables: Sequence[str]) -> dict[str, float]:
        """Of those among the tables that are in the owner's list."""

    async def items(
        self, owner: str, kind: Kind, ids: Sequence[str] | None = None
    ) -> dict[str, str]:
        """The texts of these, or of all of that kind, by their ids."""

    async def unsent(self, owner: str, partner: str, limit: int) -> list[Unsent]:
        """By their ids, so that the players come first, and a game with its result."""

    async def note_sent(self, owner: str, partner: str, sent: Sequence[Unsent]) -> None:
        """Those that have changed again stay unsent."""

    async def start_over(self, owner: str, partner: str) -> None:
        """All that the owner has is unsent for this partner, or nothing if it is one no more."""

    async def size(self, owner: str) -> int:
        """The characters of an owner's items and logs. Only a server is asked."""


class Peers(Protocol):
    """The other server processes that share a store, if there are any."""

    async def presence(self, tables: Sequence[str]) -> dict[str, Presence]:
        """Who is connected to the others."""

    async def announce(self, table: str, here: Presence) -> None: ...


# A table waits for "search", by the engine, and for "table", in plain Python: those are never
# refused. A person waits for a "hint". An "analysis" can wait, like a "chore" in plain Python.
Job = Literal["search", "table", "hint", "analysis", "chore"]


class Thinker(Protocol):
    """Runs what takes long, so that it holds up nothing else. `payer` is the asker's address."""

    def engine_ready(self, players: int) -> bool: ...

    async def load_engine(self, players: int) -> None:
        """Return once the engine can search a game of so many, or raise `EngineUnavailable`."""

    def check(self, payer: str) -> None:
        """Refuse a payer who has used up their time."""

    def seconds(self, payer: str) -> float:
        """How long a search may take just now."""

    async def run(self, work: Work[T], job: Job, payer: str) -> T:
        """Cancelling this drops the work at its next pause."""


class Clock:
    """The real time. Tests pass in one that they move on by hand."""

    def now(self) -> float:
        """Seconds since 1970."""
        return time.time()

    def steady(self) -> float:
        """Seconds since some moment. They never jump, as the time of day can."""
        return time.monotonic()

    async def sleep(self, seconds: float) -> None:
        await asyncio.sleep(seconds)
