"""Hints at a table, and advice and reviews for games that the asker sends along."""

import time
from typing import ClassVar

from fastapi import APIRouter

from goldener_drache.coach.advice import advise
from goldener_drache.coach.documents import advice_document, decision_document, rounded
from goldener_drache.coach.review import last_chances, review
from goldener_drache.rules.errors import IllegalAction, Refusal
from goldener_drache.rules.game import Game, View
from goldener_drache.server.answers import Answer
from goldener_drache.server.bodies import Count, GameBody, Players
from goldener_drache.server.site import Visit, Visiting

router = APIRouter(prefix="/api")

HINT_SECONDS = 0.5
# A job in the pool cannot be interrupted, so the page asks for a review slice by slice.
SLICE_SECONDS = 0.2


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
    table, view = await visit.hint(table_id, seat)
    return await _advised(view, visit, urgent=True, step=table.step)


@router.post("/advice")
async def advice(body: AdviceBody, visit: Visiting) -> Answer:
    game = await visit.pool.chore(lambda: body.game(body.players), visit.caller.address)
    if game.is_over:
        raise IllegalAction("game_over")
    return await _advised(game.view(game.to_act), visit, urgent=False)


@router.post("/reviews")
async def review_slice(body: ReviewBody, visit: Visiting) -> Answer:
    """`next` is the start of the next slice. The last one has `last_chances` in its place."""
    address, earlier = visit.caller.address, body.actions[: body.start]
    before = body.model_copy(update={"actions": earlier})
    game = await visit.pool.chore(lambda: before.game(body.players), address)
    return await visit.pool.analyse(lambda: _slice(game, body.actions[body.start :]), address)


async def _advised(view: View, visit: Visit, urgent: bool, **more: int) -> Answer:
    if view.position.in_setup:
        raise CoachError("hint_in_setup")
    address = visit.caller.address
    seconds = min(HINT_SECONDS, visit.pool.seconds(address))
    return await visit.pool.analyse(
        lambda: Answer(advice_document(advise(view, seconds=seconds)) | more),
        address,
        urgent=urgent,
    )


def _slice(game: Game, actions: list[str]) -> Answer:
    deadline, decisions = time.monotonic() + SLICE_SECONDS, []
    for decision in review(game, actions):
        decisions.append(decision_document(decision))
        if time.monotonic() > deadline:
            return Answer({"decisions": decisions, "next": decision.index + 1})
    for action in actions:
        game = game.play(action)
    return Answer({"decisions": decisions, "last_chances": rounded(last_chances(game))})
