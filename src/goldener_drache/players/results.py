"""What a game means for the players of one household. docs/play/players.md has the rules.

A result is stored with the log entry that changes it, and outlasts its table. A running game has
one only if a player has resigned from it.
"""

import json
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Annotated, Literal

from goldener_drache.bots import BUILT_IN
from goldener_drache.rules.actions import MAX_PLAYERS
from goldener_drache.rules.game import MIN_PLAYERS
from goldener_drache.tables import stakes
from goldener_drache.tables.entries import Time
from goldener_drache.tables.limits import Word
from goldener_drache.tables.parsing import Length
from goldener_drache.tables.seats import RoughRating
from goldener_drache.tables.stamps import UNSTAMPED, Stamp
from goldener_drache.tables.table import Table

Outcome = Literal["won", "lost", "undecided"]


@dataclass(frozen=True)
class Entrant:
    """A seat of the game. With no player, level or rating, it is a guest."""

    player: Word | None = None
    level: Word | None = None
    outcome: Outcome | None = None  # None if the game does not count. Of others, only a win is told
    helped: bool = False
    cards: int = 0  # that it started with
    resigned: bool = False  # told only of the household's own players
    rating: RoughRating | None = None  # of another household's player, when they sat down


@dataclass(frozen=True)
class Result:
    """It is stored, like the log's entries: a new field needs a default."""

    table: Word  # the game's id, which its copies and branches share
    began: Time
    ended: Time | None
    seats: Annotated[tuple[Entrant, ...], Length(MAX_PLAYERS, MIN_PLAYERS)]
    handicap: bool = False
    own_board: bool = False
    stamp: Stamp = UNSTAMPED

    @property
    def text(self) -> str:
        return json.dumps(self, separators=(",", ":"), default=vars)

    @property
    def order(self) -> tuple[Stamp, float, str]:
        """The order of play. The time decides only among results that have no stamps."""
        return self.stamp, self.ended or self.began, self.table

    def counts_for(self, seat: Entrant) -> bool:
        """A running game counts only for those who have resigned from it."""
        return bool(seat.player and seat.outcome) and (self.ended is not None or seat.resigned)

    def by_ids(self, ids: Mapping[str, str]) -> "Result":
        """With the present id in place of each former one."""
        players = [seat.player for seat in self.seats if seat.player]
        if ids.keys().isdisjoint(players) and len({*players}) == len(players):
            return self
        seats: list[Entrant] = []
        for seat in self.seats:
            player = ids.get(seat.player or "", seat.player)
            is_twice = any(other.player == player for other in seats)  # then the second is a guest
            seats.append(replace(seat, player=None if is_twice else player))
        return replace(self, seats=tuple(seats))

    def merged(self, other: "Result") -> "Result":
        """A game counts once, by its first ending, however often it is played again."""
        return min(self, other, key=Result._rank)

    def is_news_after(self, old: "Result | None") -> bool:
        return self != old and any(map(self.counts_for, self.seats))

    def _rank(self) -> tuple[object, ...]:
        counted = sum(map(self.counts_for, self.seats))
        is_final = self.ended is not None and counted > 0
        return not is_final, 0 if is_final else -counted, self.order, self.text


def results_of(table: Table) -> dict[str, Result]:
    """For each household for which the game counts. None knows another's players."""
    households = {s.player.household for n, s in table.numbered if s.player and _counts(table, n)}
    return {household: _result(table, household) for household in sorted(households)}


def _counts(table: Table, number: int) -> bool:
    return _outcome(table, number) is not None and stakes.sat_down(table, number)


def _result(table: Table, household: str) -> Result:
    hands, seats = table.current.position.starting_cards, []
    for number, seat in table.numbered:
        cards, outcome = sum(hands[number - 1]), _outcome(table, number)
        player = seat.player if stakes.sat_down(table, number) else None
        helped = bool(player) and stakes.was_helped(table, number)
        if player and player.household == household:
            seats.append(Entrant(player.id, None, outcome, helped, cards, seat.resigned))
        else:
            # A host's own bot has no rating, and its stand-in gives it none.
            level = seat.bot if seat.level in BUILT_IN else None
            rating = player.rating if player else None
            won: Outcome | None = "won" if outcome == "won" else None
            seats.append(Entrant(None, level, won, helped and bool(won), cards, rating=rating))
    return Result(
        table.game_id,
        table.created_at,
        table.ended_at,
        tuple(seats),
        handicap=len(set(hands)) > 1,
        own_board=not stakes.has_shipped_board(table),
    )


def _outcome(table: Table, number: int) -> Outcome | None:
    if not (table.ending or table.resignations):
        return None
    if table.from_position or table.current.position.in_setup:
        return None
    if number in stakes.gave_up(table):
        return "lost"
    if table.seat(number).resigned or not table.ending:
        return None
    if table.winner:
        return "won" if table.winner == number else "lost"
    return "undecided" if table.ending == "round_limit" else None
