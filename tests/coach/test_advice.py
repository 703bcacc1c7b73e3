from tests.coach.games import advised
from tests.games import random_game


def test_no_choice_is_given_a_higher_chance_than_the_best():
    for game in random_game(1, players=5, round_limit=3)[5:-1]:
        advice = advised(game, 300)
        assert max(map(advice.chance, advice.verdicts)) == advice.chance(advice.best)
