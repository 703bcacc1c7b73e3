"""The one merge, by which a household takes in what another device has.

Its order does not matter, and doing it twice changes nothing. See docs/internals/tables.md.
"""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import TypeVar

from goldener_drache.players import backups
from goldener_drache.players.household import Household
from goldener_drache.players.player import Player
from goldener_drache.players.results import Result
from goldener_drache.service import branches, items
from goldener_drache.service.branches import Arriving
from goldener_drache.service.context import Service
from goldener_drache.service.ports import Item, Kind, Step
from goldener_drache.tables.callers import Caller
from goldener_drache.tables.drawings import KeptBoard
from goldener_drache.tables.kept_games import KeptGame
from goldener_drache.work import at_once, in_slices

Merging = TypeVar("Merging", KeptBoard, Result)

STEP_ITEMS = 200
STEP_TABLES = 25  # a server's other writes wait for a step, so it is short


@dataclass(frozen=True)
class News:
    """What one step of a merge brings."""

    players: Sequence[Player] = ()
    boards: Mapping[str, KeptBoard] = field(default_factory=dict)
    results: Mapping[str, Result] = field(default_factory=dict)
    games: Mapping[str, KeptGame] = field(default_factory=dict)  # deleted, or restored since
    tables: Sequence[Arriving] = ()  # of different games

    def __bool__(self) -> bool:
        return any(vars(self).values())

    @property
    def counter(self) -> int:
        """The highest that it carries."""
        stamped = [*self.players, *self.boards.values(), *self.games.values()]
        counters = [one.counter for one in stamped] + [
            one.stamp[0] for one in self.results.values()
        ]
        return max(counters, default=0)

    def in_steps(self) -> Iterator["News"]:
        """Any amount of news as a row of steps. Here, a game may have several tables."""
        games = {one.game for one in self.tables}
        is_short = len(self.boards) + len(self.results) + len(self.games) <= 2 * STEP_ITEMS
        if is_short and len(games) == len(self.tables) <= STEP_TABLES:
            yield self
            return
        yield News(players=self.players)
        for boards in in_slices(self.boards.items(), STEP_ITEMS):
            yield News(boards=dict(boards))
        for results in in_slices(self.results.items(), STEP_ITEMS):
            yield News(results=dict(results))
        for some in in_slices(sorted(self.games.keys() - games), STEP_ITEMS):
            yield News(games={game: self.games[game] for game in some})
        tables: dict[str, Arriving] = {}
        for one in self.tables:
            if one.game in tables or len(tables) == STEP_TABLES:
                yield self._only(tables)
                tables = {}
            tables[one.game] = one
        yield self._only(tables)

    def _only(self, tables: Mapping[str, Arriving]) -> "News":
        games = {game: self.games[game] for game in tables if game in self.games}
        return News(games=games, tables=[*tables.values()])


async def merge_all(service: Service, caller: Caller, news: News, source: str) -> None:
    for step in news.in_steps() if news else ():
        await merge(service, caller, step, source)


async def merge(service: Service, caller: Caller, news: News, source: str = "") -> Counter[str]:
    """Take in one step, whole or not at all. `source` is the partner that has sent it.

    It counts the "players", "puzzles", "boards" and "results" that are new or changed, and the
    tables by their `Arrival`.
    """
    if news.counter:
        await items.note_seen(service.store, caller.need_key(), news.counter)
    while True:
        draft = _Draft(service, caller)
        await draft.add_players(news.players)
        await draft.add_each("board", KeptBoard, news.boards)
        await draft.add_each("result", Result, news.results)
        await draft.add_games(news.games, news.tables)
        if await service.tables.save(draft.step, "" if draft.has_more else source):
            return draft.counts


class _Draft:
    """A step as it is worked out. The store takes it only if nothing that it read has changed."""

    def __init__(self, service: Service, caller: Caller) -> None:
        self._service, self._caller, self._owner = service, caller, caller.need_key()
        self._store = service.store
        self.step, self.counts = Step(), Counter[str]()
        self.has_more = False  # than the source, which is then sent the outcome like any other

    async def add_players(self, players: Sequence[Player]) -> None:
        if not players:
            return
        text = await items.one(self._store, self._owner, "players")

        def merged() -> str:
            before = Household.read(text)
            after, by_id = before.merged(players), {one.id: one for one in before.players}
            for player in after.players:
                known = [by_id[one_id] for one_id in player.ids if one_id in by_id]
                solved = {puzzle for one in known for puzzle in one.puzzling.solved}
                self.counts["players"] += not known
                self.counts["changed_players"] += bool(known) and known[0].looks != player.looks
                self.counts["puzzles"] += len(player.puzzling.solved - solved)
            backups.check_size(players=len(after.everyone), characters=len(new := after.text))
            return new

        new = await self._service.chore(self._caller, at_once(merged))
        self._put("players", items.ONLY, new, text)

    async def add_each(self, kind: Kind, form: type[Merging], news: Mapping[str, Merging]) -> None:
        texts = await self._store.items(self._owner, kind, [*news]) if news else {}
        for item_id, new in news.items():
            old = items.read(form, texts.get(item_id))
            merged = old.merged(new) if old else new
            self.counts[f"{kind}s"] += merged.is_news_after(old)
            if merged != old:
                self._put(kind, item_id, items.text_of(merged), texts.get(item_id))

    async def add_games(self, games: Mapping[str, KeptGame], tables: Sequence[Arriving]) -> None:
        arriving = {one.game: one for one in tables}
        if not (ids := sorted({*games, *arriving})):
            return
        texts = await self._store.items(self._owner, "game", ids)
        kept = {game: items.read(KeptGame, texts.get(game)) or KeptGame() for game in ids}
        sent = {one.game: one.head.table for one in tables}
        known = {game: [game, sent.get(game, game), *kept[game].tables] for game in ids}
        places = await self._store.places(self._owner, [*{t for of in known.values() for t in of}])
        taken = set(await self._store.versions([*sent.values()]))
        for game in ids:
            merged = kept[game].merged(games.get(game, KeptGame()))
            here = await branches.tables_of(self._service, self._caller, game, known[game], places)
            lost = [one for one in here if one.own is not None and merged.has_lost(one.course)]
            step, how = await branches.removal(self._service, self._caller, lost), None
            here = [one for one in here if one not in lost]
            if (new := arriving.get(game)) and not merged.has_lost(new.course):
                is_free = new.head.table not in taken
                taken.add(new.head.table)
                more, how = await branches.take_in(self._service, self._caller, new, here, is_free)
                step = step.plus(more)
                self.counts[how] += 1
            self.has_more |= bool(here) and (how == "added" or merged.stamps != kept[game].stamps)
            own = {one.table.id for one in here} | {one.head.table for one in step.additions}
            gone = {*step.deleted, *(table for table, _ in step.unlisted)}
            merged = replace(merged, tables=tuple(sorted(own - gone - {game})))
            self.step = self.step.plus(step)
            if merged != kept[game]:
                self._put("game", game, items.text_of(merged), texts.get(game))

    def _put(self, kind: Kind, item_id: str, text: str, replaces: str | None) -> None:
        if text != replaces:
            self.step = self.step.plus(
                Step(items=[Item(self._owner, kind, item_id, text, replaces)])
            )
