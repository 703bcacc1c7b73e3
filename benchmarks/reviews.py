"""How soon a review shows its first results and its last, beside the same searches with no page.

Run it from the checkout: `python -m benchmarks.reviews`.
"""

import argparse
import tempfile
from pathlib import Path
from statistics import median
from time import perf_counter

from playwright.sync_api import sync_playwright

from goldener_drache import engine
from goldener_drache.arena.match import Match
from goldener_drache.coach.review import review
from goldener_drache.records import parse_record
from tests.browser.chromium import launch
from tests.browser.visitor import PHONE, Visitor
from tests.servers import Server

# Weak players make more mistakes, and each of those is searched again.
LINE_UPS = [("beginner", "casual"), ("beginner", "casual", "casual", "casual", "beginner")]
# A short review can give way to its first lesson between two looks at the page.
FIRST_RESULTS = "polyline.curve:not([points='']), [data-reviewed=true]"


def in_page(visitor: Visitor, record: str) -> tuple[float, float]:
    """The seconds from choosing the file until the first chances are drawn, and until the last."""
    visitor.go("record")
    chooser = visitor.page.locator("input[type=file]")
    chooser.wait_for(state="attached")
    began = perf_counter()
    chooser.set_input_files({"name": "game", "mimeType": "text/plain", "buffer": record.encode()})
    visitor.page.wait_for_function("(shown) => document.querySelector(shown)", arg=FIRST_RESULTS)
    first = perf_counter() - began
    visitor.page.wait_for_function("() => document.querySelector('[data-reviewed=true]')")
    return first, perf_counter() - began


def searches_alone(record: str) -> float:
    parsed, began = parse_record(record), perf_counter()
    list(review(parsed))
    return perf_counter() - began


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=5, help="for each number of players")
    games = parser.parse_args().games
    engine.warm_up()
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder)) as server,
        sync_playwright() as playwright,
    ):
        visitor = Visitor(launch(playwright), server.url, size=PHONE)
        first, _ = in_page(visitor, "start N S SE SW E W; start N S SE SW E W; move 1")
        print(f"First results of a server that has yet to load the compiled search: {first:.2f} s")
        for names in LINE_UPS:
            match = Match(names, seed=1, keep_records=True)
            records = [outcome.record for outcome in match.outcomes(games) if outcome.record]
            actions = median(len(parse_record(record).actions) for record in records)
            firsts, wholes = zip(*(in_page(visitor, record) for record in records), strict=True)
            alone = [searches_alone(record) for record in records]
            print(f"{len(names)} players, {actions:.0f} actions in the median game")
            for label, seconds in ("first", firsts), ("whole", wholes), ("searches alone", alone):
                print(
                    f"  {label:15} median {median(seconds):5.2f} s, slowest {max(seconds):5.2f} s"
                )


if __name__ == "__main__":
    main()
