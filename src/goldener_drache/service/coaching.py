"""Use cases: hints at a table, and advice and reviews for games that the asker sends along."""

from typing import Annotated

from goldener_drache.coach.advice import advise
from goldener_drache.coach.documents import (
    AdviceDocument,
    HintDocument,
    ReviewSliceDocument,
    advice_document,
)
from goldener_drache.coach.moments import Highlights
from goldener_drache.coach.slices import review_slice
from goldener_drache.records.reader import MAX_ACTIONS
from goldener_drache.rules.errors import IllegalAction
from goldener_drache.rules.game import ROUND_LIMIT, Game
from goldener_drache.rules.sight import Sight
from goldener_drache.service.context import Service
from goldener_drache.service.games import AnyRounds
from goldener_drache.service.playing import board_of
from goldener_drache.service.ports import Job
from goldener_drache.tables import play
from goldener_drache.tables.callers import Caller
from goldener_drache.tables.entries import Entry
from goldener_drache.tables.errors import Conflict, Invalid
from goldener_drache.tables.history import retrace
from goldener_drache.tables.limits import Actions, BoardText, Count, Players
from goldener_drache.tables.parsing import Length
from goldener_drache.tables.table import Table
from goldener_drache.work import Work

HINT_SECONDS = 0.5
REVIEWS_KEPT = 16  # one that has been forgotten replays its game once, and goes on


async def hint(service: Service, caller: Caller, *, table: str, seat: int) -> HintDocument:
    """The table is told only once there is a hint to give."""
    asked = await service.table(table)
    play.hint(asked, caller, seat)
    found = await _advised(service, caller, asked.game, asked.options.sight, "hint")

    def decide(now: Table) -> list[Entry]:
        if now.step != asked.step:
            raise Conflict("stale_step", step=now.step)
        return play.hint(now, caller, seat)

    await service.command(caller, table, decide)
    return {**found, "step": asked.step}


async def advice(
    service: Service,
    caller: Caller,
    *,
    players: Players,
    actions: Actions,
    board: BoardText | None = None,
    round_limit: AnyRounds = ROUND_LIMIT,
    memory_aid: bool = True,
    open_holders: bool = False,
) -> AdviceDocument:
    new = Game.new(players, board_of(board), round_limit)
    game, _ = await service.chore(caller, retrace(new, actions))
    if game.is_over:
        raise IllegalAction("game_over")
    if game.position.in_setup:
        raise Invalid("hint_in_setup")
    return await _advised(service, caller, game, Sight(memory_aid, open_holders), "analysis")


async def review(
    service: Service,
    caller: Caller,
    *,
    players: Players,
    actions: Actions,
    board: BoardText | None = None,
    round_limit: AnyRounds = ROUND_LIMIT,
    memory_aid: bool = True,
    open_holders: bool = False,
    stood_in: Annotated[list[Count], Length(MAX_ACTIONS)] | None = None,
    start: Count = 0,
    highlights: Highlights | None = None,
) -> ReviewSliceDocument:
    """One slice, from the action with the index `start`."""
    reviews = service.reviews
    game = reviews.pop((players, board, round_limit, *actions[:start]), None)
    if game is None:
        new = Game.new(players, board_of(board), round_limit)
        game, _ = await service.chore(caller, retrace(new, actions[:start]))
    sight = Sight(memory_aid, open_holders)
    work = review_slice(game, actions[start:], sight, set(stood_in or ()), highlights)
    await service.thinker.load_engine(players)
    document, reached = await service.thinker.run(work, "analysis", caller.address)
    if document["next"] is not None:
        reviews[players, board, round_limit, *actions[: document["next"]]] = reached
        if len(reviews) > REVIEWS_KEPT:
            del reviews[next(iter(reviews))]
    return document


async def _advised(
    service: Service, caller: Caller, game: Game, sight: Sight, job: Job
) -> AdviceDocument:
    def work() -> Work[AdviceDocument]:
        seconds = min(HINT_SECONDS, service.thinker.seconds(caller.address))
        return advice_document((yield from advise(game, sight, seconds=seconds)))

    await service.thinker.load_engine(game.players)
    return await service.thinker.run(work(), job, caller.address)
