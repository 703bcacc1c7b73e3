"""Use cases: one file with all that an owner keeps, and restoring it."""

import asyncio
import datetime
import json
from collections import Counter
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager
from typing import Annotated, BinaryIO, TypedDict

from goldener_drache.players import backups
from goldener_drache.players.backups import Backup, Progress, TableLine
from goldener_drache.players.household import Household
from goldener_drache.players.results import Result
from goldener_drache.service import belongings, households, items
from goldener_drache.service.belongings import Leaving
from goldener_drache.service.branches import Arriving
from goldener_drache.service.context import BackupProgress, Service
from goldener_drache.service.games import TextFile, UtcOffset, zone_of
from goldener_drache.service.merge import News, merge
from goldener_drache.service.use_cases import use_case
from goldener_drache.tables import limits, tokens
from goldener_drache.tables.callers import Caller
from goldener_drache.tables.drawings import KeptBoard
from goldener_drache.tables.entries import Logged
from goldener_drache.tables.errors import Invalid
from goldener_drache.tables.kept_games import KeptGame
from goldener_drache.tables.limits import Word
from goldener_drache.tables.parsing import Length
from goldener_drache.work import Work, in_slices

CHECKING = 0.8  # the part of the progress bar that stands for checking the file


class Restored(TypedDict):
    """What is new or has changed."""

    players: int
    changed_players: int  # who have got another name, dragon or Hide numbers
    puzzles: int  # solved ones
    results: int
    boards: int
    tables: int
    continued: int  # tables that were here, and have got further moves
    skipped: int  # tables and boards that were here already
    progress: Progress


@use_case("POST", "backup")
async def backup(
    service: Service,
    caller: Caller,
    *,
    more_keys: Annotated[list[Word], Length(100)] | None = None,
    progress: Progress | None = None,
    utc_offset: UtcOffset | None = None,
) -> TextFile:
    """`more_keys` are the owner keys that this browser had before."""
    more = [await service.keys.of_secret(key) for key in more_keys or ()]
    keys = {caller.need_key(), *more}
    places = await belongings.places_of(service, keys)
    today = datetime.datetime.fromtimestamp(service.clock.now(), zone_of(utc_offset))
    parts = _written(service, caller, keys, places, progress or {})
    return {"name": f"goldener-drache-{today:%Y-%m-%d}.jsonl", "text": parts}


@use_case("POST", "restore")
async def restore(service: Service, caller: Caller, *, file: BinaryIO) -> Restored:
    """It deletes nothing, and is safe to send again. Nothing is stored until all has been read."""
    size, counts = file.seek(0, 2), Counter[str]()
    if size > limits.BACKUP_BYTES:
        raise Invalid("backup_too_big", limit=limits.BACKUP_BYTES // 1_000_000)
    file.seek(0)
    with _told(service, caller) as progress:

        def keep(line: TableLine, log: list[Logged]) -> Work[Arriving]:
            progress["share"] = CHECKING * file.tell() / size
            return Arriving.of(caller, line.table, line.members, line.place, log)

        found = await service.chore(caller, backups.read(file, keep))
        news = await _as_new_change(service, caller, found)
        progress["tables"], done = len(found.tables), 0
        for step in news.in_steps():
            counts += await merge(service, caller, step)
            progress["tables_done"] = done = done + len(step.tables)
            progress["share"] = CHECKING + (1 - CHECKING) * done / (len(found.tables) + 1)
            await asyncio.sleep(0)
        progress["share"] = 1
    return {
        "players": counts["players"],
        "changed_players": counts["changed_players"],
        "puzzles": counts["puzzles"],
        "results": counts["results"],
        "boards": counts["boards"],
        "tables": counts["added"],
        "continued": counts["continued"],
        "skipped": counts["known"] + len(news.boards) - counts["boards"],
        "progress": found.progress,
    }


@use_case("GET", "backup/progress")
async def backup_progress(service: Service, caller: Caller) -> BackupProgress:
    """Of the caller's latest `backup` or `restore` in this process."""
    return service.backups.get(caller.need_key()) or _not_begun()


def _not_begun() -> BackupProgress:
    return {"is_running": False, "share": 0, "tables": None, "tables_done": 0}


@contextmanager
def _told(service: Service, caller: Caller) -> Iterator[BackupProgress]:
    """The progress that `backup_progress` tells. It stays a while, to say how the work ended."""
    progress, latest = _not_begun(), service.backups
    for owner in [owner for owner, one in latest.items() if not one["is_running"]][:-100]:
        del latest[owner]
    latest[caller.need_key()], progress["is_running"] = progress, True
    try:
        yield progress
    finally:
        progress["is_running"] = False


async def _written(
    service: Service, caller: Caller, keys: set[str], places: dict[str, float], carried: Progress
) -> AsyncIterator[str]:
    """The file, a part at a time. The oldest tables are left out if it would pass the limit."""
    household = Household()
    for key in sorted(keys):
        household = household.merged((await households.read(service, key)).everyone)
    boards = await belongings.of_all(service, caller, keys, "board", KeptBoard)
    board_lines = [backups.board_line(*one) for one in sorted(boards.items()) if not one[1].deleted]
    board_lines = await service.chore(caller, backups.readable(board_lines))
    player_lines = await service.chore(caller, backups.readable(backups.player_lines(household)))
    lines = [backups.first_line(carried), *player_lines, *board_lines]
    yield (part := "\n".join([*lines, ""]))
    number, tables = len(lines), 0
    room = limits.BACKUP_BYTES * 0.8 - len(part)  # the rest is for the results
    with _told(service, caller) as progress:
        async for here in belongings.tables(service, caller, keys, places):
            progress["share"] += 1 / len(places)
            if here and (leaving := await service.chore(caller, Leaving.of(here, keys))):
                lines = backups.table_lines(*leaving)
                if (room := room - len(part := "\n".join([*lines, ""]))) < 0:
                    break
                number, tables = number + len(lines), tables + 1
                yield part
    # After the tables, so that a game which has just ended has its result in the file.
    results = await belongings.of_all(service, caller, keys, "result", Result)
    for some in in_slices(results.values()):
        lines = await service.chore(caller, backups.readable(map(backups.result_line, some)))
        number += len(lines)
        yield "".join(f"{line}\n" for line in lines)
    counts = {"players": len(household.players), "tables": tables, "boards": len(board_lines)}
    yield f"{json.dumps({'end': number, **counts, 'left_out': len(places) - tables})}\n"


async def _as_new_change(service: Service, caller: Caller, found: Backup[Arriving]) -> News:
    """What the file holds, stamped as present, so that it comes back even if it was deleted."""
    owner = caller.need_key()
    own = await belongings.every(service, caller, owner, "board", KeptBoard)
    boards = _by_their_ids_here(found, own)
    backups.check_size(boards=len(own | boards))
    results = {result.table: result for result in found.results}
    stamp = await items.next_stamp(
        service.store, owner, News(found.players, boards, results).counter
    )
    return News(
        [player if player.deleted else player.restored(stamp) for player in found.players],
        {board_id: board.restored(stamp) for board_id, board in boards.items()},
        results,
        dict.fromkeys((table.game for table in found.tables), KeptGame().restored(stamp)),
        _each_in_its_place(found.tables),
    )


def _by_their_ids_here(found: Backup[Arriving], own: dict[str, KeptBoard]) -> dict[str, KeptBoard]:
    """A board from before the stamps has another id on each device, so its drawing tells it."""
    alike = {str(board.drawing): board_id for board_id, board in own.items()}
    without_ids = {tokens.id_from(str(board.drawing)): board for board in found.boards_without_ids}
    boards = {}
    for board_id, board in (without_ids | found.boards).items():
        twin = None if board_id in own else alike.get(str(board.drawing))
        is_same = twin and not (board.born[0] and own[twin].born[0])
        boards[twin if twin and is_same else board_id] = board
    return boards


def _each_in_its_place(tables: list[Arriving]) -> list[Arriving]:
    """The latest first, and no two in one place: a list's next page begins below a place."""
    ordered, above = [], float("inf")
    for table in sorted(tables, key=lambda one: (-one.place, one.head.table)):
        above = min(table.place, above - 0.00001)
        ordered.append(table._replace(place=above))
    return ordered
