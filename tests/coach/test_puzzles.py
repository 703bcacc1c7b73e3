"""The puzzles that come with the game are what they claim to be."""

from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from goldener_drache import Game
from goldener_drache.bots import create_bot
from goldener_drache.coach.ideas import IDEA_CODES
from goldener_drache.coach.puzzles.attempt import Attempt
from goldener_drache.coach.puzzles.collection import SHIPPED, shipped, write_puzzles
from goldener_drache.coach.puzzles.difficulty import estimate, solves
from goldener_drache.coach.puzzles.mining import likeness
from goldener_drache.coach.puzzles.posing import only_solution
from goldener_drache.coach.puzzles.proof import TooHard, clock
from goldener_drache.coach.puzzles.puzzle import id_of
from goldener_drache.coach.puzzles.task import KINDS, Task
from goldener_drache.coach.puzzles.themes import themes_of
from goldener_drache.players.puzzle_choice import difficulty
from goldener_drache.rules.actions import ALLOW, LIGHTNING, STORM
from goldener_drache.work import finish
from harness.coach.puzzles import OwnDragonFirst, choices, faults
from tests.rules.diagrams import after, drawn

ALL = list(shipped().values())
GROUPS = [(kind, players) for kind in KINDS for players in range(2, 6)]
SAMPLE = [
    puzzle
    for group in GROUPS
    for puzzle in Random(1).sample([one for one in ALL if (one.kind, one.players) == group], 2)
]
each_of_the_sample = pytest.mark.parametrize("puzzle", SAMPLE, ids=lambda puzzle: puzzle.id)


def test_there_are_enough_of_every_kind_and_difficulty():
    groups = Counter((puzzle.kind, puzzle.players) for puzzle in ALL)
    assert len(ALL) >= 600
    assert min(groups[group] for group in GROUPS) >= 30
    assert min(Counter(map(difficulty, ALL))[step] for step in range(1, 6)) >= 40
    assert all(puzzle.themes and set(puzzle.themes) <= set(IDEA_CODES) for puzzle in ALL)


def test_each_is_named_after_its_position_and_none_is_a_duplicate():
    assert write_puzzles(ALL).splitlines() == SHIPPED.read_text().splitlines()
    assert [id_of(puzzle.game) for puzzle in ALL] == list(shipped())
    assert len({likeness(puzzle.game) for puzzle in ALL}) == len(ALL)
    assert len({puzzle.game.winds + puzzle.game.history[:20] for puzzle in ALL}) == len(ALL)


def test_an_id_never_changes():
    game = after(Game.new(), "start N S SE SW E W; start S N SE SW E W; move 2")
    assert id_of(game) == "wqwrwvzb"


def test_a_mirror_image_is_a_duplicate():
    def moment(picture, holder):
        return likeness(drawn(picture, holder))

    original = moment("1 . 2 . . . .", "E SE N S W")
    assert moment(". . . . 2 . 1", "W SW N S E") == original
    assert moment(". . . . 2 . 1", "E SE N S W") != original


@each_of_the_sample
def test_another_prover_agrees(puzzle):
    assert list(faults(puzzle)) == []


@pytest.mark.parametrize("kind", KINDS)
def test_that_prover_finds_fault_with_what_is_false(kind):
    puzzle = next(one for one in SAMPLE if one.kind == kind and len(one.solution) > 1)
    game, (right, *rest) = puzzle.game, puzzle.solution
    wrong = next(action for action in choices(game) if action != right)
    assert "step 1: right are" in next(faults(replace(puzzle, solution=(wrong,))))
    assert "does not end" in next(faults(replace(puzzle, solution=(right, *rest[:-1]))))
    for other in set(KINDS) - {kind}:
        assert any(faults(replace(puzzle, kind=other)))
    unseen = game.position._replace(seen_by=(frozenset(),) * len(game.winds))
    blind = replace(puzzle, replay=lambda: Game(unseen, game.winds))
    assert "other worlds" in next(faults(blind))


@each_of_the_sample
def test_every_wrong_action_is_refuted_on_the_board(puzzle):
    attempt = Attempt(puzzle)
    while not attempt.is_solved:
        right = finish(attempt.solution())[0]
        for wrong in set(choices(attempt.game)) - {right}:
            assert finish(attempt.play(wrong)) is None
            end = after(attempt.game, ";".join(map(str, finish(attempt.refutation(wrong)))))
            assert end.winner != attempt.seat
            assert end.winner if puzzle.kind == "defend" else end.mover != attempt.seat
        finish(attempt.play(right))


def test_no_line_lays_a_stone_that_is_not_shown():
    """Random play, with a storm wherever one is left, gets furthest into the holders."""
    rng = Random(1)
    for puzzle in ALL[::3]:
        task, shown = Task(puzzle.game, puzzle.kind, 0), Attempt(puzzle).view.winds
        for _ in range(4):
            game = puzzle.game
            while not task.has_ended(game.position):
                assert shown[game.position.front], puzzle.id
                legal = game.legal_actions()
                game = game.play(STORM if STORM in legal else rng.choice(legal))


@pytest.mark.parametrize("puzzle", SAMPLE[::3], ids=lambda puzzle: puzzle.id)
def test_the_themes_are_those_that_the_coach_finds_today(puzzle):
    assert finish(themes_of(puzzle)) == puzzle.themes, "run `drache puzzles rate` on shipped.txt"


@pytest.mark.parametrize("kind", KINDS[:2])
def test_no_answer_holds_out_longer_than_the_main_line(kind):
    for puzzle in (one for one in SAMPLE if one.kind == kind):
        game, task = puzzle.game, Task(puzzle.game, kind, 10**5)
        soonest = finish(task.prover.soonest(game.position, task.goal))
        for action in puzzle.solution[:-1]:
            game = game.play(action)
        assert clock(game.position) + 1 == soonest.deadline


def test_few_are_solved_by_flying_toward_gold():
    some = Random(1).sample(ALL, 100)
    for bot in (create_bot("greedy", seed=1), OwnDragonFirst(1)):
        assert 0 < sum(solves(bot, Attempt(puzzle)) for puzzle in some) < 20


@pytest.mark.parametrize("players", [3, 4, 5])
def test_no_one_answer_begins_most_defences(players):
    defences = (one for one in ALL if (one.kind, one.players) == ("defend", players))
    first = Counter(one.solution[0] for one in defences)
    assert max(first[ALLOW], first[LIGHTNING]) < 0.6 * first.total()


def test_a_puzzle_that_the_levels_miss_is_rated_higher():
    levels = {"greedy": 500, "casual": 800}
    by_rating = sorted((one for one in ALL if one.players == 2), key=lambda one: one.rating)
    assert estimate(by_rating[0], levels) + 300 < estimate(by_rating[-1], levels)


def open_stones(game):
    return Game(game.position._replace(seen_by=(frozenset([1, 2]),) * 12), game.winds)


def test_a_puzzle_needs_one_world_and_one_way():
    picture = """
        2 . . .
        . . . 1
        . . . .
        . . G V
    """

    def solution(game, limit=1000):
        line = finish(only_solution(game, "win this turn", limit))
        return line and "; ".join(map(str, line))

    game = drawn(picture, "S SW N")
    assert solution(open_stones(game)) == "move 1; move 1"
    assert solution(game) is None
    # South-west and then south wins, but so does south-west for the rival and then three stones.
    assert solution(open_stones(drawn(picture, "SW S W SE N"))) is None
    with pytest.raises(TooHard):
        solution(open_stones(game), limit=1)
