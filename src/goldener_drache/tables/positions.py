"""A view and its events as JSON documents. Nothing here ever sees a whole game."""

from functools import cache
from typing import Any

from goldener_drache.rules import legality
from goldener_drache.rules.actions import MOVES, PASS, STORM
from goldener_drache.rules.board import Board, Field
from goldener_drache.rules.errors import Refusal
from goldener_drache.rules.game import View
from goldener_drache.rules.position import CARDS, Position
from goldener_drache.rules.stones import Wind, origin_of
from goldener_drache.tables.history import Played, Then

Document = dict[str, Any]


def position_document(view: View, actor: View | None, board_name: str | None = None) -> Document:
    """`actor` is the view of a seat that can act. Only its front stone and choices are used."""
    position = view.position
    front = (actor or view).winds[position.front] if view.mover else None
    document = {
        "players": view.players,
        "board": {"name": board_name, "rows": view.board.rows},
        "round_limit": view.round_limit,
        "phase": "setup" if position.in_setup else "over" if view.is_over else "play",
        **Then.of(view)._asdict(),
        "winner": view.winner,
        "is_over": view.is_over,
        "viewer": view.viewer,
        "seats": [_seat(view, number) for number in range(1, view.players + 1)],
        "front": front,
        "question": _question(position) if position.turn.asked else None,
        "acting": actor and actor.viewer,
        "legal_actions": [],
        "choices": [],
        "refusals": {},
    }
    if actor and position.in_setup:
        document["legal_actions"] = _starts(actor.viewer)
    elif actor and front:
        document |= _decision(position, front)
    return document


def event_document(played: Played, view: View, sees_freed: bool) -> Document:
    event = played.event
    freed = event.freed
    # A standing answer is its owner's business.
    private = played.by == "standing" and view.viewer != event.seat
    return {
        "n": played.n,
        "kind": event.kind,
        "seat": event.seat,
        "action": str(event.action),
        "round": event.round,
        "mover": event.mover,
        "dragon": event.dragon,
        "stone": None if event.stone is None else _stone(event.stone, event.wind),
        "source": _name(event.source),
        "target": _name(event.target),
        "freed": None
        if freed is None
        else _stone(freed, view.winds[freed] if sees_freed else None),
        "by": "person" if private else played.by,
        "then": played.then._asdict(),
    }


def refusal_document(refusal: Refusal) -> Document:
    return {"code": refusal.code, "params": refusal.params, "message": str(refusal)}


def _seat(view: View, number: int) -> Document:
    places = view.position.places
    if number > len(places):
        nothing = dict.fromkeys(["field", "flights", "under"])
        return {"seat": number, **nothing, "storms": CARDS, "lightning": CARDS, "holder": []}
    place, winds = places[number - 1], view.winds
    return {
        "seat": number,
        "field": _name(place.field),
        "flights": view.board.flights_to_gold(place.field),
        "under": _stone(place.under, winds[place.under]),
        "storms": place.storms,
        "lightning": place.lightning,
        "holder": [_stone(stone, winds[stone]) for stone in place.holder],
    }


def _question(position: Position) -> Document:
    laid = position.events[-1]
    return {"dragon": laid.dragon, "wind": laid.wind} | _flight(
        position.board, laid.source, laid.target
    )


def _decision(position: Position, wind: Wind) -> Document:
    legal = [str(action) for action in legality.legal_actions(position, wind)]
    if position.turn.asked:
        return {"legal_actions": legal}
    refusals = {
        str(action): refusal_document(refusal)
        for action in (PASS, STORM)
        if (refusal := legality.refusal(position, wind, action))
    }
    choices = [_choice(position, wind, dragon) for dragon in range(1, position.players + 1)]
    return {"legal_actions": legal, "choices": choices, "refusals": refusals}


def _choice(position: Position, wind: Wind, dragon: int) -> Document:
    source = position.places[dragon - 1].field
    target = source.towards(wind)
    refusal = legality.refusal(position, wind, MOVES[dragon])
    return {
        "dragon": dragon,
        "action": str(MOVES[dragon]),
        **_flight(position.board, source, target if target in position.board.symbols else None),
        "refusal": refusal and refusal_document(refusal),
    }


def _flight(board: Board, source: Field | None, target: Field | None) -> Document:
    lands = source and target and board.can_land(target)
    return {
        "source": _name(source),
        "target": _name(target),
        "gold": target is not None and board.is_gold(target),
        "flights": [board.flights_to_gold(f) for f in (source, target) if f] if lands else None,
    }


# The next three are cached, and so shared between documents: nobody changes what they return.


@cache
def _stone(stone: int, wind: Wind | None) -> Document:
    return {"id": stone, "wind": wind and wind.value, "origin": origin_of(stone)}


@cache
def _name(field: Field | None) -> str | None:
    return field and str(field)


@cache
def _starts(seat: int) -> tuple[str, ...]:
    return tuple(map(str, legality.legal_starts(seat)))
