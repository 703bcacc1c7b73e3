"""The ladder at a table."""

import pytest

from goldener_drache import bots, engine
from goldener_drache.records import parse_record
from harness.homes import MemoryStore
from tests.games import SMALL_BOARD
from tests.service.people import HUMAN, Home, Person, open_table, play_out


@pytest.fixture
def home(runner):
    return Home(MemoryStore(), runner)


def seats(*levels):
    return [HUMAN, *({"kind": "bot", "level": level} for level in levels)]


def test_the_levels_play_under_their_names_and_only_the_top_has_a_clock(home, monkeypatch):
    clocks, think = {}, bots.think

    def noted(level, view, seconds):
        clocks[level] = seconds is not None
        return think(level, view, seconds)

    monkeypatch.setattr(bots, "think", noted)
    levels = ("level1", "level4", "level9", "level10")
    host = open_table(home, *seats(*levels), board=str(SMALL_BOARD), round_limit=1)
    play_out(host)
    assert parse_record(host.do("record")["text"]).levels == (None, *levels)
    assert [clocks[level] for level in levels] == [False, False, False, True]


def test_without_the_engine_the_first_three_play(home, monkeypatch):
    monkeypatch.setattr(engine, "is_installed", lambda: False)
    monkeypatch.delattr(engine, "deciding")
    assert Person(home).do("about") == {"has_engine": False}
    assert Person(home).refused("create_table", seats=seats("level4")) == "no_engine"
    end = play_out(open_table(home, *seats(*bots.LADDER[:3]), round_limit=2))
    assert [seat["level"] for seat in end["seats"]] == [None, *bots.LADDER[:3]]


def test_a_seat_keeps_the_name_that_its_level_was_asked_by(home):
    host = open_table(home, *seats("beginner", "casual"), board=str(SMALL_BOARD), round_limit=2)
    assert [seat["level"] for seat in play_out(host)["seats"]] == [None, "beginner", "casual"]
    assert parse_record(host.do("record")["text"]).levels == (None, "beginner", "casual")


@pytest.mark.parametrize(
    ("levels", "fewer", "standing"),
    [
        (["level1", "level5", "casual"], True, "hurts"),
        (["level1", "level6"], True, "ask"),
        ([], True, "ask"),
        (["level1"], False, "ask"),
    ],
)
def test_against_easy_levels_a_page_gets_fewer_questions(home, levels, fewer, standing):
    host = open_table(home, HUMAN, *seats(*levels), **({"fewer_questions": True} if fewer else {}))
    assert host.do("read_table", seat=1)["seats"][0]["standing"] == standing
