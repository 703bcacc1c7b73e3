"""Writing a record."""

from collections.abc import Iterator
from itertools import groupby

from goldener_drache.records.escapes import escape
from goldener_drache.records.record import FORMAT_NAME, Record


def write_record(record: Record) -> str:
    """The text of a record file. Save it as UTF-8."""
    tags = [_tag(name, str(value)) for name, value in _tags(record) if value is not None]
    return "\n".join([*tags, "", *_lines(record)]).rstrip() + "\n"


def _tag(name: str, value: str) -> str:
    escaped = escape(value, delimiters='"')
    return f'[{name} "{escaped}"]'


def _tags(record: Record) -> Iterator[tuple[str, object]]:
    game = record.game
    yield "Format", f"{FORMAT_NAME} {record.format}"
    yield "Rules", record.rules
    yield "Date", record.date and record.date.isoformat()[:10]  # a datetime is a date too
    yield "Players", game.players
    for seat, (name, level) in enumerate(zip(record.names, record.levels, strict=True), start=1):
        yield f"Seat{seat}", name
        yield f"Level{seat}", level
        if cards := game.cards.get(seat):
            yield f"Storms{seat}", cards.storms
            yield f"Lightning{seat}", cards.lightning
    yield "RoundLimit", game.round_limit
    yield "BoardName", record.board_name
    # Even the classic board is written out: a later release may correct the reconstruction.
    for row in str(game.board).split("\n"):
        yield "Row", row
    open_holders = sorted(record.sight.open_holders)
    if len(open_holders) == game.players:
        yield "OpenHolders", "yes"
    else:
        yield from ((f"OpenHolder{seat}", "yes") for seat in open_holders)
    yield "MemoryAid", None if record.sight.memory_aid else "no"
    stood_in = sorted(record.stood_in - record.after_resigning)
    yield "StoodIn", " ".join(str(index + 1) for index in stood_in) or None
    yield "Assisted", "yes" if record.assisted else None
    yield "Result", record.result


def _lines(record: Record) -> Iterator[str]:
    """One line for each set-up and each turn."""
    yield from _comment(record, -1)
    yield from _resignations(record, 0)
    actions, events = record.actions, record.game.position.events
    turns = groupby(
        range(len(events)), lambda i: (events[i].round, events[i].mover or events[i].seat)
    )
    for (round_, mover), indexes in turns:
        entries = []
        for index in indexes:
            entries.append(" ".join([actions[index], *_comment(record, index)]))
            entries += _resignations(record, index + 1)
        yield (f"{round_}.{mover} " if round_ else "") + "; ".join(entries)


def _comment(record: Record, index: int) -> list[str]:
    text = record.comments.get(index)
    return ["{" + escape(text, delimiters="{}") + "}"] if text else []


def _resignations(record: Record, after: int) -> list[str]:
    return [f"resign {seat}" for seat, when in record.resignations if when == after]
