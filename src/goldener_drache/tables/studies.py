"""Positions that change no table: previews, replays, and games tried out action by action."""

from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Literal, TypedDict

from goldener_drache.bots.race import allowed
from goldener_drache.records import Ending, Record
from goldener_drache.rules import legality
from goldener_drache.rules.actions import ALLOW, parse_action
from goldener_drache.rules.game import Game, View
from goldener_drache.rules.position import Position
from goldener_drache.tables.errors import Invalid
from goldener_drache.tables.handicaps import CardsDocument
from goldener_drache.tables.history import Played, retrace
from goldener_drache.tables.positions import (
    BoardDocument,
    GameEvent,
    PositionDocument,
    event_document,
    position_document,
)
from goldener_drache.work import Work, in_slices

Viewer = Literal[1, 2, 3, 4, 5, "all"]


class Study(PositionDocument):
    """A position, and the events that led to it."""

    events: list[GameEvent]


class ResignationDocument(TypedDict):
    seat: int
    after: int  # the number of actions that had been played


class Replay(TypedDict):
    players: int
    board: BoardDocument
    round_limit: int
    cards: list[CardsDocument]
    names: Sequence[str | None]
    levels: Sequence[str | None]
    looks: Sequence[int]  # by seat
    hide_numbers: Sequence[bool]  # by seat: its player's wish
    actions: list[str]
    comments: dict[str, str]  # by the index of the action that they follow
    winner: int | None
    ending: Ending | None
    assisted: bool
    memory_aid: bool
    open_holders: list[int]  # the seats whose holders everyone saw
    stood_in: list[int]  # the actions that the computer played in a person's place
    resignations: list[ResignationDocument]
    start: PositionDocument
    events: list[GameEvent]


def preview(view: View, actions: Sequence[str], board_name: str | None) -> Study:
    """Ghost moves within the viewer's turn, if nobody vetoes. A freed stone stays unseen."""
    seat = view.viewer
    if seat is None or seat != view.mover:
        raise Invalid("not_your_turn", seat=seat)
    if view.to_act != seat and (laid := view.winds[view.position.front]):
        view = View(view.position.after(ALLOW, laid), view.winds, seat)
    events = []
    for place, action in enumerate(map(parse_action, actions)):
        if not _moves(view):
            raise Invalid("beyond_turn")
        wind = view.winds[view.position.front]
        assert wind is not None, "a turn has no more moves than a holder has stones"
        if refusal := legality.refusal(view.position, wind, action):
            raise refusal
        before, view = view.position, View(allowed(view.position, action, wind), view.winds, seat)
        ghost = _event(Played.between(before, view.position, place + 1, place, "person"), view)
        ghost["seat"], ghost["action"] = seat, str(action)
        events.append(ghost)
    return {**position_document(view, view if _moves(view) else None, board_name), "events": events}


def tried(new: Game, actions: Sequence[str], viewer: Viewer | None, after: int) -> Work[Study]:
    """The position after these actions. The asker sent the starts, so nothing is secret."""
    if isinstance(viewer, int) and viewer > new.players:
        raise Invalid("no_such_seat", seat=viewer)

    def see(game: Game) -> View:
        return _everything(game) if viewer == "all" else game.view(viewer)

    game, line = yield from retrace(new, actions)
    events = yield from _events(game, line[after:], see)
    acts = game.to_act is not None and viewer in ("all", game.to_act)
    return {
        **position_document(see(game), game.view(game.to_act) if acts else None),
        "events": events,
    }


def imagined(view: View, positions: Sequence[Position]) -> list[GameEvent]:
    """The events that lead from this view through these positions. They show no new stone."""
    befores = [view.position, *positions]
    return [
        _event(
            Played.between(before, after, place + 1, place, "person"),
            View(after, view.winds, view.viewer),
        )
        for place, (before, after) in enumerate(pairwise(befores), len(view.position.events))
    ]


def replay(
    record: Record, looks: Sequence[int] = (), hide_numbers: Sequence[bool] = ()
) -> Work[Replay]:
    game, actions, players = record.game, record.actions, record.game.players
    new = game.restarted()
    set_up, _ = yield from retrace(new, actions[:players])
    _, line = yield from retrace(new, actions)
    start = position_document(_everything(set_up), None, record.board_name)
    return {
        "players": players,
        "board": start["board"],
        "round_limit": game.round_limit,
        "cards": start["cards"],
        "names": record.names,
        "levels": record.levels,
        "looks": looks or list(range(1, players + 1)),
        "hide_numbers": hide_numbers or [False] * players,
        "actions": actions,
        "comments": {str(index): comment for index, comment in record.comments.items()},
        "winner": record.winner,
        "ending": record.ending,
        "assisted": record.assisted,
        "memory_aid": record.sight.memory_aid,
        "open_holders": sorted(record.sight.open_holders),
        "stood_in": sorted(record.stood_in),
        "resignations": [{"seat": seat, "after": after} for seat, after in record.resignations],
        "start": start,
        "events": (yield from _events(game, line[players:], _everything)),
    }


def _events(
    game: Game, line: Sequence[Played], see: Callable[[Game], View]
) -> Work[list[GameEvent]]:
    events: list[GameEvent] = []
    for some in in_slices(line):
        if events:
            yield
        for played in some:
            then = Game(played.position, game.winds[: len(played.position.seen_by)])
            events.append(_event(played, see(then)))
    return events


def _event(played: Played, then: View) -> GameEvent:
    freed = played.event.freed
    return event_document(played, then.viewer, None if freed is None else then.winds[freed], then)


def _everything(game: Game) -> View:
    return View(game.position, game.winds, None)


def _moves(view: View) -> bool:
    return view.mover is not None and view.viewer == view.mover == view.to_act
