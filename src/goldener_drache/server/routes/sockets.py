"""The socket that pushes a table's document whenever it changes."""

import asyncio
from contextlib import suppress

from fastapi import APIRouter, WebSocket, WebSocketDisconnect
from pydantic import ValidationError
from pydantic_core import to_json

from goldener_drache.rules.errors import Refusal
from goldener_drache.server.bodies import Body, Count, Word
from goldener_drache.server.errors import RequestError, malformed, status_of
from goldener_drache.server.site import Site, address_of
from goldener_drache.tables.callers import Caller
from goldener_drache.tables.documents import Outlook, table_document
from goldener_drache.tables.errors import NotFound
from goldener_drache.tables.live import LiveTable, Watcher
from goldener_drache.tables.positions import refusal_document

router = APIRouter()

GREETING_SECONDS = 10


class Greeting(Body):
    """The first message. The token travels here, since a URL may be logged."""

    token: Word | None = None
    seat: int | None = None
    screen: bool = False
    after: Count = 0


@router.websocket("/api/tables/{table_id}/socket")
async def watch(socket: WebSocket, table_id: str) -> None:
    site: Site = socket.app.state.site
    address = address_of(socket.scope)
    with suppress(WebSocketDisconnect):
        await socket.accept()
        try:
            site.requests.take(address)
            with site.socket(address):
                await _serve(socket, site, table_id, address)
        except Refusal as refusal:
            await socket.send_text(to_json({"refusal": refusal_document(refusal)}).decode())
            await socket.close(4000 + status_of(refusal))


async def _serve(socket: WebSocket, site: Site, table_id: str, address: str) -> None:
    try:
        async with asyncio.timeout(GREETING_SECONDS):
            greeting = Greeting.model_validate_json(await _receive(socket))
    except TimeoutError:
        raise RequestError("too_slow", seconds=GREETING_SECONDS) from None
    except ValidationError as error:
        raise malformed(error) from None
    outlook = Outlook(Caller.of(greeting.token, address=address), greeting.seat, greeting.screen)
    watcher = Watcher(outlook.caller)
    async with site.hall.watch(table_id, watcher) as live:
        try:
            async with asyncio.TaskGroup() as both:
                both.create_task(_push(socket, live, watcher, outlook, greeting.after))
                await _answer_pings(socket, site, address)
        except ExceptionGroup as group:
            raise group.exceptions[0] from None


async def _push(
    socket: WebSocket, live: LiveTable, watcher: Watcher, outlook: Outlook, after: int
) -> None:
    while await watcher.changed.wait():
        watcher.changed.clear()
        if live.deleted:
            raise NotFound("no_such_table")
        # This checks the token each time: the seat may have moved to another device.
        text = to_json(table_document(live, outlook, after)).decode()
        after = len(live.table.events)
        await socket.send_text(text)


async def _answer_pings(socket: WebSocket, site: Site, address: str) -> None:
    """A page cannot see the protocol's own pings, and needs these to notice a dead line."""
    while True:
        message = await _receive(socket)
        site.requests.take(address)
        if message == "ping":
            await socket.send_text("pong")


async def _receive(socket: WebSocket) -> str | bytes:
    message = await socket.receive()
    if message["type"] == "websocket.disconnect":
        raise WebSocketDisconnect
    return message.get("text") or message.get("bytes") or ""
