"""The backup file: one JSON object a line. docs/program/formats.md describes it."""

import io
import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from itertools import count, islice
from typing import Annotated, Any, BinaryIO, Generic, TypeVar

from goldener_drache.players.household import Household, tidy_name
from goldener_drache.players.player import Player
from goldener_drache.players.results import Result
from goldener_drache.records.reader import MAX_ACTIONS
from goldener_drache.rules.actions import MAX_PLAYERS
from goldener_drache.tables import entries, limits, portable, tokens
from goldener_drache.tables.drawings import Drawing, KeptBoard
from goldener_drache.tables.entries import Logged, Number, Time
from goldener_drache.tables.errors import Conflict, Invalid
from goldener_drache.tables.kept_games import KeptGame
from goldener_drache.tables.parsing import Between, Length, parse
from goldener_drache.tables.stamps import born_at
from goldener_drache.work import Work

FORMAT_NAME = "goldener-drache-backup"
FORMAT_VERSION = 3
_LINE_LENGTH = 2_000_000
_MOST_ENTRIES = limits.LOG_ENTRIES + MAX_ACTIONS

Progress = Annotated[dict[str, Any], Length(1000)]  # the page's own, and only carried along
T = TypeVar("T")


@dataclass(frozen=True)
class TableLine:
    table: limits.Word
    members: Annotated[list[Number], Length(MAX_PLAYERS + 1, least=1)]
    entries: Annotated[int, Between(1, _MOST_ENTRIES)]  # the lines that follow
    place: Time | None = None  # in its owner's list


@dataclass
class Backup(Generic[T]):
    players: list[Player] = field(default_factory=list)
    boards: dict[str, KeptBoard] = field(default_factory=dict)
    boards_without_ids: list[KeptBoard] = field(default_factory=list)  # of versions 1 and 2
    results: list[Result] = field(default_factory=list)
    games: dict[str, KeptGame] = field(default_factory=dict)  # only in a step's parcel
    tables: list[T] = field(default_factory=list)
    progress: Progress = field(default_factory=dict)


def first_line(progress: Progress) -> str:
    return json.dumps({"format": FORMAT_NAME, "version": FORMAT_VERSION, "progress": progress})


def player_lines(household: Household) -> list[str]:
    """A deleted player is written only if they had several ids, and then with nothing but those."""
    deleted = [
        Player(one.id, former_ids=one.former_ids, deleted=True).as_oldest(one.born)
        for one in household.everyone
        if one.deleted and one.former_ids
    ]
    return [player_line(one) for one in household.players + deleted]


def player_line(player: Player) -> str:
    return json.dumps({"player": player}, default=vars)


def game_line(game_id: str, game: KeptGame) -> str:
    return json.dumps({"game": game, "id": game_id}, default=vars)


def board_line(board_id: str, board: KeptBoard) -> str:
    return json.dumps({"board": board, "id": board_id}, default=vars)


def result_line(result: Result) -> str:
    return f'{{"result": {result.text}}}'


def table_lines(table: str, members: Sequence[int], place: float, log: list[Logged]) -> list[str]:
    head = TableLine(table, sorted(members), len(log), place)
    return [json.dumps(vars(head)), *map(entries.encode, log)]


def read(file: BinaryIO, keep: Callable[[TableLine, list[Logged]], Work[T]]) -> Work[Backup[T]]:
    """All of the file, or a refusal.

    Only what `keep` makes of each table is kept: the tables themselves would fill the memory.
    """
    yield
    lines, numbers = _lines(file), count(1)
    try:
        first = json.loads(next(lines))
        if first["format"] != FORMAT_NAME:
            raise ValueError(first["format"])
    except (ValueError, LookupError, TypeError, RecursionError, StopIteration):
        raise Invalid("not_a_backup") from None
    try:
        if first["version"] > FORMAT_VERSION:
            raise Conflict("newer_table")
        backup, characters = Backup[T](progress=dict(first["progress"])), 0
        rest = (line for line, _ in zip(lines, numbers, strict=False))
        while "end" not in (line := json.loads(text := next(rest))):
            if "table" in line:
                head: TableLine = parse(TableLine, line, "table")
                _need_ids(head.table)
                log = yield from portable.decoded(islice(rest, head.entries))
                backup.tables.append((yield from keep(head, log)))
            else:
                _add(backup, line)
                characters += len(text) * ("player" in line)
                boards = len(backup.boards) + len(backup.boards_without_ids)
                check_size(players=len(backup.players), characters=characters, boards=boards)
                check_size(results=max(len(backup.results), len(backup.games)))
            yield
        if next(lines, None) or line["end"] != next(numbers) - 1:
            raise ValueError("lines are missing")
    except Exception as error:
        code = error.code if isinstance(error, Conflict) else None
        if code == "household_too_big":
            raise
        raise Invalid("backup_newer" if code == "newer_table" else "backup_damaged") from None
    return backup


def check_size(**counts: int) -> None:
    """A merge passes the limits on creating. Only a made-up file gets as far as these."""
    if any(count > limits.MERGED[name] for name, count in counts.items()):
        raise Conflict("household_too_big")


def readable(lines: Iterable[str]) -> Work[list[str]]:
    """Without the damaged ones, for any of which `read` would refuse the whole file."""
    kept = []
    for line in lines:
        with suppress(ValueError):
            _add(Backup[None](), json.loads(line))
            kept.append(line)
        yield
    return kept


def _lines(file: BinaryIO) -> Iterator[str]:
    encoding = json.detect_encoding(file.read(4))
    file.seek(0)
    with io.TextIOWrapper(file, encoding) as text:
        while line := text.readline(_LINE_LENGTH):
            if line.strip():
                yield line


def _add(backup: Backup[T], line: dict[str, Any]) -> None:
    if "result" in line:
        backup.results.append(result := parse(Result, line["result"], "result"))
        _need_ids(result.table)
    elif "game" in line:
        _need_ids(line["id"])
        backup.games[line["id"]] = parse(KeptGame, line["game"], "game")
    elif "player" in line:
        player: Player = parse(Player, line["player"], "player")
        _need_ids(*player.ids)
        if "stamps" not in line["player"]:
            player = player.as_oldest(born_at(len(backup.players)))
        backup.players.append(replace(player, name=tidy_name(player.name) if player.name else None))
    else:
        board: KeptBoard = parse(KeptBoard, line["board"], "board")
        board = replace(board, **vars(Drawing.of(board.name, board.rows)))
        if "id" in line:
            _need_ids(line["id"])
            backup.boards[line["id"]] = board
        else:
            backup.boards_without_ids.append(
                board.as_oldest(born_at(len(backup.boards_without_ids)))
            )


def _need_ids(*texts: str) -> None:
    if not all(map(tokens.is_id, texts)):
        raise ValueError("this is no id")
