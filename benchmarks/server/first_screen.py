"""The first screen's requests, and a game's outcome, with 20 stored games and with 20,000."""

import argparse
import json
import sqlite3
import statistics
import time
from contextlib import closing
from dataclasses import replace
from typing import Any
from urllib.request import Request, urlopen

from goldener_drache.players.results import Result
from goldener_drache.service import items
from goldener_drache.tables import tokens
from harness.servers import Server

from .harness import scratch

KEY = "k" * 32
GAMES_TIMED = 15


def call(server: Server, path: str, body: object = None) -> Any:
    headers = {"X-Owner-Key": KEY, "Authorization": f"Bearer {KEY}"}
    data = None if body is None else json.dumps(body).encode()
    request = Request(
        f"{server.url}/api/{path}", data, headers | {"Content-Type": "application/json"}
    )
    with urlopen(request) as answer:
        return json.load(answer)


def lose_one(server: Server) -> str:
    table: str = call(server, "matches", {"level": "level1"})["id"]
    [seat] = call(server, f"tables/{table}")["holds"]
    start = {"seat": seat, "step": 0, "action": "start N S SE SW E W"}
    call(server, f"tables/{table}/actions", start)
    while call(server, f"tables/{table}")["phase"] == "setup":
        time.sleep(0.01)
    call(server, f"tables/{table}/seats/{seat}/resign", {})
    return table


def multiply(server: Server, count: int) -> None:
    """Copy the one game's row in the list, and its result. Nothing here reads the copies' logs."""
    with closing(sqlite3.connect(server.data / "tables.sqlite")) as db, db:
        owner, text = db.execute(
            "SELECT owner, content FROM items WHERE kind = 'result'"
        ).fetchone()
        _, *head = db.execute("SELECT id, version, updated_at, summary FROM tables").fetchone()
        result = items.read(Result, text)
        assert result
        for n in range(1, count):
            copy = replace(result, table=tokens.new_id(), stamp=(0, f"{n:06}"))
            columns = "id, version, updated_at, summary"
            db.execute(f"INSERT INTO tables ({columns}) VALUES (?, ?, ?, ?)", [copy.table, *head])
            row = "INSERT INTO listings (table_id, owner, place) VALUES (?, ?, ?)"
            db.execute(row, [copy.table, owner, n])
            item = "INSERT INTO items (owner, kind, id, content) VALUES (?, 'result', ?, ?)"
            db.execute(item, [owner, copy.table, copy.text])
        db.execute("DELETE FROM items WHERE kind = 'ledger'")


def milliseconds(server: Server, path: str) -> float:
    begin = time.perf_counter()
    call(server, path)
    return 1000 * (time.perf_counter() - begin)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, nargs="+", default=[20, 20_000])
    for games in parser.parse_args().games:
        with scratch() as folder:
            with (server := Server(folder, "--no-rate-limit")):
                lose_one(server)
            multiply(server, games)
            with server:
                once = milliseconds(server, "my/players")
                print(f"{games} games. Adding up all, once: {once:.0f} ms")
                runs = []
                for _ in range(GAMES_TIMED):
                    paths = [f"tables/{lose_one(server)}/outcome", "my/players", "my/tables"]
                    runs.append([milliseconds(server, path) for path in paths])
                assert call(server, "my/players")["players"][0]["played"] == games + GAMES_TIMED
                medians = map(statistics.median, zip(*runs, strict=True))
                print("  outcome {:.1f} ms, players {:.1f} ms, list {:.1f} ms".format(*medians))


if __name__ == "__main__":
    main()
