"""The backup file: one JSON object a line. docs/formats.md describes it.

It holds no digest of any secret, since a seat's code follows from one. It only says which members
its owner was, and whoever restores it becomes those. Of the players, it has only its owner's.
"""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence, Set
from dataclasses import dataclass, field, replace
from typing import Annotated, Any, Generic, TypeVar

from goldener_drache.records.reader import MAX_ACTIONS
from goldener_drache.rules.actions import MAX_PLAYERS
from goldener_drache.tables import entries, limits, loading, tokens
from goldener_drache.tables.callers import Caller
from goldener_drache.tables.drawings import Drawing
from goldener_drache.tables.entries import Logged, Number
from goldener_drache.tables.errors import Conflict, Invalid
from goldener_drache.tables.parsing import Length, parse
from goldener_drache.tables.seats import SeatedPlayer
from goldener_drache.tables.table import Table
from goldener_drache.work import Work, in_slices

FORMAT_NAME = "goldener-drache-backup"
FORMAT_VERSION = 2  # the newest. A backup without players is still written as 1
_LINE_BYTES = 2_000_000
_MOST_ENTRIES = limits.LOG_ENTRIES + MAX_ACTIONS

Progress = Annotated[dict[str, Any], Length(1000)]  # the page's own, and only carried along
T = TypeVar("T")


@dataclass
class Backup(Generic[T]):
    tables: list[T] = field(default_factory=list)
    boards: list[Drawing] = field(default_factory=list)
    # These two as JSON values, which are for the package `players` to read.
    players: list[object] = field(default_factory=list)
    results: list[object] = field(default_factory=list)
    progress: Progress = field(default_factory=dict)


@dataclass(frozen=True)
class _TableLine:
    table: limits.Word
    members: Annotated[list[Number], Length(MAX_PLAYERS + 1)]
    entries: Number  # the lines that follow


def own_members(table: Table, keys: Set[str]) -> set[int] | None:
    """The members that these keys are, or None if the table has another player's secrets."""
    returning = [] if table.ending else [f.seat for f in table.formers.values() if f.how != "moved"]
    seats = [*table.seats, *returning]
    present = {table.host, *(seat.member for seat in seats if seat.member is not None)}
    own = {grant.member for grant in table.grants if grant.digest in keys} & present
    return own if own and (table.ending or own == present) else None


def table_lines(
    table_id: str, members: Set[int], keys: Set[str], texts: Sequence[str]
) -> Work[list[str]]:
    households = dict.fromkeys(keys, "")
    lines = [json.dumps(vars(_TableLine(table_id, sorted(members), len(texts))))]
    for some in in_slices(texts):
        lines += [
            entries.encode(_without_digests(entries.decode(text), households)) for text in some
        ]
        yield
    return lines


def write(backup: Backup[list[str]]) -> Work[str]:
    """Each of its tables is given as its `table_lines`."""
    version = FORMAT_VERSION if backup.players or backup.results else 1
    lines = [json.dumps({"format": FORMAT_NAME, "version": version, "progress": backup.progress})]
    for kind, items in (
        ("board", backup.boards),
        ("player", backup.players),
        ("result", backup.results),
    ):
        for some in in_slices(items):
            lines += [json.dumps({kind: item}, default=vars) for item in some]
            yield
    lines += [line for table in backup.tables for line in table]
    return "\n".join([*lines, json.dumps({"end": len(lines)}), ""])


def read(
    data: bytes, caller: Caller, keep: Callable[[Table, list[Logged]], Work[T]]
) -> Work[Backup[T]]:
    """All of the file, with its tables given to this caller, or a refusal.

    Only what `keep` makes of each table is kept: the tables themselves would fill the memory.
    """
    yield
    lines = [line for line in data.splitlines() if line.strip()]
    try:
        first = _object(lines[0])
        if first["format"] != FORMAT_NAME:
            raise ValueError(first["format"])
    except (ValueError, LookupError, RecursionError):
        raise Invalid("not_a_backup") from None
    try:
        if first["version"] > FORMAT_VERSION:
            raise Conflict("newer_table")
        if _object(lines[-1])["end"] != len(lines) - 1:
            raise ValueError("lines are missing")
        backup, rest = Backup[T](progress=dict(first["progress"])), iter(lines[1:-1])
        for line in map(_object, rest):
            if "board" in line:
                board: Drawing = parse(Drawing, line["board"], "board")
                backup.boards.append(Drawing.of(board.name, board.rows))
            elif "player" in line:
                backup.players.append(line["player"])
            elif "result" in line:
                backup.results.append(line["result"])
            else:
                head = parse(_TableLine, line, "table")
                table, log = yield from _table(head, rest, caller)
                backup.tables.append((yield from keep(table, log)))
            yield
    except Exception as error:
        is_newer = isinstance(error, Conflict) and error.code == "newer_table"
        raise Invalid("backup_newer" if is_newer else "backup_damaged") from None
    return backup


def _table(
    head: _TableLine, lines: Iterator[bytes], caller: Caller
) -> Work[tuple[Table, list[Logged]]]:
    if not (tokens.is_id(head.table) and head.members and head.entries <= _MOST_ENTRIES):
        raise ValueError("this is no table")
    log: list[Logged] = []
    households = {"": caller.need_key()}
    for some in in_slices(range(head.entries)):
        log += [_without_digests(entries.decode(_text(next(lines))), households) for _ in some]
        yield
    grants = [g for member in head.members for g in caller.grants(member, tokens.new_secret())]
    log.append(Logged(entries.AddGrants(grants), log[-1].at))
    table = yield from loading.add_up(head.table, len(log), lambda number: log[number - 1])
    return table, log


def _without_digests(logged: Logged, households: Mapping[str, str]) -> Logged:
    """`households` says what stands for each of the owner's. Another's players become guests."""

    def own(player: SeatedPlayer | None) -> SeatedPlayer | None:
        if player is None or player.household not in households:
            return None
        return replace(player, household=households[player.household])

    match entry := logged.entry:
        case entries.Create():
            seats = [replace(seat, player=own(seat.player)) for seat in entry.seats]
            entry = replace(entry, grants=[], seats=seats)
        case entries.Join():
            entry = replace(entry, grants=[], player=own(entry.player))
        case entries.Claim() | entries.AddGrants():
            entry = replace(entry, grants=[])
        case entries.Link():
            entry = replace(entry, digest="")
        case entries.AskForSeat():
            entry = replace(entry, key="")
    return Logged(entry, logged.at)


def _object(line: bytes) -> dict[str, Any]:
    found = json.loads(_text(line))
    if not isinstance(found, dict):
        raise ValueError("this is no object")
    return found


def _text(line: bytes) -> str:
    if len(line) > _LINE_BYTES:
        raise ValueError("this line is too long")
    return line.decode("utf-8-sig")
