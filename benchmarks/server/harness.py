"""What the benchmarks share: a database, a core for each side, and a light HTTP client."""

import asyncio
import json
import os
import random
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from typing import Any

from goldener_drache import Game
from harness.postgres import Postgres
from harness.servers import Server

Script = list[tuple[int, str]]  # the seat and the action, for each step


@contextmanager
def scratch() -> Iterator[Path]:
    with tempfile.TemporaryDirectory(prefix="drache-benchmark-") as folder:
        yield Path(folder)


@contextmanager
def new_server(postgres: bool) -> Iterator[Server]:
    """A server on an empty database, not yet started."""
    with scratch() as folder:
        if postgres:
            with Postgres() as cluster:
                yield Server(folder, "--no-rate-limit", database=cluster.new_database())
        else:
            yield Server(folder, "--no-rate-limit")


@contextmanager
def on_servers_core() -> Iterator[None]:
    """Processes that are started in here get one core, and this process keeps another."""
    cores = _cores()
    os.sched_setaffinity(0, cores[:1])
    yield
    os.sched_setaffinity(0, cores[-1:])


@cache
def _cores() -> list[int]:
    return sorted(os.sched_getaffinity(0))


def scripts(count: int, length: int) -> list[Script]:
    """Random three-seat games of that many actions. A game that ends too soon is wound back."""
    if length > 115:
        raise ValueError("hardly a game lasts that long: spread the actions over more tables")
    rng = random.Random(1)
    found = []
    for _ in range(count):
        games = [Game.new(3)]
        while len(games) <= length:
            games.append(games[-1].play(rng.choice(games[-1].legal_actions())))
            if games[-1].is_over:
                del games[-rng.randint(1, min(60, len(games) - 1)) :]
        seats = [event.seat for event in games[-1].position.events]
        found.append(list(zip(seats, map(str, games[-1].history), strict=True)))
    return found


class Client:
    """One HTTP connection. A full client would take more time than the server that it measures."""

    def __init__(self, port: int) -> None:
        self._port = port
        self._streams: tuple[asyncio.StreamReader, asyncio.StreamWriter] | None = None

    async def call(self, path: str, body: object = None, token: str = "") -> tuple[int, Any]:
        """POST if there is a body, else GET. A broken connection raises `ConnectionError`."""
        content = b"" if body is None else json.dumps(body).encode()
        head = (
            f"{'GET' if body is None else 'POST'} {path} HTTP/1.1\r\nHost: 127.0.0.1\r\n"
            f"Authorization: Bearer {token}\r\nContent-Type: application/json\r\n"
            f"Content-Length: {len(content)}\r\n\r\n"
        )
        try:
            if self._streams is None or self._streams[0].at_eof():
                self._streams = await asyncio.open_connection("127.0.0.1", self._port)
            reader, writer = self._streams
            writer.write(head.encode() + content)
            answer = await reader.readuntil(b"\r\n\r\n")
            length = answer.lower().partition(b"content-length:")[2].partition(b"\r")[0]
            return int(answer[9:12]), json.loads(await reader.readexactly(int(length)))
        except (OSError, asyncio.IncompleteReadError) as error:
            self.close()
            raise ConnectionError from error

    async def ok(self, path: str, body: object = None, token: str = "") -> Any:
        status, answer = await self.call(path, body, token)
        if status >= 300:
            raise RuntimeError(f"{status} {answer}")
        return answer

    def close(self) -> None:
        if self._streams:
            self._streams[1].close()
        self._streams = None
