"""What a household's results add up to: ratings, scores and the levels beaten."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Literal, NamedTuple

from goldener_drache.bots import LADDER
from goldener_drache.players import ladder
from goldener_drache.players.household import Household
from goldener_drache.players.ratings import NEWCOMER, Rating, after_game
from goldener_drache.players.results import Entrant, Outcome, Result
from goldener_drache.rules.cards import CARDS
from goldener_drache.work import Work, in_slices

# Why a game that was played has not moved a rating.
Unrated = Literal["undecided", "handicap", "helped", "rival_helped", "guests"]


class Effect(NamedTuple):
    """What one game did for one player."""

    outcome: Outcome
    before: Rating
    after: Rating
    unrated: Unrated | None
    newly_beaten: list[str]
    is_left: bool  # and may still be finished


@dataclass
class Tally:
    rating: Rating = NEWCOMER
    # The same, but with games in which someone had help. It is never shown, and picks the rival.
    strength: Rating = NEWCOMER
    games: dict[str, Effect] = field(default_factory=dict)  # by table, the oldest first
    # These two are by level, and by the id of another player.
    won: Counter[str] = field(default_factory=Counter)
    lost: Counter[str] = field(default_factory=Counter)
    beaten: set[str] = field(default_factory=set)


Tallies = defaultdict[str, Tally]


def add_up(household: Household, results: Iterable[Result]) -> Work[Tallies]:
    """By the players' ids. Those who were deleted are there too, so that no other rating moves."""
    ids = {former: player.id for player in household.players for former in player.former_ids}
    tallies = Tallies(Tally)
    for some in in_slices(_counted([_by_present_ids(result, ids) for result in results]), 20):
        if tallies:
            yield
        for result in some:
            add(tallies, result)
    return tallies


def add(tallies: Tallies, result: Result) -> None:
    seats = result.seats
    ratings = _ratings(result, {s.player: tallies[s.player].rating for s in seats if s.player})
    strengths = _ratings(result, {s.player: tallies[s.player].strength for s in seats if s.player})
    unhelped = [None if seat.helped else one for seat, one in zip(seats, ratings, strict=True)]
    for number, seat in enumerate(seats, start=1):
        if not (seat.player and seat.outcome):
            continue
        tally, won = tallies[seat.player], seat.outcome == "won"
        before = tally.rating
        unrated = _unrated(result, number, strengths, unhelped)
        if unrated is None:
            tally.rating = after_game(unhelped, number, won)
        if unrated in (None, "helped", "rival_helped"):
            tally.strength = after_game(strengths, number, won)
        beaten = _add_scores(tally, seat, seats)
        is_left = result.ended is None and not seat.resigned
        tally.games[result.table] = Effect(
            seat.outcome, before, tally.rating, unrated, beaten, is_left
        )


def _by_present_ids(result: Result, ids: Mapping[str, str]) -> Result:
    if not any(seat.player in ids for seat in result.seats):
        return result
    seats = (replace(seat, player=ids.get(seat.player or "", seat.player)) for seat in result.seats)
    return replace(result, seats=tuple(seats))


def _counted(results: Sequence[Result]) -> list[Result]:
    """In the order of play. A running game counts once its losers have begun another."""
    by_beginning = sorted(results, key=lambda result: result.began)
    latest = {seat.player: result.began for result in by_beginning for seat in result.seats}

    def is_left(result: Result) -> bool:
        losers = [seat.player for seat in result.seats if seat.outcome]
        return any(latest[player] > result.began for player in losers)

    counted = [result for result in results if result.ended or is_left(result)]
    return sorted(counted, key=lambda result: (result.ended or result.began, result.table))


def _ratings(result: Result, of_players: Mapping[str, Rating]) -> list[Rating | None]:
    """None for a guest, whose rating is their own household's secret."""
    seats = result.seats
    if _is_step_below(result):
        return [of_players[s.player] if s.player else Rating(ladder.WITHOUT_CARDS) for s in seats]
    levels = [ladder.place(seat.level or "") for seat in seats]
    return [
        Rating(ladder.RATINGS[level]) if level else of_players.get(seat.player or "")
        for seat, level in zip(seats, levels, strict=True)
    ]


def _is_step_below(result: Result) -> bool:
    """Whether a player with all cards met level1 with none: the one handicap that has a rating."""
    hands = [(seat.level, seat.cards) for seat in result.seats]
    return len(hands) == 2 and set(hands) == {(None, 2 * CARDS), (LADDER[0], 0)}


def _unrated(
    result: Result, number: int, known: Sequence[Rating | None], unhelped: Sequence[Rating | None]
) -> Unrated | None:
    def tells(ratings: Sequence[Rating | None]) -> bool:
        """Whether the game says anything about the player, if only these seats are looked at."""
        rivals = [n for n, rating in enumerate(ratings, start=1) if rating and n != number]
        return bool(rivals) and (not winners or ratings[winners[0]] is not None)

    seat = result.seats[number - 1]
    winners = [index for index, other in enumerate(result.seats) if other.outcome == "won"]
    if seat.outcome == "undecided":
        return "undecided"
    if result.handicap and not _is_step_below(result):
        return "handicap"
    if not tells(known):
        return "guests"
    if seat.helped:
        return "helped"
    return None if tells(unhelped) else "rival_helped"


def _add_scores(tally: Tally, seat: Entrant, seats: Sequence[Entrant]) -> list[str]:
    """Returns the levels that are beaten for the first time."""
    rivals = [other for other in seats if other is not seat]
    if seat.outcome == "won":
        tally.won.update({_name(other) for other in rivals})
    elif seat.outcome == "lost":
        winners = [other for other in rivals if other.outcome == "won"]
        # If the game was left, the levels have won it, and no person has.
        tally.lost.update({_name(other) for other in winners or rivals if winners or other.level})
    if seat.outcome != "won" or seat.helped:
        return []
    fairly = {_name(other) for other in rivals if other.cards >= seat.cards} - tally.beaten
    newly = [level for level in ladder.RATINGS if level in fairly]
    tally.beaten.update(newly)
    return newly


def _name(seat: Entrant) -> str:
    return seat.player or ladder.place(seat.level or "") or "guest"
