import pytest

from goldener_drache import Game
from goldener_drache.coach import review
from goldener_drache.coach.advice import Advice
from goldener_drache.coach.documents import advice_document
from goldener_drache.coach.moments import costliest, highlights
from goldener_drache.engine.findings import Length, Verdict
from goldener_drache.rules.actions import MOVES, parse_action
from goldener_drache.rules.sight import Sight
from goldener_drache.work import at_once, finish
from tests.coach.games import BESIDE_GOLD, BLUNDER, THROWN_AWAY, advised
from tests.games import SMALL_BOARD, play, random_game, twin
from tests.rules.diagrams import drawn


def judged(game, action):
    return finish(review.judge(game, parse_action(action), Sight()))


def test_a_win_that_is_thrown_away_is_a_missed_win():
    decision = judged(play(BESIDE_GOLD), "move 2")
    assert (decision.kind, decision.cost) == ("missed win", 1)
    assert decision.advice.best.action == MOVES[1]
    assert [reason.code for reason in decision.advice.reasons] == ["wins_now"]


def test_a_storm_before_the_winning_move_misses_nothing():
    decision = judged(play(BESIDE_GOLD), "storm")
    assert (decision.kind, decision.cost) == ("proven win", 0)


def test_a_slower_win_is_still_a_proven_win():
    game = drawn(". . . . 2\n. . . . .\n. 1 . . .\n- G G - -", "S SE")
    decision = judged(game, "move 2")
    assert decision.advice.best.win < decision.played.win
    assert (decision.kind, decision.cost) == ("proven win", 0)


def test_a_win_that_only_the_longest_search_proves_is_not_called_missed(monkeypatch):
    def slow_to_prove(game, sight, simulations):
        proof = Length(6, 1) if simulations == review.LAST_LOOK else None
        quick, slow = (
            Verdict(MOVES[1], (1, 0), 1, Length(0, 1)),
            Verdict(MOVES[2], (1, 0), 1, proof),
        )
        return at_once(lambda: Advice(game.view(1), (quick, slow), ()))

    monkeypatch.setattr(review, "advise", slow_to_prove)
    assert judged(play(BESIDE_GOLD), "move 2").kind == "proven win"


def test_a_win_that_depends_on_an_unseen_stone_is_not_proven():
    # Seat 2 really holds south in front and wins at once, but seat 1 cannot know that.
    picture = ". . . . . .\n" * 8 + ". . . . 2 .\n- - - - G -"
    game = drawn(picture.replace(".", "1", 1), "E SE S", "S")
    assert game.play("move 1").play("move 1").play("move 1").play("move 2").winner == 2
    assert advised(game, 2000).best.chances[1] < 1


def test_a_review_knows_the_holders_that_its_table_showed():
    # Seat 2 wins next turn with its south stone, which only open holders give away.
    game = drawn("1 . . . .\n" + ". . . . .\n" * 6 + "- - - - 2\n- - - - G", "E SE S", "E W S")
    places = tuple(place._replace(storms=0) for place in game.position.places)
    game = Game(game.position._replace(places=places), game.winds)
    closed, opened = (
        finish(review.judge(game, MOVES[1], Sight(open_holders=shown))) for shown in ((), (1, 2))
    )
    assert (bool(closed.played.loss), bool(opened.played.loss)) == (False, True)


def test_without_the_memory_aid_no_advice_rests_on_a_covered_stone():
    game = drawn(". 1 . . .\n" + ". . . . .\n" * 7 + "2 . G . .", "SW E W N SE")
    reasons = (advised(game, 300, memory_aid=aid).reasons for aid in (True, False))
    assert [any(one.code == "picks_up" for one in found) for found in reasons] == [True, False]


def test_nobody_is_blamed_for_what_the_computer_played_in_their_place():
    game = play(BESIDE_GOLD)
    own, stood_in = (
        finish(review.judge(game, MOVES[2], Sight(), indexes)) for indexes in ([], [BLUNDER])
    )
    assert (own.kind, stood_in.kind) == ("missed win", "missed win")
    assert (costliest(highlights([own])), costliest(highlights([stood_in]))) == ([BLUNDER], [])


@pytest.mark.parametrize("players", [2, 3, 4, 5])
def test_advice_is_the_same_whatever_the_unseen_stones_are(players):
    game = random_game(players, players)[players + 3]
    other = twin(game, game.to_act, seed=1)
    assert other.winds != game.winds
    mine, theirs = (advice_document(advised(g, 500)) for g in (game, other))
    assert mine == theirs
    assert sorted(c["action"] for c in mine["choices"]) == sorted(map(str, game.legal_actions()))
    assert sum(mine["chances"]) == pytest.approx(1, abs=0.001)


def test_a_plan_is_the_whole_turn():
    game = play("start N S SE SW E W; start N S SE SW E W")
    for step in advised(game, 500).plan:
        assert game.mover == 1
        game = game.play(step.action)
    assert game.mover == 2


def test_the_costliest_are_every_missed_win_and_three_mistakes_of_each_seat():
    game = play(BESIDE_GOLD)

    def decision(index, seat, cost, win=None):
        best = Verdict(MOVES[1], (0.9, 0.9), 1, win)
        played = Verdict(MOVES[2], (0.9 - cost, 0.9 - cost), 1)
        return review.Decision(index, Advice(game.view(seat), (best, played), ()), played)

    costs = [(1, 0.2), (1, 0.5), (2, 0.15), (1, 0.4), (1, 0.3), (2, 0.06), (1, 0.01, Length(5, 1))]
    decisions = [decision(index, *cost) for index, cost in enumerate(costs)]
    assert costliest(highlights(decisions)) == [1, 2, 3, 4, 6]
    assert highlights(decisions[4:], highlights(decisions[:4])) == highlights(decisions)


def test_the_last_chances_follow_the_result():
    def last_chances(game):
        return finish(review.last_chances(game, Sight()))

    undecided = play("start N S SE SW E W;" * 2 + "move 1;" * 3 + "move 2;" * 3, round_limit=1)
    assert last_chances(undecided) == (0.5, 0.5)
    assert last_chances(play(THROWN_AWAY)) == (0, 1)
    assert last_chances(play(BESIDE_GOLD)) == (1, 0)
    assert last_chances(Game.new(2, SMALL_BOARD)) is None
