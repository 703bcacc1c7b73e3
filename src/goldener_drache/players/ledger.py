"""A household's tallies as they are stored, so that no request has to add up all its results.

The ledger is a cache. It never leaves its store, and can always be made again from the results.
"""

import copy
import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace

from goldener_drache.players import ladder, ratings
from goldener_drache.players.results import Result
from goldener_drache.players.tallies import HISTORY, Effect, Tallies, Tally, add
from goldener_drache.tables import tokens
from goldener_drache.tables.parsing import parse
from goldener_drache.work import Work, in_slices

TAIL = 20

# A ledger that was added up by other rules is made again. Raise the first number with any change
# to `tallies.add` that the constants do not show.
_RULES = str(
    [
        1,
        HISTORY,
        (ratings.NEWCOMER, ratings.DRIFT, ratings.FLOOR),
        (ladder.RATINGS, ladder.WITHOUT_CARDS, ladder.SEAT_1_SHARE, ladder.PLACES),
    ]
)


@dataclass(frozen=True)
class Ledger:
    """The latest results are kept apart, since another device may still bring one among them."""

    rules: str
    ids: dict[str, str]  # the present id for each former one
    totals: dict[str, Tally]  # of the results before the tail
    last: Result | None  # the latest of those
    tail: list[Result]  # in the order of play

    @staticmethod
    def of(ids: Mapping[str, str], results: Iterable[Result]) -> Work["Ledger"]:
        ledger = Ledger(_RULES, dict(ids), {}, None, [])
        for some in in_slices(sorted(results, key=lambda result: result.order), TAIL):
            if ledger.tail:
                yield
            ledger = ledger._with_tail([*ledger.tail, *some])
        return ledger

    @staticmethod
    def read(text: str | None) -> "Ledger | None":
        """None if it has to be made again."""
        try:
            ledger: Ledger = parse(Ledger, json.loads(text or ""), "ledger")
        except ValueError:
            return None
        return ledger if ledger.rules == _RULES else None

    @property
    def text(self) -> str:
        return json.dumps(self, separators=(",", ":"), default=vars)

    def after(self, results: Sequence[Result], replaced: set[str]) -> "Ledger | None":
        """None if that takes adding up again. The games in `replaced` had another result before."""
        is_late = self.last and any(result.order < self.last.order for result in results)
        if is_late or replaced - {result.table for result in self.tail}:
            return None
        kept = [result for result in self.tail if result.table not in replaced]
        return replace(self, totals=copy.deepcopy(self.totals))._with_tail([*kept, *results])

    def tallies(self) -> Tallies:
        """By the players' ids. Deleted ones are there too, so that no other rating moves."""
        found = Tallies(Tally, copy.deepcopy(self.totals))
        for result in self.tail:
            add(found, result.by_ids(self.ids))
        return found

    def effects(self, game: str) -> dict[str, Effect] | None:
        """What this game did for each player, if it is in the tail."""
        found = Tallies(Tally, copy.deepcopy(self.totals))
        for result in self.tail:
            effects = add(found, result.by_ids(self.ids))
            if result.table == game:
                return effects
        return None

    def _with_tail(self, results: Iterable[Result]) -> "Ledger":
        """It adds to these tallies in place."""
        ordered = sorted(results, key=lambda result: result.order)
        totals, last = Tallies(Tally, self.totals), self.last
        for last in ordered[:-TAIL]:
            add(totals, last.by_ids(self.ids))
        return replace(self, totals=totals, last=last, tail=ordered[-TAIL:])


def text_after(text: str | None, results: Sequence[Result], replaced: set[str]) -> str:
    """The stored text once these results are stored.

    In place of a ledger that has to be made again stands a text that is new each time. So a ledger
    that is being made from the results before these can no longer replace it.
    """
    ledger = Ledger.read(text)
    after = ledger and ledger.after(results, replaced)
    return after.text if after else tokens.new_id()
