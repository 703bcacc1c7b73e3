"""The service's `Store`, on a `Database`."""

from collections.abc import Sequence

from sqlalchemy import select

from goldener_drache.service.ports import Kind, Listed, Log, Step, Unsent
from goldener_drache.storage import logs, steps, unsent
from goldener_drache.storage.database import Database
from goldener_drache.storage.engines import rehearse_write

_DUE_AT_ONCE = 200


class SqlStore:
    def __init__(self, database: Database) -> None:
        self.database = database
        self._read, self._write = database.read, database.write

    async def save(self, step: Step, source: str = "") -> bool:
        # Writes that share a commit are ordered by this.
        first = min(step.tables or [item.owner for item in step.items], default="")
        return await self._write(
            lambda db: steps.save(db, step, source), first, announce=step.tables
        )

    async def read(self, table: str, after: int = 0) -> Log | None:
        return await self._read(lambda db: logs.read(db, table, after))

    async def versions(self, tables: Sequence[str]) -> dict[str, int]:
        return await self._read(lambda db: logs.versions(db, tables))

    async def listed(self, owner: str, before: float | None, limit: int) -> list[Listed]:
        return await self._read(lambda db: logs.of_owner(db, owner, before, limit))

    async def places(self, owner: str, tables: Sequence[str]) -> dict[str, float]:
        return await self._read(lambda db: logs.places(db, owner, tables))

    async def items(
        self, owner: str, kind: Kind, ids: Sequence[str] | None = None
    ) -> dict[str, str]:
        return await self._read(lambda db: steps.items_of(db, owner, kind, ids))

    async def unsent(self, owner: str, partner: str, limit: int) -> list[Unsent]:
        return await self._read(lambda db: unsent.first(db, owner, partner, limit))

    async def note_sent(self, owner: str, partner: str, sent: Sequence[Unsent]) -> None:
        await self._write(lambda db: unsent.strike(db, owner, partner, sent))

    async def start_over(self, owner: str, partner: str) -> None:
        await self._write(lambda db: unsent.note_all(db, owner, partner))

    async def size(self, owner: str) -> int:
        return await self._read(lambda db: unsent.size_of(db, owner))

    # The rest is for the server alone.

    async def take_due(self, now: float, until: float) -> Sequence[str]:
        """Tables whose bot or timer is overdue. No other process takes them before `until`."""
        if not (due := await self._read(lambda db: logs.due(db, now, _DUE_AT_ONCE))):
            return []
        return await self._write(lambda db: logs.put_off(db, due, now, until))

    async def put_off(self, table: str, until: float) -> None:
        await self._write(lambda db: logs.put_off(db, [table], until, until))

    async def check(self) -> None:
        """Raise `Unavailable` if reading fails, or if writing has failed and still does."""
        await self._read(lambda db: db.scalar(select(1)))
        if self.database.write_failure:
            await self._write(rehearse_write)
