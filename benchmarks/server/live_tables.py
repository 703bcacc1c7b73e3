"""Live three-seat tables with a socket a seat: how soon does an action reach the other seats?

Actions are sent on a fixed schedule, and each is timed from when it was due, not from when it
could be sent, until the later of the two other seats has the document. No action
is passed on before it is on disk, so a bare write to that disk is timed beside them.
"""

import argparse
import asyncio
import gc
import itertools
import json
import os
import tempfile
import time
from pathlib import Path

import psutil
import uvloop
from websockets.asyncio.client import ClientConnection, connect

from harness.servers import Server

from .harness import Client, Script, new_server, on_servers_core, scripts

TARGET_MS = 50
UNDER_WAY = 45  # each game has had up to this many actions already
SEATS = [{"kind": "human", "name": "Anna"}, {"kind": "open"}, {"kind": "open"}]


class LiveTable:
    def __init__(self, port: int, script: Script, step: int) -> None:
        self._port, self._script, self._step = port, script, step
        self._client, self._turn = Client(port), asyncio.Lock()
        self._awaited: dict[int, asyncio.Future[float]] = {}
        self._readers: list[asyncio.Task[None]] = []

    async def open(self) -> None:
        """The game is under way already, so that the table holds a usual amount of history."""
        played = [action for _, action in self._script[: self._step]]
        table = await self._client.ok("/api/tables", {"seats": SEATS, "actions": played})
        self._path, self._tokens = f"/api/tables/{table['id']}", [table["token"]]
        for name in ("Ben", "Cleo"):
            joined = await self._client.ok(f"{self._path}/join", {"name": name})
            self._tokens.append(joined["token"])
        for seat, token in enumerate(self._tokens, start=1):
            url = f"ws://127.0.0.1:{self._port}{self._path}/socket"
            socket = await connect(url, proxy=None, ping_interval=None)
            await socket.send(json.dumps({"token": token, "screen": True}))
            await socket.recv()
            self._readers.append(asyncio.create_task(self._read(seat, socket)))

    async def act(self, due: float) -> float:
        async with self._turn:
            seat, action = self._script[self._step]
            body = {"seat": seat, "step": self._step, "action": action}
            self._step += 1
            self._awaited = {other: asyncio.Future() for other in (1, 2, 3) if other != seat}
            arrivals = list(self._awaited.values())
            await self._client.ok(f"{self._path}/actions", body, self._tokens[seat - 1])
            return max([await arrival for arrival in arrivals]) - due

    async def _read(self, seat: int, socket: ClientConnection) -> None:
        async for message in socket:
            if seat in self._awaited and f'"step":{self._step},' in str(message):
                self._awaited.pop(seat).set_result(time.perf_counter())


def slowest_write(folder: Path, seconds: int) -> float:
    slowest, end = 0.0, time.perf_counter() + seconds
    with tempfile.TemporaryFile(dir=folder) as file:
        while (begin := time.perf_counter()) < end:
            os.pwrite(file.fileno(), bytes(4096), 0)
            os.fsync(file.fileno())
            slowest = max(slowest, time.perf_counter() - begin)
            time.sleep(0.02)
    return slowest


async def hold(server: Server, tables: list[LiveTable], rate: int, seconds: int) -> bool:
    process = psutil.Process(server.process.pid)
    process.cpu_percent()
    disk = asyncio.create_task(asyncio.to_thread(slowest_write, server.data, seconds))
    begin, actions = time.perf_counter(), []
    for n, table in zip(range(rate * seconds), itertools.cycle(tables)):
        due = begin + n / rate
        while (wait := due - time.perf_counter()) > 0:
            await asyncio.sleep(max(wait, 0.001))
        actions.append(asyncio.create_task(table.act(due)))
    delays = sorted(1000 * delay for delay in await asyncio.gather(*actions))
    median, p99 = delays[len(delays) // 2], delays[len(delays) * 99 // 100]
    print(
        f"{rate:5} actions/s for {seconds} s: median {median:.1f} ms, 99% {p99:.1f} ms, "
        f"worst {delays[-1]:.0f} ms; {process.cpu_percent():.0f}% of the core, "
        f"{peak_megabytes(server)} MB at most; slowest bare write {1000 * await disk:.0f} ms"
    )
    return p99 <= TARGET_MS


def peak_megabytes(server: Server) -> int:
    status = Path(f"/proc/{server.process.pid}/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) * 1024 // 1_000_000


async def measure(server: Server, count: int, rates: list[int], seconds: int) -> None:
    each = (sum(rates) + 2 * rates[0]) * seconds // count + len(rates)
    games = scripts(20, length=UNDER_WAY + each)
    steps = itertools.cycle(range(3, UNDER_WAY))
    tables = [LiveTable(server.port, games[n % 20], next(steps)) for n in range(count)]
    for first in range(0, count, 20):
        await asyncio.gather(*(table.open() for table in tables[first : first + 20]))
    print(f"{count} tables, {3 * count} sockets")
    gc.disable()  # the load's own pauses would count against the server
    best = None
    for rate in rates:
        if not await hold(server, tables, rate, 3 * seconds if best is None else seconds):
            break
        best = rate
    print(f"The highest of these rates with 99% within {TARGET_MS} ms: {best}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--tables", type=int, default=1000)
    parser.add_argument(
        "--rates", type=int, nargs="+", default=[300, 400, 500, 600, 700, 800, 900, 1000]
    )
    parser.add_argument("--seconds", type=int, default=10, help="for each rate; thrice the first")
    parser.add_argument("--postgres", action="store_true", help="it shares the cores")
    options = parser.parse_args()
    psutil.Process().rlimit(
        psutil.RLIMIT_NOFILE, (psutil.Process().rlimit(psutil.RLIMIT_NOFILE)[1],) * 2
    )
    with new_server(options.postgres) as server:
        with on_servers_core():
            server.start()
        try:
            uvloop.run(measure(server, options.tables, options.rates, options.seconds))
        finally:
            server.stop()


if __name__ == "__main__":
    main()
