"""Running the application in this process, until a signal stops it."""

import asyncio
import logging
import signal
import socket
import sys
from collections.abc import Callable
from contextlib import suppress

import uvicorn
from sqlalchemy import Engine
from uvicorn.protocols.http.httptools_impl import HttpToolsProtocol

from goldener_drache.server.app import create_app
from goldener_drache.server.garbage import Collector
from goldener_drache.server.site import Settings

log = logging.getLogger(__name__)

HEADER_SECONDS = 30
STOP_SECONDS = 5  # for requests in progress


class _Impatient(HttpToolsProtocol):
    """Hangs up on a client that does not get through its headers. uvicorn would wait for ever."""

    _deadline: asyncio.TimerHandle | None = None

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self._expect_headers()

    def on_message_begin(self) -> None:
        super().on_message_begin()
        self._expect_headers()

    def on_headers_complete(self) -> None:
        self._stop_waiting()
        super().on_headers_complete()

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


def configure(engine: Engine, settings: Settings) -> uvicorn.Config:
    return uvicorn.Config(
        create_app(engine, settings),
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
    server = uvicorn.Server(configure(engine, settings))
    _tune()
    # Connections inherit this. Without uvloop, nothing else would keep an answer from waiting.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    # uvicorn raises the signal again once it has stopped, which would make that a failure.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with suppress(KeyboardInterrupt):
        ready()
        server.run([listener])
    log.info("Stopped. Every game is saved")


def _tune() -> None:
    # A bot in pure Python holds the interpreter for this long while a request waits.
    sys.setswitchinterval(0.001)
    Collector().start()
    if sys.platform != "win32":
        import resource

        # Each socket is a file, and the usual allowance is 256 or 1,024.
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 24_000 if hard == resource.RLIM_INFINITY else min(hard, 24_000)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
