"""Solving puzzles on the page, whichever ones are shipped."""

from goldener_drache.coach.puzzles.collection import shipped
from tests.service.test_puzzles import own_actions


def short_puzzle(kind, players):
    """The shortest, if possible of those in which the solver decides more than once."""
    fitting = [one for one in shipped().values() if (one.kind, one.players) == (kind, players)]
    fitting.sort(key=lambda one: len(one.solution))
    return next((one for one in fitting if len(own_actions(one)) > 1), fitting[0])


def open_puzzle(visitor, puzzle):
    visitor.go(f"puzzle/{puzzle.id}")
    assert puzzle_shown(visitor) == puzzle


def puzzle_shown(visitor):
    """Wait until the puzzle in the address asks for its first action."""
    return shipped()[
        visitor.until(
            """() => {
                const id = location.hash.split(/[/?]/)[2];
                const fresh = `[data-puzzle='${id}'][data-solving=task][data-done='0']`;
                return document.querySelector(fresh) && id;
            }"""
        )
    ]


def solve(visitor, puzzle):
    actions = own_actions(puzzle)
    for done, action in enumerate(actions, start=1):
        visitor.act(action)
        mode = "solved" if done == len(actions) else "task"
        visitor.sees(f"[data-done='{done}'][data-solving={mode}]")
