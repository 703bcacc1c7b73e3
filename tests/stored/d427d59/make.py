"""How the files beside this one were made. It runs only in a checkout of commit d427d59.

    TZ=UTC PYTHONPATH=CHECKOUT/src:CHECKOUT python make.py

Never make them again with later code: they stand for what people have on their disks.
"""

import json
import random
import re
import sqlite3
import subprocess
import tempfile
from pathlib import Path

from goldener_drache.tables.steward import Steward
from playwright.sync_api import expect, sync_playwright
from tests.browser.chromium import launch
from tests.browser.visitor import Visitor
from tests.postgres import Postgres, find_programs
from tests.server.clients import BOT, HUMAN, OPEN, START, Person, ThreadServer, ok, open_table

from tests.games import SMALL_BOARD

HERE = Path(__file__).parent
HOST_KEY, GUEST_KEY = "the-owner-key-of-the-host-0123456789", "the-owner-key-of-a-guest-0123456789"
AWKWARD = ['<b>O\'Hara</b> "50%" \\n', "שרה 🐉\x00\n{€};#"]
SMALL = {"board": str(SMALL_BOARD), "board_name": "Krater 'ß'"}
DAY = 86_400

people, links = {}, {}


def named(name):
    return {"kind": "human", "name": name}


def table(name, server, *seats, key=HOST_KEY, **more):
    people[name] = {"host": open_table(server, *seats, key=key, **more)}
    return people[name]["host"]


def guest_at(name, role, /, **more):
    people[name][role] = people[name]["host"].invite(**more)
    return people[name][role]


def link(person, seat):
    return re.split("[=/]", ok(person.post(f"/seats/{seat}/link"))["url"])[-1]


def play_until(done, *players, seed=0):
    """Random actions, each by whoever holds the seat."""
    rng = random.Random(seed)
    while not done(now := players[0].see()):
        for person in players:
            if now["to_act"] in person.see()["holds"]:
                mine = person.see(now["to_act"])
                if mine["legal_actions"]:
                    ok(person.act(now["to_act"], rng.choice(mine["legal_actions"]), mine["step"]))


def is_over(now):
    return now["is_over"]


def settled(person, seat):
    return person.wait(lambda now: now["to_act"] == seat and not now["question"])


def running_tables(server):
    host = table("waiting", server, named("Anna"), OPEN, OPEN, OPEN, OPEN)
    guest_at("waiting", "freed", name="Gone")
    ok(host.post("/seats/2/free"))
    ok(guest_at("waiting", "guest", name=AWKWARD[0], key=GUEST_KEY).act(2, START))
    guest_at("waiting", "guest again", name=AWKWARD[0], key=GUEST_KEY)
    ok(host.post("/seats/3/bot", level="beginner"))

    options = {"memory_aid": False, "hints": True, "lightning_seconds": DAY, "turn_seconds": DAY}
    host = table("asked", server, named(AWKWARD[1]), OPEN, options=options, round_limit=250)
    guest = guest_at("asked", "guest", name="Jürgen", key=GUEST_KEY)
    ok(host.act(1, START))
    ok(guest.act(2, START))
    ok(host.post("/seats/1/standing", answer="gains"))
    ok(host.post("/seats/1/hint"))
    ok(host.act(1, "move 2"))

    host = table("undone action", server, HUMAN, HUMAN, options={"open_holders": True})
    host.play(f"{START};{START};storm")
    ok(host.undo(1))
    ok(host.post("/seats/2/standing", answer="never"))
    host.play("move 2")

    host = table("undone turn", server, HUMAN, BOT, actions=[START, START, "move 1"])
    play_until(lambda now: (now["round"], now["to_act"], now["question"]) == (2, 1, None), host)
    assert host.see(1)["can_undo"] == "turn"
    ok(host.undo(1))

    host = table("links", server, HUMAN, OPEN, OPEN, **SMALL)
    guest, other = guest_at("links", "old device"), guest_at("links", "guest", name="Cem")
    for seat, person in enumerate([host, guest, other], start=1):
        ok(person.act(seat, START))
    links["used"], links["replaced"], links["unused"] = (
        link(guest, 2),
        link(other, 3),
        link(other, 3),
    )
    people["links"]["new device"] = moved = guest.stranger(GUEST_KEY)
    moved.token = ok(moved.post("/claim", secret=links["used"]))["token"]

    host = table("stand-ins", server, HUMAN, OPEN, OPEN, OPEN)
    guests = [guest_at("stand-ins", role, name=role) for role in ("away", "back", "resigned")]
    for seat, person in enumerate([host, *guests], start=1):
        ok(person.act(seat, START))
    ok(host.post("/seats/2/bot", level="beginner"))
    ok(guests[1].post("/seats/3/bot"))
    ok(guests[1].post("/seats/3/return"))
    ok(guests[2].post("/seats/4/resign"))

    levels = [{"kind": "bot", "level": level} for level in ("strong", "master")]
    table("played on", server, HUMAN, OPEN, *levels, actions=[START] * 4 + ["move 1"])


def finished_tables(server):
    host = table("won", server, named(AWKWARD[0]), OPEN, **SMALL)
    guest = guest_at("won", "guest", name=AWKWARD[1], key=GUEST_KEY)
    play_until(is_over, host, guest, seed=3)
    assert host.see()["winner"]
    following = ok(guest.post("/rematch"))["id"]
    people["rematch"] = {role: one.at(table=following) for role, one in people["won"].items()}

    host = table("resigned", server, HUMAN, HUMAN, actions=[START, START, "move 1"])
    ok(host.post("/seats/1/resign"))

    host = table("round limit", server, HUMAN, HUMAN, {**BOT, "name": "Robbie"}, round_limit=1)
    host.play(f"{START};{START}")
    settled(host, 1)
    ok(host.post("/seats/2/resign"))
    play_until(is_over, host)

    options = {"lightning_seconds": 1, "turn_seconds": 1.5}
    host = table("timed out", server, HUMAN, OPEN, options=options)
    guest = guest_at("timed out", "unlisted", key=GUEST_KEY)
    ok(guest.act(2, START))
    with host.socket():
        settled(host, 1) and host.wait(lambda now: now["phase"] == "play")
    ok(host.act(1, "move 2"))
    settled(host, 1)
    with host.socket():
        host.wait(lambda now: now["mover"] == 2)
    ok(host.post("/abandon"))
    ok(guest.request("DELETE"))


def saved_boards(server):
    for name in AWKWARD:
        ok(
            Person(server, key=HOST_KEY).post("/api/my/boards", name=name, rows=SMALL_BOARD.rows),
            201,
        )


def browser_settings(server):
    with sync_playwright() as playwright:
        visitor = Visitor(launch(playwright), server.url, reduced_motion="reduce")
        page = visitor.page
        visitor.go("")
        page.locator("select").first.select_option("casual")
        visitor.press("Play the computer")
        visitor.settle()
        page.goto(f"{server.url}/#key=the-owner-key-of-a-browser-0123456789")
        expect(page).to_have_url(f"{server.url}/#/")
        host = table("joined in the browser", server, named("Opa"), OPEN)
        visitor.go(f"table/{host.table}")
        page.get_by_label("Your name").fill("Zoë")
        visitor.press_calmly("Sit down")
        expect(visitor.action("ready")).to_be_visible()
        visitor.go("boards/sprint")
        page.get_by_label("Name").fill("Île d'Oma")
        visitor.press("Save")
        expect(page).not_to_have_url(re.compile("sprint|draft"))
        with page.expect_download() as download:
            visitor.press(page.get_by_role("button", name=re.compile("Download|file", re.I)).last)
        download.value.save_as(HERE / "downloaded.board")
        visitor.go("boards/new")
        page.get_by_label("Columns").select_option("4")
        page.get_by_label("Rows").select_option("3")
        page.get_by_label("Name").fill("Half done")
        visitor.press(page.locator(".brush", has_text=re.compile("Gold$")))
        visitor.press(page.locator(".cells [data-field='b2']"))
        visitor.go("tutorial")
        for _ in range(3):
            visitor.press_calmly(visitor.dragon(1))
        visitor.press_calmly("Next")
        page.wait_for_selector("[data-place='rival/0']")
        visitor.go("")
        visitor.press("Settings")
        page.get_by_label("Colours").select_option("dark")
        page.get_by_label("Speed of the moves").select_option("fast")
        for name in ("Sound", "Keyboard shortcuts"):
            visitor.press(page.locator(".toggle", has_text=name))
        page.get_by_label("Language").select_option("nl")
        return page.evaluate("({ ...localStorage })")


def answers(server):
    """Events are asked for once at each table, and for the seats of the last to arrive."""
    for name, cast in people.items():
        host = cast["host"]
        yield name, host.stranger(), ""
        last = host.see()["last_event"]
        for person in cast.values():
            yield name, person, f"?screen=true&after={last}"
        for seat in person.see()["holds"]:
            yield name, person, f"?seat={seat}"
        if name == "won":
            yield name, host, "/replay"
    for key in (HOST_KEY, GUEST_KEY):
        for path in ("/api/my/tables", "/api/my/boards"):
            yield "lists", Person(server, key=key), path


def write_answers(server):
    lines = []
    for name, person, rest in answers(server):
        path = rest if rest.startswith("/api") else f"/api/tables/{person.table}{rest}"
        request = {"name": name, "path": path, "token": person.token, "key": person.key}
        answer = ok(person.request("GET", path))
        if len(set_ups := answer.get("legal_actions", [])) > 100:
            answer["legal_actions"] = len(set_ups)  # they would be half of the file
        lines.append(json.dumps(request | {"answer": answer}, separators=(",", ":")))
    write("answers.jsonl", lines)
    for name, cast in people.items():
        if cast["host"].see()["is_over"]:
            (HERE / f"{name.replace(' ', '-')}.drache").write_bytes(
                cast["host"].get("/record").content
            )


def write_database(file):
    db = sqlite3.connect(file)
    write(
        "schema.sqlite.sql",
        (f"{sql};" for (sql,) in db.execute("SELECT sql FROM sqlite_master") if sql),
    )
    rows = [line for line in db.iterdump() if line.startswith("INSERT")]
    write("rows.sql", sorted(rows, key=lambda row: not row.startswith('INSERT INTO "tables"')))
    with Postgres() as cluster, ThreadServer(url := cluster.new_database()):
        command = [find_programs() / "pg_dump", "--schema-only", "--no-owner", url]
        dump = subprocess.check_output(command, text=True).splitlines()
    write("schema.postgresql.sql", (x for x in dump if x and not re.match(r"--|SET|SELECT|\\", x)))


def write(name, lines):
    (HERE / name).write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")


with tempfile.TemporaryDirectory() as folder:
    file = Path(folder, "tables.sqlite")
    with ThreadServer(f"sqlite:///{file}") as server:
        running_tables(server)
        finished_tables(server)
        saved_boards(server)
        write(
            "local-storage.json", [json.dumps(browser_settings(server), indent=2, sort_keys=True)]
        )
        write_answers(server)
        Steward.attend = lambda *_, **__: None  # as if the server stopped while a bot was thinking
        table("bot to act", server, BOT, HUMAN, key=None, actions=[START, START])
    write_database(file)

tables = {
    name: {"id": cast["host"].table, "tokens": {role: one.token for role, one in cast.items()}}
    for name, cast in people.items()
}
secrets = {"keys": {"host": HOST_KEY, "guest": GUEST_KEY}, "links": links, "tables": tables}
write("secrets.json", [json.dumps(secrets, indent=2)])
