"""A backup or a step's parcel on its way in. A long one waits in a temporary file."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import ExitStack, asynccontextmanager
from tempfile import SpooledTemporaryFile
from typing import IO

from starlette.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect, Request

from goldener_drache.server import guard
from goldener_drache.server.errors import RequestError
from goldener_drache.server.site import Site
from goldener_drache.tables.callers import Caller
from goldener_drache.tables.errors import Unavailable
from goldener_drache.tables.limits import BACKUP_BYTES

BYTES_PER_TABLE = 4_000_000  # the limit on new tables then lets in two of the largest backups
UPLOADS_PER_TABLE = 20  # each device takes a step every half minute
IN_MEMORY = 100_000
SLOWEST = 10_000  # bytes a second, beyond the time that any body has


@asynccontextmanager
async def spooled(request: Request, caller: Caller) -> AsyncIterator[IO[bytes]]:
    caller.need_key()
    new_tables = Site.of(request).new_tables
    new_tables.check(caller.address)
    new_tables.spend(caller.address, 1 / UPLOADS_PER_TABLE)
    guard.check_declared_size(request.headers, BACKUP_BYTES)
    began = asyncio.get_running_loop().time()
    with ExitStack() as stack:
        try:
            file = stack.enter_context(SpooledTemporaryFile(IN_MEMORY))
            async with asyncio.timeout(guard.BODY_SECONDS) as patience:
                async for part in request.stream():
                    guard.check_size(file.tell() + len(part), BACKUP_BYTES)
                    new_tables.check(caller.address)
                    new_tables.spend(caller.address, len(part) / BYTES_PER_TABLE)
                    await run_in_threadpool(file.write, part)
                    since_last = asyncio.get_running_loop().time() + guard.BODY_SECONDS
                    in_all = began + guard.BODY_SECONDS + file.tell() / SLOWEST
                    patience.reschedule(min(since_last, in_all))
        except (TimeoutError, ClientDisconnect):
            raise RequestError("too_slow", seconds=guard.BODY_SECONDS) from None
        except OSError:
            raise Unavailable("storage_full") from None
        yield file
