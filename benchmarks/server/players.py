"""Clients that play on through any failure, and check the games against what they were told."""

import asyncio
import random
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from typing import Any

from .harness import Client

SEATS = [{"kind": "human"}, {"kind": "bot", "level": "greedy"}, {"kind": "human"}]
STUCK_AFTER = 6000  # looks at a table, 20 ms apart


class Player:
    """Plays two seats against a bot, game after game. An unanswered request is sent again."""

    def __init__(self, port: int, seed: int, tally: Counter[str]) -> None:
        self.answered = 0
        self.stopping = False
        self._client, self._rng, self._tally = Client(port), random.Random(seed), tally

    async def run(self) -> None:
        while not self.stopping:
            table = await self._insist("/api/tables", {"seats": SEATS, "round_limit": 10})
            path, token = f"/api/tables/{table['id']}", table["token"]
            answered = await self._play(path, token)
            await self._check(path, answered)
        self._client.close()

    async def _play(self, path: str, token: str) -> list[tuple[int, str]]:
        answered: list[tuple[int, str]] = []
        while not (now := await self._insist(f"{path}?screen=true&after=9999", None, token))[
            "is_over"
        ]:
            seat, step = now["to_act"], now["step"]
            if seat == 2:
                await asyncio.sleep(0.02)
                continue
            if now["phase"] == "setup":
                now = await self._insist(f"{path}?seat={seat}", None, token)
            action = self._rng.choice(now["legal_actions"])
            await self._insist(
                f"{path}/actions", {"seat": seat, "step": step, "action": action}, token
            )
            answered.append((step, action))
            self.answered += 1
        return answered

    async def _check(self, path: str, answered: list[tuple[int, str]]) -> None:
        actions = (await self._insist(f"{path}/replay"))["actions"]
        events = (await self._insist(path))["events"]
        played = [event for event in events if "by" in event]
        stored = Counter((n, actions[n]) for n, e in enumerate(played) if e["by"] == "person")
        self._tally["games"] += 1
        self._tally["actions answered"] += len(answered)
        self._tally["lost"] += (Counter(answered) - stored).total()
        self._tally["applied twice"] += (stored - Counter(answered)).total()

    async def _insist(self, path: str, body: object = None, token: str = "") -> Any:
        kind = "actions" if path.endswith("/actions") else "other requests"
        failures: set[str] = set()
        while True:
            try:
                status, answer = await self._client.call(path, body, token)
            except ConnectionError:
                failures.add(f"{kind} cut off and sent again")
            else:
                if status < 300:
                    self._tally.update(failures)
                    return answer
                if status != 503:
                    raise RuntimeError(f"{path}: {status} {answer}")
                failures.add(f"{kind} refused with 503 {answer['code']}")
            await asyncio.sleep(0.1)


class Club:
    def __init__(self, port: int, size: int) -> None:
        self.tally = Counter(
            dict.fromkeys(["games", "actions answered", "lost", "applied twice"], 0)
        )
        self.players = [Player(port, seed, self.tally) for seed in range(size)]

    async def plays_on(self) -> None:
        """Wait until every table has taken two more actions: the first may be a repeat."""
        goals = [player.answered + 2 for player in self.players]
        for _ in range(STUCK_AFTER):
            if all(p.answered >= goal for p, goal in zip(self.players, goals, strict=True)):
                return
            await asyncio.sleep(0.02)
        raise RuntimeError("a table is stuck")

    def report(self) -> bool:
        for what, count in self.tally.items():
            print(f"  {what}: {count}")
        return not (self.tally["lost"] or self.tally["applied twice"])


@asynccontextmanager
async def playing(port: int, size: int = 10) -> AsyncIterator[Club]:
    """On the way out, every game is played to its end and checked."""
    club = Club(port, size)
    async with asyncio.TaskGroup() as tasks:
        for player in club.players:
            tasks.create_task(player.run())
        await club.plays_on()
        yield club
        for player in club.players:
            player.stopping = True
