"""A slow line on loopback. All connections through it share its capacity, and take turns."""

import asyncio
import socket
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress

# Lighthouse's "slow 4G".
DOWN, UP, ROUND_TRIP = 1_600_000, 750_000, 0.150
SEGMENT, HEADERS = 1448, 52  # bytes


class Direction:
    def __init__(self, bits_per_second: int) -> None:
        self._rate, self._free_at = bits_per_second / 8, 0.0

    async def carry(self, source: asyncio.StreamReader, target: asyncio.StreamWriter) -> None:
        loop = asyncio.get_running_loop()
        with suppress(OSError):
            while not target.is_closing() and (segment := await source.read(SEGMENT)):
                sent = max(self._free_at, loop.time()) + (len(segment) + HEADERS) / self._rate
                self._free_at = sent
                loop.call_at(sent + ROUND_TRIP / 2, _deliver, target, segment)
                # Early, so that a late wake-up leaves no gap on the line.
                await asyncio.sleep(sent - loop.time() - 0.02)
        loop.call_at(max(self._free_at, loop.time()) + ROUND_TRIP / 2 + 0.001, target.close)


def _deliver(target: asyncio.StreamWriter, segment: bytes) -> None:
    if not target.is_closing():
        target.write(segment)


@contextmanager
def slow_line(port: int) -> Iterator[int]:
    """Gives a port that leads to this one."""
    down, up = Direction(DOWN), Direction(UP)

    async def connect(asks: asyncio.StreamReader, client: asyncio.StreamWriter) -> None:
        with closing(client), socket.socket() as far:
            # With loopback's own sizes, the server could send megabytes ahead.
            far.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, SEGMENT)
            far.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 8 * SEGMENT)
            far.connect(("127.0.0.1", port))
            answers, server = await asyncio.open_connection(sock=far, limit=SEGMENT)
            with closing(server), suppress(asyncio.CancelledError, OSError):
                await asyncio.sleep(ROUND_TRIP)  # TCP's handshake
                await asyncio.gather(up.carry(asks, server), down.carry(answers, client))
                await client.wait_closed()

    async def serve() -> None:
        with closing(await asyncio.start_server(connect, sock=listener)):
            await asyncio.to_thread(ended.wait)

    listener, ended = socket.create_server(("127.0.0.1", 0)), threading.Event()
    thread = threading.Thread(target=asyncio.run, args=[serve()])
    thread.start()
    try:
        yield listener.getsockname()[1]
    finally:
        ended.set()
        thread.join()
