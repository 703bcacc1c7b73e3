"""A view and its events as documents. Nothing here ever sees a whole game."""

from collections.abc import Sequence
from functools import cache
from typing import Literal, NotRequired, TypedDict

from goldener_drache.bots.race import setback
from goldener_drache.rules import legality
from goldener_drache.rules.actions import MOVES, PASS, STORM
from goldener_drache.rules.board import Board, Field
from goldener_drache.rules.events import Kind
from goldener_drache.rules.game import View
from goldener_drache.rules.position import Position
from goldener_drache.rules.stones import Wind, origin_of
from goldener_drache.tables.entries import By
from goldener_drache.tables.errors import RefusalDocument, refusal_document
from goldener_drache.tables.handicaps import CardsDocument, cards_document
from goldener_drache.tables.history import Played
from goldener_drache.tables.questions import NextStone, next_stone
from goldener_drache.tables.table import Phase


class StoneDocument(TypedDict):
    id: int
    wind: Wind | None
    origin: int


class SeatDocument(TypedDict):
    """What a seat has on the table. Before its set-up it has only cards."""

    seat: int
    field: str | None
    flights: int | None
    under: StoneDocument | None
    holder: list[StoneDocument]
    storms: int
    lightning: int


class Flight(TypedDict):
    dragon: int
    source: str
    target: str | None  # None is off the board
    gold: bool
    flights: tuple[int, int] | None  # to gold, before and after


class Question(Flight):
    """What the laid stone would do to the dragon of the seat that is asked."""

    wind: Wind
    way: Literal["further", "level", "nearer"]  # from or to gold
    next_stone: NextStone | None  # only if the viewer sees that stone


class Choice(Flight):
    """What the front stone would do to one dragon."""

    action: str
    refusal: RefusalDocument | None


class TurnDocument(TypedDict):
    phase: Phase
    round: int
    to_act: int | None
    mover: int | None
    moves_left: int
    stormed: bool
    front: Wind | None
    question: Question | None


class BoardDocument(TypedDict):
    name: str | None
    rows: Sequence[str]


class Situation(TurnDocument):
    """All of a position but its seats, to which a table has more to add."""

    players: int
    board: BoardDocument
    round_limit: int
    cards: list[CardsDocument]  # what each seat started with
    winner: int | None
    is_over: bool
    viewer: int | None
    acting: int | None  # the seat whose actions and choices these are
    legal_actions: Sequence[str]
    choices: list[Choice]
    refusals: dict[Literal["pass", "storm"], RefusalDocument]


class PositionDocument(Situation):
    seats: list[SeatDocument]


class GameEvent(TypedDict):
    n: int
    index: int  # among the game's actions
    kind: Kind
    seat: int
    action: str
    round: int
    mover: int | None
    dragon: int | None
    stone: StoneDocument | None
    source: str | None
    target: str | None
    flights: tuple[int, int] | None  # the dragon's to gold, from the source and from the target
    freed: StoneDocument | None
    by: By
    undone: bool
    then: TurnDocument
    seats: NotRequired[list[SeatDocument]]  # those that it changed, as they were right after it


def position_document(
    view: View, actor: View | None, board_name: str | None = None
) -> PositionDocument:
    seats = [seat_document(view, number) for number in range(1, view.players + 1)]
    return {**situation(view, actor, board_name), "seats": seats}


def situation(view: View, actor: View | None, board_name: str | None) -> Situation:
    """`actor` is the view of a seat that can act. Only the front stone is taken from it."""
    position = view.position
    document: Situation = {
        **_turn(position, view, actor or view),
        "players": position.players,
        "board": {"name": board_name, "rows": position.board.rows},
        "round_limit": position.round_limit,
        "cards": list(map(cards_document, position.starting_cards)),
        "winner": position.winner,
        "is_over": position.is_over,
        "viewer": view.viewer,
        "acting": actor.viewer if actor else None,
        "legal_actions": [],
        "choices": [],
        "refusals": {},
    }
    if actor and position.in_setup:
        document["legal_actions"] = _starts(actor.viewer)
    elif actor and (wind := document["front"]):
        document["legal_actions"] = [str(a) for a in legality.legal_actions(position, wind)]
        if not position.turn.asked:
            document["choices"] = [_choice(position, wind, n + 1) for n in range(position.players)]
            if refusal := legality.refusal(position, wind, PASS):
                document["refusals"]["pass"] = refusal_document(refusal)
            if refusal := legality.refusal(position, wind, STORM):
                document["refusals"]["storm"] = refusal_document(refusal)
    return document


def seat_document(view: View, number: int) -> SeatDocument:
    places, winds = view.position.places, view.winds
    place = places[number - 1] if number <= len(places) else None
    cards = place or view.position.starting_cards[number - 1]
    return {
        "seat": number,
        "field": _name(place.field) if place else None,
        "flights": view.board.flights_to_gold(place.field) if place else None,
        "under": _stone(place.under, winds[place.under]) if place else None,
        "holder": [_stone(stone, winds[stone]) for stone in place.holder] if place else [],
        "storms": cards.storms,
        "lightning": cards.lightning,
    }


def event_document(
    played: Played, viewer: int | None, freed: Wind | None, then: View | None, undone: bool = False
) -> GameEvent:
    """`freed` is that stone's wind, if the viewer saw it. `then` is their view after the event."""
    event, to_gold = played.event, played.position.board.flights_to_gold
    source, target = event.source, event.target
    # A standing answer is its owner's business.
    private = played.by == "standing" and viewer != event.seat
    document: GameEvent = {
        "n": played.n,
        "index": played.place,
        "kind": event.kind,
        "seat": event.seat,
        "action": str(event.action),
        "round": event.round,
        "mover": event.mover,
        "dragon": event.dragon,
        "stone": None if event.stone is None else _stone(event.stone, event.wind),
        "source": _name(source),
        "target": _name(target),
        "flights": (to_gold(source), to_gold(target)) if source and target else None,
        "freed": None if event.freed is None else _stone(event.freed, freed),
        "by": "person" if private else played.by,
        "undone": undone,
        "then": _turn(played.position, then, then),
    }
    if then:
        changed = sorted({event.mover or event.seat, event.dragon or event.seat})
        document["seats"] = [seat_document(then, number) for number in changed]
    return document


def _turn(position: Position, view: View | None, actor: View | None) -> TurnDocument:
    turn, in_setup = position.turn, position.in_setup
    moving = not (in_setup or position.is_over)
    laid = position.events[-1] if turn.asked else None
    question: Question | None = None
    if laid and laid.dragon and laid.source and laid.wind:
        lost = setback(position)
        question = {
            **_flight(position.board, laid.dragon, laid.source, laid.wind),
            "wind": laid.wind,
            "way": "further" if lost > 0 else "nearer" if lost < 0 else "level",
            "next_stone": next_stone(view) if view else None,
        }
    return {
        "phase": "play" if moving else "setup" if in_setup else "over",
        "round": 0 if in_setup else turn.round,
        "to_act": position.to_act,
        "mover": turn.mover if moving else None,
        "moves_left": 0 if in_setup else turn.moves_left,
        "stormed": turn.stormed,
        "front": actor.winds[position.front] if actor and moving else None,
        "question": question,
    }


def _choice(position: Position, wind: Wind, dragon: int) -> Choice:
    refusal = legality.refusal(position, wind, MOVES[dragon])
    return {
        **_flight(position.board, dragon, position.places[dragon - 1].field, wind),
        "action": str(MOVES[dragon]),
        "refusal": refusal_document(refusal) if refusal else None,
    }


def _flight(board: Board, dragon: int, source: Field, wind: Wind) -> Flight:
    target = source.towards(wind)
    lands = board.can_land(target)
    return {
        "dragon": dragon,
        "source": str(source),
        "target": _name(target) if target in board.symbols else None,
        "gold": board.is_gold(target),
        "flights": (board.flights_to_gold(source), board.flights_to_gold(target))
        if lands
        else None,
    }


# The next three are cached, and so shared between documents: nobody changes what they return.


@cache
def _stone(stone: int, wind: Wind | None) -> StoneDocument:
    return {"id": stone, "wind": wind, "origin": origin_of(stone)}


@cache
def _name(field: Field | None) -> str | None:
    return None if field is None else str(field)


@cache
def _starts(seat: int) -> tuple[str, ...]:
    return tuple(map(str, legality.legal_starts(seat)))
