"""How many of the costliest decisions get an idea, and whether any lesson is false.

Run it from the checkout: `python -m benchmarks.lessons`. It reviews games between middle levels,
and fails if a lesson is false. The checks are in harness/coach/claims.py.
"""

import argparse
import sys
from collections import Counter
from pathlib import Path

from goldener_drache.arena.interval import interval
from goldener_drache.coach.ideas import IDEA_CODES
from harness.coach.lessons import Checked, checked_games, players_of

# These name a stone, but what it does is only a flight nearer to gold or further from it.
OF_THE_RACE = {"stone_wasted", "push_missed", "rival_helped"}


def print_share(label: str, ideas: list[set[str]]) -> None:
    if ideas:
        named = sum(map(bool, ideas))
        least, most = interval(named, len(ideas))
        print(f"{label:28} {named / len(ideas):6.1%} of {len(ideas):4} ({least:.1%} to {most:.1%})")


def report(games: dict[int, list[Checked]]) -> None:
    lessons = [(seed, one) for seed, checked in games.items() for one in checked]
    costly = [(players_of(seed), one["ideas"]) for seed, one in lessons if one["is_costly"]]
    print(f"Lessons with an idea, in {len(games)} games")
    print_share("Costliest decisions", [set(ideas) for _, ideas in costly])
    for players in range(2, 6):
        print_share(f"  {players} players", [set(ideas) for n, ideas in costly if n == players])
    print_share("  but for ideas of the race", [set(ideas) - OF_THE_RACE for _, ideas in costly])
    print_share("Best moves", [set(one["ideas"]) for _, one in lessons if not one["is_costly"]])
    first = Counter(ideas[0] for _, ideas in costly if ideas)
    named = Counter(code for _, ideas in costly for code in ideas)
    print(f"\n{'Of the costliest':20} {'first':>6} {'named':>6}")
    for code in IDEA_CODES:
        print(f"{code:20} {first[code]:6} {named[code]:6}")
    false = [(seed, one) for seed, one in lessons if one["false"]]
    print(f"\nFalse: {len(false)} of {len(lessons)} lessons")
    for seed, one in false:
        print(f"  game {seed}, index {one['index']}:", *one["false"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=500)
    parser.add_argument("--seed", type=int, default=0, help="of the first game")
    parser.add_argument("--log", type=Path, help="keeps the results, so that a run can go on later")
    given = parser.parse_args()
    games = checked_games(range(given.seed, given.seed + given.games), given.log)
    report(games)
    sys.exit(any(one["false"] for checked in games.values() for one in checked))


if __name__ == "__main__":
    main()
