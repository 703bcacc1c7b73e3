import pytest

from goldener_drache.arena.interval import interval
from goldener_drache.arena.match import Match, Outcome
from goldener_drache.arena.standings import Standings
from tests.games import SMALL_BOARD


# The first four are Newcombe's worked examples (Statistics in Medicine 17, 1998).
@pytest.mark.parametrize(
    ("wins", "games", "expected"),
    [
        (81, 263, (0.2553, 0.3662)),
        (15, 148, (0.0624, 0.1605)),
        (0, 20, (0, 0.1611)),
        (1, 29, (0.0061, 0.1718)),
        (20, 20, (0.8389, 1)),
        (0, 0, (0, 1)),
    ],
)
def test_the_interval_is_wilsons(wins, games, expected):
    assert interval(wins, games) == pytest.approx(expected, abs=1e-4)


def test_every_bot_sits_in_every_seat():
    outcomes = Match(("random",) * 3, 0, SMALL_BOARD).outcomes(4)
    assert [o.entrants for o in outcomes] == [(0, 1, 2), (1, 2, 0), (2, 0, 1), (0, 1, 2)]


def test_the_games_depend_on_the_seed_and_not_on_the_jobs():
    def records(seed, jobs):
        match = Match(("casual", "random"), seed, keep_records=True)
        return [outcome.record for outcome in match.outcomes(40, jobs)]

    alone = records(5, jobs=1)
    assert alone == records(5, jobs=2)
    assert len({*alone, *records(6, jobs=1)}) == 80


def test_the_win_rates_add_up_to_100():
    standings = Standings(["a", "b", "c"])
    for winner in (1, 2, 3):
        standings.add(Outcome((0, 1, 2), winner, 5, None))
    rates = [line.split()[2] for line in str(standings).splitlines()[1:4]]
    assert rates == ["33.4%", "33.3%", "33.3%"]


def test_a_win_goes_to_the_bot_in_the_winning_seat():
    standings = Standings(["casual", "greedy"])
    for entrants, winner, rounds in [((0, 1), 1, 4), ((1, 0), 2, 6), ((0, 1), None, 101)]:
        standings.add(Outcome(entrants, winner, rounds, None))
    assert str(standings).splitlines() == [
        "bot        wins  win rate  95% interval",
        "casual        2     66.7%  20.8% to 93.9%",
        "greedy        0      0.0%  0.0% to 56.1%",
        "",
        "Games: 3, undecided: 1, mean rounds: 37.0",
        "Wins by seat: 1: 1, 2: 1",
    ]
