"""A full disk, and a database that is gone and comes back, in mid-play."""

import argparse
import asyncio
import shutil
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, suppress
from pathlib import Path

import psutil

from harness.postgres import Postgres
from harness.servers import Server

from .harness import Client, scratch
from .players import playing

Outage = Callable[[], AbstractContextManager[None]]

OUTAGES = 5
OUTAGE_SECONDS = 2
SMALL_DISK = range(10_000_000, 100_000_001)  # SQLite needs 4 MB for its write-ahead log alone


@contextmanager
def file_size_limit(server: Server) -> Iterator[None]:
    """The server's writes fail as on a full disk, and nobody else's do."""
    process = psutil.Process(server.process.pid)
    usual = process.rlimit(psutil.RLIMIT_FSIZE)
    process.rlimit(psutil.RLIMIT_FSIZE, (20_000, usual[1]))
    yield
    process.rlimit(psutil.RLIMIT_FSIZE, usual)


@contextmanager
def filled(folder: Path) -> Iterator[None]:
    with tempfile.TemporaryFile(dir=folder, buffering=0) as ballast:
        with suppress(OSError):
            while True:
                ballast.write(bytes(4096))
        yield


@contextmanager
def crashed(cluster: Postgres) -> Iterator[None]:
    cluster.crash()
    yield
    cluster.start()


async def endure(title: str, server: Server, outage: Outage, times: int = OUTAGES) -> bool:
    print(title)
    slowest, client = 0.0, Client(server.port)
    async with playing(server.port) as club:
        for _ in range(times):
            with outage():
                # A full disk shows only once the files have to grow.
                while (health := await client.call("/api/health"))[0] == 200:
                    await asyncio.sleep(0.01)
                await asyncio.sleep(OUTAGE_SECONDS)
            back = time.monotonic()
            await club.plays_on()
            slowest = max(slowest, time.monotonic() - back)
        # What was answered must be on the disk, not just in the server's memory.
        server.kill()
        await asyncio.to_thread(server.start)
    print(f"  outages: {times}; the error: {health[0]} {health[1]['message']}")
    print(f"  every table played on within {slowest:.1f} s")
    return club.report()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--small-disk", type=Path, help="a tmpfs of 10 to 100 MB, to fill for real")
    disk = parser.parse_args().small_disk
    if disk and shutil.disk_usage(disk).total not in SMALL_DISK:
        parser.error("the small disk must have 10 to 100 MB")
    sound = []
    with scratch() as folder, Server(folder, "--no-rate-limit") as server:
        title = "SQLite, writes refused by a file size limit"
        sound.append(asyncio.run(endure(title, server, lambda: file_size_limit(server))))
    if disk:
        with scratch() as folder, tempfile.TemporaryDirectory(dir=disk) as data:
            database = f"sqlite:///{data}/tables.sqlite"
            with Server(folder, "--no-rate-limit", database=database) as server:
                title = "SQLite, the disk full"
                sound.append(asyncio.run(endure(title, server, lambda: filled(disk), times=1)))
    with scratch() as folder, Postgres() as cluster:
        database = cluster.new_database()
        with Server(folder, "--no-rate-limit", database=database) as server:
            title = "PostgreSQL, crashed and started again"
            sound.append(asyncio.run(endure(title, server, lambda: crashed(cluster))))
    sys.exit(0 if all(sound) else 1)


if __name__ == "__main__":
    main()
