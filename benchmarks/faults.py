"""Three devices and their server live through seeded faults, and must end alike.

It stops at the first seed with which something is lost, counts twice, or differs in the end.
"""

import argparse
import asyncio
from collections import Counter

from harness import linked


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=25)
    parser.add_argument("--faults", type=int, default=40, help="for each seed")
    given, struck, games = parser.parse_args(), Counter[str](), 0
    for seed in range(1, given.seeds + 1):
        print(f"Seed {seed}", end="\r", flush=True)
        faults, kept = asyncio.run(linked.check(seed, given.faults))
        struck, games = struck + faults, games + kept
    print(f"{struck.total()} faults, {games} games: nothing lost, nothing twice, all alike")
    for fault, count in struck.most_common():
        print(f"{count:5} {fault}")


if __name__ == "__main__":
    main()
