import pytest

from goldener_drache.players.household import Household, tidy_name
from goldener_drache.players.player import Player
from goldener_drache.rules.errors import Refusal
from goldener_drache.tables.stamps import born_at


def called(household):
    return [(player.name, *player.ids) for player in household.players]


@pytest.mark.parametrize("name", ["", " \t\n", "\u200b", "\x00", "\u3164", "\u2800"])
def test_a_name_with_nothing_to_see_is_refused(name):
    with pytest.raises(Refusal, match="needs a name"):
        tidy_name(name)


def test_names_that_look_the_same_are_the_same():
    assert tidy_name(" Zoe\u0308 \u00a0\nB.\x00") == "Zoë B."
    assert tidy_name("\U0001f409") == "\U0001f409"


def test_a_damaged_line_costs_no_other_player_and_is_kept():
    text = Household((Player("a", "Anna"), Player("b", "Ben\u2028"))).text.replace("Anna", '"')
    changed = Household.read(text).with_player(Player("c", "Cas"))
    assert called(Household.read(changed.text)) == [("Ben\u2028", "b"), ("Cas", "c")]
    assert text.splitlines()[0] in changed.text


def test_a_merge_knows_players_by_their_ids_and_never_by_their_names():
    here = Household((Player("a", "Anna"), Player("b", "Ben"), Player("u")))
    saved = [Player("x", "Anna"), Player("b", "Ben", former_ids=("u",)), Player("v")]
    merged = here.merged(saved)
    assert called(merged) == [("Anna", "a"), ("Ben", "b", "u"), (None, "v"), ("Anna", "x")]
    assert (merged.merged(saved), merged.namesake(saved[0])) == (merged, "a")


def test_a_backup_without_stamps_renames_nobody():
    for here, saved in (("Anna", "Zoë"), ("Zoë", "Anna")):
        merged = Household((Player("a", here),)).merged([Player("a", saved).as_oldest(born_at(0))])
        assert called(merged) == [(here, "a")]


def test_only_so_many_deleted_players_are_kept():
    household = Household()
    for number in range(300):
        household = household.with_player(Player(str(number), "Guest")).without(str(number))
    assert (household.players, len(household.everyone)) == ([], 201)
