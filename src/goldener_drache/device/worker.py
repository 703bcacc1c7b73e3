"""From the page's messages to the service, and back. `web/js/app/carrier.js` is the other end.

A message has an `id`, and is a `call` of a use case, a `watch` of a table, or the `cancel` of an
earlier one. Its answers have that `id`, and a `document` or a `refusal` with its HTTP `status`.
The text of a file comes before its `document`, as one `part` after another.
"""

import asyncio
import json
import logging
from collections.abc import Awaitable
from typing import Any, Protocol

from goldener_drache.device import files
from goldener_drache.device.errors import DeviceFailure, NeedsServer
from goldener_drache.device.store import DeviceStore
from goldener_drache.device.thinker import SlicingThinker
from goldener_drache.rules.errors import Refusal
from goldener_drache.service import upkeep
from goldener_drache.service.context import Service
from goldener_drache.service.ports import Clock, Step
from goldener_drache.service.session import Session, take_file
from goldener_drache.service.statuses import status_of
from goldener_drache.service.use_cases import USE_CASES
from goldener_drache.tables.callers import Caller
from goldener_drache.tables.errors import refusal_document

log = logging.getLogger(__name__)

UNASKED = 0  # the id of what answers no message, such as a bot's move that could not be saved


class Browser(Protocol):
    """What `web/js/app/worker.js` provides."""

    def send(self, text: str) -> None: ...

    def transact(self, operation: str, arguments: str) -> Awaitable[str]: ...

    def downloaded(self) -> Awaitable[None]:
        """Wait for the late archives, while the page says why."""

    def unpack(self, archive: str) -> Awaitable[None]:
        """Put the files of a late archive in place."""


class Worker:
    def __init__(self, browser: Browser) -> None:
        self._browser = browser
        store = DeviceStore(browser.transact, lambda failure: self._refuse(UNASKED, failure))
        thinker = SlicingThinker(browser.downloaded, browser.unpack)
        self._service = Service(store, thinker, Clock(), only_watched=True)
        self._tasks = {UNASKED: asyncio.create_task(self._keep_up())}

    def receive(self, text: str, file: files.Picked | None = None) -> None:
        message = json.loads(text)
        number = message["id"]
        if "cancel" in message:
            if task := self._tasks.get(number):
                task.cancel()
            return
        if file is not None:
            message["args"]["file"] = files.opened(file)
        self._tasks[number] = asyncio.create_task(self._serve(number, message))
        self._tasks[number].add_done_callback(lambda _: self._tasks.pop(number))

    def refresh(self, table: str) -> None:
        """Another tab has written to this table."""
        self._service.tables.refresh(table)

    async def _keep_up(self) -> None:
        async with upkeep.running(self._service):
            await asyncio.Event().wait()

    async def _serve(self, number: int, message: dict[str, Any]) -> None:
        async def send(document: object) -> None:
            self._send(number, document=document)

        try:
            session = Session(self._service, Caller.of(message["key"], message["key"]))
            if "watch" in message:
                return await session.watch(message["watch"], send)
            answer = await self._call(session, message["call"], message["args"])
            if text := take_file(answer):
                async for part in text:
                    self._send(number, part=part)
            await send(answer)
        except Refusal as refusal:
            self._refuse(number, refusal)
        except Exception:
            log.exception("%s failed", message.get("call", "A watch"))
            self._refuse(number, DeviceFailure("device_error"))

    async def _call(self, session: Session, name: str, given: dict[str, Any]) -> Any:
        seats = given["seats"] if name == "create_table" else []
        is_for_here = name in USE_CASES and not USE_CASES[name].needs_server
        if not is_for_here or any(seat["kind"] == "open" for seat in seats):
            raise NeedsServer("needs_server")
        if name == "delete_table" and given.get("no_room"):  # with no room for a result
            await self._service.tables.save(Step(deleted=[given["table"]]))
            return {"id": given["table"]}
        return await session.call(name, given)

    def _refuse(self, number: int, refusal: Refusal) -> None:
        self._send(number, refusal=refusal_document(refusal), status=status_of(refusal))

    def _send(self, number: int, **content: object) -> None:
        self._browser.send(json.dumps({"id": number, **content}, default=vars))
