"""Games that follow their hints, and lies that the checker must catch."""

import pytest

from harness.coach.hints import follow_hints
from harness.coach.sentences import Checker
from tests.rules.diagrams import drawn

NEAR_GOLD = """
    . . . . . . .
    . 1 . . . . .
    . . . . . . .
    . . . . . . .
    . . . . . . .
    . . . . . 2 .
    - - - - - G -
"""


@pytest.mark.parametrize("seed", range(4), ids=lambda seed: f"{seed + 2} players")
def test_no_sentence_is_false_in_a_game_that_follows_its_hints(seed):
    checked = list(follow_hints(seed, simulations=300))
    assert [one for one in checked if one.finding == "false"] == []
    assert len({one.code for one in checked}) > 5


@pytest.mark.parametrize(
    ("plan", "code", "params"),
    [
        ("move 1", "wins_now", {}),
        ("move 1; move 1; move 1", "wins_this_turn", {}),
        ("move 1; move 1; move 1", "wins_later", {}),
        ("move 1", "only_action", {}),
        ("move 1; move 1; move 1", "stops_next", {"seat": 2}),
        ("move 2; allow; move 2; allow; move 1", "stops_next", {"seat": 2}),  # unless it vetoes
        ("storm" + "; move 1" * 5, "storm_gains", {}),
        ("move 1", "nearer", {}),
        ("move 2; allow", "sets_back", {"seat": 2}),
        ("move 2; allow", "spares_own", {}),
        ("move 1", "picks_up", {"wind": "N"}),
    ],
)
def test_the_checker_finds_a_false_sentence(plan, code, params):
    game = drawn(NEAR_GOLD, "S SE SW E W" if code == "storm_gains" else "N W S E SW", "S")
    checker = Checker(strong=nearest_to_gold, memory_aid=True)
    actions = plan.split("; ")
    hint = {"seat": 1, "best": actions[0], "plan": [{"action": action} for action in actions]}
    assert checker.check(game, hint, code, params) == "false"


def nearest_to_gold(game):
    def flights(action):
        return game.board.flights_to_gold(game.play(action).seat(game.to_act).field)

    return min(game.legal_actions(), key=flights)
