"""Devices that keep in step with one server, through bad luck of every kind."""

import copy
import io
import json
import random
from collections import Counter
from contextlib import contextmanager, suppress

from goldener_drache.players.results import Result
from goldener_drache.rules.errors import Refusal
from goldener_drache.service import households
from goldener_drache.service.session import Session
from goldener_drache.tables.drawings import KeptBoard
from goldener_drache.tables.kept_games import KeptGame
from harness.homes import MemoryStore
from harness.merge_suite import Device, seeded

FAULTS = [
    "request lost",
    "answer lost",
    "answer cut short",
    "old request arrives late",
    "server killed",
    "device killed",
    "server restored",
    "device wiped",
]


class Cut(Exception):
    pass


async def text_of(answer):
    return "".join([part async for part in answer["text"]]).encode()


@contextmanager
def dying(store, rng):
    """Its process ends at one of the next writes, before or after the commit."""
    left, names = rng.randrange(8), ("save", "note_sent", "start_over")

    def guarded(write):
        async def until_death(*given):
            nonlocal left
            answer = await write(*given) if left else None
            if (left := left - 2) < 0:
                raise Cut
            return answer

        return until_death

    vars(store).update({name: guarded(getattr(store, name)) for name in names})
    try:
        yield
    finally:
        for name in names:
            delattr(store, name)


class Phone(Device):
    """It has the key of `server`, which stands for the same household's plain page."""

    def __init__(self, server):
        super().__init__(MemoryStore(), server.rng)
        self.server, self.caller = server, server.caller
        self.sent = []  # each request, with its answer

    async def ask_server(self, parcel):
        session = Session(self.server.service, self.caller)
        answer = await text_of(await session.call("take_step", {"file": io.BytesIO(parcel)}))
        self.sent.append((parcel, answer))
        return answer

    async def step(self, fault=None):
        parcel = await text_of(await self.do("begin_step"))
        if fault == "request lost":
            raise Cut
        answer = await self.ask_server(parcel)
        if fault == "answer lost":
            raise Cut
        if fault == "answer cut short":
            answer = answer[: self.rng.randrange(len(answer) - 1)]
        return await self.do("finish_step", file=io.BytesIO(answer))

    async def catch_up(self):
        for _ in range(100):
            if not (await self.step())["has_more"]:
                return
        raise AssertionError("the steps do not end")


async def holdings(device):
    """What must never get lost: each thing's id, and each game as far as people have played it."""
    players = (await households.read(device.service, device.caller.key)).everyone
    ids = {one for player in players for one in player.ids}
    ids |= {*await device.every("board", KeptBoard), *await device.every("result", Result)}
    games = set()
    for table in await device.tables():
        here = await device.here(table.id)
        games.add((table.game_id, tuple(here.course.steps[: here.course.by_people])))
    return ids, games


async def check(seed, faults):
    """Returns how often each fault struck, and the number of games at the end."""
    with seeded(rng := random.Random(seed)):
        server = Device(MemoryStore(), rng)
        phones = [Phone(server) for _ in range(3)]
        struck, ids, games, deleted = Counter(), set(), set(), set()
        backup = copy.deepcopy(server.service.store)
        await phones[0].do("own_player")
        while struck.total() < faults:
            phone, fault = rng.choice(phones), rng.choice([*FAULTS, *[None] * len(FAULTS)])
            for _ in range(rng.randrange(4)):
                await phone.live()
            more_ids, more_games = await holdings(phone)
            ids, games = ids | more_ids, games | more_games
            kept = await phone.every("game", KeptGame)
            deleted |= {game for game, one in kept.items() if one.deleted or one.dropped}
            struck[fault] += bool(fault)
            if fault == "server restored":
                server.restart(copy.deepcopy(backup))
            elif fault == "device wiped":  # what it had not sent, nobody could bring back
                await phone.catch_up()
                phone.restart(MemoryStore())
            else:
                with suppress(Cut, Refusal):
                    await _unlucky_step(phone, fault)
            if fault == "device wiped" or rng.random() < 0.1:
                backup = copy.deepcopy(server.service.store)
        for phone in phones * 3:
            await phone.catch_up()
        return +struck, await _check_the_end([server, *phones], ids, games, deleted)


async def _unlucky_step(phone, fault):
    if fault == "old request arrives late" and phone.sent:
        await phone.ask_server(phone.rng.choice(phone.sent[-5:])[0])
    elif fault in ("server killed", "device killed"):
        victim = phone.server if fault == "server killed" else phone
        try:
            with dying(victim.service.store, phone.rng):
                await phone.step()
        finally:
            victim.restart(victim.service.store)
    else:
        await phone.step(fault)


async def _check_the_end(everyone, ids, games, deleted):
    first, *others = [await device.household() for device in everyone]
    assert others == [first] * len(others), "the devices differ"
    kept_ids, kept_games = await holdings(everyone[0])
    assert kept_ids >= ids, "something is lost"
    for game, steps in games:
        is_kept = any(of == game and kept[: len(steps)] == steps for of, kept in kept_games)
        assert is_kept or game in deleted, "moves are lost"
    players, *_, tables = first
    assert len({json.dumps(table) for table in tables}) == len(tables), "a game is there twice"
    results = (await everyone[0].every("result", Result)).values()
    for player in players:
        own = {player["id"], *player["former_ids"]}
        played = [r for r in results if any(s.player in own and s.outcome for s in r.seats)]
        assert player["played"] == len(played), "a game has counted twice"
    return len(tables)
