"""Positions that commit nothing: previews, replays, and games tried out action by action."""

from collections.abc import Sequence
from typing import Literal

from goldener_drache.bots.race import allowed
from goldener_drache.records import Record
from goldener_drache.rules import legality
from goldener_drache.rules.actions import parse_action
from goldener_drache.rules.game import Game, View
from goldener_drache.tables.errors import Invalid
from goldener_drache.tables.history import Played, retraced, rewound
from goldener_drache.tables.positions import Document, event_document, position_document
from goldener_drache.tables.sight import everything


def preview(view: View, actions: Sequence[str], board_name: str | None) -> Document:
    """Ghost moves within the viewer's turn, if nobody vetoes. A freed stone stays unseen."""
    if not _moves(view):
        raise Invalid("not_your_turn", seat=view.viewer)
    events = []
    for n, action in enumerate(map(parse_action, actions), start=1):
        if not _moves(view):
            raise Invalid("beyond_turn")
        wind = view.winds[view.position.front]
        assert wind is not None, "a turn has no more moves than a holder has stones"
        if refusal := legality.refusal(view.position, wind, action):
            raise refusal
        before, view = view, View(allowed(view.position, action, wind), view.winds, view.viewer)
        played = Played.between(before, view, n)
        ghost = event_document(played, view, sees_freed=True)
        events.append(ghost | {"seat": view.viewer, "action": str(action)})
    return position_document(view, view if _moves(view) else None, board_name) | {"events": events}


def tried(
    game: Game, actions: Sequence[str], viewer: int | Literal["all"] | None, after: int
) -> Document:
    """The position after these actions. The asker sent the starts, so nothing is secret."""
    if isinstance(viewer, int) and not 1 <= viewer <= game.players:
        raise Invalid("no_such_seat", seat=viewer)
    line = []
    for later, played in retraced(game, actions):
        game = later
        line.append(played)
    view = everything(game) if viewer == "all" else game.view(viewer)
    acts = game.to_act is not None and viewer in ("all", game.to_act)
    events = [
        event_document(played, view, viewer == "all" or viewer in played.event.freed_seen_by)
        for played in line[after:]
    ]
    return position_document(view, game.view(game.to_act) if acts else None) | {"events": events}


def replay(record: Record) -> Document:
    game, actions = record.game, record.actions
    view = everything(game)
    events = [
        event_document(played, view, sees_freed=True) | {"index": played.n - 1}
        for _, played in retraced(rewound(game, 0), actions)
        if played.event.kind != "start"
    ]
    start = position_document(everything(rewound(game, game.players)), None, record.board_name)
    return {
        "players": game.players,
        "board": start["board"],
        "round_limit": game.round_limit,
        "names": record.names,
        "levels": record.levels,
        "actions": actions,
        "comments": dict(record.comments),
        "winner": record.winner,
        "ending": record.ending,
        "assisted": record.assisted,
        "start": start,
        "events": events,
    }


def _moves(view: View) -> bool:
    return view.mover is not None and view.viewer == view.mover == view.to_act
