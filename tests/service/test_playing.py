import pytest

from goldener_drache import bots
from goldener_drache.records import parse_record
from goldener_drache.tables import entries
from tests.games import SMALL_BOARD
from tests.service.people import (
    BOT,
    HUMAN,
    OPEN,
    START,
    Home,
    hot_seat,
    kinds,
    open_table,
    pair,
    play_out,
)

PLACE = ("seat", "field", "flights", "under", "holder", "storms", "lightning")


def test_a_game_is_played_to_its_end_and_is_the_same_after_a_restart(home):
    host = open_table(home, HUMAN | {"name": " Anna "}, BOT, board=str(SMALL_BOARD), round_limit=9)
    end = play_out(host)
    home.restart()
    assert host.see() == end
    record = parse_record(host.do("record")["text"])
    assert (record.winner, record.names, len(record.actions)) == (
        end["winner"],
        ("Anna", None),
        end["step"],
    )


@pytest.mark.parametrize(
    "options", [{}, {"memory_aid": False}, {"open_holders": True, "memory_aid": False}]
)
def test_the_events_lead_a_screen_to_the_table_as_it_is(home, options):
    host = open_table(home, HUMAN, BOT, BOT, options=options, round_limit=3)
    now = host.see(screen=True)
    seats = {seat["seat"]: {part: seat[part] for part in PLACE} for seat in now["seats"]}
    while True:
        host.act(1, now["legal_actions"][0])
        now = host.see(screen=True, after=now["last_event"])
        if now["is_over"]:
            break
        played = [event for event in now["events"] if "then" in event]
        seats |= {seat["seat"]: seat for event in played for seat in event["seats"]}
        assert list(seats.values()) == [{p: seat[p] for p in PLACE} for seat in now["seats"]]
        assert played[-1]["then"].items() <= now.items()


def test_a_watcher_gets_each_event_once_and_is_told_of_a_deletion(home):
    host, guest = pair(home)
    with guest.watching() as next_document:
        host.play("storm; move 1")
        assert kinds(next_document()) == ["storm", "fly"]
        host.do("delete_table")
        with pytest.raises(ValueError, match="no such table"):
            next_document()


def test_thinking_is_dropped_when_the_player_takes_the_turn_back(home):
    host = open_table(home, HUMAN, BOT)
    host.play(f"{START}; move 1; move 1")
    home.thinker.go.clear()
    host.play("move 1")
    assert home.thinker.running == 1
    assert host.undo(1) is None
    assert home.thinker.running == 0


def test_on_a_device_bots_rest_while_no_page_is_open(store, runner):
    host = open_table(Home(store, runner, only_watched=True), BOT, HUMAN)
    assert host.see()["step"] == 0
    with host.watching():
        host.home.settle()
        assert host.see()["step"] == 1


def test_a_bot_that_fails_gets_a_stand_in_and_the_record_names_who_played(home, monkeypatch):
    think = bots.think
    monkeypatch.setattr(bots, "think", lambda l, *a: 1 / 0 if l == "greedy" else think(l, *a))  # noqa: E741
    host = open_table(home, BOT | {"level": "greedy"}, HUMAN)
    assert (host.seat(1)["stand_in"], kinds(host.see())[:2]) == ("level3", ["stand_in", "ready"])
    host.do("abandon")
    assert parse_record(host.do("record")["text"]).levels == ("level3", None)


def test_a_record_has_its_tables_rules_version_and_the_askers_date(home, monkeypatch):
    host = hot_seat(home)
    host.do("abandon")
    monkeypatch.setattr(entries, "RULES_VERSION", 2)
    monkeypatch.setattr("goldener_drache.tables.opening.RULES_VERSION", 2)
    newer = host.at(host.do("rematch")["id"])
    newer.do("abandon")
    home.restart()
    assert ['[Rules "2"]' in table.do("record")["text"] for table in (host, newer)] == [False, True]
    for offset, date in ((0, "2027-01-15"), (-600, "2027-01-14")):
        record = host.do("record", utc_offset=offset)
        assert date in record["name"]
        assert str(parse_record(record["text"]).date) == date


def test_dragons_and_scores_stay_with_their_players_through_rematches(home):
    host = open_table(home, HUMAN | {"dragon": 2}, OPEN, BOT)
    guest = host.invite()
    assert [seat["look"] for seat in host.see()["seats"]] == [2, 1, 3]
    assert guest.refused("pick_dragon", seat=2, dragon=2) == "dragon_taken"
    guest.do("pick_dragon", seat=2, dragon=3)
    host.do("abandon")
    assert guest.refused("pick_dragon", seat=2, dragon=5) == "game_begun"
    assert host.do("replay")["looks"] == [2, 3, 1]
    following = host.at(host.do("rematch")["id"]).see()
    assert [(seat["name"], seat["look"]) for seat in following["seats"]] == [
        ("Guest", 3),
        (None, 1),
        (None, 2),
    ]
    assert host.refused("create_table", seats=[HUMAN | {"dragon": 4}] * 2) == "dragon_taken"
