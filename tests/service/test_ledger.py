"""The stored tallies equal adding up every result, and spare a request from doing so."""

from random import Random

import pytest

from goldener_drache.players import ledger, tallies
from goldener_drache.players.results import Entrant, Result
from goldener_drache.service import households, items
from goldener_drache.service.merge import News, merge
from goldener_drache.tables import tokens
from goldener_drache.tables.callers import Caller
from goldener_drache.tables.errors import Unavailable
from tests.service.families import Family, backup_of, players, win
from tests.service.people import Person

pytestmark = pytest.mark.usefixtures("any_board_counts")


@pytest.fixture(autouse=True)
def _short_tail(monkeypatch):
    monkeypatch.setattr(ledger, "TAIL", 3)


@pytest.fixture
def full_reads(home, monkeypatch):
    """Grows whenever all of a household's results are read."""
    reads, read = [], home.store.items

    async def counted(owner, kind, ids=None):
        reads.extend([owner] * (kind == "result" and ids is None))
        return await read(owner, kind, ids)

    monkeypatch.setattr(home.store, "items", counted)
    return reads


def arrival(family, game, counter, seats):
    result = Result(game, 1.0, 2.0, tuple(seats), stamp=(counter, "elsewhere"))
    return merge(
        family.home.service, Caller.of(family.key, family.key), News(results={game: result})
    )


@pytest.mark.parametrize("seed", range(8))
def test_whatever_is_played_merged_or_joined_it_equals_adding_up_everything(home, seed):
    rng, family = Random(seed), Family(home)
    caller, service = Caller.of(family.key, family.key), home.service
    ids = [family.anna, family.ben, family.do("add_player", name="Cas")["id"]]
    games = [tokens.new_id() for _ in range(25)]

    def join(household):
        return household.merged([household.player(ids[1]).merged(household.player(ids[2]))])

    for step in range(60):
        if (chance := rng.random()) < 0.3:
            family.against().do("resign", seat=1)
        elif chance < 0.97:
            winner, loser = rng.sample(ids, 2)
            rival = rng.choice([Entrant(loser, outcome="lost"), Entrant(level="level4")])
            counter = home.run(items.next_stamp(home.store, caller.key))[0]
            late = max(1, counter - rng.choice([0, 0, 0, 2, 4, 40]))
            game = games[step % 25] if rng.random() < 0.3 else tokens.new_id()
            home.run(arrival(family, game, late, [Entrant(winner, outcome="won"), rival]))
        else:
            home.run(households.change(service, caller.key, join))
        if rng.random() < 0.7:
            household = home.run(households.read(service, caller.key))
            results = home.run(households.results(service, caller, caller.key))
            expected = tallies.Tallies(tallies.Tally)
            for result in sorted(results, key=lambda result: result.order):
                tallies.add(expected, result.by_ids(household.present_ids))
            stored = home.run(households.ledger(service, caller, caller.key, household))
            assert stored.tallies() == expected


def test_only_an_old_games_outcome_or_new_constants_read_every_result(
    home, full_reads, monkeypatch
):
    family = Family(home)
    first = win(old := family.against())
    full_reads.clear()
    for _ in range(5):
        win(family.against())
        home.restart()
        before = players(family)
    assert (before[0]["won"], full_reads) == (6, [])
    assert old.do("outcome")["players"] == [first | {"player": before[0]}]
    monkeypatch.setattr(ledger, "_RULES", "others")
    assert (players(family), players(family), len(full_reads)) == (before, before, 2)
    assert b"totals" not in backup_of(family)


def test_a_result_that_arrives_while_all_are_added_up_is_not_left_out(home, monkeypatch):
    family, read = Family(home), households.results
    won = [Entrant(family.anna, outcome="won"), Entrant(level="level4")]
    home.run(arrival(family, tokens.new_id(), 10, won))

    async def overtaken(*arguments):
        found = await read(*arguments)
        await arrival(family, tokens.new_id(), 11, won)
        return found

    with monkeypatch.context() as patch:
        patch.setattr(households, "results", overtaken)
        assert players(family)[0]["won"] == 1
    assert players(family)[0]["won"] == 2


def test_a_full_disk_still_gives_the_tallies(home, monkeypatch):
    async def full(_):
        raise Unavailable("storage_down")

    family = Family(home)
    family.against().act(1, "move 1")
    monkeypatch.setattr(home.store, "save", full)
    assert players(family)[0]["won"] == 1


def test_an_earlier_keys_results_are_read_again_only_when_it_has_new_ones(home, full_reads):
    earlier, later = Family(home), Person(home)
    win(earlier.against())
    later.do("bring_players", key=earlier.key)
    full_reads.clear()
    assert (later.do("bring_results", key=earlier.key), full_reads) == ({"results": 0}, [])
    win(earlier.against())
    assert later.do("bring_results", key=earlier.key) == {"results": 1}
