"""How long the largest allowed requests hold up the event loop, beside an idle loop."""

import gc
import http.client
import random
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

import httpx

from goldener_drache import Board, Game
from goldener_drache.records import Record, write_record
from goldener_drache.tables import limits
from harness.clients import BOT, HUMAN, open_table
from harness.servers import Server

from .harness import scratch

# The largest board, with gold in the far corner.
BOARD = Board.parse("\n".join(["531245" + "." * 20, *["." * 26] * 24, "." * 25 + "G"]))
KEY = "k" * 32


def long_game() -> Game:
    """Five players, to the last round but one that a table allows, with seat 1 to move."""
    rng, game = random.Random(1), Game.new(5, BOARD, limits.ROUND_LIMIT)
    while game.round < limits.ROUND_LIMIT - 1:
        after = game.play(rng.choice(game.legal_actions()))
        game = game if after.is_over else after
    return game


def longest_stall(server: Server, request: Callable[[], object]) -> tuple[float, float]:
    """The longest that a trivial request waited meanwhile, and the time of the large one."""
    probe = http.client.HTTPConnection("127.0.0.1", server.port)
    began, longest = time.perf_counter(), 0.0
    with ThreadPoolExecutor(1) as thread:
        asking = thread.submit(request)
        while not asking.done():
            before = time.perf_counter()
            probe.request("GET", "/api/server")
            probe.getresponse().read()
            longest = max(longest, time.perf_counter() - before)
            time.sleep(0.002)
    if isinstance(answer := asking.result(), httpx.Response):
        answer.raise_for_status()
    return longest, time.perf_counter() - began


def main() -> None:
    gc.disable()  # a pause of this process would be taken for the server's
    game = long_game()
    actions, record = [str(action) for action in game.history], write_record(Record(game))
    body = {"board": str(BOARD), "round_limit": game.round_limit, "actions": actions}
    with scratch() as folder, Server(folder, "--no-rate-limit") as server:
        host = open_table(server, HUMAN, *[BOT] * 4, key=KEY, **body)

        def take_backs() -> None:
            for _ in range(limits.UNDOS):
                now = host.see(1, after=10**9)
                host.act(1, now["legal_actions"][0], now["step"])
                host.post("/undo", seat=1, step=now["step"] + 1).raise_for_status()

        backup = host.post("/api/backup").content
        requests: dict[str, Callable[[], object]] = {
            "nothing": lambda: time.sleep(2),
            "play on": lambda: host.post("/api/tables", seats=[HUMAN] * 5, **body),
            f"{limits.UNDOS} take-backs": take_backs,
            "load after them": lambda: host.get(after=10**9),
            "all events": lambda: host.get(screen=True),
            "position": lambda: host.post(
                "/api/positions", game={"players": 5, **body}, viewer="all"
            ),
            "open the record": lambda: host.request("POST", "/api/records", content=record),
            "abandon": lambda: host.post("/abandon"),
            "record": lambda: host.get("/record"),
            "replay": lambda: host.get("/replay"),
            "backup": lambda: host.post("/api/backup"),
            "restore": lambda: host.request("POST", "/api/restore", content=backup),
            "check a board": lambda: host.post("/api/boards/check", rows=BOARD.rows),
        }
        print(f"A game of {len(actions)} actions")
        for name, request in requests.items():
            if name.startswith("load"):
                server.stop()
                server.start()
            stall, seconds = longest_stall(server, request)
            print(f"{name:16} longest stall {1000 * stall:4.0f} ms, of {1000 * seconds:5.0f} ms")


if __name__ == "__main__":
    main()
