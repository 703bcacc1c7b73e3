"""What a household is told of its players."""

import datetime
from collections.abc import Sequence
from typing import Literal, TypedDict

from goldener_drache.players.household import Household
from goldener_drache.players.ladder import RATINGS
from goldener_drache.players.matching import Match, match
from goldener_drache.players.player import Player
from goldener_drache.players.puzzling import Puzzling
from goldener_drache.players.ratings import GUESSES
from goldener_drache.players.results import Outcome
from goldener_drache.players.tallies import Effect, Tally, Unrated
from goldener_drache.tables import stakes
from goldener_drache.tables.table import Table

# Why a game does not count at all: see docs/play/players.md.
Uncounted = Literal["unfinished", "absent", "from_position", "counted_before"]


class Profile(TypedDict):
    id: str
    name: str | None  # None for the player who has not been named yet
    dragon: int
    hide_numbers: bool


class LevelScore(TypedDict):
    level: str
    won: int
    lost: int


class PlayerScore(TypedDict):
    player: str
    won: int
    lost: int


class LastStreak(TypedDict):
    """The latest row of days whose puzzles were solved."""

    until: str  # its last date
    days: int


class PlayerDocument(Profile):
    former_ids: Sequence[str]  # of the players who turned out to be this one
    namesake: str | None  # another player of this name, who may be the same person
    rating: int
    is_guess: bool  # too few games are rated for the rating to be shown
    history: list[int]  # before and after each of the latest rated games, ending with `rating`
    played: int
    won: int
    opponents: list[LevelScore]  # the levels that have been played, the weakest first
    head_to_head: list[PlayerScore]
    beaten: list[str]
    left: list[str]  # always empty: a resting game counts for nothing
    next_match: Match
    puzzles: int  # solved
    best_streak: int  # of daily puzzles
    last_streak: LastStreak | None


class PlayerOutcome(TypedDict):
    """What a game did for one player."""

    seat: int
    player: PlayerDocument  # as they are now
    outcome: Outcome | None  # None if the game does not count
    before: int
    after: int
    unrated: Unrated | Uncounted | None  # why the rating stayed as it was
    newly_beaten: list[str]


def profile(player: Player) -> Profile:
    return {
        "id": player.id,
        "name": player.name,
        "dragon": player.dragon,
        "hide_numbers": player.hide_numbers,
    }


def player_document(
    player: Player, tally: Tally, household: Household, levels: Sequence[str]
) -> PlayerDocument:
    """`levels` are those that can play here."""
    won, lost, puzzling = tally.won, tally.lost, player.puzzling
    return {
        **profile(player),
        "former_ids": player.former_ids,
        "namesake": household.namesake(player),
        "rating": tally.rating.shown,
        "is_guess": len(tally.history) <= GUESSES,
        "history": tally.history,
        "played": tally.played,
        "won": tally.wins,
        "opponents": [
            {"level": level, "won": won[level], "lost": lost[level]}
            for level in RATINGS
            if won[level] or lost[level]
        ],
        "head_to_head": [
            {"player": other.id, "won": won[other.id], "lost": lost[other.id]}
            for other in household.players
            if won[other.id] or lost[other.id]
        ],
        "beaten": [level for level in RATINGS if level in tally.beaten],
        "left": [],
        "next_match": match(tally, levels),
        "puzzles": len(puzzling.solved),
        "best_streak": puzzling.best_streak,
        "last_streak": _last_streak(puzzling),
    }


def _last_streak(puzzling: Puzzling) -> LastStreak | None:
    if not puzzling.days:
        return None
    until = datetime.date.fromordinal(max(puzzling.days))
    return {"until": until.isoformat(), "days": puzzling.streak(until)}


def outcome_document(
    table: Table, seat: int, player: PlayerDocument, game: Effect | None, counted_before: bool
) -> PlayerOutcome:
    """`counted_before` is for a game that was finished, restored and finished again."""
    game = None if counted_before else game
    uncounted: Uncounted = "unfinished"
    if table.from_position:
        uncounted = "from_position"
    elif not (table.current.position.in_setup or stakes.sat_down(table, seat)):
        uncounted = "absent"
    return {
        "seat": seat,
        "player": player,
        "outcome": game.outcome if game else None,
        "before": game.before.shown if game else player["rating"],
        "after": game.after.shown if game else player["rating"],
        "unrated": game.unrated if game else "counted_before" if counted_before else uncounted,
        "newly_beaten": game.newly_beaten if game else [],
    }
