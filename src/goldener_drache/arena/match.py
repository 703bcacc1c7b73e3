"""A match: games between the same bots, with the seats rotated."""

from collections.abc import Generator
from dataclasses import dataclass, field
from random import Random
from typing import NamedTuple

from goldener_drache.arena.entrants import check_entrant, create_entrant
from goldener_drache.arena.errors import BotFailure, MatchError
from goldener_drache.arena.play import play_game
from goldener_drache.arena.workers import in_workers
from goldener_drache.bots import check_budget, warm_up
from goldener_drache.records import Record, write_record
from goldener_drache.rules.actions import MAX_PLAYERS
from goldener_drache.rules.board import Board
from goldener_drache.rules.game import MIN_PLAYERS, Game


class Outcome(NamedTuple):
    """One finished game. An entrant is an index into `Match.names`."""

    entrants: tuple[int, ...]  # by seat
    winner: int | None  # a seat
    rounds: int
    record: str | None


@dataclass(frozen=True)
class Match:
    """All that decides the games. Each one depends on this and its number alone."""

    names: tuple[str, ...]
    seed: int
    board: Board = field(default_factory=Board.classic)
    seconds: float | None = None
    simulations: int | None = None
    keep_records: bool = False

    def __post_init__(self) -> None:
        if not MIN_PLAYERS <= len(self.names) <= MAX_PLAYERS:
            raise MatchError("seat_count", count=len(self.names))
        check_budget(self.seconds, self.simulations)
        for name in self.names:
            check_entrant(name)

    def outcomes(self, games: int, jobs: int = 1) -> Generator[Outcome, None, None]:
        """Play the games, `jobs` at a time. Closing the generator stops them.

        They come in order, so that a match cut short does not favour short games.
        """
        self.warm_up()  # here first, or every worker would compile the same kernel
        numbers = range(1, games + 1)
        if min(jobs, games) == 1:
            yield from map(self.play, numbers)
        else:
            yield from in_workers(self.play, numbers, min(jobs, games), self.warm_up)

    def warm_up(self) -> None:
        for name in set(self.names):
            warm_up(name)

    def play(self, number: int) -> Outcome:
        """Game `number`, counted from 1. In the first, the bots sit in the order of `names`."""
        players = len(self.names)
        entrants = tuple((seat + number - 1) % players for seat in range(players))
        names = tuple(self.names[entrant] for entrant in entrants)
        seeds = Random(f"{self.seed} {number}")
        # 31 bits suit every library's generator.
        bots = [
            create_entrant(name, seeds.getrandbits(31), self.seconds, self.simulations)
            for name in names
        ]
        try:
            game = play_game(bots, self.board)
        except BotFailure as failure:
            seat = failure.game.to_act
            assert seat is not None
            raise MatchError(
                "bot_failed",
                number=number,
                name=names[seat - 1],
                seat=seat,
                fault=failure.fault,
                record=_record(failure.game, names),
            ) from failure
        record = _record(game, names) if self.keep_records else None
        return Outcome(entrants, game.winner, game.round, record)


def _record(game: Game, names: tuple[str, ...]) -> str:
    return write_record(Record(game, names=names, levels=names))
