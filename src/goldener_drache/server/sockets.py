"""The socket that pushes a table's document whenever it changes."""

import asyncio
from contextlib import aclosing, suppress

from starlette.websockets import WebSocket, WebSocketDisconnect

from goldener_drache.rules.errors import Refusal
from goldener_drache.server.answers import to_json
from goldener_drache.server.endpoints import json_object
from goldener_drache.server.errors import RequestError, status_of
from goldener_drache.server.site import Site, address_of
from goldener_drache.service.playing import watch_table
from goldener_drache.service.use_cases import arguments
from goldener_drache.tables.callers import Caller
from goldener_drache.tables.documents import Viewpoint
from goldener_drache.tables.errors import refusal_document
from goldener_drache.tables.limits import Count, Word

GREETING_SECONDS = 10


async def watch(socket: WebSocket) -> None:
    site, address = Site.of(socket), address_of(socket.scope)
    with suppress(WebSocketDisconnect):
        await socket.accept()
        try:
            site.requests.take(address)
            with site.socket(address):
                await _serve(socket, site, address)
        except Refusal as refusal:
            await socket.send_text(to_json({"refusal": refusal_document(refusal)}).decode())
            await socket.close(4000 + status_of(refusal))


async def _serve(socket: WebSocket, site: Site, address: str) -> None:
    try:
        async with asyncio.timeout(GREETING_SECONDS):
            greeting = arguments(_push, json_object(await _receive(socket)))
    except TimeoutError:
        raise RequestError("too_slow", seconds=GREETING_SECONDS) from None
    try:
        async with asyncio.TaskGroup() as both:
            both.create_task(_push(socket, site, address, **greeting))
            await _answer_pings(socket, site, address)
    except ExceptionGroup as group:
        raise group.exceptions[0] from None


async def _push(
    socket: WebSocket,
    site: Site,
    address: str,
    *,
    token: Word | None = None,
    seat: int | None = None,
    screen: bool = False,
    after: Count = 0,
) -> None:
    """The keywords are the socket's first message. The token is there, as a URL may be logged."""
    viewpoint = Viewpoint(Caller.of(token, address=address), seat, screen)
    documents = watch_table(site.service, socket.path_params["table"], viewpoint, after)
    async with aclosing(documents):
        async for document in documents:
            await socket.send_text(to_json(document).decode())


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
