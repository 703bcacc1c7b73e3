"""What resting slow games cost a server that sends notifications, beside one with no game.

Each game waits for a person, and has a reminder and a last call in the outbox.
"""

import argparse
import sqlite3
import statistics
import time
from contextlib import closing
from pathlib import Path

import psutil

from goldener_drache.tables import tokens
from harness.clients import HUMAN, OPEN, START, ok, open_table, until
from harness.servers import Server

from .harness import scratch

_COPIES = (
    "INSERT INTO tables SELECT new, version, updated_at, due_at, summary FROM ids, _tables",
    "INSERT INTO entries SELECT new, version, entry FROM ids, _entries",
    "INSERT INTO listings SELECT new, new || substr(owner, 25), place FROM ids, _listings",
    "INSERT INTO outbox SELECT new, new || substr(owner, 25), occasion, id, due_at, until, tries,"
    " told FROM ids, _outbox",
)


def fill(server: Server, count: int) -> int:
    """Copies of one real game, each of other households. Gives the rows in the outbox."""
    with closing(sqlite3.connect(server.data / "tables.sqlite")) as db, db:
        host = open_table(server, HUMAN, OPEN, key=tokens.new_secret(), pace="slow")
        guest = host.invite(key=tokens.new_secret())
        ok(host.act(1, START))
        ok(guest.act(2, START))
        until(lambda: not db.execute("SELECT 1 FROM outbox WHERE occasion = 'turn'").fetchall())
        server.stop()
        for name in ("tables", "entries", "listings", "outbox"):
            db.execute(f"CREATE TEMP TABLE _{name} AS SELECT * FROM {name}")
        db.execute("CREATE TEMP TABLE ids (new)")
        ids = sorted(tokens.new_id() for _ in range(count - 1))
        db.executemany("INSERT INTO ids VALUES (?)", zip(ids))
        for copy in _COPIES:
            db.execute(copy)
        return int(db.execute("SELECT count(*) FROM outbox").fetchone()[0])


def at_rest(server: Server, seconds: float) -> tuple[float, float, float]:
    """Its megabytes, its processor time for each second, and all the bytes that it has read."""
    with server:
        process = psutil.Process(server.process.pid)
        time.sleep(1)
        before = sum(process.cpu_times()[:2])
        time.sleep(seconds)
        busy = (sum(process.cpu_times()[:2]) - before) / seconds
        return process.memory_info().rss / 1e6, 1000 * busy, process.io_counters().read_chars / 1e6


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("app", type=Path, help="a folder that scripts/build-app wrote")
    parser.add_argument("--games", type=int, default=100_000)
    parser.add_argument("--seconds", type=float, default=10)
    given = parser.parse_args()
    with scratch() as one, scratch() as other:
        empty, full = (Server(folder, "--app", str(given.app)) for folder in (one, other))
        empty.start().stop()
        with full:
            rows = fill(full, given.games)
        size = (full.data / "tables.sqlite").stat().st_size / 1e6
        print(f"{given.games} slow games: {rows} notifications to come, {size:.0f} MB on disk")
        runs = [(at_rest(empty, given.seconds), at_rest(full, given.seconds)) for _ in range(3)]
        for stored, results in zip((0, given.games), zip(*runs, strict=True), strict=True):
            memory, busy, read = map(statistics.median, zip(*results, strict=True))
            print(f"{stored:7} games: {memory:.0f} MB, {busy:.0f} ms a second, {read:.2f} MB read")


if __name__ == "__main__":
    main()
