"""The service's `Store`, on IndexedDB. `web/js/app/store.js` runs the transactions."""

import json
from collections.abc import Awaitable, Callable, Sequence
from typing import Any

from goldener_drache.device.errors import DeviceFailure
from goldener_drache.service.ports import Head, Kind, Listed, Log, Step, Unsent

# From an operation's name and arguments to its outcome, both as JSON.
Transact = Callable[[str, str], Awaitable[str]]

_CAUSES = {"QuotaExceededError": "device_full", "VersionError": "device_newer"}


class DeviceStore:
    def __init__(
        self, transact: Transact, failed: Callable[[DeviceFailure], None] = lambda _: None
    ) -> None:
        self._transact, self._failed = transact, failed

    async def save(self, step: Step, source: str = "") -> bool:
        additions = [one._asdict() | {"head": one.head._asdict()} for one in step.additions]
        return bool(await self._run("save", step._asdict() | {"additions": additions}, source))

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

    async def unsent(self, owner: str, partner: str, limit: int) -> list[Unsent]:
        return [Unsent(*one) for one in await self._run("unsent", owner, partner, limit)]

    async def note_sent(self, owner: str, partner: str, sent: Sequence[Unsent]) -> None:
        await self._run("noteSent", owner, partner, sent)

    async def start_over(self, owner: str, partner: str) -> None:
        await self._run("startOver", owner, partner)

    async def size(self, owner: str) -> int:
        raise NotImplementedError("the browser limits what a device keeps")

    async def _run(self, operation: str, *arguments: object) -> Any:
        outcome = json.loads(await self._transact(operation, json.dumps(arguments)))
        if "error" in outcome:
            failure = DeviceFailure(_CAUSES.get(outcome["error"], "device_refused"))
            self._failed(failure)
            raise failure
        return outcome.get("result")
