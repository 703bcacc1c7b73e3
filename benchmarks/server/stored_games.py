"""Start-up time and memory with many stored games, beside those with none."""

import argparse
import asyncio
import sqlite3
import statistics
import time
from contextlib import closing

import psutil

from goldener_drache.tables import tokens
from harness.servers import Server

from .harness import Client, scratch


async def play_one(port: int) -> None:
    client = Client(port)
    table = await client.ok("/api/tables", {"seats": [{"kind": "bot", "level": "level3"}] * 3})
    while not (await client.ok(f"/api/tables/{table['id']}"))["is_over"]:
        await asyncio.sleep(0.05)


async def begin_slow_one(port: int) -> None:
    """It rests at a question, with the rest of the turn sent."""
    client, start = Client(port), "start N S SE SW E W"
    body = {"seats": [{"kind": "human"}] * 2, "pace": "slow", "days": 1}
    table = await client.ok("/api/tables", body)
    for action in (
        {"seat": 1, "step": 0, "action": start},
        {"seat": 2, "step": 1, "action": start},
        {"seat": 1, "step": 2, "action": "move 2", "then": ["move 2", "move 1"]},
    ):
        await client.ok(f"/api/tables/{table['id']}/actions", action, table["token"])


def multiply(server: Server, count: int) -> tuple[str, int]:
    """Copy the one stored game until there are `count`. Gives a copy's id and the log's size."""
    ids = sorted(tokens.new_id() for _ in range(count - 1))
    with closing(sqlite3.connect(server.data / "tables.sqlite")) as db, db:
        db.execute("CREATE TEMP TABLE head AS SELECT * FROM tables")
        db.execute("CREATE TEMP TABLE log AS SELECT * FROM entries")
        for copy in (
            "INSERT INTO tables SELECT ?, version, updated_at, due_at, summary FROM head",
            "INSERT INTO entries SELECT ?, version, entry FROM log",
        ):
            db.executemany(copy, zip(ids))
        return ids[len(ids) // 2], db.execute("SELECT count(*) FROM entries").fetchone()[0]


def start_up(server: Server) -> tuple[float, float]:
    """The seconds until it answers, and its megabytes once it has made its first rounds."""
    begin = time.perf_counter()
    with server:
        seconds = time.perf_counter() - begin
        time.sleep(1)
        return seconds, psutil.Process(server.process.pid).memory_info().rss / 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100_000)
    parser.add_argument("--slow", action="store_true", help="store slow games that are under way")
    args = parser.parse_args()
    games = args.games
    with scratch() as one, scratch() as other:
        empty, full = Server(one), Server(other)
        print(f"The very first start, which builds the database: {start_up(empty)[0]:.2f} s")
        with full:
            asyncio.run((begin_slow_one if args.slow else play_one)(full.port))
        table_id, entries = multiply(full, games)
        size = (full.data / "tables.sqlite").stat().st_size / 1e6
        print(f"{games} games: {entries} log entries, {size:.0f} MB on disk")
        runs = [(start_up(empty), start_up(full)) for _ in range(5)]
        for stored, results in zip((0, games), zip(*runs, strict=True), strict=True):
            seconds, megabytes = map(statistics.median, zip(*results, strict=True))
            print(f"{stored:7} games: up in {seconds:.2f} s, {megabytes:.0f} MB (medians of 5)")
        with full:
            begin = time.perf_counter()
            asyncio.run(Client(full.port).ok(f"/api/tables/{table_id}"))
            print(f"One of them opens in {1000 * (time.perf_counter() - begin):.0f} ms")


if __name__ == "__main__":
    main()
