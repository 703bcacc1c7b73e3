"""What the service needs from its home: a store, a place to think, and the time."""

import asyncio
import time
from collections.abc import Sequence
from typing import Literal, NamedTuple, Protocol, TypeVar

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


class StoredResult(NamedTuple):
    """What a game means for one household. It stays when the table is deleted."""

    owner: str
    table: str
    text: str
    is_final: bool  # then nothing replaces it


class Addition(NamedTuple):
    """The next entries of a log, which may be its first, and its head after them."""

    head: Head
    entries: Sequence[str]
    owners: Sequence[str]  # whose lists have the table from now on
    results: Sequence[StoredResult] = ()  # those that these entries change


class Log(NamedTuple):
    version: int  # as the head has it
    entries: dict[int, str]  # by their numbers, from 1. Damage can leave gaps


class Store(Protocol):
    """Logs, boards and players, as texts that it does not read. Owners are their keys' digests.

    A write returns once it would survive a crash. A store that fails raises `Unavailable`.
    """

    async def append(self, addition: Addition, new_table: Addition | None = None) -> bool:
        """Store both, or neither if the log does not end where `addition` begins."""

    async def read(self, table: str, after: int = 0) -> Log | None: ...

    async def versions(self, tables: Sequence[str]) -> dict[str, int]: ...

    async def delete(self, table: str) -> None: ...

    async def listed(self, owner: str, before: float | None, limit: int) -> list[Head]:
        """An owner's tables that were last updated before that time, the latest first."""

    async def unlist(self, table: str, owners: Sequence[str]) -> None: ...

    async def boards(self, owner: str) -> dict[str, str]:
        """By their ids, the oldest first."""

    async def save_board(
        self, owner: str, board: str, text: str, replaces: str | None, now: float
    ) -> bool:
        """Only if the owner's board is `replaces`, or if that is None and nobody has this id."""

    async def delete_board(self, owner: str, board: str) -> bool: ...

    async def household(self, owner: str) -> str | None: ...

    async def save_household(self, owner: str, text: str, replaces: str | None) -> bool:
        """Only if the owner's household is `replaces`."""

    async def results(self, owner: str) -> dict[str, str]:
        """By their tables."""

    async def save_results(self, results: Sequence[StoredResult]) -> None:
        """Each takes the place of its owner's result for that table, unless that one is final."""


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
