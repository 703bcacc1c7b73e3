"""What every HTTP request passes first: the limits on the way in, the headers on the way out."""

import asyncio
import logging

from starlette.datastructures import Headers
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from goldener_drache.records import MAX_BYTES
from goldener_drache.rules.errors import Refusal
from goldener_drache.server.errors import RequestError, refuse
from goldener_drache.server.site import address_of
from goldener_drache.service.rates import Rate

log = logging.getLogger(__name__)

BODY_SECONDS = 30
BYTES_PER_REQUEST = 10_000  # a large body counts as several requests
_UPLOADS = ("/api/restore", "/api/my/steps", "/api/my/steps/table")  # see `uploads`

_POLICY = (
    b"default-src 'self'; img-src 'self' data:; object-src 'none'; base-uri 'none'; "
    b"form-action 'self'; frame-ancestors 'none'"
)
_ALWAYS = [
    (b"content-security-policy", _POLICY),
    (b"x-content-type-options", b"nosniff"),
    (b"referrer-policy", b"no-referrer"),
]
_API = [*_ALWAYS, (b"cache-control", b"no-store")]
_FILES = [*_ALWAYS, (b"cache-control", b"no-cache")]


class Guard:
    def __init__(self, app: ASGIApp, requests: Rate) -> None:
        self._app, self._requests = app, requests

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        is_api = scope["path"].startswith("/api/")
        started = False

        async def send_with_headers(message: Message) -> None:
            nonlocal started
            if message["type"] == "http.response.start":
                started = True
                own = dict(message["headers"])
                usual = (h for h in (_API if is_api else _FILES) if h[0] not in own)
                message["headers"] = [*message["headers"], *usual]
            await send(message)

        try:
            if is_api:
                receive = await self._admit(scope, receive)
            await self._app(scope, receive, send_with_headers)
        except Exception as error:
            if started:
                raise
            if not isinstance(error, Refusal):
                log.exception("A request failed")  # its path holds a table's id
            refusal = error if isinstance(error, Refusal) else RequestError("server_error")
            await refuse(refusal)(scope, receive, send_with_headers)

    async def _admit(self, scope: Scope, receive: Receive) -> Receive:
        """Read the whole body here, so that no route can be held up or flooded by one."""
        address = address_of(scope)
        self._requests.take(address)
        if scope["method"] == "GET" or scope["path"].endswith(_UPLOADS):
            return receive
        check_declared_size(Headers(scope=scope), MAX_BYTES)
        try:
            async with asyncio.timeout(BODY_SECONDS):
                whole = await _whole_body(receive)
        except TimeoutError:
            raise RequestError("too_slow", seconds=BODY_SECONDS) from None
        self._requests.spend(address, len(whole.get("body", b"")) // BYTES_PER_REQUEST)
        unread = [whole]

        async def replay() -> Message:
            return unread.pop() if unread else await receive()

        return replay


async def _whole_body(receive: Receive) -> Message:
    body = bytearray()
    while (message := await receive())["type"] == "http.request":
        body += message.get("body", b"")
        check_size(len(body), MAX_BYTES)
        if not message.get("more_body"):
            return {"type": "http.request", "body": bytes(body)}
    raise RequestError("too_slow", seconds=BODY_SECONDS)  # the client is gone


def check_declared_size(headers: Headers, limit: int) -> None:
    declared = headers.get("content-length", "")
    check_size(int(declared) if declared.isdecimal() else 0, limit)


def check_size(size: int, limit: int) -> None:
    if size > limit:
        raise RequestError("body_too_big", limit=limit // 1_000_000)
