"""The socket that pushes a table's document whenever it changes."""

import asyncio
from contextlib import suppress
from functools import partial

from starlette.websockets import WebSocket, WebSocketDisconnect

from goldener_drache.rules.errors import Refusal
from goldener_drache.server.answers import to_json
from goldener_drache.server.endpoints import json_object
from goldener_drache.server.errors import RequestError, status_of
from goldener_drache.server.site import Site, address_of
from goldener_drache.service.session import Session
from goldener_drache.tables.callers import Caller
from goldener_drache.tables.errors import refusal_document
from goldener_drache.tables.limits import Word
from goldener_drache.tables.parsing import parse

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
            await _send(socket, {"refusal": refusal_document(refusal)})
            await socket.close(4000 + status_of(refusal))


async def _serve(socket: WebSocket, site: Site, address: str) -> None:
    """The first message says how to watch. The token is there, as a URL may be logged."""
    try:
        async with asyncio.timeout(GREETING_SECONDS):
            greeting = json_object(await _receive(socket))
    except TimeoutError:
        raise RequestError("too_slow", seconds=GREETING_SECONDS) from None
    token = parse(Word | None, greeting.get("token"), "token")
    session = Session(site.service, Caller.of(token, address=address))
    try:
        async with asyncio.TaskGroup() as both:
            both.create_task(session.watch(greeting | socket.path_params, partial(_send, socket)))
            await _answer_pings(socket, site, address)
    except ExceptionGroup as group:
        raise group.exceptions[0] from None


async def _send(socket: WebSocket, content: object) -> None:
    await socket.send_text(to_json(content).decode())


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
