"""Hints at a table, and advice and reviews for games that the asker sends along."""

from typing import ClassVar

from fastapi import APIRouter

from goldener_drache.coach.advice import advise
from goldener_drache.coach.documents import advice_document
from goldener_drache.coach.slices import review_slice
from goldener_drache.rules.errors import IllegalAction, Refusal
from goldener_drache.rules.game import Game
from goldener_drache.rules.sight import Sight
from goldener_drache.server.answers import Answer
from goldener_drache.server.bodies import Count, GameBody, Players
from goldener_drache.server.site import Visit, Visiting
from goldener_drache.work import finish

router = APIRouter(prefix="/api")

HINT_SECONDS = 0.5


class CoachError(Refusal):
    MESSAGES: ClassVar[dict[str, str]] = {
        "hint_in_setup": "hints begin once every seat has set up",
    }


class AdviceBody(GameBody):
    players: Players


class ReviewBody(AdviceBody):
    start: Count = 0  # the index of the first action to judge


@router.post("/tables/{table_id}/seats/{seat}/hint")
async def hint(table_id: str, seat: int, visit: Visiting) -> Answer:
    table = await visit.table(table_id)
    visit.caller.need_seat(table, seat)
    if table.phase == "setup":
        raise CoachError("hint_in_setup")
    table, _ = await visit.hint(table_id, seat)
    sight = Sight(table.options.memory_aid, table.options.open_holders)
    return await _advised(table.game, sight, visit, urgent=True, step=table.step)


@router.post("/advice")
async def advice(body: AdviceBody, visit: Visiting) -> Answer:
    game = await visit.pool.chore(lambda: body.game(body.players), visit.caller.address)
    if game.is_over:
        raise IllegalAction("game_over")
    return await _advised(game, Sight(), visit, urgent=False)


@router.post("/reviews")
async def review(body: ReviewBody, visit: Visiting) -> Answer:
    """`next` is the start of the next slice. The last one has `last_chances` in its place."""
    address, earlier = visit.caller.address, body.actions[: body.start]
    before = body.model_copy(update={"actions": earlier})
    game = await visit.pool.chore(lambda: before.game(body.players), address)
    work = review_slice(game, body.actions[body.start :], Sight())
    return await visit.pool.analyse(lambda: Answer(finish(work)[0]), address)


async def _advised(game: Game, sight: Sight, visit: Visit, urgent: bool, **more: int) -> Answer:
    if game.position.in_setup:
        raise CoachError("hint_in_setup")
    address = visit.caller.address
    seconds = min(HINT_SECONDS, visit.pool.seconds(address))
    return await visit.pool.analyse(
        lambda: Answer(advice_document(finish(advise(game, sight, seconds=seconds))) | more),
        address,
        urgent=urgent,
    )
