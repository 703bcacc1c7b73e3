"""The merge, by restoring a backup and by bringing an earlier key along."""

import asyncio
import io
import json

import pytest

from goldener_drache.service import merge
from goldener_drache.service.session import Session
from goldener_drache.tables import entries, limits
from goldener_drache.tables.callers import Caller
from goldener_drache.tables.errors import Unavailable
from harness import merge_suite
from harness.homes import MemoryStore
from harness.merge_suite import ByFile, InStep
from tests.games import SMALL_BOARD
from tests.service.families import FINISH, LEVEL, LONG, Family, backup_of, outcomes, players, win
from tests.service.people import HUMAN, OPEN, START, Home, Person, pair

pytestmark = pytest.mark.usefixtures("any_board_counts")

BOARD = {"name": "Île", "rows": list(SMALL_BOARD.rows)}


@pytest.mark.parametrize("way", [ByFile, InStep])
def test_three_households_on_one_store_end_alike(store, runner, way):
    counted, _ = runner.run(merge_suite.check(lambda: store, way, seed=1))
    assert counted


@pytest.mark.parametrize("way", [ByFile, InStep])
def test_three_devices_end_alike_in_any_order_of_merges(runner, way):
    seen = []
    for seed in range(2, 5):
        print("seed", seed)
        seen.append(runner.run(merge_suite.check(MemoryStore, way, seed)))
    counted, branches = map(sum, zip(*seen, strict=True))
    assert counted > 5
    assert branches > 0


@pytest.fixture
def device(runner):
    return lambda **settings: Person(Home(MemoryStore(), runner, **settings))


@pytest.fixture
def family(runner):
    return Family(Home(MemoryStore(), runner))


def carry(source, to):
    """What has changed."""
    restored = to.do("restore", file=backup_of(source))
    return {name: count for name, count in restored.items() if count and name != "skipped"}


def games(person):
    return [(row["phase"], row["winner"]) for row in person.do("my_tables")["tables"]]


def test_a_game_that_was_finished_elsewhere_is_finished_here_and_counts_once(stored_home, device):
    family, second = Family(stored_home), device()
    table = family.race()
    assert carry(family, second) == {"players": 2, "tables": 1}
    second.at(table.table).play(FINISH)
    with table.watching() as next_document:
        assert carry(second, family) == {"continued": 1, "results": 1}
        assert next_document()["winner"] == 1
    assert (games(family), outcomes(table)) == ([("over", 1)], [("won", None), ("lost", None)])
    assert carry(second, family) == carry(family, second) == {}
    assert players(family) == players(second)


def test_a_game_that_went_two_ways_is_kept_twice_and_its_first_ending_counts(family, device):
    table, second = family.race(), device()
    carry(family, second)
    table.play(FINISH)
    for _ in range(3):  # so that the second device's ending has the higher stamp
        second.do("add_board", **BOARD)
    second.home.wait(-1_000_000)
    second.at(table.table).do("resign", seat=1)
    assert (carry(second, family)["tables"], carry(family, second)["tables"]) == (1, 1)
    assert sorted(games(family)) == sorted(games(second)) == [("over", 1), ("over", 2)]
    assert [(one["played"], one["won"]) for one in players(second)] == [(1, 1), (1, 0)]
    assert outcomes(second.at(table.table)) == [(None, "counted_before")] * 2
    assert players(family) == players(second)


def test_what_only_bots_added_makes_no_second_game(device):
    first, second = device(only_watched=True), device(only_watched=True)
    table = first.do("create_table", seats=[LEVEL, HUMAN, LEVEL])["id"]
    first.at(table).act(2, START)
    carry(first, second)
    for person in (first, second):
        with person.at(table).watching():
            while person.at(table).see()["to_act"] != 2:
                person.home.settle()
    there = second.at(table)
    there.act(2, there.see(2)["legal_actions"][0])
    assert (carry(second, first), carry(first, second)) == ({"continued": 1}, {})
    [row] = first.do("my_tables")["tables"]
    assert first.at(row["id"]).see(2)["seats"] == there.see(2)["seats"]


def test_under_a_new_key_on_the_same_server_every_game_comes_back_as_a_copy(home):
    family, heir = Family(home), Person(home)
    won, running = family.against(), family.race()
    win(won)
    won.do("rematch")
    before = running.see()
    assert [carry(family, heir).get("tables") for _ in range(2)] == [3, None]
    _, copy_of_won, copy = (heir.at(row["id"]) for row in heir.do("my_tables")["tables"])
    assert (copy.see()["holds"], heir.at(running.table).see()["holds"]) == ([1, 2], [])
    assert copy_of_won.see()["next_table"] is None
    copy.play(FINISH)
    assert running.see() == before
    assert carry(heir, family) == {"continued": 1, "results": 1}
    assert (running.see()["winner"], players(family)) == (1, players(heir))


def test_a_file_neither_extends_nor_probes_a_running_game_with_others(home, device):
    host = Person(home)
    host = host.at(host.do("create_table", seats=[HUMAN, OPEN], board=LONG)["id"])
    elsewhere = device().at(host.table)
    carry(host, elsewhere)
    guest = host.invite()
    host.act(1, START)
    guest.act(2, START)
    before, answers = guest.see(2), []
    for guess in (START, "start S N SE SW E W"):
        forger = device().at(host.table)
        carry(elsewhere, forger)
        forger.do("join")
        forger.play(f"{START}; {guess}; move 1")
        answers.append(host.do("restore", file=backup_of(forger)))
    assert answers[0] == answers[1]
    assert (guest.see(2), len(games(host))) == (before, 1)


def test_a_finished_game_with_others_is_not_doubled_and_comes_back_after_deleting(home):
    host, guest = pair(home)
    host.do("resign", seat=1)
    file = backup_of(guest)
    assert (carry(guest, guest), carry(host, host)) == ({}, {})
    guest.do("delete_table")
    assert guest.do("restore", file=file)["tables"] == 1
    assert games(guest) == games(host) == [("over", 2)]


def test_a_backup_brings_back_a_game_that_is_damaged_here(family):
    table = family.race()
    file = backup_of(family)
    family.home.store.logs[table.table][3] = "{"
    assert family.do("restore", file=file)["tables"] == 1


def test_the_newer_name_and_drawing_win_whatever_the_clocks_say(family, device):
    board, second = family.do("add_board", **BOARD)["id"], device()
    old = backup_of(family)
    carry(family, second)
    second.home.wait(-1_000_000)
    second.do("edit_player", player=family.anna, name="Annie")
    second.do("replace_board", board=board, **BOARD | {"name": "Isle"})
    family.do("edit_player", player=family.anna, hide_numbers=True)
    assert carry(second, family) == {"changed_players": 1, "boards": 1}
    family.do("restore", file=old)
    assert players(family)[0].items() >= {"name": "Annie", "hide_numbers": True}.items()
    assert [one["name"] for one in family.do("my_boards")["boards"]] == ["Isle"]


def test_restoring_brings_back_what_was_deleted_and_deletes_nothing(family, device):
    table, board, second = family.against(), family.do("add_board", **BOARD)["id"], device()
    win(table)
    carry(family, second)
    before = players(family)
    family.do("delete_player", player=family.anna)
    family.do("delete_board", board=board)
    table.do("delete_table")
    assert b"Anna" not in backup_of(family)
    assert carry(family, second) == {}
    assert carry(second, family) == {"players": 1, "boards": 1, "tables": 1}
    assert players(family) == players(second) == before


def test_an_old_device_undoes_no_deletion(family):
    table, board = family.against(), family.do("add_board", **BOARD)["id"]
    old = Person(family.home)
    carry(family, old)
    family.do("restore", file=backup_of(old))
    family.do("delete_player", player=family.anna)
    family.do("delete_board", board=board)
    table.do("delete_table")
    family.do("bring_players", key=old.key)
    assert [one["name"] for one in players(family)] == ["Ben"]
    assert games(family) == family.do("my_boards")["boards"] == []


def test_two_of_one_name_are_joined_only_when_somebody_says_so(family, runner):
    other = Family(Home(MemoryStore(), runner))
    win(family.against())
    win(other.against(LEVEL | {"level": "level1"}))
    assert carry(other, family)["players"] == 2
    assert {one["id"]: one["namesake"] for one in players(family)}[family.anna] == other.anna
    assert family.refused("join_players", player=family.anna, other=other.ben) == "bad_field"
    for _ in range(2):
        anna = family.do("join_players", player=family.anna, other=other.anna)
    family.do("edit_player", player=other.ben, name="Benno")
    assert not any(one["namesake"] for one in players(family))
    assert {row["seats"][0]["player"] for row in family.do("my_tables")["tables"]} == {anna["id"]}
    carry(family, other)
    assert players(other) == players(family)
    assert (players(other)[0]["played"], players(other)[0]["beaten"]) == (2, ["level1", "level2"])


def test_limits_refuse_creating_and_never_merging(family, runner, monkeypatch):
    other = Family(Home(MemoryStore(), runner))
    for person in (family, other):
        person.do("add_board", **BOARD)
    monkeypatch.setattr(limits, "HOUSEHOLD", 2)
    monkeypatch.setattr(limits, "BOARDS", 1)
    assert carry(other, family) == {"players": 2, "boards": 1}
    assert family.refused("add_player", name="Cas") == "too_many_players"
    assert family.refused("add_board", **BOARD) == "too_many_boards"
    monkeypatch.setitem(limits.MERGED, "players", 3)
    assert other.refused("restore", file=backup_of(family)) == "household_too_big"


def test_two_restores_at_once_double_nothing(stored_home, family):
    home = stored_home
    family.do("add_board", **BOARD)
    family.race(f"{START}; {START}")
    win(family.against())
    heir, file = Person(home), backup_of(family)

    async def twice():
        caller, files = Caller.of(heir.key, heir.key), [io.BytesIO(file), io.BytesIO(file)]
        calls = (Session(home.service, caller).call("restore", {"file": one}) for one in files)
        return await asyncio.gather(*calls)

    assert sum(answer["tables"] for answer in home.run(twice())) == 2
    assert (games(heir), players(heir)) == (games(family), players(family))
    assert heir.do("my_boards") == family.do("my_boards")


def test_a_restore_that_is_cut_off_says_how_far_it_got_and_can_be_finished(
    family, device, monkeypatch
):
    for _ in range(5):
        win(family.against())
    heir, file = device(), backup_of(family)
    save = heir.home.store.save

    async def filling_up(step, source=""):
        if step.additions and len(heir.home.store.heads) >= 4:
            raise Unavailable("storage_full")
        return await save(step)

    monkeypatch.setattr(merge, "STEP_TABLES", 2)
    with monkeypatch.context() as patch:
        patch.setattr(heir.home.store, "save", filling_up)
        assert heir.refused("restore", file=file) == "storage_full"
    progress = heir.do("backup_progress")
    assert (progress["is_running"], progress["tables_done"], progress["tables"]) == (False, 4, 5)
    assert len(games(heir)) == 4
    assert heir.do("restore", file=file)["tables"] == 1
    assert (games(heir), players(heir)) == (games(family), players(family))
    assert heir.do("backup_progress")["share"] == 1


def test_a_wrong_clock_changes_no_rating_and_hides_no_running_game(home):
    family = Family(home)
    home.wait(30 * 86_400)
    win(family.against())
    home.wait(-30 * 86_400)
    lost = family.against()
    lost.do("resign", seat=1)
    [ending] = lost.do("outcome")["players"]
    assert ending["after"] == players(family)[0]["rating"] < ending["before"]
    running = family.race()
    rows = family.do("my_tables")["tables"]
    assert [row["id"] for row in rows][:2] == [running.table, lost.table]
    assert [row["played"][:7] for row in rows] == ["2027-01", "2027-01", "2027-02"]
    assert len(family.do("my_tables", before=rows[0]["updated"])["tables"]) == 2


def test_an_earlier_key_is_brought_along_whole_and_its_tables_keep_their_links(home):
    family, later = Family(home), Person(home)
    family.do("add_board", **BOARD)
    win(family.against())
    shared, running = family.open(family.anna, OPEN), family.race()
    guest = shared.invite()
    assert later.do("bring_results", key=family.key) == {"results": 0}
    assert [later.do("bring_players", key=family.key)["results"] for _ in range(2)] == [1, 0]
    assert (players(later), later.do("my_boards")) == (players(family), family.do("my_boards"))
    listed = [[row["id"] for row in one.do("my_tables")["tables"]] for one in (later, family)]
    assert listed[0] == listed[1]
    assert (later.at(shared.table).see()["holds"], guest.see()["holds"]) == ([1], [2])
    later.at(running.table).play(FINISH)
    assert [(one["name"], one["won"]) for one in players(later)] == [("Anna", 2), ("Ben", 0)]


def test_a_backup_that_was_restored_under_a_fresh_key_is_not_doubled_when_the_old_one_returns(home):
    family, fresh = Family(home), Person(home)
    win(family.against())
    family.race()
    carry(family, fresh)
    fresh.at(fresh.do("my_tables")["tables"][0]["id"]).play(FINISH)
    family.do("bring_players", key=fresh.key)
    assert games(family) == [("over", 1), ("over", 1)]
    assert [(one["name"], one["played"]) for one in players(family)] == [("Anna", 2), ("Ben", 1)]


def test_bringing_a_key_takes_no_game_from_it(home):
    family, later = Family(home), Person(home)
    win(family.against())
    carry(family, later)
    later.at(later.do("my_tables")["tables"][0]["id"]).do("delete_table")
    later.do("bring_players", key=family.key)
    assert (games(family), games(later)) == ([("over", 1)], [])


def test_an_original_that_is_brought_along_gets_the_moves_of_its_copy(home):
    family, later = Family(home), Person(home)
    table = family.race()
    carry(family, later)
    later.at(later.do("my_tables")["tables"][0]["id"]).play(FINISH)
    later.do("bring_players", key=family.key)
    assert [row["id"] for row in later.do("my_tables")["tables"]] == [table.table]
    assert games(family) == games(later) == [("over", 1)]


def test_a_hint_a_draft_and_a_new_name_part_no_logs_and_are_not_lost(family, device):
    race, set_up, second = family.race(), family.open(family.anna, LEVEL), device()
    carry(family, second)
    family.home.run(family.home.service.tables.change(race.table, lambda _: [entries.Hint(1)]))
    set_up.do("preview_start", seat=1, action=START, revision=1)
    third = device()
    carry(second, third)
    assert carry(family, third) == {}
    assert third.at(race.table).see()["assisted"]
    assert third.at(set_up.table).see(1)["seats"][0]["draft"] == set_up.see(1)["seats"][0]["draft"]
    family.do("edit_player", player=family.anna, name="Annie")
    race.see(screen=True)
    second.at(race.table).play("storm")
    assert carry(second, family) == {"continued": 1}
    assert (race.seat(1)["storms"], race.seat(1)["name"], race.see()["assisted"]) == (
        1,
        "Annie",
        True,
    )


def test_a_board_from_before_there_were_ids_is_known_by_its_drawing(family, device):
    family.do("add_board", **BOARD)
    lines = [{"format": "goldener-drache-backup", "version": 1, "progress": {}}, {"board": BOARD}]
    old = "\n".join(map(json.dumps, [*lines, {"end": 2}])).encode()
    for files in ([old, backup_of(family)], [backup_of(family), old]):
        heir = device()
        assert [heir.do("restore", file=file)["boards"] for file in files] == [1, 0]


def test_a_damaged_board_is_left_out_of_a_backup_and_does_not_spoil_it(family, device):
    family.do("add_board", **BOARD)
    texts = family.home.store.texts
    texts |= {key: text.replace("531", "5?1") for key, text in texts.items() if key[1] == "board"}
    assert carry(family, device()) == {"players": 2}


def test_two_players_who_turn_out_to_be_one_are_not_rated_against_each_other(family, runner):
    other = Family(Home(MemoryStore(), runner))
    carry(other, family)
    table, before = family.open(family.anna, other.anna), family.ratings()
    table.play(f"{START}; {START}")
    family.do("join_players", player=family.anna, other=other.anna)
    table.see(screen=True)
    table.do("resign", seat=2)
    assert set(family.ratings()) == set(before)


def test_a_guests_restored_game_is_deleted_for_good(home, device):
    host, guest = pair(home)
    host.do("resign", seat=1)
    heir = device().at(host.table)
    carry(guest, heir)
    heir.do("delete_table")
    assert heir.refused("read_table") == "no_such_table"
