"""Use cases: hints at a table, and advice and reviews for games that the asker sends along."""

from typing import Annotated

from goldener_drache.bots.ladder import LADDER
from goldener_drache.coach.advice import advise
from goldener_drache.coach.depth import Depth, cut, depth_at, has_reason
from goldener_drache.coach.documents import (
    AdviceDocument,
    HintDocument,
    Outcome,
    ReviewSliceDocument,
    Teaching,
    advice_document,
    outcome,
    teaching,
)
from goldener_drache.coach.lessons import Line, lesson_of
from goldener_drache.coach.moments import Highlights
from goldener_drache.coach.review import judge
from goldener_drache.coach.slices import review_slice
from goldener_drache.records.reader import MAX_ACTIONS
from goldener_drache.rules.actions import parse_action
from goldener_drache.rules.errors import IllegalAction
from goldener_drache.rules.game import Game
from goldener_drache.rules.sight import Sight
from goldener_drache.service.context import Service
from goldener_drache.service.games import GameRequest
from goldener_drache.service.ports import Job
from goldener_drache.service.use_cases import use_case
from goldener_drache.tables import play, studies
from goldener_drache.tables.callers import Caller
from goldener_drache.tables.entries import Entry
from goldener_drache.tables.errors import Conflict, Invalid
from goldener_drache.tables.history import retrace
from goldener_drache.tables.limits import Count, Word
from goldener_drache.tables.parsing import Length
from goldener_drache.tables.positions import GameEvent, PositionDocument, position_document
from goldener_drache.tables.table import Table
from goldener_drache.work import Work

HINT_SECONDS = 0.5
REVIEWS_KEPT = 16  # one that has been forgotten replays its game once, and goes on


class ActedLine(Outcome):
    events: list[GameEvent]  # from the lesson's position


class ActedLesson(Teaching):
    """A lesson as the page acts it out. It shows only what the deciding seat knew."""

    depth: Depth | None  # to which it is cut; None if it is whole
    has_reason: bool  # an idea or a sure win tells its lines apart
    position: PositionDocument
    better: ActedLine
    worse: ActedLine | None  # None if every action is good


@use_case("POST", "tables/{table}/seats/{seat}/hint")
async def hint(service: Service, caller: Caller, *, table: str, seat: int) -> HintDocument:
    """The hint is logged, for all to see, only after it has been found."""
    asked = await service.table(table)
    play.hint(asked, caller, seat)
    found = await _advised(service, caller, asked.game, asked.sight, "hint")

    def decide(latest: Table) -> list[Entry]:
        if latest.step != asked.step:
            raise Conflict("stale_step", step=latest.step)
        return play.hint(latest, caller, seat)

    await service.command(caller, table, decide)
    return {**found, "step": asked.step}


@use_case("POST", "advice")
async def advice(service: Service, caller: Caller, *, game: GameRequest) -> AdviceDocument:
    reached, _ = await service.chore(caller, retrace(game.before_setup(), game.actions))
    if reached.is_over:
        raise IllegalAction("game_over")
    if reached.position.in_setup:
        raise Invalid("hint_in_setup")
    return await _advised(service, caller, reached, game.sight, "analysis")


@use_case("POST", "reviews")
async def review(
    service: Service,
    caller: Caller,
    *,
    game: GameRequest,
    stood_in: Annotated[list[Count], Length(MAX_ACTIONS)] | None = None,
    start: Count = 0,
    highlights: Highlights | None = None,
) -> ReviewSliceDocument:
    """One slice, from the action with the index `start`."""
    reviews, new, actions = service.reviews, game.before_setup(), game.actions
    before = reviews.pop((new, *actions[:start]), None)
    if before is None:
        before, _ = await service.chore(caller, retrace(new, actions[:start]))
    work = review_slice(before, actions[start:], game.sight, set(stood_in or ()), highlights)
    await service.thinker.load_engine(game.players)
    document, reached = await service.thinker.run(work, "analysis", caller.address)
    if document["next"] is not None:
        reviews[new, *actions[: document["next"]]] = reached
        if len(reviews) > REVIEWS_KEPT:
            del reviews[next(iter(reviews))]
    return document


@use_case("POST", "lessons")
async def lesson(
    service: Service,
    caller: Caller,
    *,
    game: GameRequest,
    index: Count,
    tried: Word | None = None,
    level: Word | None = None,
) -> ActedLesson:
    """A lesson on the action with this index, or on another that is `tried` in its place.

    With a `level`, it goes only as deep as a player can see whose match that level is.
    """
    if level is not None and level not in LADDER:
        raise Invalid("bad_field", field="level", cause="must be a level of the ladder")
    depth = depth_at(level) if level else None
    if not game.players <= index < len(game.actions):
        raise Invalid("bad_field", field="index", cause="must be that of an action after set-up")
    before, _ = await service.chore(caller, retrace(game.before_setup(), game.actions[:index]))
    played = parse_action(game.actions[index])
    action = played if tried is None else parse_action(tried)
    for one in (played, action):
        before.play(one)  # refuses an illegal one, with the reason

    def work() -> Work[ActedLesson]:
        found = yield from lesson_of((yield from judge(before, played, game.sight)), action)
        found = cut(found, depth) if depth else found

        def acted(line: Line) -> ActedLine:
            events = studies.imagined(found.view, [step.after for step in line.steps])
            return {**outcome(line), "events": events}

        return {
            **teaching(found),
            "depth": depth,
            "has_reason": has_reason(found),
            "position": position_document(found.view, found.view),
            "better": acted(found.better),
            "worse": acted(found.worse) if found.worse else None,
        }

    await service.thinker.load_engine(game.players)
    return await service.thinker.run(work(), "analysis", caller.address)


async def _advised(
    service: Service, caller: Caller, game: Game, sight: Sight, job: Job
) -> AdviceDocument:
    def work() -> Work[AdviceDocument]:
        seconds = min(HINT_SECONDS, service.thinker.seconds(caller.address))
        return advice_document((yield from advise(game, sight, seconds=seconds)))

    await service.thinker.load_engine(game.players)
    return await service.thinker.run(work(), job, caller.address)
