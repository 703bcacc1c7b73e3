"""The service's `Store`, on IndexedDB. `web/js/app/store.js` runs the transactions."""

import json
from collections.abc import Awaitable, Callable, Sequence
from typing import Any

from goldener_drache.device.errors import DeviceFailure
from goldener_drache.service.ports import Head, Kind, Listed, Log, Step

# From an operation's name and arguments to its outcome, both as JSON.
Transact = Callable[[str, str], Awaitable[str]]

_CAUSES = {"QuotaExceededError": "device_full", "VersionError": "device_newer"}


class DeviceStore:
    def __init__(
        self, transact: Transact, failed: Callable[[DeviceFailure], None] = lambda _: None
    ) -> None:
        self._transact, self._failed = transact, failed

    async def save(self, step: Step) -> bool:
        additions = [one._asdict() | {"head": one.head._asdict()} for one in step.additions]
        return bool(await self._run("save", step._asdict() | {"additions": additions}))

    async def read(self, table: str, after: int = 0) -> Log | None:
        found = await self._run("read", table, after)
        return Log(found["version"], dict(found["entries"])) if found else None

    async def versions(self, tables: Sequence[str]) -> dict[str, int]:
        return dict(await self._run("versions", tables))

    async def listed(self, owner: str, before: float | None, limit: int) -> list[Listed]:
        rows = await self._run("listed", owner, before, limit)
        return [Listed(Head(**row["head"]), row["place"]) for row in rows]

    async def places(self, owner: str, tables: Sequence[str]) -> dict[str, float]:
        return dict(await self._run("places", owner, tables))

    async def items(
        self, owner: str, kind: Kind, ids: Sequence[str] | None = None
    ) -> dict[str, str]:
        return dict(await self._run("items", owner, kind, ids))

    async def _run(self, operation: str, *arguments: object) -> Any:
        outcome = json.loads(await self._transact(operation, json.dumps(arguments)))
        if "error" in outcome:
            failure = DeviceFailure(_CAUSES.get(outcome["error"], "device_refused"))
            self._failed(failure)
            raise failure
        return outcome.get("result")
