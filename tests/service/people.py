"""The service in an event loop of the test's own, and the people who use it."""

import asyncio
import io
import json
import random
from collections.abc import AsyncIterator
from contextlib import contextmanager

from goldener_drache.rules.errors import Refusal
from goldener_drache.service.context import Service
from goldener_drache.service.playing import watch_table
from goldener_drache.service.seating import make_link
from goldener_drache.service.session import Session
from goldener_drache.tables.callers import Caller
from harness.homes import HandClock, InlineThinker

HUMAN, OPEN = {"kind": "human"}, {"kind": "open"}
BOT = {"kind": "bot", "level": "casual"}
# Each holder begins S, SE, SW: on the classic board, any dragon can fly those.
START = "start N S SE SW E W"


class Home:
    """Nothing happens between calls, and each call returns once bots and timers are at rest."""

    def __init__(self, store, runner, **settings):
        self.store, self.run, self._settings = store, runner.run, settings
        self.clock, self.thinker = HandClock(), InlineThinker()
        self.service = Service(store, self.thinker, self.clock, **settings)

    def restart(self):
        async def close():
            self.service.tables.close()

        self.run(close())
        self.service = Service(self.store, self.thinker, self.clock, **self._settings)

    def wait(self, seconds):
        self.run(self.clock.advance(seconds))
        self.settle()

    def settle(self):
        async def until_at_rest():
            await asyncio.sleep(0)
            tables = self.service.tables.in_memory.values()
            while self.thinker.go.is_set() and (busy := [t.work for t in tables if t.work]):
                await asyncio.wait(busy)

        self.run(until_at_rest())


class Person:
    """One browser, which like the page has one key for its token too."""

    def __init__(self, home, table=None, key=None):
        self.home, self.table, self.key = home, table, key or random.randbytes(16).hex()

    def at(self, table):
        return Person(self.home, table, self.key)

    def stranger(self):
        return Person(self.home, self.table)

    def do(self, use_case, /, **given):
        caller, given = Caller.of(self.key, self.key), {"table": self.table, **given}
        if "file" in given:
            given["file"] = io.BytesIO(given["file"])

        async def answered():
            if use_case == "make_link":  # the service's part of the server's `seat_link`
                resolved = await self.home.service.keys.resolve(caller)
                return await make_link(self.home.service, resolved, **given)
            answer = await Session(self.home.service, caller).call(use_case, given)
            if isinstance(answer.get("text"), AsyncIterator):
                answer["text"] = "".join([part async for part in answer["text"]])
            return answer

        answer = self.home.run(answered())
        self.home.settle()
        return json.loads(json.dumps(answer, default=vars))

    def refused(self, use_case, /, **given):
        """The refusal's code, or None."""
        try:
            self.do(use_case, **given)
        except Refusal as refusal:
            return refusal.code

    def see(self, seat=None, **more):
        return self.do("read_table", seat=seat, **more)

    def seat(self, number):
        return self.see()["seats"][number - 1]

    def act(self, seat, action):
        return self.do("act", seat=seat, step=self.see()["step"], action=action)

    def play(self, actions):
        """Actions separated by semicolons, each for the seat to act."""
        for action in actions.split(";"):
            self.act(self.see()["to_act"], action)

    def undo(self, seat):
        """The refusal's code, or None."""
        return self.refused("undo", seat=seat, step=self.see()["step"])

    def invite(self, name="Guest"):
        guest = self.stranger()
        guest.do("join", name=name)
        return guest

    @contextmanager
    def watching(self):
        """With the table open on this person's screen. Gives a function for the next document."""
        caller = Caller.of(self.key)
        documents = watch_table(self.home.service, caller, table=self.table, screen=True)

        async def next_document():
            return await anext(documents)

        async def close():
            await documents.aclose()

        self.home.run(next_document())
        try:
            yield lambda: self.home.run(next_document())
        finally:
            self.home.run(close())


def open_table(home, *seats, **more):
    host = Person(home)
    return host.at(host.do("create_table", seats=list(seats), **more)["id"])


def hot_seat(home, players=2, **more):
    """People on one screen, after set-up."""
    host = open_table(home, *[HUMAN] * players, **more)
    host.play(";".join([START] * players))
    return host


def pair(home, **more):
    """A host in seat 1 and a guest in seat 2, after set-up."""
    host = open_table(home, HUMAN, OPEN, **more)
    guest = host.invite()
    host.act(1, START)
    guest.act(2, START)
    return host, guest


def play_out(person, seed=0):
    """Random actions for this person's seats, to the end. Returns the last document."""
    rng = random.Random(seed)
    while seat := person.see()["to_act"]:
        person.act(seat, rng.choice(person.see(seat)["legal_actions"]))
    return person.see()


def kinds(document):
    return [event["kind"] for event in document["events"]]
