"""A server in a thread of the test's own process, and the people who use a server."""

import asyncio
import json
import random
import socket
import threading
import time
from contextlib import contextmanager, suppress

import httpx
import uvicorn
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from goldener_drache.server.app import create_app
from goldener_drache.server.process import configure
from goldener_drache.server.site import Settings
from goldener_drache.storage.engines import open_engine

JSON = {"Content-Type": "application/json"}
HUMAN, OPEN = {"kind": "human"}, {"kind": "open"}
BOT = {"kind": "bot", "level": "casual"}
# Each holder begins S, SE, SW: on the classic board, any dragon can fly those.
START = "start N S SE SW E W"

_HTTP = httpx.Client(trust_env=False, timeout=30)


class ThreadServer:
    """The real application on a real port. It starts in milliseconds, and sees monkeypatches."""

    def __init__(self, database, **settings):
        self.database = database
        self._settings = Settings(**{"rate_limit": False} | settings)
        self.port = 0

    def __enter__(self):
        listener = socket.create_server(("127.0.0.1", self.port))
        # Connections inherit this, so that a client that does not read is felt soon.
        listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 100_000)
        self.port = listener.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        config = configure(create_app(open_engine(self.database), self._settings))
        self.site = config.app.state.site
        self._server = uvicorn.Server(config)
        self._thread = threading.Thread(target=self._server.run, args=[[listener]], daemon=True)
        self._thread.start()
        until(lambda: self._server.started)
        return self

    def __exit__(self, *error):
        self._server.should_exit = True
        self._thread.join()

    def call(self, coroutine):
        """Run this in the server's own event loop."""
        loop = self._server.servers[0].get_loop()
        return asyncio.run_coroutine_threadsafe(coroutine, loop).result(30)

    def restart(self):
        self.__exit__()
        self.__enter__()


class Person:
    """One browser at one table. With no token, a spectator."""

    def __init__(self, server, table=None, token=None, key=None):
        self.server, self.table, self.token, self.key = server, table, token, key

    def at(self, server=None, table=None):
        return Person(server or self.server, table or self.table, self.token, self.key)

    def stranger(self, key=None):
        return Person(self.server, self.table, key=key)

    def request(self, method, path="", headers=None, **more):
        """`path` is below the table's, unless it starts with /api."""
        if not path.startswith("/api"):
            path = f"/api/tables/{self.table}{path}"
        headers = dict(headers or {})
        if self.token:
            headers["Authorization"] = f"Bearer {self.token}"
        if self.key:
            headers["X-Owner-Key"] = self.key
        return _HTTP.request(method, self.server.url + path, headers=headers, **more)

    def get(self, path="", **params):
        return self.request("GET", path, params=params)

    def post(self, path, **body):
        return self.request("POST", path, json=body)

    def see(self, seat=None, **params):
        return ok(self.get(**params, **({"seat": seat} if seat else {})))

    def act(self, seat, action, step=None):
        step = self.see()["step"] if step is None else step
        return self.post("/actions", seat=seat, step=step, action=action)

    def play(self, actions):
        """Actions separated by semicolons, each for the seat to act."""
        for action in actions.split(";"):
            now = self.see()
            ok(self.act(now["to_act"], action, now["step"]))

    def undo(self, seat):
        return self.post("/undo", seat=seat, step=self.see()["step"])

    def invite(self, name="Guest", key=None):
        guest = self.stranger(key)
        guest.token = ok(guest.post("/join", name=name))["token"]
        return guest

    def wait(self, condition, seat=None):
        """The document, as soon as it meets the condition."""
        return until(lambda: (now := self.see(seat)) and condition(now) and now)

    @contextmanager
    def socket(self, **greeting):
        url = f"{self.server.url.replace('http', 'ws')}/api/tables/{self.table}/socket"
        with connect(url, proxy=None, max_queue=None) as connection:
            with suppress(ConnectionClosed):  # the refusal can still be read
                connection.send(json.dumps({"token": self.token} | greeting))
            yield Socket(connection)


class Socket:
    def __init__(self, connection):
        self.connection = connection

    def next(self, condition=lambda message: True):
        """The next message that meets the condition."""
        while not condition(message := json.loads(self.connection.recv(timeout=15))):
            pass
        return message


def open_table(server, *seats, key=None, **more):
    host = Person(server, key=key)
    created = ok(host.post("/api/tables", seats=seats, **more), 201)
    host.table, host.token = created["id"], created["token"]
    return host


def hot_seat(server, players=2, **more):
    """People on one screen, after set-up."""
    host = open_table(server, *[HUMAN] * players, **more)
    host.play(";".join([START] * players))
    return host


def pair(server, **more):
    """A host in seat 1 and a guest in seat 2, after set-up."""
    host = open_table(server, HUMAN, OPEN, **more)
    guest = host.invite()
    ok(host.act(1, START))
    ok(guest.act(2, START))
    return host, guest


def last_stone(server):
    """A new household's player in seat 1, who wins by "move 1", against another of its players."""
    host = Person(server, key=random.randbytes(16).hex())
    players = [ok(host.post("/api/my/players", name=name), 201) for name in ("Anna", "Ben")]
    seats = [HUMAN | {"player": player["id"]} for player in players]
    host = open_table(server, *seats, key=host.key, board="5 3 1 2 4 5\n- - G - - -")
    host.play(f"{START}; {START}")
    return host


def games_won(person):
    return [player["won"] for player in ok(person.get("/api/my/players"))["players"]]


def play_out(person, seed=0):
    """Random actions for all of this person's seats, to the end. Returns the last document."""
    rng = random.Random(seed)
    while True:
        now = person.wait(lambda now: now["is_over"] or now["to_act"] in now["holds"])
        if now["is_over"]:
            return now
        mine = person.see(now["to_act"], after=now["last_event"])
        ok(person.act(now["to_act"], rng.choice(mine["legal_actions"]), now["step"]))


def ok(response, status=200):
    assert response.status_code == status, response.text
    return response.json()


def refused(response):
    """A refusal's status and code."""
    refusal = response.json()
    assert set(refusal) == {"code", "params", "message"}, refusal
    return response.status_code, refusal["code"]


def kinds(document):
    return [event["kind"] for event in document["events"]]


def until(condition, seconds=20):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.01)
    return result
