"""`kill -9` in mid-play, again and again: is an answered action lost, or one applied twice?"""

import argparse
import asyncio
import logging
import multiprocessing
import os
import random
import sys
from multiprocessing.process import BaseProcess
from pathlib import Path

from goldener_drache.cli.serve import serve

from .harness import new_server
from .players import playing

# Each server is forked from a process that has only imported these, which saves a second a kill.
_FORKS = multiprocessing.get_context("forkserver")
_IMPORTED = ["goldener_drache.server.process", "goldener_drache.cli.serve", "harness.postgres"]
_DIALECTS = ["sqlalchemy.dialects.sqlite", "sqlalchemy.dialects.postgresql"]


def run_server(port: int, database: str, data: Path) -> None:
    os.environ["DRACHE_DATA"] = str(data)
    logging.disable(logging.INFO)
    sys.stdout = (data.parent / "output").open("w")
    serve(port=port, database=database, no_browser=True, no_rate_limit=True)


async def crash(port: int, database: str, data: Path, kills: int) -> bool:
    def start() -> BaseProcess:
        process = _FORKS.Process(target=run_server, args=(port, database, data), daemon=True)
        process.start()
        return process

    rng, server = random.Random(1), start()
    try:
        async with playing(port) as club:
            for done in range(1, kills + 1):
                await asyncio.sleep(rng.uniform(0, 0.1))
                server.kill()
                server.join()
                server = start()
                await club.plays_on()
                print(f"\r{done} kills; every table played on after each", end="", flush=True)
    finally:
        server.kill()
        server.join()
    print()
    return club.report()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--postgres", action="store_true")
    options = parser.parse_args()
    _FORKS.set_forkserver_preload(_IMPORTED + _DIALECTS)
    with new_server(options.postgres) as place:
        sound = asyncio.run(crash(place.port, place.database, place.data, options.kills))
    sys.exit(0 if sound else 1)


if __name__ == "__main__":
    main()
