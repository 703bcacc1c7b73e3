"""What one step between a device and its server carries: a small backup, with the deletions."""

import json
from collections.abc import AsyncIterator, Sequence
from dataclasses import dataclass, field
from typing import Annotated, Any, BinaryIO, TypeVar

from goldener_drache.players import backups
from goldener_drache.players.backups import TableLine
from goldener_drache.players.household import Household
from goldener_drache.players.player import Player
from goldener_drache.players.results import Result
from goldener_drache.service import branches, households, items
from goldener_drache.service.belongings import Leaving
from goldener_drache.service.branches import Arriving, Here
from goldener_drache.service.context import Service
from goldener_drache.service.games import TextFile
from goldener_drache.service.merge import STEP_ITEMS, STEP_TABLES, News
from goldener_drache.service.ports import Kind, Unsent
from goldener_drache.tables import summaries
from goldener_drache.tables.callers import Caller
from goldener_drache.tables.drawings import KeptBoard
from goldener_drache.tables.entries import Logged
from goldener_drache.tables.kept_games import KeptGame
from goldener_drache.tables.limits import Word
from goldener_drache.tables.parsing import Between, Length, parse
from goldener_drache.work import Work

T = TypeVar("T")

Marks = Annotated[list[tuple[Word, Word, Annotated[int, Between(0, 2**48)]]], Length(STEP_ITEMS)]


@dataclass(frozen=True)
class Note:
    """A parcel's first line. What is false or empty is left out."""

    token: Word = ""  # of the last step that both sides have finished
    marks: Marks = field(default_factory=list)  # of what this parcel brings
    taken: Marks = field(default_factory=list)  # the marks of the other side's last parcel
    # From a device:
    partner: Word = ""  # its id
    # From a server:
    is_first: bool = False  # it does not know the token, so both sides send all that they have
    refuses: Word = ""  # why it takes nothing in: "no_copy" or "full"
    # The rows of the tables that the server drives, and None for a table that has gone.
    away: dict[Word, dict[str, Any] | None] = field(default_factory=dict)


@dataclass
class Parcel:
    """One that is being packed."""

    service: Service
    caller: Caller
    is_from_server: bool
    lines: list[str] = field(default_factory=list)
    marks: list[Unsent] = field(default_factory=list)
    away: dict[str, Any] = field(default_factory=dict)
    games: set[str] = field(default_factory=set)
    tables: set[str] = field(default_factory=set)

    async def add_unsent(self, partner: str) -> None:
        for one in await self.service.store.unsent(self.caller.need_key(), partner, STEP_ITEMS):
            if len(self.tables) >= STEP_TABLES and one.id != self.marks[-1].id:
                break
            self.marks.append(one)
            if one.kind == "table":
                await self.add_table(one.id)
            elif one.kind == "game":
                await self._add_game(one.id)
            elif one.kind == "players":
                household = await households.read(self.service, self.caller.need_key())
                self.add_players(household.everyone)
            elif one.kind == "board" and (board := await self._item("board", KeptBoard, one.id)):
                await self._add(backups.board_line(one.id, board))
            elif one.kind == "result" and (result := await self._item("result", Result, one.id)):
                await self._add(backups.result_line(result))

    def add_players(self, players: Sequence[Player]) -> None:
        self.lines += [backups.player_line(one) for one in players]

    async def add_table(self, table_id: str) -> None:
        """A table that the server drives goes as its row in the list, and never as its log."""
        if table_id in self.tables:
            return
        self.tables.add(table_id)
        if not (here := await branches.listed_table(self.service, self.caller, table_id)):
            self.away[table_id] = None
        elif self.is_from_server and here.is_away:
            self._note_away(here)
        else:
            await self._add_game(here.table.game_id, with_tables=False)
            work = Leaving.of(here, {self.caller.need_key()})
            if leaving := await self.service.chore(self.caller, work):
                # A game between two of the household's devices stays one with another device.
                own = sorted({*leaving.members} & self.caller.as_owner().members(here.table))
                self.lines += backups.table_lines(*leaving._replace(members=own))

    async def add_if_away(self, table_id: str) -> None:
        if (
            here := await branches.listed_table(self.service, self.caller, table_id)
        ) and here.is_away:
            self._note_away(here)

    def _note_away(self, here: Here) -> None:
        head, owner = here.unchanged.head, self.caller.need_key()
        device = self.caller.device_id
        row = summaries.listed(head.table, here.place, head.updated_at, head.summary, owner, device)
        self.away[head.table] = row

    def file(self, **note: Any) -> TextFile:
        note |= {"marks": self.marks, "away": self.away if self.is_from_server else None}
        first = backups.first_line({name: value for name, value in note.items() if value})
        last = json.dumps({"end": len(self.lines) + 1})

        async def text() -> AsyncIterator[str]:
            yield "\n".join([first, *self.lines, last, ""])

        return {"name": "step.jsonl", "text": text()}

    async def _add_game(self, game: str, with_tables: bool = True) -> None:
        """With its tables, since the other side may have dropped them while it was deleted."""
        if not (kept := await self._item("game", KeptGame, game)):
            return
        if game not in self.games:
            self.games.add(game)
            self.lines.append(backups.game_line(game, kept.as_sent))
        if with_tables and not kept.deleted:
            for table in await self.service.store.places(
                self.caller.need_key(), [game, *kept.tables]
            ):
                await self.add_table(table)

    async def _item(self, kind: Kind, form: type[T], item_id: str) -> T | None:
        text = await items.one(self.service.store, self.caller.need_key(), kind, item_id)
        return items.read(form, text)

    async def _add(self, line: str) -> None:
        self.lines += await self.service.chore(self.caller, backups.readable([line]))


async def unpack(service: Service, caller: Caller, file: BinaryIO) -> tuple[Note, News]:
    def keep(line: TableLine, log: list[Logged]) -> Work[Arriving]:
        return Arriving.of(caller, line.table, line.members, line.place, log)

    found = await service.chore(caller, backups.read(file, keep))
    results = {result.table: result for result in found.results}
    games = {game: kept.as_sent for game, kept in found.games.items()}
    players = Household().merged(found.players).everyone
    news = News(players, found.boards, results, games, found.tables)
    return parse(Note, found.progress, "note"), news


def sent(marks: Sequence[tuple[str, str, int]]) -> list[Unsent]:
    return [Unsent(*mark) for mark in marks]
