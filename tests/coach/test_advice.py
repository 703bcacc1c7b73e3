import random
import subprocess
import sys

from goldener_drache import engine
from goldener_drache.coach.advice import advise
from goldener_drache.coach.review import review
from goldener_drache.engine.findings import Analysis, Length, PlannedAction, Verdict
from goldener_drache.records import Record
from goldener_drache.rules.actions import MOVES, STORM
from goldener_drache.rules.sight import Sight
from goldener_drache.work import at_once, finish
from tests.coach.games import advised
from tests.games import play, random_game


def test_no_choice_is_given_a_higher_chance_than_the_best():
    for game in random_game(1, players=5, round_limit=3)[5:-1]:
        advice = advised(game, 300)
        assert max(map(advice.chance, advice.verdicts)) == advice.chance(advice.best)


def test_a_plan_is_cut_where_it_is_not_proven_to_keep_the_win(monkeypatch):
    def proves_only_the_first(view, **budget):
        win = Length(2, 1) if view.moves_left == 3 else None
        plan = (PlannedAction(1, MOVES[1]),) * view.moves_left
        return at_once(lambda: Analysis((Verdict(MOVES[1], (1, 0), 1, win),), plan, 1))

    monkeypatch.setattr(engine, "analysing", proves_only_the_first)
    advice = advised(play("start N S SE SW E W; start N S SE SW E W"), 1)
    assert [one.action for one in advice.plan] == [MOVES[1]]
    assert advice.reasons[0].code == "wins_later"


def test_the_coach_needs_neither_numpy_nor_numba_to_be_imported():
    code = "import sys, goldener_drache.coach.slices; print({'numpy', 'numba'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "set()\n"


def test_advice_goes_by_the_one_holder_that_is_open():
    game, sight = random_game(1, players=3)[3], Sight(open_holders=frozenset([2]))
    advice = finish(advise(game, sight, 300))
    assert [bool(advice.view.seat(seat).holder[0].wind) for seat in (1, 2, 3)] == [
        True,
        True,
        False,
    ]
    twin = advice.view.sample(random.Random(1))
    assert twin != game
    assert finish(advise(twin, sight, 300)) == advice


def test_a_review_knows_the_cards_that_a_game_began_with():
    game = random_game(1, round_limit=1, cards={1: (0, 0), 2: (0, 0)})[-1]
    decisions = list(review(Record(game)))
    assert len(decisions) == 6
    assert STORM not in [verdict.action for one in decisions for verdict in one.advice.verdicts]
