"""Finding puzzles in self-play. The compiled sieve proposes, and the readable rules decide."""

from collections import Counter
from collections.abc import Hashable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import repeat
from random import Random
from typing import NamedTuple

from goldener_drache.bots.race import allowed, lead, setback
from goldener_drache.coach.puzzles.posing import only_solution
from goldener_drache.coach.puzzles.proof import TooHard
from goldener_drache.coach.puzzles.puzzle import Puzzle, id_of
from goldener_drache.coach.puzzles.task import KINDS, PuzzleKind
from goldener_drache.coach.puzzles.themes import themes_of
from goldener_drache.rules.actions import ALLOW, LIGHTNING, MAX_PLAYERS, STORM, Action
from goldener_drache.rules.game import MIN_PLAYERS, Game
from goldener_drache.rules.stones import STEPS
from goldener_drache.work import finish

PROOF_STEPS = 4_000  # so that a phone refutes a wrong action with no wait
SIEVE_STEPS = 4_000
GAMES_AT_ONCE = 50
PLAIN_ONE_IN = 12  # so many puzzles, for a child's first, may be solved by flying toward gold
_CHOICES = {"win this turn": (2, 3, 3, 4), "win next turn": (2, 3, 4), "defend": (1, 2, 2, 3)}


class Slot(NamedTuple):
    """A place in the collection. It alone, with the seed, decides which games are played for it."""

    kind: PuzzleKind
    players: int
    number: int


def missing(each: int, found: Sequence[Puzzle]) -> list[Slot]:
    """Of so many for each kind and number of players, and twice as many for two."""
    filled = Counter((puzzle.kind, puzzle.players) for puzzle in found)
    return [
        Slot(kind, players, number)
        for number in range(2 * each)
        for players in range(MIN_PLAYERS, MAX_PLAYERS + 1)
        for kind in KINDS
        if filled[kind, players] <= number and (number < each or players == MIN_PLAYERS)
    ]


def mine(seed: int, each: int, found: Sequence[Puzzle]) -> Iterator[Puzzle]:
    """The puzzles that are still missing beside those found before, with no ratings."""
    seen = {likeness(puzzle.game) for puzzle in found}
    for slot in missing(each, found):
        puzzle = next(one for one in _puzzles_for(slot, seed) if likeness(one.game) not in seen)
        seen.add(likeness(puzzle.game))
        yield puzzle


def likeness(game: Game) -> Hashable:
    """The same for moments with the same dragons and the mover's same stones, mirrored or not."""
    position = game.position
    holder = position.places[position.turn.mover - 1].holder
    steps = [STEPS[wind] for stone in holder if (wind := game.winds[stone])]
    fields, last = [place.field for place in position.places], game.board.width - 1
    mirrored = [(last - column, row) for column, row in fields]
    return frozenset(
        [
            (frozenset(fields), tuple(steps)),
            (frozenset(mirrored), tuple((-east, south) for east, south in steps)),
        ]
    )


def has_surprise(puzzle: Puzzle) -> bool:
    """Whether the solver takes less than another action gains at once, or vetoes for no gain."""
    game = puzzle.game
    for action in puzzle.solution:
        if game.to_act == puzzle.game.to_act and _is_surprise(game, action):
            return True
        game = game.play(action)
    return False


def _is_surprise(game: Game, action: Action) -> bool:
    position, wind = game.position, game.winds[game.position.front]
    assert wind is not None
    if position.turn.asked:
        return action == (ALLOW if setback(position) > 0 else LIGHTNING)
    moves = (move for move in game.legal_actions() if move != STORM)
    leads = {move: lead(allowed(position, move, wind), position.turn.mover) for move in moves}
    return action != STORM and leads[action] < max(leads.values())


def _puzzles_for(slot: Slot, seed: int) -> Iterator[Puzzle]:
    """No two come from one game: the sieve leaves a game at the first moment that it gives."""
    from goldener_drache.engine import sifting

    kind, players, number = slot
    rng, is_plain = Random(f"{seed} {kind} {players} {number}"), number % PLAIN_ONE_IN == 0
    # The usual surprise is to allow a setback. If all were so, "always allow" would solve them.
    vetoes = kind == "defend" and players > 2 and number % 2 == 0 and not is_plain
    surprise = not (is_plain or vetoes)
    for asked, between, choices in _wishes(slot, is_plain, rng):
        wish = sifting.Wish(
            players, KINDS.index(kind), asked, between, choices, surprise, vetoes, SIEVE_STEPS
        )
        game = sifting.candidate(wish, rng, GAMES_AT_ONCE)
        puzzle = game and _posed(game, kind)
        if puzzle and (is_plain or has_surprise(puzzle)):
            yield puzzle


def _wishes(slot: Slot, is_plain: bool, rng: Random) -> Iterator[tuple[bool, int, int]]:
    """For each batch of games: whether the solver is asked, the turns between, and the choices.

    A whole round of several rivals who work together leaves little that can be proven. So with
    more players, most puzzles that reach into the next turn begin with the answer to a laid stone.
    """
    kind, players, number = slot
    choices = rng.choice((1, 2) if is_plain else _CHOICES[kind])
    if kind == "win this turn" or (players == 2 and number % 5):
        yield from repeat((False, players, choices))
    if players == 3 and number % 4 == 1:
        yield from repeat((False, players, 1), 30)
    yield from repeat((True, 1, choices), 25)
    yield from repeat((True, 1, 1))


def _posed(game: Game, kind: PuzzleKind) -> Puzzle | None:
    """The solver must have seen every stone, so that nobody has to count them."""
    if None in game.view(game.to_act).winds:
        return None
    with suppress(TooHard):
        if solution := finish(only_solution(game, kind, PROOF_STEPS)):
            puzzle = Puzzle(id_of(game), kind, game.players, lambda: game, solution)
            if themes := finish(themes_of(puzzle)):
                return replace(puzzle, themes=themes)
    return None
