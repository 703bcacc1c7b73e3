"""A device's step with no news, and one after a game, with 20 stored games and with 20,000."""

import argparse
import asyncio
import io
import statistics
import time
from typing import Any
from urllib.request import Request, urlopen

from goldener_drache.service.context import Service
from goldener_drache.service.ports import Clock
from goldener_drache.service.session import Session
from goldener_drache.storage.database import Database
from goldener_drache.storage.engines import open_engine
from goldener_drache.storage.store import SqlStore
from goldener_drache.tables.callers import Caller
from harness.homes import InlineThinker
from harness.linked import text_of
from harness.servers import Server

from .first_screen import GAMES_TIMED, KEY, lose_one, multiply
from .harness import scratch


async def catch_up(device: Session, server: Server) -> tuple[float, int]:
    """The milliseconds and the bytes of the bodies, both ways."""
    begin, size, has_more = time.perf_counter(), 0, True
    while has_more:
        parcel = await text_of(await device.call("begin_step", {}))
        with urlopen(Request(f"{server.url}/api/my/steps", parcel, {"X-Owner-Key": KEY})) as got:
            answer = got.read()
        has_more = (await device.call("finish_step", {"file": io.BytesIO(answer)}))["has_more"]
        size += len(parcel) + len(answer)
    return 1000 * (time.perf_counter() - begin), size


async def lose_on(device: Session) -> None:
    [player] = (await device.call("my_players", {}))["players"]
    seats = [{"kind": "human", "player": player["id"]}, {"kind": "human"}]
    table: dict[str, Any] = {"table": (await device.call("create_table", {"seats": seats}))["id"]}
    for seat in (1, 2):
        start = {"seat": seat, "step": seat - 1, "action": "start N S SE SW E W"}
        await device.call("act", table | start)
    await device.call("resign", table | {"seat": 1})


async def measure(games: int) -> None:
    with scratch() as folder, scratch() as other:
        server, phone = Server(folder, "--no-rate-limit"), Server(other)  # only for its database
        phone.data.mkdir()
        database = Database(open_engine(phone.database))
        service = Service(SqlStore(database), InlineThinker(), Clock())
        device = Session(service, Caller.of(KEY, KEY))
        with server:
            lose_one(server)
            await catch_up(device, server)
        for side in (server, phone):
            multiply(side, games)
        with server:
            runs = []
            for _ in range(GAMES_TIMED):
                await lose_on(device)
                runs.append([*await catch_up(device, server), *await catch_up(device, server)])
        await database.close()
        line = "{} games. After a game: {:.1f} ms, {} bytes. No news: {:.1f} ms, {} bytes"
        print(line.format(games, *map(statistics.median, zip(*runs, strict=True))))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, nargs="+", default=[20, 20_000])
    for count in parser.parse_args().games:
        asyncio.run(measure(count))
