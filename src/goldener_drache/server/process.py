"""Running the application in this process, until a signal stops it."""

import asyncio
import logging
import os
import signal
import socket
import sys
import threading
from collections.abc import Callable
from contextlib import suppress

import uvicorn
from sqlalchemy import Engine
from starlette.applications import Starlette
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from goldener_drache.server.app import create_app
from goldener_drache.server.garbage import Collector
from goldener_drache.server.site import Settings, Site

log = logging.getLogger(__name__)

HEADER_SECONDS = 30
HEADER_BYTES = 64_000
STOP_SECONDS = 5  # for requests in progress
LAST_SECONDS = 8  # for the whole stop


class _Impatient(HttpToolsProtocol):
    """Hangs up on a client whose headers are too slow or too large. uvicorn limits neither."""

    _deadline: asyncio.TimerHandle | None = None
    _header_bytes = 0  # all of this request that is not its body

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._expect_headers()

    def data_received(self, data: bytes) -> None:
        if self.cycle is None or self.cycle.response_complete:
            self._expect_headers()
            # Java's client offers HTTP/2 unasked, and the parser would drop that request's body.
            data = data.replace(b"\r\nUpgrade: h2c\r\n", b"\r\n", 1)
        self._header_bytes += len(data)
        super().data_received(data)
        if self._header_bytes > HEADER_BYTES and not self.transport.is_closing():
            self.send_400_response("The request's headers are too large.")

    def on_headers_complete(self) -> None:
        self._stop_waiting()
        super().on_headers_complete()

    def on_body(self, body: bytes) -> None:
        self._header_bytes -= len(body)
        super().on_body(body)

    def on_message_complete(self) -> None:
        self._header_bytes = 0
        super().on_message_complete()

    def connection_lost(self, exc: Exception | None) -> None:
        self._stop_waiting()
        super().connection_lost(exc)

    def _expect_headers(self) -> None:
        if self._deadline is None:
            self._deadline = self.loop.call_later(HEADER_SECONDS, self.transport.close)

    def _stop_waiting(self) -> None:
        if self._deadline:
            self._deadline.cancel()
            self._deadline = None


class _Punctual(uvicorn.Server):
    """Stops in time even if a thread waits for a database that hangs."""

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        last_resort = threading.Timer(LAST_SECONDS, _give_up)
        last_resort.daemon = True
        last_resort.start()
        await super().shutdown(sockets)


def _give_up() -> None:
    log.error("Stopped with work still waiting. Every answered action is saved")
    os._exit(1)


def configure(app: Starlette) -> uvicorn.Config:
    return uvicorn.Config(
        app,
        http=_Impatient,
        ws="websockets-sansio",
        ws_max_size=4096,
        ws_per_message_deflate=False,  # it costs each socket more memory than its table takes
        timeout_keep_alive=HEADER_SECONDS,
        timeout_graceful_shutdown=STOP_SECONDS,
        server_header=False,
        access_log=False,  # a path holds a table's id, which is its invitation
        log_config=None,
    )


def run(
    listener: socket.socket, engine: Engine, settings: Settings, ready: Callable[[], None]
) -> None:
    """`ready` is called once requests will be answered, and a signal is a clean stop."""
    logging.basicConfig(format="%(asctime)s %(levelname)s %(message)s", level=logging.WARNING)
    logging.getLogger("goldener_drache").setLevel(logging.INFO)
    app = create_app(engine, settings)
    server = _Punctual(configure(app))
    _tune(app.state.site)
    # Connections inherit this. Without uvloop, nothing else would keep an answer from waiting.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    # uvicorn raises the signal again once it has stopped, which would make that a failure.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        ready()
        server.run([listener])
    log.info("Stopped. Every game is saved")


def _tune(site: Site) -> None:
    # A bot in pure Python holds the interpreter for this long while a request waits.
    sys.setswitchinterval(0.001)
    Collector(lambda: site.socket_count + len(site.service.tables.in_memory)).start()
    if sys.platform != "win32":
        import resource

        # Each socket is a file, and the usual allowance is 256 or 1,024.
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 24_000 if hard == resource.RLIM_INFINITY else min(hard, 24_000)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
