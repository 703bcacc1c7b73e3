"""Reading a record: every action is played, so a record that opens is a legal game."""

import re
from dataclasses import replace
from itertools import takewhile

from goldener_drache.records.decoding import decode
from goldener_drache.records.errors import RecordError, at_line
from goldener_drache.records.record import Record, Resignation
from goldener_drache.records.tags import Tags
from goldener_drache.records.tokens import Token, tokens
from goldener_drache.rules.actions import MAX_PLAYERS
from goldener_drache.rules.board import Board
from goldener_drache.rules.errors import IllegalAction, NotationError
from goldener_drache.rules.game import MIN_PLAYERS, ROUND_LIMIT, Game
from goldener_drache.rules.text import quoted

# A game of five that runs into the default round limit has about 3,000 at the very most.
MAX_ACTIONS = 10_000
MAX_TAGS = 200


def read_record(data: bytes) -> Record:
    """The record in a file's bytes."""
    return parse_record(decode(data))


def parse_record(text: str) -> Record:
    """The record in a text, which may be a bare list of actions. A `Refusal` gives the line."""
    tags, body = _split(text)
    players = tags.number("Players", _count_starts(body), MIN_PLAYERS, MAX_PLAYERS)
    record = Record(
        Game.new(
            players, tags.board(), tags.number("RoundLimit", ROUND_LIMIT), tags.cards(players)
        ),
        names=tags.by_seat("Seat", players),
        levels=tags.by_seat("Level", players),
        board_name=tags.text("BoardName"),
        date=tags.date(),
        assisted=tags.flag("Assisted"),
        abandoned=tags.words("Result") == "abandoned",
        sight=tags.sight(players),
        rules=tags.number("Rules", 1),
        stood_in=tags.indexes("StoodIn"),
    )
    try:
        record = _play(record, body)
    except (NotationError, IllegalAction) as error:
        if isinstance(error, NotationError) and _is_board(text):
            raise RecordError("record_is_board", line=error.line) from None
        first = body[0]
        if not tags and error.line == first.line and not first.text.lower().startswith("start "):
            error.params["maybe_title"] = True
        raise
    _check_result(record, tags)
    return record


def _split(text: str) -> tuple[Tags, list[Token]]:
    tags = Tags()
    body: list[Token] = []
    tag_count = action_count = 0
    for token in tokens(text):
        tag_count += token.kind == "tag"
        action_count += token.kind == "action"
        if action_count > MAX_ACTIONS or tag_count > MAX_TAGS:
            raise RecordError("record_too_long", limit=MAX_ACTIONS, tags=MAX_TAGS, line=token.line)
        if token.kind != "tag":
            body.append(token)
        elif action_count:
            raise RecordError("record_tag_late", line=token.line)
        else:
            tags.add(token)
    if not tags and not action_count:
        raise RecordError("record_empty", line=1)
    return tags, body


def _count_starts(body: list[Token]) -> int:
    """The seats of a game that does not state them."""
    actions = (token.text.lower() for token in body if token.kind == "action")
    starts = sum(1 for _ in takewhile(lambda action: action.startswith("start"), actions))
    return min(max(starts, MIN_PLAYERS), MAX_PLAYERS)


def _play(record: Record, body: list[Token]) -> Record:
    game = record.game
    resignations: list[Resignation] = []
    comments: dict[int, list[str]] = {}
    for kind, text, line, _ in body:
        played = len(game.position.events)
        with at_line(line):
            if kind == "comment":
                if text:
                    comments.setdefault(played - 1, []).append(text)
            elif game.is_over or any(one.winner(game.players) for one in resignations):
                raise IllegalAction("game_over")
            elif kind == "turn":
                _check_turn(game, text)
            elif text.lower().startswith("resign"):
                resignations.append(Resignation(_resigner(text, game, resignations), played))
            else:
                game = game.play(text)
    joined = {index: " ".join(texts) for index, texts in comments.items()}
    return replace(record, game=game, resignations=tuple(resignations), comments=joined)


def _check_turn(game: Game, found: str) -> None:
    if game.mover is None:
        raise IllegalAction("must_set_up", seat=game.to_act)
    if found != (expected := f"{game.round}.{game.mover}"):
        raise RecordError("record_wrong_turn", found=found, expected=expected)


def _resigner(text: str, game: Game, earlier: list[Resignation]) -> int:
    if not (match := re.fullmatch(r"resign\s+([0-9])", text.lower())):
        raise RecordError("record_bad_resign", text=quoted(text))
    seat = int(match[1])
    if not 1 <= seat <= game.players:
        raise RecordError("record_no_seat", seat=seat, players=game.players)
    if any(resignation.seat == seat for resignation in earlier):
        raise RecordError("record_resigned_twice", seat=seat)
    return seat


def _check_result(record: Record, tags: Tags) -> None:
    """A result that the actions do not reach shows that lines were lost."""
    if (stated := tags.words("Result")) not in ("", "*", "unfinished", record.result):
        line = tags.line("Result")
        raise RecordError(
            "record_wrong_result", found=quoted(stated), expected=record.result, line=line
        )


def _is_board(text: str) -> bool:
    try:
        Board.parse(text)
    except NotationError:
        return False
    return True
