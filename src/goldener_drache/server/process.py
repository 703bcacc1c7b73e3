"""Running the application in this process, until a signal stops it."""

import logging
import os
import signal
import socket
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from logging.handlers import QueueHandler, QueueListener
from queue import SimpleQueue

import uvicorn
from sqlalchemy import Engine
from starlette.applications import Starlette

from goldener_drache.server.app import create_app
from goldener_drache.server.garbage import Collector
from goldener_drache.server.protocol import HEADER_BYTES, Impatient
from goldener_drache.server.site import Settings, Site

log = logging.getLogger(__name__)

IDLE_SECONDS = 30  # between two requests on one connection
STOP_SECONDS = 5  # for requests in progress
LAST_SECONDS = 8  # for the whole stop


class _Punctual(uvicorn.Server):
    """Stops in time even if a thread waits for a database that hangs.

    uvicorn has no hook for the start of a stop: the application hears of it only after the wait.
    """

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        last_resort = threading.Timer(LAST_SECONDS, _give_up)
        last_resort.daemon = True
        last_resort.start()
        await super().shutdown(sockets)


def _give_up() -> None:
    log.error("Stopped with work still waiting. Every answered action is saved")
    time.sleep(0.1)  # for the thread that writes the log
    os._exit(1)


def configure(app: Starlette) -> uvicorn.Config:
    return uvicorn.Config(
        app,
        http=Impatient,
        h11_max_incomplete_event_size=HEADER_BYTES,
        # Windows' usual loop stops listening for good when a client resets a new connection.
        loop="asyncio:SelectorEventLoop" if sys.platform == "win32" else "auto",
        ws="websockets-sansio",
        ws_max_size=4096,
        ws_per_message_deflate=False,  # it costs each socket more memory than its table takes
        timeout_keep_alive=IDLE_SECONDS,
        timeout_graceful_shutdown=STOP_SECONDS,
        server_header=False,
        access_log=False,  # a path holds a table's id, which is its invitation
        log_config=None,
    )


def run(
    listener: socket.socket, engine: Engine, settings: Settings, ready: Callable[[], None]
) -> None:
    """`ready` is called once requests will be answered, and a signal is a clean stop."""
    app = create_app(engine, settings)
    server = app.state.site.network.server = _Punctual(configure(app))
    # A bot in pure Python holds the interpreter for this long while a request waits.
    sys.setswitchinterval(0.001)
    _prepare_for_crowds(app.state.site)
    # uvicorn raises the signal again once it has stopped, which would make that a failure.
    signal.signal(signal.SIGTERM, signal.default_int_handler)
    with _logging():
        with suppress(KeyboardInterrupt):
            ready()
            server.run([listener])
        log.info("Stopped. Every game is saved")


@contextmanager
def _logging() -> Iterator[None]:
    """A thread writes the log: a Windows console blocks its writer while text is selected."""
    lines: SimpleQueue[logging.LogRecord] = SimpleQueue()
    logging.basicConfig(
        format="%(asctime)s %(levelname)s %(message)s", handlers=[QueueHandler(lines)]
    )
    logging.getLogger("goldener_drache").setLevel(logging.INFO)
    writer = QueueListener(lines, logging.StreamHandler())
    writer.start()
    try:
        yield
    finally:
        writer.stop()


def _prepare_for_crowds(site: Site) -> None:
    Collector(lambda: site.socket_count + len(site.service.tables.in_memory)).start()
    if sys.platform != "win32":
        import resource

        # Each socket is a file, and the usual allowance is 256 or 1,024.
        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        wanted = 24_000 if hard == resource.RLIM_INFINITY else min(hard, 24_000)
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
