"""Hearing from other processes by PostgreSQL's LISTEN."""

import asyncio
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

from goldener_drache.storage.database import CHANNEL, Database


@contextmanager
def listening(database: Database, changed: Callable[[str], None]) -> Iterator[None]:
    """Call `changed` in the event loop for each table that another process announces.

    News is lost while the connection is down, so it must never be the only way to learn.
    """
    loop, stop = asyncio.get_running_loop(), threading.Event()

    def heard(table_id: str) -> None:
        if not stop.is_set():
            loop.call_soon_threadsafe(changed, table_id)

    if database.is_shared:
        threading.Thread(target=_listen, args=[database, heard, stop], daemon=True).start()
    try:
        yield
    finally:
        stop.set()


def _listen(database: Database, heard: Callable[[str], None], stop: threading.Event) -> None:
    import psycopg  # an extra

    _, settings = database.engine.dialect.create_connect_args(database.engine.url)
    while not stop.is_set():
        with suppress(psycopg.Error), psycopg.connect(**settings, autocommit=True) as connection:
            connection.execute(f"LISTEN {CHANNEL}")
            while not stop.is_set():
                for notification in connection.notifies(timeout=0.5):
                    process, _space, table_id = notification.payload.partition(" ")
                    if process != database.process:
                        heard(table_id)
        stop.wait(1)
