"""A home for the service with nothing in it: a store in memory, no thread, and a clock that stands.

It imports no library, so it also shows that the service needs none.
"""

import asyncio

from goldener_drache import engine
from goldener_drache.service.ports import Clock, Log


class MemoryStore:
    def __init__(self):
        self.heads, self.logs, self.lists, self.drawings = {}, {}, set(), {}
        self.households, self.stored_results = {}, {}

    async def append(self, addition, new_table=None):
        await asyncio.sleep(0)
        head, entries, owners, results = addition
        expected = head.version - len(entries)
        if (self.heads[head.table].version if head.table in self.heads else 0) != expected:
            return False
        self.heads[head.table] = head
        self.logs.setdefault(head.table, {}).update(enumerate(entries, start=expected + 1))
        self.lists |= {(head.table, owner) for owner in owners}
        await self.save_results(results)
        return new_table is None or await self.append(new_table)

    async def read(self, table, after=0):
        if table not in self.heads:
            return None
        later = {n: text for n, text in self.logs[table].items() if n > after}
        return Log(self.heads[table].version, later)

    async def versions(self, tables):
        return {table: self.heads[table].version for table in tables if table in self.heads}

    async def delete(self, table):
        self.heads.pop(table, None)
        self.logs.pop(table, None)
        self.lists = {listing for listing in self.lists if listing[0] != table}

    async def listed(self, owner, before, limit):
        heads = [self.heads[table] for table, lister in self.lists if lister == owner]
        earlier = [head for head in heads if before is None or head.updated_at < before]
        return sorted(earlier, key=lambda head: -head.updated_at)[:limit]

    async def unlist(self, table, owners):
        self.lists -= {(table, owner) for owner in owners}

    async def boards(self, owner):
        return {board: text for board, (who, text) in self.drawings.items() if who == owner}

    async def save_board(self, owner, board, text, replaces, now):
        if self.drawings.get(board) != (replaces and (owner, replaces)):
            return False
        self.drawings[board] = owner, text
        return True

    async def delete_board(self, owner, board):
        return board in await self.boards(owner) and bool(self.drawings.pop(board))

    async def household(self, owner):
        return self.households.get(owner)

    async def save_household(self, owner, text, replaces):
        await asyncio.sleep(0)
        if self.households.get(owner) != replaces:
            return False
        self.households[owner] = text
        return True

    async def results(self, owner):
        return {one.table: one.text for one in self.stored_results.values() if one.owner == owner}

    async def save_results(self, results):
        for one in results:
            if not self.stored_results.setdefault((one.owner, one.table), one).is_final:
                self.stored_results[one.owner, one.table] = one


class InlineThinker:
    """Runs work on the event loop. While `go` is cleared, all of it waits at its next pause."""

    def __init__(self):
        self.go = asyncio.Event()
        self.go.set()
        self.running = 0

    def engine_ready(self, players):
        return engine.is_ready()

    async def load_engine(self, players):
        engine.warm_up()

    def check(self, payer):
        pass

    def seconds(self, payer):
        return 0.01

    async def run(self, work, job, payer):
        self.running += 1
        try:
            while True:
                await self.go.wait()
                next(work)
                await asyncio.sleep(0)
        except StopIteration as end:
            return end.value
        finally:
            self.running -= 1


class HandClock(Clock):
    """Time passes only by `advance`."""

    def __init__(self):
        self._now = 1_800_000_000.0  # 15 January 2027, 08:00 UTC
        self._moved = asyncio.Event()

    def now(self):
        return self._now

    steady = now

    async def sleep(self, seconds):
        until = self._now + seconds
        while self._now < until:
            await self._moved.wait()

    async def advance(self, seconds):
        await asyncio.sleep(0)  # sleepers that have only just been started read the time first
        self._now += seconds
        moved, self._moved = self._moved, asyncio.Event()
        moved.set()
        await asyncio.sleep(0)
