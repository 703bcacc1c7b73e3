"""Three devices live random lives, and merge in any order. A browser runs it too.

A device is an owner key with a clock of its own. Devices on one store meet each other's tables
there, and so get copies; those on stores of their own keep the tables' ids.
"""

import asyncio
import base64
import io
import json
import random
from contextlib import contextmanager, suppress

from goldener_drache.coach.puzzles.collection import shipped
from goldener_drache.players.results import Result
from goldener_drache.rules.errors import Refusal
from goldener_drache.service import belongings, branches, households, thinking
from goldener_drache.service.branches import Arriving
from goldener_drache.service.context import Service
from goldener_drache.service.live import Watcher
from goldener_drache.service.merge import News, merge
from goldener_drache.service.session import Session
from goldener_drache.tables import stakes, tokens
from goldener_drache.tables.callers import Caller
from goldener_drache.tables.drawings import KeptBoard
from goldener_drache.tables.kept_games import KeptGame
from goldener_drache.work import finish
from harness.homes import HandClock, InlineThinker

BOARD = "5 3 1 2 4 5\n. . . . . .\nG G G G G G"
BOT = {"kind": "bot", "level": "level1"}
NAMES = ["Anna", "Ben", "Cas", "Dora"]


class Device:
    def __init__(self, store, rng):
        self.rng, self.clock = rng, HandClock()
        self.caller = Caller.of(*[rng.randbytes(16).hex()] * 2)
        self.service = Service(store, InlineThinker(), self.clock, only_watched=True)

    def restart(self, store):
        self.service.tables.close()
        self.service = Service(store, InlineThinker(), self.clock, only_watched=True)

    async def here(self, table):
        return await branches.listed_table(self.service, self.caller, table)

    async def do(self, use_case, /, **given):
        return await Session(self.service, self.caller).call(use_case, given)

    async def players(self):
        return (await self.do("my_players"))["players"]

    async def tables(self):
        places = await belongings.places_of(self.service, {self.caller.key})
        return [await self.service.table(table) for table in places]

    async def every(self, kind, form):
        return await belongings.every(self.service, self.caller, self.caller.key, kind, form)

    async def household(self):
        """All that its people can see, but for the tables' ids, which are the device's own."""
        games = [
            (t.game_id, str(t.ending), [*map(str, t.game.history)]) for t in await self.tables()
        ]
        kept = await households.read(self.service, self.caller.key)
        puzzles = [player.puzzling for player in kept.players]
        return await self.players(), puzzles, await self.do("my_boards"), sorted(games)

    async def live(self):
        """Do one thing that a family might. The clock is wrong by up to a month either way."""
        rng, players, tables = self.rng, await self.players(), await self.tables()
        boards = (await self.do("my_boards"))["boards"]
        await self.clock.advance(rng.uniform(-1, 1) * rng.choice([60, 30 * 86_400]))
        player, other = (rng.choice([p["id"] for p in players] or [""]) for _ in range(2))
        board = rng.choice([one["id"] for one in boards] or [""])
        drawing = {
            "name": rng.choice(NAMES),
            "rows": [row.replace(" ", "") for row in BOARD.split("\n")],
        }
        rival = rng.choice([BOT, {"kind": "human", "player": other}])
        seats = [{"kind": "human", "player": player}, rival]
        table = rng.choice([one.id for one in tables] or [""])
        running = rng.choice([one.id for one in tables if not one.ending] or [""])
        puzzle = {"puzzle": rng.choice([*shipped()][:3]), "actions": [], "date": "2027-01-15"}
        choices = [
            (2, "add_player", {"name": rng.choice(NAMES)}),
            (1, "edit_player", {"player": player, "name": rng.choice(NAMES)}),
            (1, "edit_player", {"player": player, "dragon": rng.randint(1, 5)}),
            (0.5, "delete_player", {"player": player}),
            (4, "join_players", {"player": player, "other": other}),
            (1, "add_board", drawing),
            (1, "replace_board", {"board": board, **drawing}),
            (0.5, "delete_board", {"board": board}),
            (1, "puzzle_nudge", {"player": player, **puzzle}),
            (2, "create_table", {"seats": seats, "board": BOARD}),
            (0.5, "resign", {"table": running, "seat": 1}),
            (0.7, "delete_table", {"table": table}),
            (0.5, "rematch", {"table": table}),
            (10, "play", {}),
        ]  # fmt: skip
        [(_, use_case, given)] = rng.choices(choices, [weight for weight, *_ in choices])
        with suppress(Refusal):
            await (self.play(running) if use_case == "play" else self.do(use_case, **given))

    async def play(self, table_id):
        """A few decisions. Bots move only while it is open, so it may be left at their turn."""
        for _ in range(self.rng.randint(1, 8)):
            table = await self.service.table(table_id)
            if table.ending:
                return
            if table.awaits(seat := table.to_act):
                action = str(self.rng.choice(table.current.legal_actions()))
                await self.do("act", table=table_id, seat=seat, step=table.step, action=action)
                continue
            async with self.service.tables.watch(table_id, Watcher(self.caller)) as live:
                while live.work:
                    await asyncio.wait([live.work])


class ByFile:
    """Restoring a backup."""

    @staticmethod
    async def send(device):
        return "".join([part async for part in (await device.do("backup"))["text"]]).encode()

    @staticmethod
    async def receive(device, file):
        await device.do("restore", file=io.BytesIO(file))


class InStep:
    """The bare merge, by which deletions travel too."""

    @staticmethod
    async def send(device):
        service, caller, keys = device.service, device.caller, {device.caller.key}
        found = belongings.tables(service, caller, keys, await belongings.places_of(service, keys))
        return (
            (await households.read(service, caller.key)).everyone,
            await device.every("board", KeptBoard),
            await device.every("result", Result),
            await device.every("game", KeptGame),
            [finish(belongings.Leaving.of(here, keys)) async for here in found],
        )

    @staticmethod
    async def receive(device, sent):
        *items, leaving = sent
        tables = [finish(Arriving.of(device.caller, *one)) for one in leaving]
        for step in News(*items, tables).in_steps():
            await merge(device.service, device.caller, step)


@contextmanager
def seeded(rng):
    """Ids and the bots' choices follow from the seed, and a short board is rated."""

    async def choose(thinker, level, view, payer):
        return rng.choice(view.legal_actions())

    before = tokens.new_id, thinking.choose, stakes.has_shipped_board
    tokens.new_id = lambda: base64.b32encode(rng.randbytes(15)).decode().lower()
    thinking.choose, stakes.has_shipped_board = choose, lambda _: True
    try:
        yield
    finally:
        tokens.new_id, thinking.choose, stakes.has_shipped_board = before


async def check(new_store, way, seed, lives=40):
    """Returns how many games have counted, and how many have branches."""
    with seeded(rng := random.Random(seed)):
        devices, heirs = ([Device(new_store(), rng) for _ in range(n)] for n in (3, 2))
        try:
            return await _check(devices, heirs, way, rng, lives)
        finally:
            for device in (*devices, *heirs):
                device.service.tables.close()


async def _check(devices, heirs, way, rng, lives):
    older = []
    for device in devices:
        await device.do("own_player")
    for _ in range(2):  # so that there are games which can go several ways
        seats = [{"kind": "human", "player": (await device.players())[0]["id"]}, BOT]
        await device.play((await device.do("create_table", seats=seats, board=BOARD))["id"])
    for other in devices:
        await way.receive(other, await way.send(device))
    for _ in range(lives):
        device = rng.choice(devices)
        await device.live()
        if rng.random() < 0.3:
            older.append(await way.send(device))
            await way.receive(rng.choice(devices), older[-1])
    sent = [await way.send(device) for device in devices]
    counted = {game for device in devices for game in await device.every("result", Result)}
    played = [game for device in devices for game in (await device.household())[-1]]

    # Two new devices get all of it, each in an order of its own, and with what is out of date.
    parcels = [*sent, *rng.sample(older, min(2, len(older)))]
    for heir in heirs:
        for parcel in rng.sample([*parcels, rng.choice(sent)], len(parcels) + 1):
            await way.receive(heir, parcel)
    expected = await heirs[0].household()
    assert await heirs[1].household() == expected
    await way.receive(heirs[0], rng.choice(parcels))
    assert await heirs[0].household() == expected

    # The three meet each other. A file holds nothing deleted, so what it revives goes round again.
    for _ in range(2 if way is ByFile else 1):
        pairs = [(to, parcel) for to in devices for parcel in sent]
        for to, parcel in rng.sample(pairs, len(pairs)):
            await way.receive(to, parcel)
        sent = [await way.send(device) for device in devices]
    first, *others = [await device.household() for device in devices]
    assert others == [first, first]
    assert way is ByFile or first == expected

    players, *_, games = first
    results = await devices[0].every("result", Result)
    assert results.keys() == counted
    for player in players:
        ids = {player["id"], *player["former_ids"]}
        own = [r for r in results.values() if any(s.player in ids and s.outcome for s in r.seats)]
        assert player["played"] == len(own)
    assert len({json.dumps(game) for game in games}) == len(games)
    if way is ByFile:  # it deletes nothing
        assert {game for game, ending, _ in played} <= {game for game, *_ in games}
        assert all(game in games for game in played if game[1] != "None")
    return len(counted), len(games) - len({game for game, *_ in games})
