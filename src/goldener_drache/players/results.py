"""What a game means for the players of one household. docs/players.md has the rules.

A result is stored with the log entry that changes it, and outlasts its table. That of a running
game says how it counts if it is never finished.
"""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Annotated, Literal

from goldener_drache.bots.race import flights
from goldener_drache.rules.actions import MAX_PLAYERS
from goldener_drache.rules.game import MIN_PLAYERS
from goldener_drache.rules.position import Position
from goldener_drache.tables.entries import Time
from goldener_drache.tables.limits import Word
from goldener_drache.tables.parsing import Length, parse
from goldener_drache.tables.table import Table
from goldener_drache.work import Work, in_slices

Outcome = Literal["won", "lost", "undecided"]


@dataclass(frozen=True)
class Entrant:
    """A seat of the game. With neither a player nor a level, it is a guest."""

    player: Word | None = None
    level: Word | None = None
    outcome: Outcome | None = None  # None if the game does not count. Of others, only a win is told
    helped: bool = False
    cards: int = 0  # that it started with
    resigned: bool = False  # told only of the household's own players


@dataclass(frozen=True)
class Result:
    """It is stored, like the log's entries: a new field needs a default."""

    table: Word
    began: Time
    ended: Time | None
    seats: Annotated[tuple[Entrant, ...], Length(MAX_PLAYERS, MIN_PLAYERS)]
    handicap: bool = False

    @staticmethod
    @lru_cache(maxsize=50_000)  # each request goes through all of a household's games again
    def read(text: str) -> "Result | None":
        """None if the text is damaged."""
        try:
            result: Result = parse(Result, json.loads(text), "result")
        except ValueError:
            return None
        return result

    @property
    def text(self) -> str:
        return json.dumps(self, separators=(",", ":"), default=vars)

    @property
    def is_final(self) -> bool:
        """Whether it has counted for good, even if a backup brings the game back."""
        return self.ended is not None and any(seat.player and seat.outcome for seat in self.seats)


def results_of(table: Table) -> dict[str, Result]:
    """For each household that has a player at the table. None knows another's players."""
    households = {seat.player.household for seat in table.seats if seat.player}
    return {household: _result(table, household) for household in sorted(households)}


def read_results(texts: Iterable[str]) -> Work[list[Result]]:
    """A damaged one is left out."""
    results: list[Result] = []
    for some in in_slices(texts):
        if results:
            yield
        results += filter(None, map(Result.read, some))
    return results


def is_far_behind(position: Position, seat: int) -> bool:
    """Whether it has had a turn, and needs more than twice the flights that the leader needs."""
    if position.turn.round < 2:
        return False
    best = min(flights(position, number) for number in range(1, position.players + 1))
    return flights(position, seat) > 2 * best


def _result(table: Table, household: str) -> Result:
    own = {
        n: s.player.id for n, s in table.numbered if s.player and s.player.household == household
    }
    has_guests = any(seat.kind != "bot" and n not in own for n, seat in table.numbered)
    hands, seats = table.current.position.starting_cards, []
    for number, seat in table.numbered:
        cards, outcome = sum(hands[number - 1]), _outcome(table, number, has_guests)
        if number in own:
            helped = _was_helped(table, number, outcome)
            seats.append(Entrant(own[number], None, outcome, helped, cards, seat.resigned))
        else:
            level = seat.level and seat.bot
            seats.append(Entrant(None, level, "won" if outcome == "won" else None, cards=cards))
    return Result(table.id, table.created_at, table.ended_at, tuple(seats), len(set(hands)) > 1)


def _outcome(table: Table, number: int, has_guests: bool) -> Outcome | None:
    position = table.current.position
    resigned_in_play = [n for n, after in table.resignations if after >= len(table.seats)]
    if table.from_position or position.in_setup:
        return None
    if table.seat(number).resigned:
        return "lost" if number in resigned_in_play else None
    if table.winner:
        return "won" if table.winner == number else "lost"
    if table.ending == "round_limit":
        return "undecided"
    if has_guests:  # it may have been they who left
        return None
    moments = position, table.first_help.get(number, position)  # a take-back hides the second
    return "lost" if any(is_far_behind(moment, number) for moment in moments) else None


def _was_helped(table: Table, number: int, outcome: Outcome | None) -> bool:
    others = [n for n, _ in table.numbered if n != number]
    # A bot never looks into an open holder.
    sees_equally = table.sight.is_open(number) and all(
        table.sight.is_open(n) and table.seat(n).kind != "bot" for n in others
    )
    if any(map(table.sight.is_open, others)) and not sees_equally:
        return True
    first_help = table.first_help.get(number)
    # Help that is taken in a lost game does not wipe the loss out.
    return first_help is not None and not (outcome == "lost" and is_far_behind(first_help, number))
