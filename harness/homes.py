"""A home for the service with nothing in it: a store in memory, no thread, and a clock that stands.

It imports no library, so it also shows that the service needs none.
"""

import asyncio
import itertools

from goldener_drache import engine
from goldener_drache.service.ports import SENT_KINDS, Clock, Listed, Log, Unsent


class MemoryStore:
    def __init__(self):
        self.heads, self.logs, self.lists, self.texts = {}, {}, {}, {}
        self.marks, self._numbers = {}, itertools.count(1)

    async def save(self, step, source=""):
        await asyncio.sleep(0)
        ends = await self.versions(step.tables)
        if any(ends.get(h.table, 0) + len(new) != h.version for h, new, *_ in step.additions):
            return False
        if any(self.texts.get(item[:3]) != item.replaces for item in step.items):
            return False
        for addition in step.additions:
            self._append(*addition)
        self.texts |= {item[:3]: item.text for item in step.items}
        self.texts = {key: text for key, text in self.texts.items() if text is not None}
        tables = [*step.tables, *(table for table, _ in step.unlisted)]
        listed = [
            (o, "table", t) for t in tables for o, places in self.lists.items() if t in places
        ]
        self._mark([*listed, *(item[:3] for item in step.items)], lambda to: to != source)
        for table in step.deleted:
            for kept in (self.heads, self.logs, *self.lists.values()):
                kept.pop(table, None)
        for table, owner in step.unlisted:
            self.lists.get(owner, {}).pop(table, None)
        return True

    def _append(self, head, entries, owners, place):
        self.heads[head.table] = head
        log = self.logs.setdefault(head.table, {})
        log.update(enumerate(entries, start=head.version - len(entries) + 1))
        for owner in owners:
            self.lists.setdefault(owner, {})[head.table] = place
        for places in self.lists.values() if place is None else ():
            if head.table in places:
                above = [other + 0.001 for table, other in places.items() if table != head.table]
                places[head.table] = max([head.updated_at, *above])

    async def read(self, table, after=0):
        if table not in self.heads:
            return None
        later = {n: text for n, text in self.logs[table].items() if n > after}
        return Log(self.heads[table].version, later)

    async def versions(self, tables):
        return {table: self.heads[table].version for table in tables if table in self.heads}

    async def listed(self, owner, before, limit):
        listed = [Listed(self.heads[t], place) for t, place in self.lists.get(owner, {}).items()]
        below = [one for one in listed if before is None or one.place < before]
        return sorted(below, key=lambda one: -one.place)[:limit]

    async def places(self, owner, tables):
        return {t: place for t, place in self.lists.get(owner, {}).items() if t in tables}

    async def items(self, owner, kind, ids=None):
        found = {key[2]: text for key, text in self.texts.items() if key[:2] == (owner, kind)}
        return {item: text for item, text in found.items() if ids is None or item in ids}

    def _mark(self, things, is_meant):
        partners = [(owner, to) for owner, kind, to in self.texts if kind == "partner"]
        for (owner, kind, thing), (of, to) in itertools.product(things, partners):
            if owner == of and is_meant(to) and kind in (*SENT_KINDS, "table"):
                self.marks.setdefault((owner, to), {})[thing, kind] = next(self._numbers)

    async def unsent(self, owner, partner, limit):
        marks = self.marks.get((owner, partner), {})
        return sorted(Unsent(*thing, mark) for thing, mark in marks.items())[:limit]

    async def note_sent(self, owner, partner, sent):
        marks = self.marks.get((owner, partner), {})
        self.marks[owner, partner] = {t: m for t, m in marks.items() if (*t, m) not in sent}

    async def start_over(self, owner, partner):
        self.marks.pop((owner, partner), None)
        listed = [(owner, "table", table) for table in self.lists.get(owner, {})]
        self._mark([*listed, *(key for key in self.texts if key[0] == owner)], partner.__eq__)

    async def size(self, owner):
        logs = [text for table in self.lists.get(owner, {}) for text in self.logs[table].values()]
        return sum(
            map(len, [*logs, *(text for key, text in self.texts.items() if key[0] == owner)])
        )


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
