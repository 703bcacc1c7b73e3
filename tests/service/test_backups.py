import json
import re

import pytest

from goldener_drache.tables import limits, tokens
from harness.homes import MemoryStore
from tests.games import SMALL_BOARD
from tests.service.people import BOT, HUMAN, OPEN, START, Home, Person, open_table, pair

BOARD = {"name": "Île", "rows": list(SMALL_BOARD.rows)}


@pytest.fixture
def saved(runner):
    """Someone on another device, with a game against a bot and a board, and their backup."""
    owner = open_table(Home(MemoryStore(), runner), HUMAN | {"name": "Zoë"}, BOT)
    owner.play(f"{START}; move 1")
    owner.do("add_board", **BOARD)
    return owner, owner.do("backup", progress={"lesson": 3})["text"]


def written(person, **more):
    """What the last line of their backup says."""
    return json.loads(person.do("backup", **more)["text"].splitlines()[-1])


@pytest.mark.parametrize(
    "saved_as",
    [
        str.encode,
        lambda text: f"\n{text}\n".replace("\n", "\r\n").encode("utf-8-sig"),
        lambda text: text.rstrip().encode("utf-16"),
    ],
)
def test_a_backup_is_restored_for_another_key_and_plays_on(home, saved, saved_as):
    owner, text = saved
    heir = Person(home, owner.table)
    restored = heir.do("restore", file=saved_as(text))
    counts = {"tables": 1, "boards": 1, "players": 0, "skipped": 0}
    assert restored.items() >= {**counts, "progress": {"lesson": 3}}.items()
    assert heir.see(1) | {"version": 0} == owner.see(1) | {"version": 0}
    assert [row["holds"] for row in heir.do("my_tables")["tables"]] == [[1]]
    assert heir.do("my_boards")["boards"][0].items() >= BOARD.items()
    heir.play("move 1")
    assert Person(home, owner.table, owner.key).see()["holds"] == []


def test_an_older_backup_or_a_strangers_changes_no_table(home, saved):
    owner, text = saved
    heir = Person(home, owner.table)
    heir.do("restore", file=text.encode())
    heir.play("move 1")
    before = heir.see(1)
    assert heir.do("restore", file=text.encode())["skipped"] == 2
    other = heir.stranger()
    assert other.do("restore", file=text.encode())["tables"] == 1
    assert (heir.see(1), other.see()["holds"]) == (before, [])


def test_a_running_game_with_another_player_is_left_out_and_no_secret_goes_in(home):
    host, guest = pair(home)
    guest.do("make_link", seat=2)
    host.stranger().do("ask_for_seat", seat=2)
    for person in (host, guest):
        assert written(person).items() >= {"tables": 0, "left_out": 1}.items()
    host.do("abandon")
    host.do("rematch")
    assert written(guest).items() >= {"tables": 1, "left_out": 1}.items()
    assert not re.search("[0-9a-f]{64}", guest.do("backup")["text"])


def test_a_game_that_a_removed_guest_may_come_back_to_is_left_out(home):
    host = open_table(home, HUMAN, OPEN)
    guest = host.invite()
    host.do("free_seat", seat=2)
    assert (written(guest)["tables"], written(host)["tables"]) == (0, 0)


def test_a_browsers_earlier_keys_are_backed_up_too(home):
    earlier, later = open_table(home, HUMAN, BOT), open_table(home, HUMAN, BOT)
    assert written(later, more_keys=[earlier.key])["tables"] == 2


def test_a_backup_is_never_too_large_to_restore(home, saved, monkeypatch):
    owner, _ = saved
    for _ in range(30):
        newest = owner.do("create_table", seats=[HUMAN, BOT])["id"]
    whole = owner.do("backup")["text"].encode()
    monkeypatch.setattr(limits, "BACKUP_BYTES", len(whole) // 2)
    heir, end = Person(home, newest), written(owner)
    assert heir.refused("restore", file=whole) == "backup_too_big"
    assert heir.do("restore", file=owner.do("backup")["text"].encode())["tables"] == end["tables"]
    assert (end["tables"] + end["left_out"], heir.see()["holds"]) == (31, [1])


def test_a_made_up_rematch_gives_no_seat_at_another_table(home, saved):
    owner, text = saved
    victim = open_table(home, BOT, HUMAN)
    *lines, _ = text.splitlines()
    forged = [{"kind": "rematch", "table": victim.table, "at": 1}]
    head = json.loads(lines[2])
    lines[2] = json.dumps(head | {"entries": head["entries"] + 1})
    lines += map(json.dumps, forged)
    thief = Person(home, owner.table)
    thief.do("restore", file="\n".join([*lines, json.dumps({"end": len(lines)})]).encode())
    accomplice = thief.stranger()
    accomplice.do("claim", secret=thief.do("make_link", seat=1)["secret"])
    assert accomplice.at(victim.table).see()["holds"] == []


@pytest.mark.parametrize(
    ("spoil", "code"),
    [
        (lambda text: "", "not_a_backup"),
        (lambda text: START, "not_a_backup"),
        (lambda text: "[" * 100_000, "not_a_backup"),
        (lambda text: text.replace('"version": 3', '"version": 4'), "backup_newer"),
        (lambda text: text.replace('"format":3', '"format":99'), "backup_newer"),
        (lambda text: text[: len(text) // 2], "backup_damaged"),
        (lambda text: text[: text.rindex("{")], "backup_damaged"),
        (lambda text: text + text, "backup_damaged"),
        (lambda text: re.sub('{"board.*\n', "", text), "backup_damaged"),
        (lambda text: text.replace("move 1", "move 5"), "backup_damaged"),
        (lambda text: text.replace("531245", "531246"), "backup_damaged"),
        (lambda text: re.sub('"table": "[a-z2-7]+"', '"table": "../x"', text), "backup_damaged"),
    ],
)
def test_a_bad_file_changes_nothing(home, saved, spoil, code):
    heir = Person(home, tokens.new_id())
    assert heir.refused("restore", file=spoil(saved[1]).encode()) == code
    assert heir.do("my_tables")["tables"] == heir.do("my_boards")["boards"] == []
