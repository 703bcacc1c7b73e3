"""A second prover of puzzles, and a simple player who should solve few of them.

The prover shares no code with the one that found the puzzles, or with the engine. It plays
whole games by the readable rules, and gives up on a dragon only if there are too few moves left.
"""

from collections.abc import Iterator
from functools import cache

from goldener_drache import Game
from goldener_drache.bots.bot import front_wind
from goldener_drache.bots.race import allowed, flights
from goldener_drache.bots.simple import GreedyBot
from goldener_drache.coach.puzzles.puzzle import Puzzle
from goldener_drache.rules.actions import MOVES, STORM, Action
from goldener_drache.rules.game import View

Team = frozenset[int]


def turn(game: Game) -> int:
    """The number of the turn in progress, or of the one in which the game ended."""
    return game.round * game.players + game.position.turn.mover


def choices(game: Game) -> list[Action]:
    return [action for action in game.legal_actions() if action != STORM or game.moves_left == 1]


def without_history(game: Game) -> Game:
    return Game(game.position._replace(events=()), game.winds)


@cache
def wins(game: Game, team: Team, last_turn: int) -> bool:
    """Whether these seats can bring one of their dragons to gold, whatever the others do."""
    if game.is_over:
        return game.winner in team
    turns = range(turn(game), last_turn + 1)
    movers = [(number - 1) % game.players + 1 for number in turns]
    storms = sum(mover in team and game.seat(mover).storms > 0 for mover in movers)
    moves = game.moves_left + 3 * (len(turns) - 1) + 2 * storms
    if not turns or min(flights(game.position, seat) for seat in team) > moves:
        return False
    ends = (wins(without_history(game.play(one)), team, last_turn) for one in choices(game))
    return any(ends) if game.to_act in team else all(ends)


def faults(puzzle: Puzzle) -> Iterator[str]:
    """All that is untrue of what docs/internals/coach.md says of a puzzle."""
    wins.cache_clear()
    game, seat, defends = puzzle.game, puzzle.game.to_act, puzzle.kind == "defend"
    assert seat is not None
    assert game.mover is not None
    solver, rivals = Team([seat]), Team(range(1, game.players + 1)) - {seat}
    next_turn = turn(game) + (seat - game.mover - 1) % game.players + 1
    last_turn = turn(game) if puzzle.kind == "win this turn" else next_turn - defends

    def is_right(after: Game) -> bool:
        return wins(after, rivals if defends else solver, last_turn) != defends

    if None in game.view(seat).winds:
        yield "the solver has not seen every stone, so there may be other worlds"
    if len(choices(game)) < 2:
        yield "there is nothing to choose"
    if puzzle.kind != "win this turn" and wins(game, solver, turn(game)):
        yield "the solver can win at once"

    could_storm: list[Game] = []
    for step, action in enumerate(puzzle.solution, start=1):
        if game.to_act == seat:
            after = {one: game.play(one) for one in choices(game)}
            if (right := [one for one in after if is_right(after[one])]) != [action]:
                yield f"step {step}: right are {[str(one) for one in right]}, not just {action}"
            for wrong in after.keys() - right if defends else ():
                if not any(wins(after[wrong], Team([rival]), last_turn) for rival in rivals):
                    yield f"step {step}: no rival wins alone after {wrong}"
            could_storm = [one for one in (*could_storm, game) if turn(one) == turn(game)]
            earlier = [one for one in could_storm if STORM in one.legal_actions()]
            if action == STORM and not all(is_right(one.play(STORM)) for one in earlier):
                yield f"step {step}: the storm could not have come earlier"
        game = game.play(action)
    if (game.winner, turn(game)) != ((None, next_turn) if defends else (seat, last_turn)):
        yield "the solution does not end as its kind says"


class OwnDragonFirst(GreedyBot):
    """Flies its own dragon whenever that gains, storms at the third move, and is else greedy."""

    def _move(self, view: View, actions: list[Action]) -> Action:
        position, mover = view.position, view.position.turn.mover
        moves = [action for action in actions if action != STORM]
        if MOVES[mover] in actions:
            left = flights(allowed(position, MOVES[mover], front_wind(view)), mover)
            if left < flights(position, mover):
                moves = [MOVES[mover]]
            if left == 0:
                return MOVES[mover]
        return STORM if STORM in actions and view.moves_left == 1 else super()._move(view, moves)
