import pytest

from goldener_drache.players.household import Household, tidy_name
from goldener_drache.players.player import Player
from goldener_drache.rules.errors import Refusal
from goldener_drache.tables import limits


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


def test_a_backups_players_are_known_by_id_and_then_by_name():
    here = Household((Player("a", "Anna"), Player("b", "Ben"), Player("u")))
    saved = [Player("x", "Anna"), Player("a", "Annie"), Player("y", "BEN"), Player("v")]
    merged = here.merged(saved)
    assert called(merged) == [("Anna", "a"), ("Ben", "b", "y"), (None, "u", "v"), ("Anna", "x")]
    assert merged.merged(saved) == merged


def test_a_backup_adds_players_as_far_as_there_is_room():
    saved = [Player(str(number), str(number)) for number in range(limits.HOUSEHOLD + 1)]
    assert Household().merged(saved).players == tuple(saved[:-1])
