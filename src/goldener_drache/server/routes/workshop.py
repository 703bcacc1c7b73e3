"""The shipped boards, and what the board editor asks about a draft."""

import time
from collections import Counter
from typing import Annotated, Any

from fastapi import APIRouter, Request
from pydantic import Field

from goldener_drache.arena.trial import LEVEL, Tally, add_game
from goldener_drache.boards import NAMES, drafts, shipped_board
from goldener_drache.records import decode
from goldener_drache.rules.board import START_COUNTS, Board
from goldener_drache.rules.board_text import MAX_SIZE
from goldener_drache.rules.game import ROUND_LIMIT
from goldener_drache.server.answers import Answer
from goldener_drache.server.bodies import Body, Players, Word
from goldener_drache.server.site import Visiting
from goldener_drache.tables import limits
from goldener_drache.tables.positions import refusal_document

router = APIRouter(prefix="/api")

TRIAL_GAMES = 2000
# A job in the pool is one game at most, and a part of one on a board where games drag on.
JOB_SECONDS = 0.1
ANSWER_SECONDS = 0.3

Games = Annotated[int, Field(ge=1, le=TRIAL_GAMES)]
Key = Annotated[int, Field(strict=False, ge=0, le=ROUND_LIMIT)]  # JSON's keys are text


class DraftBody(Body):
    rows: Annotated[list[Annotated[str, Field(max_length=MAX_SIZE)]], Field(max_length=MAX_SIZE)]


class TallyBody(Body):
    winners: dict[Key, Games]
    rounds: dict[Key, Games]
    landings: Annotated[dict[Word, Games], Field(max_length=MAX_SIZE**2)]


class TrialBody(DraftBody):
    players: Players
    games: Games  # in all
    tally: TallyBody | None = None


@router.get("/boards")
async def shipped() -> Answer:
    boards = [{"id": key, "name": NAMES[key], "rows": shipped_board(key).rows} for key in NAMES]
    stated = {
        "size": MAX_SIZE,
        "starts": START_COUNTS,
        "name_length": limits.NAME_LENGTH,
        "trial_games": TRIAL_GAMES,
    }
    return Answer({"boards": boards, "limits": stated})


@router.post("/boards/check")
async def check(body: DraftBody) -> Answer:
    found = drafts.located_faults(body.rows)
    return Answer({"faults": [refusal_document(fault) | {"fields": at} for fault, at in found]})


@router.post("/boards/draft")
async def open_draft(request: Request, visit: Visiting) -> Answer:
    data = await request.body()

    def read() -> dict[str, Any]:
        text = decode(data)
        name = drafts.name_in(text)
        fits = len(name) <= limits.NAME_LENGTH
        return {"rows": drafts.read_draft(text), "name": name if fits else ""}

    return Answer(await visit.pool.chore(read, visit.caller.address))


@router.post("/boards/trial")
async def play_on(body: TrialBody, visit: Visiting) -> Answer:
    """Add a game or more to the tally. The page sends it back for more, so no state is kept."""
    tally = Tally(**{name: Counter(counts) for name, counts in body.tally or ()})
    board = Board(tuple(body.rows))
    game = add_game(board, body.players, tally)

    def job() -> bool:
        nonlocal game
        until = time.monotonic() + JOB_SECONDS
        if any(time.monotonic() >= until for _ in game):
            return False
        game = add_game(board, body.players, tally)
        return True

    deadline = time.monotonic() + ANSWER_SECONDS
    while True:
        ended = await visit.pool.analyse(job, visit.caller.address, engine=False)
        if ended and (tally.games >= body.games or time.monotonic() >= deadline):
            return Answer({"level": LEVEL, "tally": vars(tally), **tally.figures(body.players)})
