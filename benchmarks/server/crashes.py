"""`kill -9` in mid-play, again and again: is an answered action lost, or one applied twice?"""

import argparse
import asyncio
import random
import sys

from tests.servers import Server

from .harness import new_server
from .players import playing


async def crash(server: Server, kills: int) -> bool:
    rng = random.Random(1)
    async with playing(server.port) as club:
        for done in range(1, kills + 1):
            await asyncio.sleep(rng.uniform(0, 0.1))
            server.kill()
            await asyncio.to_thread(server.start)
            await club.plays_on()
            print(f"\r{done} kills; every table played on after each", end="", file=sys.stderr)
    print(file=sys.stderr)
    return club.report()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--postgres", action="store_true")
    options = parser.parse_args()
    with new_server(options.postgres) as server, server:
        sys.exit(0 if asyncio.run(crash(server, options.kills)) else 1)


if __name__ == "__main__":
    main()
