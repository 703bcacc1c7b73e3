"""What a household's results add up to: ratings, scores and the levels beaten."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from goldener_drache.bots import LADDER
from goldener_drache.players import ladder
from goldener_drache.players.ratings import NEWCOMER, Rating, after_game
from goldener_drache.players.results import Entrant, Outcome, Result
from goldener_drache.rules.cards import CARDS

HISTORY = 100  # ratings that are kept

# Why a game that was played has not moved a rating.
Unrated = Literal["undecided", "own_board", "handicap", "helped", "rival_helped", "guests"]


class Effect(NamedTuple):
    """What one game did for one player."""

    outcome: Outcome
    before: Rating
    after: Rating
    unrated: Unrated | None
    newly_beaten: list[str]


@dataclass
class Tally:
    rating: Rating = NEWCOMER
    # The same, but with the games that were won with help. It is never shown, and picks the rival.
    strength: Rating = NEWCOMER
    history: list[int] = field(default_factory=lambda: [NEWCOMER.shown])  # ends with `rating`
    played: int = 0
    wins: int = 0
    # These two are by level, and by the id of another player.
    won: Counter[str] = field(default_factory=Counter)
    lost: Counter[str] = field(default_factory=Counter)
    beaten: list[str] = field(default_factory=list)


Tallies = defaultdict[str, Tally]


def add(tallies: Tallies, result: Result) -> dict[str, Effect]:
    """Returns what the game did for each player for whom it counts."""
    seats, effects = result.seats, {}
    ratings = _ratings(result, {s.player: tallies[s.player].rating for s in seats if s.player})
    strengths = _ratings(result, {s.player: tallies[s.player].strength for s in seats if s.player})
    for number, seat in enumerate(seats, start=1):
        if not (seat.player and seat.outcome and result.counts_for(seat)):
            continue
        tally, won = tallies[seat.player], seat.outcome == "won"
        before = tally.rating
        unrated = _unrated(result, number, ratings)
        if unrated is None:
            tally.rating = after_game(ratings, number, won)
            tally.history = [*tally.history, tally.rating.shown][-HISTORY:]
        if unrated in (None, "helped", "rival_helped"):
            tally.strength = after_game(strengths, number, won)
        _add_scores(tally, seat, seats)
        beaten = [] if result.own_board else _add_crowns(tally, seat, seats)
        effects[seat.player] = Effect(seat.outcome, before, tally.rating, unrated, beaten)
    return effects


def _ratings(result: Result, of_players: Mapping[str, Rating]) -> list[Rating | None]:
    """None for someone who is no player of any household."""
    seats = result.seats
    if _is_step_below(result):
        return [of_players[s.player] if s.player else Rating(ladder.WITHOUT_CARDS) for s in seats]
    levels = [ladder.place(seat.level or "") for seat in seats]
    brought = [Rating(*seat.rating) if seat.rating else None for seat in seats]
    return [
        Rating(ladder.RATINGS[level]) if level else of_players.get(seat.player or "", rating)
        for seat, level, rating in zip(seats, levels, brought, strict=True)
    ]


def _is_step_below(result: Result) -> bool:
    """Whether a player with all cards met level1 with none: the one handicap that has a rating."""
    hands = [(seat.level, seat.cards) for seat in result.seats]
    return len(hands) == 2 and set(hands) == {(None, 2 * CARDS), (LADDER[0], 0)}


def _unrated(result: Result, number: int, ratings: Sequence[Rating | None]) -> Unrated | None:
    seat = result.seats[number - 1]
    winner = next((n for n, one in enumerate(result.seats, start=1) if one.outcome == "won"), None)
    rated = [n for n, rating in enumerate(ratings, start=1) if rating]
    if seat.outcome == "undecided":
        return "undecided"
    if result.own_board:
        return "own_board"
    if result.handicap and not _is_step_below(result):
        return "handicap"
    if rated == [number] or winner not in (None, *rated):
        return "guests"
    if winner and result.seats[winner - 1].helped:
        return "helped" if winner == number else "rival_helped"
    return None


def _add_scores(tally: Tally, seat: Entrant, seats: Sequence[Entrant]) -> None:
    rivals = [other for other in seats if other is not seat]
    tally.played += 1
    if seat.outcome == "won":
        tally.wins += 1
        tally.won.update({_name(other) for other in rivals})
    elif seat.outcome == "lost":
        winners = [other for other in rivals if other.outcome == "won"]
        # A game that was given up and has no winner was won by its levels, and by no person.
        tally.lost.update({_name(other) for other in winners or rivals if winners or other.level})


def _add_crowns(tally: Tally, seat: Entrant, seats: Sequence[Entrant]) -> list[str]:
    """Returns the levels that are beaten for the first time."""
    if seat.outcome != "won" or seat.helped:
        return []
    fairly = {_name(other) for other in seats if other.cards >= seat.cards} - {*tally.beaten}
    newly = [level for level in ladder.RATINGS if level in fairly]
    tally.beaten += newly
    return newly


def _name(seat: Entrant) -> str:
    return seat.player or ladder.place(seat.level or "") or "guest"
