import math
from collections import Counter
from random import Random

import pytest

from goldener_drache import bots
from goldener_drache.players import ladder
from goldener_drache.players.ladder import RATINGS
from goldener_drache.players.matching import FIRST_MATCH, against, match
from goldener_drache.players.ratings import FLOOR, NEWCOMER, Rating, after_game
from goldener_drache.players.tallies import Tally
from tests.players import careers

SETTLED = Rating(1000, 100)


def rivals(*wins):
    """Those of a new player, who wins and loses in this way."""
    met = []

    def play(_, game, rng):
        met.append((game["level"], game["without_cards"]))
        return wins[(len(met) - 1) % len(wins)]

    careers.career(0, play, Random(0))
    return met


def expert(points):
    return Tally(strength=Rating(points), won=Counter(bots.LADDER))


def test_every_level_has_a_place_on_the_ladder():
    assert {ladder.place(level) for level in bots.BUILT_IN} == set(bots.LADDER)
    assert (ladder.place("master"), ladder.place("level11")) == ("level10", None)


def test_a_first_game_needs_no_engine():
    assert FIRST_MATCH["level"] not in bots.SEARCHING


def test_each_win_brings_the_next_level_and_none_is_skipped():
    assert rivals(True)[:9] == [(level, False) for level in bots.LADDER[1:]]


def test_level1_gives_up_its_cards_after_two_losses_and_gets_them_back():
    met = rivals(False, False, False, *[True] * 17)
    assert met[:4] == [("level2", False), ("level1", False), ("level1", False), ("level1", True)]
    assert ("level1", False) in met[4:8]


def test_the_weaker_one_starts():
    assert against(Tally(), "level1")["starts"]
    for lead, starts in ((-20, True), (20, False)):
        game = match(expert(RATINGS["level5"] + lead))
        assert (game["level"], game["starts"]) == ("level5", starts)
    assert match(expert(5000), bots.LADDER[:3])["level"] == "level3"
    assert against(expert(RATINGS["level5"] + 20), "master")["starts"]


def test_the_player_starts_against_a_rival_without_cards():
    tally = Tally(strength=Rating(ladder.WITHOUT_CARDS + 20))
    tally.won["level1"], tally.lost["level1"] = 1, 2
    assert against(tally, "level1") == {"level": "level1", "starts": True, "without_cards": True}


def test_a_win_from_the_second_seat_is_worth_more():
    rival = Rating(SETTLED.points)
    first, second = after_game([SETTLED, rival], 1, True), after_game([rival, SETTLED], 2, True)
    assert SETTLED.points < first.points < second.points


def test_a_rating_stays_friendly_however_often_one_loses():
    rating = NEWCOMER
    for _ in range(200):
        rating = after_game([rating, Rating(ladder.WITHOUT_CARDS)], 1, won=False)
    assert rating.shown == FLOOR


@pytest.mark.parametrize("players", [3, 4, 5])
@pytest.mark.parametrize("lead", [-300, 0, 300])
def test_among_several_a_player_who_wins_their_share_keeps_their_rating(players, lead):
    own = Rating(1000 + lead, 30)
    rivals = [Rating(1000 + 100 * number) for number in range(players - 1)]
    share = 1 / sum(math.exp((one.points - own.points) / ladder.POINTS) for one in [own, *rivals])
    gain, loss = (after_game([own, *rivals], 1, won).points - own.points for won in (True, False))
    assert gain > 0 > loss
    assert -loss / (gain - loss) == pytest.approx(share, abs=0.01)


@pytest.mark.parametrize("strength", [1, 1.5, 4, 6.5, 9.5, 10])
def test_matched_players_win_about_half_of_games_9_to_20(strength):
    assert 0.4 <= careers.settled_share(strength, players=200) <= 0.6
