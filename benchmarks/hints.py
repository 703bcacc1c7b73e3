"""Follow hints through whole games, and check each of their sentences.

Run it from the checkout: `python -m benchmarks.hints`. It fails if a sentence is false.
The checks are in harness/coach/sentences.py.
"""

import argparse
import sys
from collections import Counter
from typing import get_args

from harness.coach.hints import follow_hints
from harness.coach.sentences import Finding


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=500)
    parser.add_argument("--simulations", type=int, default=1000, help="for each hint")
    args = parser.parse_args()
    counts: Counter[tuple[str, Finding]] = Counter()
    for seed in range(args.games):
        for code, finding, game in follow_hints(seed, args.simulations):
            counts[code, finding] += 1
            if finding == "false":
                print(f"False: {code} in game {seed}, after", "; ".join(map(str, game.history)))
    findings = get_args(Finding)
    print(f"{'':16}", *(f"{finding:>10}" for finding in findings))
    for code in sorted({code for code, _ in counts}):
        print(f"{code:16}", *(f"{counts[code, finding]:10}" for finding in findings))
    sys.exit(any(finding == "false" for _, finding in counts))


if __name__ == "__main__":
    main()
