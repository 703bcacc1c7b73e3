"""Players at tables."""

import asyncio
import json
import re

import pytest

from goldener_drache import engine
from goldener_drache.players.matching import FIRST_MATCH
from goldener_drache.players.ratings import NEWCOMER
from goldener_drache.rules.actions import parse_action
from goldener_drache.service import households
from goldener_drache.service.session import Session
from goldener_drache.tables import limits, tokens
from goldener_drache.tables.callers import Caller
from harness.homes import MemoryStore
from tests.service.families import (
    FINISH,
    LEVEL,
    LONG,
    RACE,
    SET_UP,
    SHORT,
    Family,
    backup_of,
    outcomes,
    players,
    win,
)
from tests.service.people import HUMAN, OPEN, START, Home, Person

NEW = NEWCOMER.shown
pytestmark = pytest.mark.usefixtures("any_board_counts")


@pytest.fixture
def family(runner):
    return Family(Home(MemoryStore(), runner))


@pytest.fixture
def hints(monkeypatch):
    """The table only needs to hear of one."""

    async def advised(*_):
        return {}

    monkeypatch.setattr("goldener_drache.service.coaching._advised", advised)


def test_a_first_visit_plays_as_an_unnamed_player_who_can_be_named_later(home):
    visitor = Person(home)
    assert visitor.do("my_players") == {"players": []}
    started = visitor.do("start_match")
    table, you = visitor.at(started["id"]), started["player"]
    assert (you["name"], table.seat(1)["player"]) == (None, you["id"])
    assert table.seat(2)["level"] == FIRST_MATCH["level"]
    table.act(1, START)
    table.do("resign", seat=1)
    visitor.do("edit_player", player=you["id"], name=" Zoë ", hide_numbers=True)
    home.restart()
    [zoe] = players(visitor)
    assert (zoe["name"], zoe["played"], zoe["next_match"]["level"]) == ("Zoë", 1, "level1")
    replay = table.stranger().do("replay")
    assert (replay["names"], replay["hide_numbers"]) == ([None, None], [True, False])
    assert table.do("replay")["names"] == ["Zoë", None]
    rematch = visitor.at(table.do("rematch")["id"])
    assert rematch.seat(2).items() >= {"name": "Zoë", "player": you["id"]}.items()
    assert rematch.stranger().seat(2)["hide_numbers"]


def test_changes_at_the_same_moment_are_all_kept_and_make_one_first_player(stored_home):
    visitor = Person(home := stored_home)
    caller = Caller.of(visitor.key, visitor.key)

    async def at_once(use_case, *givens):
        calls = (Session(home.service, caller).call(use_case, given) for given in givens)
        return await asyncio.gather(*calls)

    [you] = {one["id"] for one in home.run(at_once("own_player", {}, {}, {}))}
    changes = [{"name": "Anna"}, {"dragon": 4}, {"hide_numbers": True}]
    home.run(at_once("edit_player", *({"player": you} | change for change in changes)))
    [anna] = home.run(households.read(home.service, caller.key)).players
    assert (anna.name, anna.dragon, anna.hide_numbers) == ("Anna", 4, True)


def test_bad_names_and_ids_are_refused(family, monkeypatch):
    assert family.refused("add_player", name="  ") == "name_needed"
    assert family.refused("add_player", name="x" * 41) == "name_too_long"
    assert family.refused("add_player", name=" aNNa") == "name_taken"
    assert family.refused("add_player", name="Cas", player="../x") == "no_such_player"
    assert family.refused("edit_player", player=family.ben, name="Anna") == "name_taken"
    assert family.refused("edit_player", player=family.ben, name="") == "name_needed"
    assert family.do("edit_player", player=family.ben, name="BEN")["name"] == "BEN"
    monkeypatch.setattr(limits, "HOUSEHOLD", 3)
    again = {"name": "Cas", "player": tokens.new_id()}
    assert family.do("add_player", **again) == family.do("add_player", **again)
    assert family.refused("add_player", name="Dora") == "too_many_players"
    assert [player["dragon"] for player in players(family)] == [1, 2, 3]


def test_a_seat_takes_only_a_player_of_the_household_and_each_once(family):
    anna, stranger = HUMAN | {"player": family.anna}, family.stranger()
    assert family.refused("create_table", seats=[anna, anna]) == "player_seated"
    assert family.refused("create_table", seats=[HUMAN, anna | OPEN]) == "bad_field"
    assert stranger.refused("create_table", seats=[anna, LEVEL]) == "no_such_player"
    for use_case in ("start_match", "own_player", "edit_player"):
        assert stranger.refused(use_case, player=family.anna) == "no_such_player"
    stranger.do("delete_player", player=family.anna)
    table = family.open(family.anna, OPEN)
    assert table.refused("join", player=family.anna) == "player_seated"
    assert table.stranger().refused("join", player=family.ben) == "no_such_player"


def test_players_bring_their_dragons_as_far_as_those_are_free(family):
    for player in (family.anna, family.ben):
        family.do("edit_player", player=player, dragon=3)
    seats = family.open(family.anna, family.ben, LEVEL).see()["seats"]
    assert [seat["look"] for seat in seats] == [3, 2, 1]
    table = family.open(HUMAN, OPEN, LEVEL)
    table.do("join", player=family.ben)
    assert [seat["look"] for seat in table.see()["seats"]] == [1, 3, 2]
    table = family.at(family.do("start_match", level="level1", dragon=3)["id"])
    assert [(seat["name"], seat["look"]) for seat in table.see()["seats"]] == [
        ("Anna", 3),
        (None, 2),
    ]


def test_a_win_counts_once_whatever_follows(home):
    family = Family(home)
    table = family.against()
    step = table.see()["step"]
    first = win(table)
    assert (first["before"], first["newly_beaten"]) == (NEW, ["level2"])
    assert first["player"]["history"] == [NEW, first["after"]]
    assert first["after"] > NEW
    assert first["player"]["next_match"]["level"] == "level3"
    assert first["player"]["opponents"] == [{"level": "level2", "won": 1, "lost": 0}]
    table.do("act", seat=1, step=step, action="move 1")
    assert table.undo(1) == "cannot_undo"
    home.restart()
    table.do("rematch")
    assert table.do("outcome")["players"] == [first]
    table.do("delete_table")
    assert players(family)[0] == first["player"]
    assert win(family.against())["newly_beaten"] == []


def test_older_names_count_at_their_place_and_a_win_among_several_is_worth_more(family):
    among_three = win(family.against(LEVEL | {"level": "casual"}, LEVEL))
    assert among_three["newly_beaten"] == ["level2", "level3"]
    assert among_three["after"] > win(Family(family.home).against())["after"]


def test_the_next_rival_is_one_that_can_play_here(family, monkeypatch):
    for _ in range(3):
        win(family.against(LEVEL | {"level": "level3"}))
    monkeypatch.setattr(engine, "is_installed", lambda: False)
    assert players(family)[0]["next_match"] == {
        "level": "level3",
        "starts": False,
        "without_cards": False,
    }
    assert family.at(family.do("start_match")["id"]).seat(1)["level"] == "level3"


def test_two_players_on_one_screen_have_a_score_that_outlasts_a_deletion(family):
    family.race(f"{RACE}; {FINISH}")
    anna, ben = players(family)
    assert anna["rating"] > NEW > ben["rating"]
    assert anna["head_to_head"] == [{"player": family.ben, "won": 1, "lost": 0}]
    assert ben["head_to_head"] == [{"player": family.anna, "won": 0, "lost": 1}]
    running = family.race()
    for _ in range(2):
        family.do("delete_player", player=family.ben)
    assert players(family) == [anna | {"head_to_head": []}]
    running.play(FINISH)
    assert (outcomes(running), running.seat(2)["name"]) == ([("won", None)], "Ben")
    assert "player" not in family.at(running.do("rematch")["id"]).seat(1)


def test_a_guest_plays_for_their_own_household_and_nothing_crosses(family):
    others = Family(family.home)
    host = family.open(family.anna, OPEN, board=SHORT)
    guest = others.at(host.table)
    guest.do("join", player=others.ben)
    host.act(1, START)
    guest.act(2, START)
    win(host)
    assert (outcomes(host), outcomes(guest)) == ([("won", None)], [("lost", None)])
    assert family.ratings()[0] > NEW > others.ratings()[1]
    rematch = host.do("rematch")["id"]
    assert guest.at(rematch).seat(1)["player"] == others.ben
    for person, secret in (
        (host, others.ben),
        (guest, family.anna),
        (host.stranger(), family.anna),
    ):
        told = [person.do(asked) for asked in ("read_table", "outcome", "replay", "my_tables")]
        assert secret not in str([told, person.at(rematch).see(), backup_of(person)])
        assert not re.search(b"[0-9a-f]{64}", backup_of(person))


def test_another_households_player_counts_with_the_rating_that_they_sat_down_with(family):
    def gain(wins_before, wins_meanwhile=0):
        others, own = Family(family.home), Family(family.home)
        for _ in range(wins_before):
            win(others.against())
        host = own.open(own.anna, OPEN, board=SHORT)
        (guest := others.at(host.table)).do("join", player=others.anna)
        for _ in range(wins_meanwhile):
            win(others.against())
        others.do("edit_player", player=others.anna, name="Dora")
        guest.do("read_table", screen=True)
        host.act(1, START)
        guest.act(2, START)
        return win(host)["after"] - NEW

    assert gain(3) > gain(0) == gain(0, wins_meanwhile=3) > 0


def test_that_rating_is_only_in_the_result_and_roughly_and_a_rematch_takes_it_anew(family):
    host, guest = with_guest(family)
    win(host)
    rating = players(guest)[1]["rating"]
    host, guest = (person.at(host.do("rematch")["id"]) for person in (host, guest))
    guest.act(1, START)
    host.act(2, START)
    guest.act(1, "move 1")
    lines = [json.loads(line) for line in backup_of(host).splitlines()]
    [result] = [one["result"] for one in lines if one.get("result", {}).get("table") == host.table]
    assert (rough := result["seats"][0]["rating"])[0] == round(rating, -2) != round(NEW, -2)
    told = [host.do(asked) for asked in ("read_table", "outcome", "replay", "record", "my_tables")]
    assert str(rough) not in json.dumps([told, [one for one in lines if "result" not in one]])
    assert "rating" not in str([told[0], told[2:]])


@pytest.mark.usefixtures("hints")
def test_a_win_with_help_moves_no_rating_in_the_other_household_either(family):
    host, guest = with_guest(family, options={"hints": True})
    host.do("hint", seat=1)
    win(host)
    assert (outcomes(host), outcomes(guest)) == ([("won", "helped")], [("lost", "rival_helped")])


def test_a_game_with_someone_who_is_no_player_is_not_rated(family):
    table = family.open(family.anna, HUMAN, board=SHORT)
    table.play(f"{START}; {START}")
    assert not table.seat(1)["help_costs"]
    assert win(table)["unrated"] == "guests"


def test_with_a_guest_a_win_still_counts_against_the_levels_at_the_table(family):
    table = family.open(family.anna, HUMAN, LEVEL, board=SHORT)
    table.play(f"{START}; {START}")
    assert win(table)["after"] > NEW


def test_a_seat_that_moves_to_another_device_still_counts_for_its_player(family):
    table = family.against()
    phone = table.stranger()
    phone.do("claim", secret=table.do("make_link", seat=1)["secret"])
    phone.act(1, "move 1")
    assert (outcomes(phone), players(family)[0]["won"]) == ([], 1)


def scores(person):
    return [(one["played"], one["won"]) for one in players(person)]


@pytest.mark.parametrize("leave", ["abandon", "delete_table"])
class TestGivingUp:
    def test_it_costs_nothing_before_the_game_is_under_way(self, family, leave):
        table = family.race(START)
        assert not table.seat(1)["at_stake"]
        table.do(leave)
        assert scores(family) == [(0, 0), (0, 0)]

    @pytest.mark.parametrize("actions", [SET_UP, RACE])
    def test_it_is_a_loss_for_each_player_of_that_browser(self, family, leave, actions):
        table = family.race(actions)
        assert [table.seat(number)["at_stake"] for number in (1, 2)] == [True, True]
        table.do(leave)
        assert scores(family) == [(1, 0), (1, 0)]
        assert max(family.ratings()) < NEW

    def test_on_a_shared_screen_one_player_can_give_up_alone(self, family, leave):
        family.race().do(leave, seat=1)
        assert scores(family) == [(1, 0), (0, 0)]
        table = family.open(family.anna, family.ben, LEVEL)
        table.play(SET_UP)
        table.do(leave, seat=2)
        assert scores(family) == [(1, 0), (1, 0)]

    def test_a_host_cannot_make_a_guest_lose(self, family, leave):
        host, guest = with_guest(family, LEVEL)
        assert host.refused(leave, seat=2) == "not_your_seat"
        host.do(leave)
        assert (scores(family), scores(guest)) == ([(1, 0), (0, 0)], [(0, 0), (0, 0)])


def with_guest(family, *more, **rest):
    """Anna, and the Ben of another household, after the set-up."""
    others, host = Family(family.home), family.open(family.anna, OPEN, *more, board=SHORT, **rest)
    guest = others.at(host.table)
    guest.do("join", player=others.ben)
    host.act(1, START)
    guest.act(2, START)
    return host, guest


def test_a_guest_who_deletes_a_game_resigns_from_it(family):
    host, guest = with_guest(family)
    assert host.seat(1)["help_costs"]
    guest.do("delete_table")
    assert (outcomes(host), scores(guest)) == ([("won", None)], [(0, 0), (1, 0)])
    assert guest.do("my_tables")["tables"] == []


def test_a_finished_game_keeps_its_date_and_its_place_when_a_rematch_begins(family):
    win(won := family.against())
    resting, before = family.race(), family.do("my_tables")["tables"]
    family.home.wait(1000)
    rematch = won.do("rematch")["id"]
    first, *rest = family.do("my_tables")["tables"]
    assert (first["id"], rest[0]["id"], rest) == (rematch, resting.table, before)


def test_a_resting_game_counts_for_nothing_however_many_follow_it(family):
    table = family.race()
    family.home.wait(1_000_000)
    family.race()
    assert scores(family) == [(0, 0), (0, 0)]
    table.play(FINISH)
    assert scores(family) == [(1, 1), (1, 0)]


def test_a_rematch_that_a_player_never_sat_down_to_does_not_count_for_them(family):
    host, guest = with_guest(family, LEVEL)
    win(host)
    before = players(family)
    rematch = guest.at(guest.do("rematch")["id"])
    rematch.act(1, START)
    family.home.wait(1000)
    rematch.do("seat_bot", seat=3)
    assert not family.at(rematch.table).seat(3)["at_stake"]
    rematch.act(1, "move 1")
    assert outcomes(family.at(rematch.table)) == [(None, "absent")]
    assert players(family) == before


def test_only_a_shipped_board_moves_a_rating_or_earns_a_crown(family, monkeypatch):
    monkeypatch.undo()
    table = family.against()
    assert not table.seat(1)["help_costs"]
    won = win(table)
    assert (won["unrated"], won["newly_beaten"], won["after"]) == ("own_board", [], NEW)
    assert (won["player"]["won"], won["player"]["next_match"]) == (1, FIRST_MATCH)
    for shipped in family.do("shipped_boards")["boards"]:
        table = family.open(family.anna, LEVEL, board="\n".join(shipped["rows"]))
        table.act(1, START)
        assert table.seat(1)["help_costs"]
        table.do("resign", seat=1)
        assert outcomes(table) == [("lost", None)]


def test_a_resigned_game_that_others_play_on_is_lost_for_good(family):
    table = family.open(family.anna, family.ben, HUMAN)
    table.play(f"{SET_UP}; {START}")
    table.do("resign", seat=1)
    family.against()
    anna, _ = players(family)
    assert (table.see()["ending"], anna["played"]) == (None, 1)


def test_the_list_of_games_names_only_the_households_own_players(family):
    guest = Family(family.home)
    guest.at(family.open(family.anna, OPEN).table).do("join", player=guest.ben)

    def listed(person):
        return [seat["player"] for seat in person.do("my_tables")["tables"][0]["seats"]]

    assert (listed(family), listed(guest)) == ([family.anna, None], [None, guest.ben])


def test_resigning_is_a_loss_but_not_at_the_set_up(family):
    early, late = family.race(START), family.race(SET_UP)
    for table in (early, late):
        table.do("resign", seat=1)
    assert outcomes(early) == [(None, "unfinished")] * 2
    assert outcomes(late) == [("lost", None), ("won", None)]


def test_whoever_resigns_among_three_has_lost_even_if_the_stand_in_wins(family):
    table = family.against(LEVEL, LEVEL)
    table.do("resign", seat=1)
    assert (table.see()["winner"], outcomes(table)) == (1, [("lost", None)])
    [row] = family.do("my_tables")["tables"]
    assert [seat["resigned"] for seat in row["seats"]] == [True, False, False]


def test_an_undecided_game_and_one_from_a_position_move_nothing(family):
    assert outcomes(family.race(round_limit=1)) == [("undecided", "undecided")] * 2
    table = family.open(family.anna, LEVEL, board=SHORT, actions=[START, START])
    assert win(table)["unrated"] == "from_position"
    assert (family.ratings(), players(family)[0]["played"]) == ([NEW, NEW], 1)


def test_a_handicap_is_unrated_and_beats_a_level_only_if_it_is_ones_own(family):
    easier = win(family.against(LEVEL | {"storms": 0}))
    harder = win(family.against(seat={"storms": 1, "lightning": 1}))
    assert [(one["unrated"], one["newly_beaten"]) for one in (easier, harder)] == [
        ("handicap", []),
        ("handicap", ["level2"]),
    ]
    assert harder["player"].items() >= {"rating": NEW, "won": 2, "next_match": FIRST_MATCH}.items()
    assert win(family.against(LEVEL | {"storms": 0}, seat={"storms": 0}))["unrated"] is None


def test_who_keeps_losing_meets_level1_without_cards_and_is_rated_for_it(family):
    for _ in range(2):
        family.against(LEVEL | {"level": "level1"}).do("resign", seat=1)
    table = family.at(family.do("start_match")["id"])
    assert [(seat["storms"], seat["lightning"]) for seat in table.see()["seats"]] == [
        (2, 2),
        (0, 0),
    ]
    won = win(family.against({"kind": "bot", "level": "level1", "storms": 0, "lightning": 0}))
    assert (won["unrated"], won["newly_beaten"]) == (None, [])
    assert won["after"] > won["before"]


@pytest.mark.usefixtures("hints")
@pytest.mark.parametrize("help_by", ["hint", "open holder", "stand-in", "timer"])
def test_a_win_with_help_moves_the_next_rival_and_not_the_rating(family, help_by):
    rival = LEVEL | {"open_holder": help_by == "open holder"}
    table = family.against(rival, options={"turn_seconds": 10})
    if help_by == "hint":
        table.do("hint", seat=1)
    if help_by == "stand-in":
        table.do("seat_bot", seat=1)
    elif help_by == "timer":
        with table.watching():
            family.home.wait(11)
    else:
        win(table)
    [won] = table.do("outcome")["players"]
    assert (won["outcome"], won["unrated"], won["newly_beaten"]) == ("won", "helped", [])
    assert won["after"] == NEW
    assert won["player"]["next_match"] == win(Family(family.home).against())["player"]["next_match"]


def test_taking_a_turn_back_is_help(family):
    table = family.open(family.anna, LEVEL, board=LONG)
    table.act(1, START)
    table.act(1, "move 1")
    assert (table.see(1)["can_undo"], table.seat(1)["help_costs"]) == ("turn", True)
    table.undo(1)
    assert not table.seat(1)["help_costs"]


@pytest.mark.usefixtures("hints")
def test_help_wipes_out_no_loss_and_a_win_with_it_moves_nobodys_rating(family):
    lost, won = (
        family.race(f"{SET_UP}; move 1; move 1; move 1", options={"hints": True}) for _ in range(2)
    )
    for table, loser in ((lost, 2), (won, 1)):
        table.do("hint", seat=2)
        table.do("resign", seat=loser)
    assert outcomes(lost) == [("won", None), ("lost", None)]
    assert outcomes(won) == [("lost", "rival_helped"), ("won", "helped")]


def test_a_lost_game_stays_lost_if_it_is_taken_back_and_deleted(family, monkeypatch):
    async def straight_to_gold(thinker, level, view, payer):
        return parse_action(START if view.position.in_setup else "move 2")

    monkeypatch.setattr("goldener_drache.service.thinking.choose", straight_to_gold)
    table = family.open(family.anna, LEVEL, board=LONG)
    table.play("start N W E S SE SW; move 1; move 1; move 1")
    assert table.undo(1) is None
    table.do("delete_table")
    assert family.ratings()[0] < NEW


def test_a_damaged_result_is_passed_over(family):
    win(table := family.against())
    stored = family.home.store.texts
    stored.update({key: "{" for key in stored if key[1] in ("result", "ledger")})
    assert (family.ratings(), outcomes(table)) == ([NEW, NEW], [(None, "unfinished")])


class TestBackups:
    def test_players_come_back_whole_and_once_and_their_games_go_on(self, family, home):
        family.race(f"{RACE}; {FINISH}").do("delete_table")
        win(family.against())
        running, heir = family.race(), Person(home)
        file = backup_of(family)
        assert [heir.do("restore", file=file)["players"] for _ in range(2)] == [2, 0]
        assert players(heir) == players(family)
        home.wait(100)
        for person in (running, heir.at(running.table)):
            person.play(FINISH)
        heir.do("restore", file=file)
        assert players(heir) == players(family)

    def test_a_lost_game_cannot_be_restored_and_won(self, family):
        table = family.against()
        file = backup_of(family)
        table.do("resign", seat=1)
        table.do("delete_table")
        lost = players(family)
        family.do("restore", file=file)
        assert win(table)["unrated"] == "counted_before"
        assert players(family) == lost

    def test_a_deleted_player_comes_back_with_their_rating(self, family):
        win(family.against())
        file, before = backup_of(family), players(family)
        family.do("delete_player", player=family.anna)
        family.do("restore", file=file)
        assert players(family) == before

    def test_a_browsers_earlier_keys_have_players_too(self, family, runner):
        later = Family(family.home)
        for person in (family, later):
            win(person.against())
        heir = Person(Home(MemoryStore(), runner))
        heir.do("restore", file=backup_of(later, more_keys=[family.key]))
        scores = sorted((one["name"], one["won"]) for one in players(heir))
        assert scores == [("Anna", 1), ("Anna", 1), ("Ben", 0), ("Ben", 0)]

    @pytest.mark.parametrize(
        ("good", "bad"),
        [
            ('"dragon": 2', '"dragon": 9'),
            ('"name": "Ben"', '"name": " "'),
            ('"id": "', '"id": "/'),
            ('{"table":"', '{"table":"x'),
            ('"outcome":"won"', '"outcome":"best"'),
        ],
    )
    def test_a_bad_line_changes_nothing(self, family, runner, good, bad):
        win(family.against())
        file = backup_of(family).replace(good.encode(), bad.encode())
        heir = Person(Home(MemoryStore(), runner))
        assert heir.refused("restore", file=file) == "backup_damaged"
        assert players(heir) == heir.do("my_tables")["tables"] == []
