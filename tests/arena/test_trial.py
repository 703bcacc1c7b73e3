from collections import Counter

from goldener_drache import Board, Game
from goldener_drache.arena.trial import Tally, add_game
from goldener_drache.work import finish

SMALL = Board.parse("512345\n......\n......\n......\n..GG..")


def played(games, tally=None):
    tally = tally or Tally()
    while tally.games < games:
        finish(add_game(SMALL, 2, tally))
    return tally


def test_a_trial_that_is_broken_off_within_a_game_goes_on_with_the_same_games():
    tally = played(3)
    next(add_game(SMALL, 2, tally))
    assert tally.games == 3
    assert played(8, tally) == played(8)


def test_equal_bots_do_not_repeat_one_game():
    tally = played(20)
    assert min(tally.winners[1], tally.winners[2]) >= 3
    assert len(tally.rounds) >= 3


def test_a_field_counts_once_a_game_and_only_if_a_dragon_lands():
    game = Game.new(2, SMALL)
    vetoed, there_and_back = "move 2; lightning", "move 1; move 1; move 1; move 1; allow"
    for action in f"start N S W E SE SW; start N S SE SW E W; {vetoed}; {there_and_back}".split(
        ";"
    ):
        game = game.play(action)
    tally = Tally()
    tally.add(game)
    assert tally.landings == {"b2": 1, "a2": 1, "b3": 1}


def test_only_a_clear_difference_singles_a_seat_out():
    def figures(*winners):
        return Tally(Counter(dict(enumerate(winners))), Counter({5: 170, 2: 15, 30: 15})).figures(2)

    even, uneven, stuck = figures(0, 115, 85), figures(0, 140, 60), figures(120, 40, 40)
    assert even["favoured"] == even["hindered"] == []
    assert (uneven["favoured"], uneven["hindered"]) == ([1], [2])
    assert (stuck["undecided"], stuck["fair_share"], stuck["hindered"]) == (120, 0.2, [])
    assert (even["mean_rounds"], even["usual_rounds"]) == (6.65, (5, 5))
