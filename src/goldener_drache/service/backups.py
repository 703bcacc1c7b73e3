"""Use cases: one file with all that an owner keeps, and restoring it."""

import datetime
import sys
from collections.abc import Iterable
from dataclasses import replace
from typing import Annotated, TypedDict

from goldener_drache.players.household import tidy_name
from goldener_drache.players.player import Player
from goldener_drache.players.results import Result, read_results
from goldener_drache.service import households
from goldener_drache.service.additions import addition, stored_result
from goldener_drache.service.context import Service
from goldener_drache.service.games import TextFile, UtcOffset, zone_of
from goldener_drache.service.ports import Addition, Log
from goldener_drache.tables import backups, limits, loading, tokens
from goldener_drache.tables.backups import Backup, Progress
from goldener_drache.tables.callers import Caller
from goldener_drache.tables.drawings import Drawing
from goldener_drache.tables.entries import Logged
from goldener_drache.tables.errors import Conflict, Invalid
from goldener_drache.tables.limits import Word
from goldener_drache.tables.parsing import Length, parse
from goldener_drache.tables.table import Table
from goldener_drache.work import Work, at_once, in_slices


class BackupFile(TextFile):
    tables: int
    boards: int
    players: int
    left_out: int  # running games with other players, and damaged ones


class Restored(TypedDict):
    tables: int
    boards: int
    players: int  # the new ones. Those who were here already have got the backup's progress too
    skipped: int  # tables and boards that were here already, and boards and players past the limit
    progress: Progress


async def backup(
    service: Service,
    caller: Caller,
    *,
    more_keys: Annotated[list[Word], Length(100)] | None = None,
    progress: Progress | None = None,
    utc_offset: UtcOffset | None = None,
) -> BackupFile:
    """`more_keys` are the owner keys that this browser had before."""
    store, keys = service.store, {caller.need_key(), *map(tokens.digest, more_keys or ())}
    heads = [head for key in keys for head in await store.listed(key, None, sys.maxsize)]
    ids, tables = sorted({head.table for head in heads}), []
    for table_id in ids:
        stored = await store.read(table_id)
        if stored and (lines := await service.chore(caller, _lines(table_id, stored, keys))):
            tables.append(lines)
    boards = [board for key in keys for board in await _boards(service, key) if board]
    household, texts = await households.read(service, caller.need_key()), dict[str, str]()
    for key in sorted(keys):
        household = household.merged((await households.read(service, key)).players)
        texts |= await store.results(key)
    results = await service.chore(caller, read_results(texts.values()))
    whole = Backup(tables, boards, [*household.players], [*results], progress or {})
    text = await service.chore(caller, backups.write(whole))
    today = datetime.datetime.fromtimestamp(service.clock.now(), zone_of(utc_offset))
    return {
        "name": f"goldener-drache-{today:%Y-%m-%d}.jsonl",
        "text": text,
        "tables": len(tables),
        "boards": len(boards),
        "players": len(household.players),
        "left_out": len(ids) - len(tables),
    }


async def restore(service: Service, caller: Caller, *, file: bytes) -> Restored:
    """It only adds, so it is safe to send again. Nothing is stored until all has been read."""
    owner, store = caller.need_key(), service.store
    found, tables, boards = await service.chore(caller, backups.read(file, caller, _addition)), 0, 0
    players, results = await service.chore(caller, _players_and_results(found))
    before = await households.read(service, owner)
    after = await households.change(service, owner, lambda old: old.merged(players))
    await _add_results(service, owner, results)
    for table in found.tables:
        tables += await store.append(table)
    kept = await _boards(service, owner)
    for board in found.boards:
        if board not in kept and len(kept) < limits.BOARDS:
            kept.append(board)
            now = service.clock.now()
            boards += await store.save_board(owner, tokens.new_id(), board.text, None, now)
    skipped = len(found.tables) + len(found.boards) - tables - boards
    return {
        "tables": tables,
        "boards": boards,
        "players": sum(not before.find(player.id) for player in after.players),
        "skipped": skipped + sum(not after.find(player.id) for player in players),
        "progress": found.progress,
    }


async def _add_results(service: Service, owner: str, results: Iterable[Result]) -> None:
    """What is stored of a running game is at least as new as what a backup says of it."""
    known = await service.store.results(owner)
    news = (result for result in results if result.is_final or result.table not in known)
    for some in in_slices(news):
        await service.store.save_results([stored_result(owner, result) for result in some])


def _players_and_results(found: Backup[Addition]) -> Work[tuple[list[Player], list[Result]]]:
    players: list[Player] = []
    results: list[Result] = []
    try:
        for value in found.players:
            player: Player = parse(Player, value, "player")
            players.append(replace(player, name=tidy_name(player.name) if player.name else None))
            yield
        for some in in_slices(found.results):
            results += [parse(Result, value, "result") for value in some]
            yield
        ids = [*(result.table for result in results), *(i for one in players for i in one.ids)]
        if not all(map(tokens.is_id, ids)):
            raise ValueError("this is no id")
    except ValueError:
        raise Invalid("backup_damaged") from None
    return players, results


async def _boards(service: Service, owner: str) -> list[Drawing | None]:
    return [Drawing.read(text) for text in (await service.store.boards(owner)).values()]


def _lines(table_id: str, stored: Log, keys: set[str]) -> Work[list[str]]:
    try:
        table = yield from loading.load(table_id, stored.version, stored.entries)
    except Conflict:
        return []
    if (members := backups.own_members(table, keys)) is None:
        return []
    texts = [text for _, text in sorted(stored.entries.items())]
    return (yield from backups.table_lines(table_id, members, keys, texts))


def _addition(table: Table, log: list[Logged]) -> Work[Addition]:
    whole = yield from at_once(lambda: addition(table, log))
    return whole._replace(head=whole.head._replace(due_at=None))  # it rests until it is opened
