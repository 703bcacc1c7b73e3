"""A game in words. Names and comments are made printable here."""

from collections.abc import Iterator, Sequence

from goldener_drache.boards import NAMES, built_in_board
from goldener_drache.records import Record
from goldener_drache.rules.actions import ALLOW
from goldener_drache.rules.events import Event
from goldener_drache.rules.text import printable, quoted, split_lines


def names(record: Record) -> list[str]:
    """What to call each seat. Seats of one name get their numbers."""
    given = [
        quoted((name or "").strip() or level or f"Seat {seat}")
        for seat, (name, level) in enumerate(zip(record.names, record.levels, strict=True), 1)
    ]
    return [
        f"{name} {seat}" if given.count(name) > 1 else name for seat, name in enumerate(given, 1)
    ]


def heading(record: Record) -> Iterator[str]:
    facts = [f"{record.game.players} players", _board_name(record)]
    facts += [str(record.date)] if record.date else []
    facts += ["assisted"] if record.assisted else []
    yield "Goldener Drache: " + ", ".join(facts)
    for seat, (name, level) in enumerate(zip(record.names, record.levels, strict=True), start=1):
        if level:
            name = f"{name} ({level} bot)" if name and name != level else f"{level} (bot)"
        if name:
            yield f"Seat {seat}: {printable(name)}"
    for seat, (storms, lightning) in record.game.cards.items():
        yield f"House rule: seat {seat} starts with storm {storms}, lightning {lightning}"


def story(record: Record) -> Iterator[str]:
    """The whole game, secrets and comments included."""
    called = names(record)
    yield from _asides(record, -1)
    shown = None
    events = record.game.position.events
    for index, (event, action) in enumerate(zip(events, record.actions, strict=True)):
        if (turn := (event.round, event.mover)) != shown:
            yield f"Round {event.round}, {called[event.mover - 1]}" if event.mover else "Set-up"
            shown = turn
        yield f"  {action:9}  {sentence(event, called)}"
        yield from _asides(record, index)


def sentence(event: Event, called: Sequence[str]) -> str:
    """What everyone saw."""
    actor = called[event.seat - 1]
    flight = f"{event.wind} from {event.source} to {event.target}"
    match event.kind:
        case "start":
            return f"{actor} sets up on {event.target}."
        case "storm":
            return f"{actor} plays a storm: five moves in this turn."
        case "pass":
            return f"{actor} passes, and shows {event.wind}."
        case "lay":
            return f"{actor} lays {event.wind} on {event.target}, next to dragon {event.dragon}."
        case "veto":
            return f"{actor} plays lightning: dragon {event.dragon} stays on {event.source}."
        case "fly" if event.action == ALLOW:
            return f"{actor} allows it: dragon {event.dragon} flies {flight}."
        case "fly":
            return f"{actor} flies dragon {event.dragon} {flight}."


def resignation(record: Record, seat: int) -> str:
    sequel = ", and a bot takes the seat" if record.game.players > 2 else ""
    return f"{names(record)[seat - 1]} resigns{sequel}."


def result(record: Record) -> str:
    text = f"Result: {record.result}"
    if record.winner and (record.names[record.winner - 1] or record.levels[record.winner - 1]):
        return f"{text} ({names(record)[record.winner - 1]})"
    return f"{text} at the round limit" if record.ending == "round_limit" else text


def _board_name(record: Record) -> str:
    board = record.game.board
    if board == board.classic():
        return "the classic board (a reconstruction)"
    built_in = (name for board_id, name in NAMES.items() if built_in_board(board_id) == board)
    if name := record.board_name or next(built_in, None):
        return f"the board {quoted(name)}"
    return f"a board of {board.width} by {board.height}"


def _asides(record: Record, index: int) -> Iterator[str]:
    if comment := record.comments.get(index):
        yield from (f"    | {printable(line)}" for line in split_lines(comment))
    for seat, after in record.resignations:
        if after == index + 1:
            yield f"  {f'resign {seat}':9}  {resignation(record, seat)}"
