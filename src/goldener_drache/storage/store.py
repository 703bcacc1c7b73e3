"""The service's `Store`, on a `Database`."""

from collections.abc import Sequence

from sqlalchemy import Connection, select

from goldener_drache.service.ports import Addition, Head, Log, StoredResult
from goldener_drache.storage import logs, players
from goldener_drache.storage.database import Database
from goldener_drache.storage.engines import rehearse_write
from goldener_drache.storage.schema import boards

_DUE_AT_ONCE = 200


class SqlStore:
    def __init__(self, database: Database) -> None:
        self.database = database
        self._read, self._write = database.read, database.write

    async def append(self, addition: Addition, new_table: Addition | None = None) -> bool:
        table = addition.head.table
        return await self._write(
            lambda db: logs.append(db, addition, new_table), table, announce=True
        )

    async def read(self, table: str, after: int = 0) -> Log | None:
        return await self._read(lambda db: logs.read(db, table, after))

    async def versions(self, tables: Sequence[str]) -> dict[str, int]:
        return await self._read(lambda db: logs.versions(db, tables))

    async def delete(self, table: str) -> None:
        await self._write(lambda db: logs.delete(db, table), table, announce=True)

    async def listed(self, owner: str, before: float | None, limit: int) -> list[Head]:
        return await self._read(lambda db: logs.of_owner(db, owner, before, limit))

    async def unlist(self, table: str, owners: Sequence[str]) -> None:
        await self._write(lambda db: logs.unlist(db, table, owners), table)

    async def boards(self, owner: str) -> dict[str, str]:
        query = select(boards).filter_by(owner=owner).order_by(boards.c.created_at)
        return await self._read(lambda db: {row.id: row.board for row in db.execute(query)})

    async def save_board(
        self, owner: str, board: str, text: str, replaces: str | None, now: float
    ) -> bool:
        def save(db: Connection) -> bool:
            if replaces is not None:
                same = boards.update().filter_by(id=board, owner=owner, board=replaces)
                return db.execute(same.values(board=text)).rowcount > 0
            if db.scalar(select(boards.c.id).filter_by(id=board)):
                return False
            db.execute(boards.insert().values(id=board, owner=owner, created_at=now, board=text))
            return True

        return await self._write(save)

    async def delete_board(self, owner: str, board: str) -> bool:
        removal = boards.delete().filter_by(id=board, owner=owner)
        return await self._write(lambda db: db.execute(removal).rowcount > 0)

    async def household(self, owner: str) -> str | None:
        return await self._read(lambda db: players.household(db, owner))

    async def save_household(self, owner: str, text: str, replaces: str | None) -> bool:
        # The owner stands in for a table's id, by which writes that share a commit are ordered.
        return await self._write(lambda db: players.save(db, owner, text, replaces), owner)

    async def results(self, owner: str) -> dict[str, str]:
        return await self._read(lambda db: players.results_of(db, owner))

    async def save_results(self, results: Sequence[StoredResult]) -> None:
        await self._write(lambda db: players.save_results(db, results))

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
