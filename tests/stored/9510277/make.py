"""How the files beside this one were made. It runs only in a checkout of commit 9510277.

    TZ=UTC PYTHONPATH=CHECKOUT/src:CHECKOUT python make.py BUILT_APP

Never make them again with later code: they stand for what people have on their disks.
"""

import datetime
import json
import re
import sqlite3
import subprocess
import sys
import tempfile
import time
from functools import reduce
from pathlib import Path

from playwright.sync_api import sync_playwright
from tests.browser.app_host import AppHost
from tests.browser.base import MODULE
from tests.browser.chromium import launch
from tests.browser.visitor import Visitor
from tests.postgres import Postgres, find_programs
from tests.server.clients import START, ThreadServer

from goldener_drache import Game
from goldener_drache.bots import create_bot
from goldener_drache.coach.puzzles.collection import shipped
from goldener_drache.players.puzzle_choice import daily
from tests.service.test_puzzles import own_actions

HERE = Path(__file__).parent
KEYS = {who: f"the-owner-key-of-the-{who}-0123456789" for who in ("host", "guest", "past", "loner")}
DAYS = ["2026-12-20", "2026-12-23", "2026-12-24"]
SHORT = ["512345", ".G...."]
LEVEL1 = {"kind": "bot", "level": "level1"}

DUMP = """async () => {
    const answer = (request) =>
        new Promise((resolve) => { request.onsuccess = () => resolve(request.result) });
    const database = await answer(indexedDB.open("drache"));
    const stores = {};
    for (const name of database.objectStoreNames) {
        const store = database.transaction(name).objectStore(name);
        const indexes = [...store.indexNames].map((name) => store.index(name))
            .map(({ name, keyPath, multiEntry }) => ({ name, keyPath, multiEntry }));
        const [keys, values] = await Promise.all([store.getAllKeys(), store.getAll()].map(answer));
        const rows = keys.map((key, index) => [key, values[index]]);
        stores[name] = { keyPath: store.keyPath, indexes, rows };
    }
    return { version: database.version, stores, localStorage: { ...localStorage } };
}"""


class Household:
    """One owner key, which calls the use cases through the page."""

    def __init__(self, visitor, key):
        self.visitor, self.key, self.tables = visitor, key, {}

    def __call__(self, use_case, /, **args):
        return self.visitor.evaluate(
            f"async (...args) => (await {MODULE}('api/transport.js')).call(...args)",
            *(use_case, args, {"key": self.key}),
        )

    def player(self, name, **more):
        return {"kind": "human", "player": self("add_player", name=name, **more)["id"]}

    def open(self, name, *seats, **more):
        self.tables[name] = self("create_table", seats=seats, **more)["id"]
        return self.tables[name]

    def act(self, table, seat, action):
        step = self("read_table", table=table)["step"]
        self("act", table=table, seat=seat, step=step, action=action)

    def own_turn(self, table):
        while True:
            now = self("read_table", table=table)
            if now["is_over"] or now["to_act"] in now["holds"]:
                return now
            time.sleep(0.02)

    def actions(self, table):
        """With the computer's set-up, which only a backup tells."""
        lines = [json.loads(line) for line in self("backup")["text"].splitlines()]
        first = next(n for n, line in enumerate(lines) if line.get("table") == table)
        log = lines[first + 1 :][: lines[first]["entries"]]
        starts = sorted((line for line in log if line["kind"] == "start"), key=lambda x: x["seat"])
        played = [*starts, *(line for line in log if line["kind"] == "action")]
        return [line["action"] for line in played][: self("read_table", table=table)["step"]]

    def play(self, table, levels, cards=None, until=lambda now: False):
        bots = {seat: create_bot(level, seed=seat) for seat, level in levels.items()}
        while not ((now := self.own_turn(table))["is_over"] or until(now)):
            game = reduce(Game.play, self.actions(table), Game.new(2, cards=cards))
            self.act(table, game.to_act, str(bots[game.to_act].choose(game.view(game.to_act))))
        return now["winner"]

    def resign(self, table, seat):
        for own in self("read_table", table=table)["holds"]:
            self.act(table, own, START)
        self.own_turn(table)
        self("resign", table=table, seat=seat)

    def answers(self):
        players = self("my_players")["players"]
        puzzles = [self("puzzles_overview", date=DAYS[-1], player=one["id"]) for one in players]
        tables = self("my_tables")["tables"]
        return {
            "key": self.key,
            "names": self.tables,
            "players": players,
            "puzzles": [{k: v for k, v in one.items() if k != "themes"} for one in puzzles],
            "boards": self("my_boards")["boards"],
            "tables": tables,
            "steps": {one["id"]: self("read_table", table=one["id"])["step"] for one in tables},
            "records": {
                one["id"]: self("record", table=one["id"])["text"]
                for one in tables
                if one["ending"]
            },
        }


def everyday_life(home):
    """What a server and the app can both hold."""
    anna, ben = home.player("Anna", dragon=3), home.player("Bën 🐉", hide_numbers=True)
    assert home.play(home.open("won", anna, LEVEL1), {1: "strong"}) == 1
    home.resign(home.open("lost", ben, {"kind": "bot", "level": "level2"}), 1)
    home.play(home.open("running", anna, LEVEL1), {1: "strong"}, until=lambda now: now["step"] > 2)
    for name in ("Zebra", "Île d'Oma", "Middle"):
        home("add_board", name=name, rows=[SHORT[0], SHORT[1] if name < "Z" else "..G..."])
    for day in DAYS:
        puzzle = daily(datetime.date.fromisoformat(day))
        asked = {"puzzle": puzzle.id, "date": day, "player": anna["player"]}
        if day == DAYS[0]:
            home("puzzle_nudge", actions=[], **asked)
        home("try_puzzle", actions=own_actions(puzzle), **asked)
    home("puzzle_solution", puzzle=min(shipped()), actions=[], date=DAYS[0], player=ben["player"])
    return anna, ben


def life_on_a_server(host, guest, past, loner):
    anna, ben = everyday_life(host)
    fewer = {"storms": 1, "lightning": 0}
    table = host.open("handicap", anna | fewer, ben)
    assert host.play(table, {1: "strong", 2: "random"}, cards={1: (1, 0)}) == 1
    write("handicap.drache", host("record", table=table)["text"].splitlines())

    table = host.open("own board", anna, LEVEL1, board="\n".join(SHORT), board_name="Middle")
    host.act(table, 1, START)
    host.own_turn(table)
    host.act(table, 1, "move 1")
    assert host.own_turn(table)["winner"] == 1

    cem = host.player("Cem")
    host.resign(host.open("deleted player", anna, cem), 2)
    host("delete_player", player=cem["player"])
    host.resign(host.open("deleted table", ben, anna), 2)
    host("delete_table", table=host.tables.pop("deleted table"))

    dora = guest.player("Dora")
    for name in ("with a guest", "running with a guest"):
        table = guest.tables[name] = host.open(name, ben, {"kind": "open"})
        guest("join", table=table, player=dora["player"])
        guest.act(table, 2, START)
    host.resign(host.tables["with a guest"], 1)
    host.act(table, 1, START)

    # Under an earlier key there was an Anna too. Bringing her along gives this Anna a former id.
    past.resign(past.open("earlier", past.player("Anna"), past.player("Opa")), 2)
    host("bring_players", key=past.key)
    progress = {"name": "Anna", "lesson": "storm/0"}
    write("version2.jsonl", host("backup", progress=progress)["text"].splitlines())

    named = [{"kind": "human", "name": name} for name in ("Eva", "Finn")]
    loner.resign(loner.open("finished", *named), 1)
    loner.open("running", *named, actions=[START, START, "move 1"])
    for name in ("Second", "First"):
        loner("add_board", name=name, rows=SHORT)
    write("version1.jsonl", loner("backup", progress=progress)["text"].splitlines())


def settings(visitor, **chosen):
    """The first screen then remembers who is playing."""
    for name, value in chosen.items():
        remember = f"async (...args) => (await {MODULE}('lib/settings.js')).remember(...args)"
        visitor.evaluate(remember, name, value)
    visitor.go("")
    visitor.page.reload()
    visitor.click(".who button")
    visitor.press(visitor.page.locator("dialog button", has_text="Bën").first)
    visitor.sees(".who", "Bën")
    return visitor.evaluate("() => ({ ...localStorage })")


def write_database(file):
    db = sqlite3.connect(file)
    schema = (f"{sql};" for (sql,) in db.execute("SELECT sql FROM sqlite_master") if sql)
    write("schema.sqlite.sql", schema)
    # PostgreSQL takes a quoted digit for a boolean, and SQLite takes it for a number.
    rows = [re.sub(r"(\"results\".*),(\d)\);$", r"\1,'\2');", line) for line in db.iterdump()]
    rows = [row for row in rows if row.startswith("INSERT")]
    write("rows.sql", sorted(rows, key=lambda row: not row.startswith('INSERT INTO "tables"')))
    with Postgres() as cluster, ThreadServer(url := cluster.new_database()):
        command = [find_programs() / "pg_dump", "--schema-only", "--no-owner", url]
        dump = subprocess.check_output(command, text=True).splitlines()
    write("schema.postgresql.sql", (x for x in dump if x and not re.match(r"--|SET|SELECT|\\", x)))


def write(name, lines):
    (HERE / name).write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")


class AppHousehold(Household):
    def open(self, *args):
        """The app's computer plays only at a table that is on the screen."""
        self.visitor.go(f"table/{(table := super().open(*args))}")
        return table


with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
    browser, file = launch(playwright), Path(folder, "tables.sqlite")
    with ThreadServer(f"sqlite:///{file}") as server:
        visitor = Visitor(browser, server.url, settings={"keys": [KEYS["host"], KEYS["past"]]})
        visitor.go("")
        homes = {who: Household(visitor, key) for who, key in KEYS.items()}
        life_on_a_server(**homes)
        stored = settings(visitor, around=True, brought={KEYS["past"]: KEYS["host"]})
        write("local-storage.json", [json.dumps(stored, indent=2, sort_keys=True)])
        answers = {who: home.answers() for who, home in homes.items()}
    write_database(file)

    with AppHost(Path(sys.argv[1])) as host:
        visitor = Visitor(browser, host.url)
        visitor.go("")
        visitor.sees("app-card", "Ready to play offline")
        [key] = json.loads(visitor.evaluate("() => localStorage['drache.keys']"))
        app = AppHousehold(visitor, key)
        everyday_life(app)
        settings(visitor, theme="dark")
        answers["app"] = app.answers()
        write("app-store.json", [json.dumps(visitor.evaluate(DUMP))])
write("answers.jsonl", (json.dumps({"who": who} | found) for who, found in answers.items()))
