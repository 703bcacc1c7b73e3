import json
import re
from contextlib import ExitStack

import pytest

from goldener_drache import bots
from goldener_drache.rules.game import View
from harness.clients import (
    BOT,
    HUMAN,
    OPEN,
    START,
    hot_seat,
    ok,
    open_table,
    pair,
    refused,
)
from tests.games import random_game, twin
from tests.seeded import unseeded_think

ATTEMPTS = ("move 1", "move 2", "move 3", "pass", "storm", "allow")


def received(server, game, viewer, **more):
    """All that a viewer gets, by every route and the socket, while this game is played."""
    host = open_table(server, HUMAN, OPEN, OPEN, key="1" * 32, **more)
    people = {1: host, 2: host.invite("B", "2" * 32), 3: host.invite("C", "3" * 32)}
    me = people.get(viewer) or host.stranger("s" * 32)
    heard = []
    with ExitStack() as stack:
        sockets = []
        for greeting in ({"seat": viewer}, {"screen": True}):
            sockets.append(stack.enter_context(me.socket(**greeting)).connection)
            heard.append(sockets[-1].recv(timeout=15))
        actions = game.history
        # The starts arrive in reverse, so that they have to wait in the table.
        for step in [2, 1, 0, *range(3, len(actions))]:
            seat = game.position.events[step].seat
            answer = people[seat].act(seat, str(actions[step]), step)
            ok(answer)
            heard += [socket.recv(timeout=15) for socket in sockets]
            answers = [answer] * (seat == viewer) + probes(me, viewer or 1)
            heard += [f"{answer.status_code} {answer.text}" for answer in answers]
            listed = ok(me.get("/api/my/tables"))["tables"][:1]
            heard.append(json.dumps(listed))
    times = '"(updated|played)": "[^"]*"|(?<="bot_wait":)[0-9.]+'
    return [re.sub(times, "", text).replace(host.table, "ID") for text in heard]


def probes(me, seat):
    """Requests that change nothing: reads, previews, and actions that are refused."""
    mine = me.get(seat=seat)
    now, step = mine.json(), me.see()["step"]
    legal = now.get("legal_actions", [])
    return [
        mine,
        me.get(),
        me.get("/record"),
        me.get("/replay"),
        me.post(f"/seats/{seat}/preview", actions=legal[:1] * 2),
        *[me.act(seat, action, step) for action in ATTEMPTS if action not in legal],
    ]


@pytest.mark.parametrize(("viewer", "seed"), [(1, 1), (2, 2), (3, 3), (None, 4)])
def test_games_that_differ_in_unseen_stones_look_the_same(server, viewer, seed):
    game = random_game(seed, players=3)[15]
    other = twin(game, viewer, seed)
    assert other.winds != game.winds
    options = {"memory_aid": viewer != 3}
    first, second = (received(server, g, viewer, options=options) for g in (game, other))
    assert first == second


def test_that_comparison_sees_a_difference_where_there_is_one(server):
    game = random_game(1, players=3)[3]
    assert received(server, game, 2) != received(server, twin(game, 1, seed=1), 2)


def winds(document, seat):
    part = document["seats"][seat - 1]
    return " ".join(stone["wind"] or "?" for stone in (part["under"], *part["holder"]))


def test_a_shared_screen_shows_the_front_stone_and_no_more(server):
    host = open_table(server, HUMAN, HUMAN)
    assert host.see(screen=True)["legal_actions"] == []
    host.play(f"{START}; {START}")
    screen = host.see(screen=True)
    assert (screen["viewer"], screen["acting"], screen["front"]) == (None, 1, "S")
    assert screen["legal_actions"] == ["move 1", "move 2", "storm"]
    assert winds(screen, 1) == winds(screen, 2) == "? ? ? ? ? ?"
    assert "start N" not in json.dumps(screen)
    host.play("move 2")
    assert winds(host.see(screen=True), 2) == "? ? ? ? ? ?"
    host.play("allow")
    assert host.see(screen=True)["events"][-1]["freed"]["wind"] is None
    assert host.see(1)["events"][-1]["freed"]["wind"] == "N"
    assert host.stranger().see(screen=True)["front"] is None


@pytest.mark.parametrize(
    ("options", "own", "rival", "freed"),
    [
        ({}, "S S SE SW E W", "? ? ? ? ? N", "N"),
        ({"memory_aid": False}, "? S SE SW E W", "? ? ? ? ? ?", None),
        ({"open_holders": True}, "S S SE SW E W", "? SE SW E W N", "N"),
        ({"open_holders": True, "memory_aid": False}, "? S SE SW E W", "? SE SW E W N", "N"),
    ],
)
def test_the_tables_options_decide_what_is_shown(server, options, own, rival, freed):
    host, guest = pair(server, options=options)
    host.play("move 2")
    guest.play("allow")
    now = guest.see(2)
    assert (winds(now, 2), winds(now, 1), now["events"][-1]["freed"]["wind"]) == (own, rival, freed)


def test_a_preview_does_not_turn_over_the_stone_it_frees(server):
    host = hot_seat(server)
    ghost = ok(host.post("/seats/1/preview", actions=["move 1", "move 2"]))
    assert [seat["field"] for seat in ghost["seats"]] == ["e2", "g2"]
    assert (winds(ghost, 1), host.see()["version"]) == ("S SW E W N ?", 3)


def test_a_record_comes_only_after_the_end_when_all_is_open(server):
    host, guest = pair(server)
    for path in ("/record", "/replay"):
        assert refused(host.get(path)) == (409, "table_running")
    ok(host.post("/seats/1/resign"))
    assert winds(guest.stranger().see(), 1) == "N S SE SW E W"
    assert ok(guest.stranger().get("/replay"))["actions"] == [START, START]


def test_each_bot_decision_gets_its_seats_view_and_a_generator_of_its_own(server, monkeypatch):
    seen, create_bot = [], bots.create_bot

    class Spy:
        def __init__(self, level, **options):
            self.bot, self.options = create_bot(level, **options), options

        def choose(self, view):
            seen.append((self, view))
            return self.bot.choose(view)

    monkeypatch.setattr(bots, "create_bot", Spy)
    monkeypatch.setattr(bots, "think", unseeded_think)
    host = open_table(server, BOT, HUMAN, options={"open_holders": True})
    ok(host.act(2, START))
    host.wait(lambda now: now["phase"] == "play" and now["to_act"] == 2)
    assert len({id(spy) for spy, _ in seen}) == len(seen) >= 2
    for spy, view in seen:
        assert (type(view), view.viewer, spy.options.get("seed")) == (View, 1, None)
        assert not any(stone.wind for stone in view.seat(2).holder)
