"""The table document: what one caller may know of a table."""

import math
from collections.abc import Sequence
from typing import NamedTuple, NotRequired, TypedDict

from goldener_drache.records import Ending
from goldener_drache.rules.game import Game, View
from goldener_drache.tables import opening, pace, play, recovery, seating, stakes, undo
from goldener_drache.tables.callers import Caller
from goldener_drache.tables.entries import Pace
from goldener_drache.tables.errors import RefusalDocument, refusal_document
from goldener_drache.tables.handicaps import CardsDocument, cards_document
from goldener_drache.tables.history import Played
from goldener_drache.tables.options import Options, SeatSettings
from goldener_drache.tables.positions import (
    GameEvent,
    SeatDocument,
    Situation,
    event_document,
    seat_document,
    situation,
)
from goldener_drache.tables.seating import Moment
from goldener_drache.tables.seats import Departure, SeatKind, Standing
from goldener_drache.tables.summaries import iso
from goldener_drache.tables.table import Notice, Table
from goldener_drache.tables.timers import Timer
from goldener_drache.work import Work, in_slices

ACTED_OUT = 40  # a screen that has missed more events than this shows the table as it is


class Viewpoint(NamedTuple):
    """Whose document is wanted: a seat's, a spectator's, or what the caller's screen may show."""

    caller: Caller
    seat: int | None = None
    screen: bool = False


class Circumstances(NamedTuple):
    """The facts in a document that do not come from the log."""

    moment: Moment = Moment()
    waiting_for_engine: bool = False
    has_engine: bool = True
    rematch_deleted: bool = False


class FormerDocument(TypedDict):
    """The person who last left a seat. Only they and the host are told."""

    name: str | None
    how: Departure
    is_you: bool
    can_return: bool  # by `come_back`


class TableSeat(SeatDocument):
    name: str | None
    look: int  # of its dragon
    kind: SeatKind
    level: str | None
    stand_in: str | None
    resigned: bool
    ready: bool
    connected: bool
    wins: int
    settings: SeatSettings
    hints: bool  # its setting, but never without the engine
    open_holder: bool
    standing: NotRequired[Standing]  # for its holder, like the next two
    at_stake: NotRequired[bool]  # giving up would be a loss for its player
    help_costs: NotRequired[bool]  # with help, a win would raise no rating and earn no crown
    start: NotRequired[str | None]  # in its own document
    draft: NotRequired[str | None]  # likewise: the set-up that it has arranged so far
    then: NotRequired[Sequence[str]]  # likewise: what is left of the turn that it has sent
    draft_revision: NotRequired[int]  # for its holder
    # For a player's screen: the seconds until they may give it to a bot, if waiting will do.
    bot_wait: NotRequired[float]
    hide_numbers: bool  # its player's wish
    player: NotRequired[str]  # for that player's household
    former: FormerDocument | None


class SeatRequest(TypedDict):
    """Someone without proof says that a seat is theirs. The players and the asker are told."""

    request: int
    seat: int
    is_yours: bool
    obstacle: RefusalDocument | None  # why it cannot be approved now


class ShiftedSeat(CardsDocument):
    """The cards that a seat of this table would have in the rematch."""

    seat: int


class TableDocument(Situation):
    id: str
    version: int
    step: int
    seats: list[TableSeat]
    holds: list[int]
    sat_elsewhere: bool  # it holds them for another device of its household, and can still join
    is_host: bool
    options: Options
    pace: Pace
    days: int | None  # a slow game's clock, for each decision
    deadline: str | None  # in a slow game: from when the others may step in
    assisted: bool
    ending: Ending | None
    resigning_ends: bool
    can_undo: undo.UndoScope | None
    undo_seat: int | None
    timer: Timer | None
    waiting_for_engine: bool
    seat_requests: list[SeatRequest]
    rematches: int  # how often the seats have moved up since the first table
    next_table: str | None
    rematch_shift: list[ShiftedSeat]  # what `rematch` with `shift` changes; empty is no offer
    events: list[GameEvent | Notice]
    last_event: int
    seen: int  # the event of the last action that the caller was there for


def table_document(
    table: Table, viewpoint: Viewpoint, around: Circumstances, after: int = 0
) -> Work[TableDocument]:
    caller, holds = viewpoint.caller, viewpoint.caller.holds(table)
    viewer, hands = _viewer_and_hands(table, viewpoint, holds)
    # Once the table has ended everything is open, even where the rules' game could go on.
    view = table.sight.shown(table.current, viewer)
    if table.ending:
        view = View(table.current.position, table.current.winds, viewer)
    events: list[GameEvent | Notice] = []
    for some in in_slices(table.events[after:], 200):
        if events:
            yield
        events += [
            _event(table, event, view, viewpoint.screen) if isinstance(event, Played) else event
            for event in some
        ]
    acting = next((number for number in hands if table.awaits(number)), None)
    actor = None if acting is None else view if acting == viewer else table.current.view(acting)
    undos = ((found.scope, number) for number in hands if (found := undo.available(table, number)))
    can_undo, undo_seat = next(undos, (None, None))
    is_host = caller.is_host(table)
    next_table = None if around.rematch_deleted else table.next_table
    document: TableDocument = {
        **situation(view, actor, table.board_name),
        "id": table.id,
        "version": table.version,
        "step": table.step,
        "seats": [_seat(table, n, view, caller, holds, around) for n, _ in table.numbered],
        "holds": holds,
        "sat_elsewhere": bool(holds) and not caller.holds_here(table),
        "is_host": is_host,
        "options": table.options,
        "pace": table.pace,
        "days": table.days,
        "deadline": iso(deadline) if (deadline := pace.deadline(table)) else None,
        "assisted": table.assisted,
        "ending": table.ending,
        "resigning_ends": play.resigning_ends(table),
        "can_undo": can_undo,
        "undo_seat": undo_seat,
        "timer": around.moment.timer,
        "waiting_for_engine": around.waiting_for_engine,
        "seat_requests": [
            _request(table, caller, asked.request, asked.seat, asked.key, around)
            for asked in table.requests
            if holds or is_host or asked.key == caller.token
        ],
        "rematches": table.rematches,
        "next_table": next_table,
        "rematch_shift": [
            {"seat": number, **cards_document(cards)}
            for number, cards in opening.handicap_shift(table).items()
            if not next_table and opening.may_shift(table, caller)
        ],
        "events": events,
        "last_event": len(table.events),
        "seen": max((table.seat(number).seen for number in holds), default=0),
    }
    if viewpoint.screen and (holds or is_host) and not table.ending:
        for number, seat in enumerate(document["seats"], start=1):
            wait = seating.wait_for_bot(table, caller, number, around.moment)
            if math.isfinite(seconds := wait.seconds if wait else 0):
                seat["bot_wait"] = round(seconds, 3)
    if table.ending:
        document.update({"phase": "over", "is_over": True, "winner": table.winner, "moves_left": 0})
        document.update({"to_act": None, "mover": None, "front": None, "question": None})
    return document


def _viewer_and_hands(
    table: Table, viewpoint: Viewpoint, holds: list[int]
) -> tuple[int | None, list[int]]:
    """The viewer, and the seats for which the document offers actions."""
    if viewpoint.seat is not None:
        if viewpoint.seat not in holds:
            viewpoint.caller.need_seat(table, viewpoint.seat)
        return viewpoint.seat, [viewpoint.seat]
    playing = [number for number in holds if table.seat(number).by_person and viewpoint.screen]
    # Someone who lets a bot play for a while is still in front of the screen.
    if len(playing) == len(holds) == 1:
        return playing[0], playing
    # Several people share this screen, and they set up behind a curtain.
    return None, playing if table.phase == "play" else []


def _seat(
    table: Table, number: int, view: View, caller: Caller, holds: list[int], around: Circumstances
) -> TableSeat:
    seat = table.seats[number - 1]
    document: TableSeat = {
        **seat_document(view, number),  # type: ignore[typeddict-item]  # mypy wants every key
        "name": seat.name,
        "look": seat.look,
        "kind": seat.kind,
        "level": seat.level,
        "stand_in": seat.stand_in,
        "resigned": seat.resigned,
        "ready": seat.start is not None,
        "connected": number in around.moment.connected,
        "wins": seat.wins,
        "settings": seat.settings,
        "hints": around.has_engine and seat.settings.hints,
        "open_holder": seat.settings.open_holder,
        "hide_numbers": bool(seat.player and seat.player.hide_numbers),
        "former": None,
    }
    if number in holds:
        document["standing"] = seat.standing
        document["draft_revision"] = seat.draft.revision
        document["at_stake"] = stakes.is_at_stake(table, number)
        document["help_costs"] = stakes.help_costs(table, number)
    if seat.player and seat.player.household in (caller.key, caller.token):
        document["player"] = seat.player.id
    if number == view.viewer:
        document["start"] = seat.start
        document["draft"] = seat.draft.action
        document["then"] = table.sent if number == view.mover else ()
    if (former := table.formers.get(number)) and number not in holds:
        is_you = former.seat.member in caller.members(table)
        can_return = seating.may_reinstate(table, caller, number)
        if is_you or can_return:
            name, how = former.seat.name, former.how
            document["former"] = FormerDocument(
                name=name, how=how, is_you=is_you, can_return=can_return
            )
    return document


def _request(
    table: Table, caller: Caller, request: int, seat: int, key: str, around: Circumstances
) -> SeatRequest:
    obstacle = recovery.obstacle_to(table, caller, seat, around.moment)
    return {
        "request": request,
        "seat": seat,
        "is_yours": key == caller.token,
        "obstacle": refusal_document(obstacle) if obstacle else None,
    }


def _event(table: Table, played: Played, view: View, screen: bool) -> GameEvent:
    viewer = view.viewer
    event, options, winds = played.event, table.options, table.current.winds
    undone = not table.stands(played)
    seers = event.freed_seen_by if options.memory_aid else {event.mover}
    sees = event.mover in table.sight.open_holders or viewer in seers
    freed = winds[event.freed] if event.freed is not None and sees else None
    # After a take-back, the stone is shown only if the viewer still knows it.
    if freed and undone and not table.ending:
        assert event.freed is not None
        freed = table.sight.known(table.current, viewer).winds[event.freed]
    then = None
    if screen and played.position is view.position and not table.ending:
        then = view  # most documents have just this one event
    elif screen and not undone and played.n > len(table.events) - ACTED_OUT:
        game = Game(played.position, winds[: len(played.position.seen_by)])
        then = table.sight.shown(game, viewer)
    return event_document(played, viewer, freed, then, undone)
