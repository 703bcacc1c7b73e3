"""The time and the memory that restoring and saving a backup take, for few games and for many."""

import argparse
import json
import random
import threading
import time
from collections.abc import Callable
from pathlib import Path

import httpx
import psutil

from goldener_drache import Game
from goldener_drache.tables import tokens

from .harness import new_server, scratch

KEY = "the-owner-key-of-the-backup-benchmark"
HEADERS = {"X-Owner-Key": KEY, "Authorization": f"Bearer {KEY}"}


def client_of(url: str) -> httpx.Client:
    return httpx.Client(base_url=f"{url}/api", headers=HEADERS, timeout=None, trust_env=False)


def sample(games: int) -> list[str]:
    """The lines of a backup with so many random games of four, each rated for a player."""
    rng = random.Random(1)
    with new_server(postgres=False) as server, server, client_of(server.url) as client:
        names = ("Anna", "Ben", "Cas", "Dora")
        players = [client.post("/my/players", json={"name": name}).json()["id"] for name in names]
        for _ in range(games):
            seats = [{"kind": "human", "player": player} for player in players]
            table, game = client.post("/tables", json={"seats": seats}).json()["id"], Game.new(4)
            while not game.is_over:
                action = str(rng.choice(game.legal_actions()))
                request = {"seat": game.to_act, "step": len(game.history), "action": action}
                client.post(f"/tables/{table}/actions", json=request).raise_for_status()
                game = game.play(action)
        return client.post("/backup", json={}).text.splitlines()


def multiply(lines: list[str], games: int, file: Path) -> None:
    """Write a backup with so many games: those of the sample, again and again under new ids."""
    ids = [json.loads(line)["table"] for line in lines if line.startswith('{"table"')]
    players = [line for line in lines if line.startswith('{"player"')]
    body, copies = "\n".join([*lines[1 + len(players) : -1], ""]), games // len(ids)
    with file.open("w") as out:
        out.write("\n".join([lines[0], *players, ""]))
        for _ in range(copies):
            copy = body
            for table in ids:
                copy = copy.replace(table, tokens.new_id())
            out.write(copy)
        out.write(json.dumps({"end": 1 + len(players) + copies * body.count("\n")}))


def measured(process: psutil.Process, work: Callable[[], object]) -> tuple[float, float]:
    """The seconds of processor time, and the most megabytes that the server had."""
    worker, began, most = threading.Thread(target=work), sum(process.cpu_times()[:2]), 0
    worker.start()
    while worker.is_alive():
        most = max(most, process.memory_info().rss)
        worker.join(0.05)
    return sum(process.cpu_times()[:2]) - began, most / 1e6


def report(file: Path, games: int, postgres: bool) -> None:
    answers = []
    with new_server(postgres) as server, server, client_of(server.url) as client:

        def restore() -> None:
            with file.open("rb") as content:
                answers.append(client.post("/restore", content=content).json()["tables"])

        def save() -> None:
            with client.stream("POST", "/backup", json={}) as answer:
                (last,) = (line for line in answer.iter_lines() if line.startswith('{"end"'))
            answers.append(json.loads(last)["tables"])

        time.sleep(10)  # the server loads its engine, which is no part of this
        process = psutil.Process(server.process.pid)
        before = process.memory_info().rss / 1e6
        print(
            f"{games:,} games, {file.stat().st_size / 1e6:.0f} MB; the server has {before:.0f} MB"
        )
        for work in (restore, save):
            seconds, most = measured(process, work)
            each = f"{seconds / games * 1000:.1f} ms a game"
            print(f"  {work.__name__}: {seconds:.0f} s, {each}, {most - before:.0f} MB more")
    if answers != [games, games]:
        raise SystemExit(f"These many games were restored and saved: {answers}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "games", type=int, nargs="*", default=[2_000, 20_000], help="multiples of 10"
    )
    parser.add_argument("--postgres", action="store_true")
    given, lines = parser.parse_args(), sample(10)
    with scratch() as folder:
        for games in given.games:
            multiply(lines, games, folder / "backup.jsonl")
            report(folder / "backup.jsonl", games, given.postgres)


if __name__ == "__main__":
    main()
