"""The service's `Store`, on IndexedDB. `web/js/app/store.js` runs the transactions."""

import json
from collections.abc import Awaitable, Callable, Sequence
from typing import Any

from goldener_drache.device.errors import DeviceFailure
from goldener_drache.service.ports import Addition, Head, Log, StoredResult

# From an operation's name and arguments to its outcome, both as JSON.
Transact = Callable[[str, str], Awaitable[str]]

_CAUSES = {"QuotaExceededError": "device_full", "VersionError": "device_newer"}


class DeviceStore:
    def __init__(
        self, transact: Transact, failed: Callable[[DeviceFailure], None] = lambda _: None
    ) -> None:
        self._transact, self._failed = transact, failed

    async def append(self, addition: Addition, new_table: Addition | None = None) -> bool:
        additions = [
            one._asdict() | {"head": one.head._asdict()} for one in (addition, new_table) if one
        ]
        return bool(await self._run("append", additions))

    async def read(self, table: str, after: int = 0) -> Log | None:
        found = await self._run("read", table, after)
        return Log(found["version"], dict(found["entries"])) if found else None

    async def versions(self, tables: Sequence[str]) -> dict[str, int]:
        return dict(await self._run("versions", tables))

    async def delete(self, table: str) -> None:
        await self._run("delete", table)

    async def listed(self, owner: str, before: float | None, limit: int) -> list[Head]:
        return [Head(**head) for head in await self._run("listed", owner, before, limit)]

    async def unlist(self, table: str, owners: Sequence[str]) -> None:
        await self._run("unlist", table, owners)

    async def boards(self, owner: str) -> dict[str, str]:
        return dict(await self._run("boards", owner))

    async def save_board(
        self, owner: str, board: str, text: str, replaces: str | None, now: float
    ) -> bool:
        return bool(await self._run("saveBoard", owner, board, text, replaces, now))

    async def delete_board(self, owner: str, board: str) -> bool:
        return bool(await self._run("deleteBoard", owner, board))

    async def household(self, owner: str) -> str | None:
        text: str | None = await self._run("household", owner)
        return text

    async def save_household(self, owner: str, text: str, replaces: str | None) -> bool:
        return bool(await self._run("saveHousehold", owner, text, replaces))

    async def results(self, owner: str) -> dict[str, str]:
        return dict(await self._run("results", owner))

    async def save_results(self, results: Sequence[StoredResult]) -> None:
        await self._run("saveResults", results)

    async def _run(self, operation: str, *arguments: object) -> Any:
        outcome = json.loads(await self._transact(operation, json.dumps(arguments)))
        if "error" in outcome:
            failure = DeviceFailure(_CAUSES.get(outcome["error"], "device_refused"))
            self._failed(failure)
            raise failure
        return outcome.get("result")
