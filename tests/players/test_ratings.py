import math
from random import Random

import pytest

from benchmarks import matching
from goldener_drache import bots
from goldener_drache.players import ladder
from goldener_drache.players.ladder import RATINGS
from goldener_drache.players.matching import FIRST_MATCH, match
from goldener_drache.players.ratings import FLOOR, NEWCOMER, Rating, after_game

SETTLED = Rating(1000, 100)


def after_match(rating, won):
    game = match(rating)
    seats = [rating, Rating(RATINGS[game["level"]])]
    return after_game(seats, 1, won) if game["starts"] else after_game(seats[::-1], 2, won)


def test_every_level_has_a_place_on_the_ladder():
    assert {ladder.place(level) for level in bots.BUILT_IN} == set(bots.LADDER)
    assert (ladder.place("master"), ladder.place("level11")) == ("level10", None)


def test_a_first_game_needs_no_engine():
    assert FIRST_MATCH["level"] not in bots.SEARCHING


def test_each_first_win_brings_a_stronger_rival_and_a_first_loss_a_weaker_one():
    ratings = [after_match(NEWCOMER, won=False), NEWCOMER]
    for _ in range(4):
        ratings.append(after_match(ratings[-1], won=True))
    rivals = [bots.LADDER.index(match(rating)["level"]) for rating in ratings]
    assert rivals == sorted(set(rivals))


def test_the_weaker_one_starts():
    assert match(Rating(RATINGS["level5"] - 20)) == {"level": "level5", "starts": True}
    assert match(Rating(RATINGS["level5"] + 20)) == {"level": "level5", "starts": False}
    assert match(Rating(5000), bots.LADDER[:3]) == {"level": "level3", "starts": False}


def test_a_win_from_the_second_seat_is_worth_more():
    rival = Rating(SETTLED.points)
    first, second = after_game([SETTLED, rival], 1, True), after_game([rival, SETTLED], 2, True)
    assert SETTLED.points < first.points < second.points


def test_a_rating_stays_friendly_however_often_one_loses():
    rating = NEWCOMER
    for _ in range(200):
        rating = after_match(rating, won=False)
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
    assert 0.4 <= matching.settled_share(strength, players=200) <= 0.6


def test_the_benchmark_plays_real_games():
    assert matching.real(3, {"level": "random", "starts": False}, Random(0))
