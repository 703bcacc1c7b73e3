"""The table document: what one caller may know of a table."""

from typing import NamedTuple

from goldener_drache.rules.game import View
from goldener_drache.tables import sight, undo
from goldener_drache.tables.callers import Caller
from goldener_drache.tables.history import Played
from goldener_drache.tables.live import LiveTable
from goldener_drache.tables.positions import Document, event_document, position_document
from goldener_drache.tables.table import Table

_ENDED: Document = {
    **dict.fromkeys(["to_act", "mover", "front", "question"]),
    "phase": "over",
    "is_over": True,
    "moves_left": 0,
}


class Outlook(NamedTuple):
    """Whose document is wanted: a seat's, a spectator's, or what the caller's screen may show."""

    caller: Caller
    seat: int | None = None
    screen: bool = False


def table_document(live: LiveTable, outlook: Outlook, after: int = 0) -> Document:
    table, caller = live.table, outlook.caller
    holds = caller.holds(table)
    viewer, hands = _point_of_view(table, outlook, holds)
    view = sight.known(table, viewer)
    acting = next((number for number in hands if table.awaits(number)), None)
    actor = None if acting is None else view if acting == viewer else table.game.view(acting)
    document = position_document(sight.shown(table, view), actor, table.board_name)
    if table.ending:
        document |= _ENDED
    connected = live.connected
    for (number, seat), part in zip(table.numbered, document["seats"], strict=True):
        part |= {
            "name": seat.name,
            "kind": seat.kind,
            "level": seat.level,
            "stand_in": seat.stand_in,
            "resigned": seat.resigned,
            "ready": seat.start is not None,
            "connected": number in connected,
            "wins": seat.wins,
        }
        if number in holds:
            part["standing"] = seat.standing
        if number == viewer:
            part["start"] = seat.start
    undos = ((found.scope, number) for number in hands if (found := undo.available(table, number)))
    can_undo, undo_seat = next(undos, (None, None))
    timer = live.clocks.reading()
    return document | {
        "id": table.id,
        "version": table.version,
        "step": table.step,
        "holds": holds,
        "is_host": caller.is_host(table),
        "options": table.options._asdict(),
        "assisted": table.assisted,
        "winner": table.winner,
        "ending": table.ending,
        "can_undo": can_undo,
        "undo_seat": undo_seat,
        "timer": timer and timer._asdict(),
        "waiting_for_engine": live.waiting_for_engine,
        "next_table": table.next_table,
        "events": [
            _event(table, event, view) if isinstance(event, Played) else event
            for event in table.events[after:]
        ],
        "last_event": len(table.events),
    }


def _point_of_view(
    table: Table, outlook: Outlook, holds: list[int]
) -> tuple[int | None, list[int]]:
    """The viewer, and the seats for which the document offers actions."""
    if outlook.seat is not None:
        if outlook.seat not in holds:
            outlook.caller.need_seat(table, outlook.seat)
        return outlook.seat, [outlook.seat]
    playing = [number for number in holds if table.seat(number).by_person and outlook.screen]
    # Someone who lets a bot play for a while is still in front of the screen.
    if len(playing) == len(holds) == 1:
        return playing[0], playing
    # Several people share this screen, and they set up behind a curtain.
    return None, playing if table.phase == "play" else []


def _event(table: Table, played: Played, view: View) -> Document:
    event, options = played.event, table.options
    seers = event.freed_seen_by if options.memory_aid else {event.mover}
    return event_document(played, view, options.open_holders or view.viewer in seers)
