import json

import pytest

from goldener_drache import Board, Game
from goldener_drache.tables import entries, loading, opening
from goldener_drache.tables.entries import Logged
from goldener_drache.tables.options import Options
from goldener_drache.tables.seats import Grant
from goldener_drache.work import finish

START = "start N S SE SW E W"
GRANTS = [Grant("digest", 0, False)]
CREATED = opening.create(
    [opening.NewSeat("human", "Zoë")] * 2,
    GRANTS,
    Board.classic(),
    None,
    100,
    Options(),
    [START] * 2,
)
# The kinds that tests/stored has no released example of.
LATER_KINDS = {
    '{"kind":"dragon","seat":1,"dragon":4,"at":1.5}': entries.PickDragon(1, 4),
    '{"kind":"reinstate","seat":2,"at":1.5}': entries.Reinstate(2),
    '{"kind":"link","seat":2,"digest":"d","host":true,"at":1.5}': entries.Link(2, "d", True),
    '{"kind":"ask","request":1,"seat":2,"key":"k","at":1.5}': entries.AskForSeat(1, 2, "k"),
    '{"kind":"decline","request":1,"at":1.5}': entries.Decline(1),
    '{"kind":"claim","seat":2,"member":3,"grants":[["digest",0,false]],"host":true,"request":1,'
    '"at":1.5}': entries.Claim(2, 3, GRANTS, True, 1),
}


@pytest.mark.parametrize(("text", "entry"), LATER_KINDS.items())
def test_an_entry_has_its_stored_form(text, entry):
    assert entries.encode(Logged(entry, 1.5)) == text
    assert entries.decode(text) == (entry, 1.5)


@pytest.mark.parametrize(
    ("beside", "first", "second"),
    [
        ({"format": 1}, {}, {}),
        ({"format": 1, "dragons": [], "cards": [], "hint_seats": [], "open_seats": []}, {}, {}),
        (
            {"format": 1, "dragons": [4, 1], "hint_seats": [2], "open_seats": [1]},
            {"dragon": 4, "open_holder": True},
            {"dragon": 1, "hints": True},
        ),
        ({"format": 2, "cards": [[2, 2], [1, 0]]}, {}, {"storms": 1, "lightning": 0}),
    ],
)
def test_an_older_first_entry_reads_as_the_same_table_made_today(beside, first, second):
    seats = [opening.NewSeat("human", **first), opening.NewSeat("human", **second)]
    created = opening.create(seats, GRANTS, Board.classic(), None, 100, Options(), [])
    stored = json.loads(entries.encode(Logged(created, 1)))
    assert stored["format"] == 3
    for seat in stored["seats"]:
        del seat["look"], seat["settings"]
    assert entries.decode(json.dumps(stored | beside)).entry == created


def test_the_first_entry_comes_back_whole_from_plain_ascii():
    text = entries.encode(Logged(CREATED, 1))
    assert (text.isascii(), entries.decode(text).entry) == (True, CREATED)


@pytest.mark.parametrize(
    "change",
    [
        {"format": 99},
        {"rules": 99},
        {"kind": "teleport"},
        {"options": {"fog": True}},
        {"seats": [{"settings": {"fog": True}}]},
    ],
)
def test_a_newer_releases_entry_is_not_called_damaged(change):
    text = json.dumps(json.loads(entries.encode(Logged(CREATED, 1))) | change)
    with pytest.raises(ValueError, match="newer release"):
        finish(loading.load("a" * 24, 1, {1: text}))


def test_loading_plays_each_action_once_whatever_the_take_backs_and_pauses(monkeypatch):
    storm, undo = entries.Act(1, "storm", "person", 0), entries.Undo(1, 0, 2, False)
    log = [CREATED, *[storm, undo] * 300]
    texts = {n: entries.encode(Logged(entry, 1)) for n, entry in enumerate(log, start=1)}
    carried, play = [], Game.play

    def counted(game, action):
        carried.append(len(game.position.events))
        return play(game, action)

    monkeypatch.setattr(Game, "play", counted)
    pauses = sum(1 for _ in loading.load("a" * 24, len(log), texts))
    assert (len(carried), max(carried), pauses) == (302, 1, 5)
