"""Positions from games between the simple bots, solved without the engine."""

from collections import Counter
from collections.abc import Iterator
from itertools import count
from random import Random
from typing import NamedTuple

from goldener_drache import Board, Game
from goldener_drache.bots import create_bot
from goldener_drache.engine.training.boards import random_board
from goldener_drache.rules.actions import STORM, Action
from goldener_drache.rules.position import STORM_MOVES, TURN_MOVES
from goldener_drache.rules.stones import stones_of

WIN_NOW, WIN_NEXT, DEFENCE = "win in this turn", "win in the next turn", "only defence"
SHARES = {WIN_NOW: 0.3, WIN_NEXT: 0.35, DEFENCE: 0.35}
PLAYERS = (2, 2, 2, 3, 3, 4, 5)
NEAR = 5  # flights from gold, within which a position is worth solving
MAX_STEPS = 5000


class Puzzle(NamedTuple):
    kind: str
    game: Game
    answers: list[Action]


class TooHard(Exception):
    """Solving this position takes more than its share of steps."""


class Solver:
    """Plain minimax on the readable rules."""

    def __init__(self, steps: int = MAX_STEPS) -> None:
        self._steps = steps

    def wins(self, game: Game, seat: int, last_turn: int) -> bool:
        """Whether the seat can force a win by the end of that turn, whatever the others do."""
        if game.is_over:
            return game.winner == seat
        if flights(game, seat) > most_moves(game, seat, last_turn):
            return False
        self._steps -= 1
        if self._steps < 0:
            raise TooHard
        results = (self.wins(game.play(action), seat, last_turn) for action in actions(game))
        return any(results) if game.to_act == seat else all(results)


def actions(game: Game) -> list[Action]:
    """A storm before the third move leads to nothing that a later one does not."""
    return [action for action in game.legal_actions() if action != STORM or game.moves_left == 1]


def turn(game: Game) -> int:
    assert game.mover is not None
    return (game.round - 1) * game.players + game.mover - 1


def next_turn(game: Game, seat: int) -> int:
    return turn(game) + (seat - 2 - turn(game)) % game.players + 1


def flights(game: Game, seat: int) -> int:
    return game.board.flights_to_gold(game.position.places[seat - 1].field)


def most_moves(game: Game, seat: int, last_turn: int) -> int:
    """The moves that can come by then, if no rival chooses to storm."""
    turns = range(turn(game), last_turn + 1)
    if not turns:
        return 0
    storms = min(
        game.position.places[seat - 1].storms, sum(t % game.players == seat - 1 for t in turns)
    )
    return game.moves_left + TURN_MOVES * (len(turns) - 1) + (STORM_MOVES - TURN_MOVES) * storms


def solve(game: Game, kind: str) -> Puzzle | None:
    """The position as a puzzle of this kind, if it is one: some actions are right, and not all."""
    seat, solver = game.to_act, Solver()
    assert seat is not None
    after = {action: game.play(action) for action in actions(game)}
    rivals = [rival for rival in range(1, game.players + 1) if rival != seat]
    if min(flights(game, s) for s in (rivals if kind == DEFENCE else [seat])) > NEAR:
        return None

    answers = [action for action in after if solver.wins(after[action], seat, turn(game))]
    if answers and kind != WIN_NOW:
        return None
    if kind == WIN_NEXT:
        answers = [a for a in after if solver.wins(after[a], seat, next_turn(game, seat))]
    if kind == DEFENCE:
        turns = {s: turn(game) if s == game.mover else next_turn(game, s) for s in rivals}
        answers = [a for a in after if not any(solver.wins(after[a], s, turns[s]) for s in rivals)]
        if len(answers) > 1:
            return None
    return Puzzle(kind, game, answers) if 0 < len(answers) < len(after) else None


def open_positions(rng: Random) -> list[Game]:
    """The choices in one game at which the seat to act can work out every stone."""
    players = rng.choice(PLAYERS)
    board = Board.classic() if rng.random() < 0.7 else random_board(rng)
    bot = create_bot(rng.choice(["level1", "greedy"]), seed=rng.getrandbits(31))
    game, found = Game.new(players, board, round_limit=30), []
    while seat := game.to_act:
        view = game.view(seat)
        if game.round > 1 and len(actions(game)) > 1:
            origins = range(1, players + 1)
            if all(sum(view.winds[stone] is None for stone in stones_of(s)) < 2 for s in origins):
                found.append(game)
        game = game.play(bot.choose(view))
    return found


def puzzles(total: int, seed: int) -> Iterator[Puzzle]:
    """At most one puzzle of each kind from a game."""
    wanted = Counter({kind: round(share * total) for kind, share in SHARES.items()})
    for number in count():
        if not +wanted:
            return
        rng = Random(f"tactics {seed} {number}")
        positions = open_positions(rng)[-16:]
        for kind in +wanted:
            for game in rng.sample(positions, len(positions)):
                try:
                    puzzle = solve(game, kind)
                except TooHard:
                    continue
                if puzzle:
                    wanted[kind] -= 1
                    yield puzzle
                    break
