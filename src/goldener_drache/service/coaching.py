"""Use cases: hints at a table, and advice and reviews for games that the asker sends along."""

from typing import Annotated, TypedDict

from goldener_drache import engine
from goldener_drache.coach import swing
from goldener_drache.coach.advice import advise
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
from goldener_drache.rules.game import ROUND_LIMIT, Game
from goldener_drache.rules.sight import Sight
from goldener_drache.service.context import Service
from goldener_drache.service.games import AnyRounds, ended, new_game
from goldener_drache.service.ports import Job
from goldener_drache.tables import play, studies
from goldener_drache.tables.callers import Caller
from goldener_drache.tables.entries import Entry
from goldener_drache.tables.errors import Conflict, Invalid
from goldener_drache.tables.handicaps import EverySeatsCards
from goldener_drache.tables.history import retrace
from goldener_drache.tables.limits import Actions, BoardText, Count, Players, SeatNumbers, Word
from goldener_drache.tables.parsing import Length
from goldener_drache.tables.positions import GameEvent, PositionDocument, position_document
from goldener_drache.tables.table import Table
from goldener_drache.work import Work

HINT_SECONDS = 0.5
REVIEWS_KEPT = 16  # one that has been forgotten replays its game once, and goes on


class BiggestSwing(TypedDict):
    swing: swing.Swing | None


class ActedLine(Outcome):
    events: list[GameEvent]  # from the lesson's position


class ActedLesson(Teaching):
    """A lesson as the page acts it out. It shows only what the deciding seat knew."""

    position: PositionDocument
    better: ActedLine
    worse: ActedLine | None  # None if every action is good


async def hint(service: Service, caller: Caller, *, table: str, seat: int) -> HintDocument:
    """The table is told only once there is a hint to give."""
    asked = await service.table(table)
    play.hint(asked, caller, seat)
    found = await _advised(service, caller, asked.game, asked.sight, "hint")

    def decide(latest: Table) -> list[Entry]:
        if latest.step != asked.step:
            raise Conflict("stale_step", step=latest.step)
        return play.hint(latest, caller, seat)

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
    cards: EverySeatsCards | None = None,
    memory_aid: bool = True,
    open_holders: bool = False,
    open_seats: SeatNumbers | None = None,
) -> AdviceDocument:
    new = new_game(players, board, round_limit, cards)
    game, _ = await service.chore(caller, retrace(new, actions))
    if game.is_over:
        raise IllegalAction("game_over")
    if game.position.in_setup:
        raise Invalid("hint_in_setup")
    sight = Sight(memory_aid, open_holders, frozenset(open_seats or ()))
    return await _advised(service, caller, game, sight, "analysis")


async def review(
    service: Service,
    caller: Caller,
    *,
    players: Players,
    actions: Actions,
    board: BoardText | None = None,
    round_limit: AnyRounds = ROUND_LIMIT,
    cards: EverySeatsCards | None = None,
    memory_aid: bool = True,
    open_holders: bool = False,
    open_seats: SeatNumbers | None = None,
    stood_in: Annotated[list[Count], Length(MAX_ACTIONS)] | None = None,
    start: Count = 0,
    highlights: Highlights | None = None,
) -> ReviewSliceDocument:
    """One slice, from the action with the index `start`."""
    reviews, new = service.reviews, new_game(players, board, round_limit, cards)
    game = reviews.pop((new, *actions[:start]), None)
    if game is None:
        game, _ = await service.chore(caller, retrace(new, actions[:start]))
    sight = Sight(memory_aid, open_holders, frozenset(open_seats or ()))
    work = review_slice(game, actions[start:], sight, set(stood_in or ()), highlights)
    await service.thinker.load_engine(players)
    document, reached = await service.thinker.run(work, "analysis", caller.address)
    if document["next"] is not None:
        reviews[new, *actions[: document["next"]]] = reached
        if len(reviews) > REVIEWS_KEPT:
            del reviews[next(iter(reviews))]
    return document


async def lesson(
    service: Service,
    caller: Caller,
    *,
    players: Players,
    actions: Actions,
    index: Count,
    tried: Word | None = None,
    board: BoardText | None = None,
    round_limit: AnyRounds = ROUND_LIMIT,
    cards: EverySeatsCards | None = None,
    memory_aid: bool = True,
    open_holders: bool = False,
    open_seats: SeatNumbers | None = None,
) -> ActedLesson:
    """On the action with this index, or on another that is `tried` in its place."""
    if not players <= index < len(actions):
        raise Invalid("bad_field", field="index", cause="must be that of an action after set-up")
    new = new_game(players, board, round_limit, cards)
    game, _ = await service.chore(caller, retrace(new, actions[:index]))
    played = parse_action(actions[index])
    action = played if tried is None else parse_action(tried)
    for one in (played, action):
        game.play(one)  # refuses an illegal one, with the reason
    sight = Sight(memory_aid, open_holders, frozenset(open_seats or ()))

    def work() -> Work[ActedLesson]:
        found = yield from lesson_of((yield from judge(game, played, sight)), action)

        def acted(line: Line) -> ActedLine:
            events = studies.imagined(found.view, [step.after for step in line.steps])
            return {**outcome(line), "events": events}

        return {
            **teaching(found),
            "position": position_document(found.view, found.view),
            "better": acted(found.better),
            "worse": acted(found.worse) if found.worse else None,
        }

    await service.thinker.load_engine(players)
    return await service.thinker.run(work(), "analysis", caller.address)


async def biggest_swing(service: Service, caller: Caller, *, table: str) -> BiggestSwing:
    """Of a game that has ended. There is none without the engine, or without a win on gold."""
    record = ended(await service.table(table)).record()
    if not (record.game.winner and engine.is_installed()):
        return {"swing": None}
    await service.thinker.load_engine(record.game.players)
    work = swing.biggest_swing(record)
    return {"swing": await service.thinker.run(work, "analysis", caller.address)}


async def _advised(
    service: Service, caller: Caller, game: Game, sight: Sight, job: Job
) -> AdviceDocument:
    def work() -> Work[AdviceDocument]:
        seconds = min(HINT_SECONDS, service.thinker.seconds(caller.address))
        return advice_document((yield from advise(game, sight, seconds=seconds)))

    await service.thinker.load_engine(game.players)
    return await service.thinker.run(work(), job, caller.address)
