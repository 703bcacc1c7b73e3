"""The most actions a second with no sockets, beside a bare FastAPI route that commits a row."""

import argparse
import asyncio
import statistics
import subprocess
import sys
import time
from collections.abc import Awaitable, Callable

import uvloop

from harness.servers import Server, free_port

from .harness import Client, Script, on_servers_core, scratch, scripts

# Where to send a game's actions, and with which token.
Opener = Callable[[Client], Awaitable[tuple[str, str]]]


async def open_table(client: Client) -> tuple[str, str]:
    table = await client.ok("/api/tables", {"seats": [{"kind": "human"}] * 3})
    return f"/api/tables/{table['id']}/actions", table["token"]


async def open_nothing(client: Client) -> tuple[str, str]:
    return "/actions", ""


async def rate(port: int, opener: Opener, games: list[Script], seconds: float) -> float:
    """One connection for each game. Opening tables takes time, and counts for nothing."""

    async def play(script: Script) -> int:
        client, count = Client(port), 0
        while time.perf_counter() < begin + seconds:
            path, token = await opener(client)
            for step, (seat, action) in enumerate(script):
                await client.ok(path, {"seat": seat, "step": step, "action": action}, token)
                count += 1
                if time.perf_counter() >= begin + seconds:
                    break
        client.close()
        return count

    begin = time.perf_counter()
    return sum(await asyncio.gather(*map(play, games))) / (time.perf_counter() - begin)


async def compare(ours: int, bare: int, seconds: float) -> None:
    games = scripts(64, length=90)
    for connections in (1, 64):
        found: dict[int, list[float]] = {ours: [], bare: []}
        for _ in range(3):
            for port, opener in ((ours, open_table), (bare, open_nothing)):
                found[port].append(await rate(port, opener, games[:connections], seconds))
        tables, rows = statistics.median(found[ours]), statistics.median(found[bare])
        print(
            f"{connections:2} at once: {tables:.0f} actions/s, bare route {rows:.0f} rows/s: "
            f"{tables / rows:.2f} of it (medians of 3)"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=float, default=3)
    seconds, port = parser.parse_args().seconds, free_port()
    with scratch() as folder:
        command = [sys.executable, "-m", "benchmarks.server.bare", str(port), f"{folder}/bare.db"]
        server = Server(folder, "--no-rate-limit")
        with on_servers_core():
            bare = subprocess.Popen(command)
            server.start()  # by then the bare one, which loads less, is up too
        try:
            uvloop.run(compare(server.port, port, seconds))
        finally:
            server.stop()
            bare.terminate()
            bare.wait()


if __name__ == "__main__":
    main()
