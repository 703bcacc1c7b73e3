"""Whether a review's chances come true between `level9` bots: python -m benchmarks.chances"""

import argparse
from collections.abc import Iterator
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from benchmarks.ladder import BOARDS, boards
from goldener_drache import Game
from goldener_drache.bots import create_bot
from goldener_drache.bots.race import flights
from goldener_drache.coach.advice import advise
from goldener_drache.coach.review import FIRST_LOOK
from goldener_drache.rules.sight import Sight
from goldener_drache.work import finish

Array = NDArray[np.float64]

WELL_FILLED = 200  # predictions in a tenth
NEWTON_STEPS = 20


class Sample(NamedTuple):
    number: int  # of its game
    game: Game
    won: list[float]  # every seat's part in the win


def decisions(players: int, kind: str, games: int, seed: str, share: float) -> Iterator[Sample]:
    """A random share of these games' decisions."""
    for number in range(games):
        rng = Random(f"{seed} {number}")
        bots = [create_bot("level9", seed=rng.getrandbits(31)) for _ in range(players)]
        game, drawn = Game.new(players, rng.choice([*boards(kind).values()])), []
        while seat := game.to_act:
            action = bots[seat - 1].choose(game.view(seat))
            if game.round and rng.random() < share:
                drawn.append(game)
            game = game.play(action)
        seats = range(1, players + 1)
        won = [float(seat == game.winner) if game.winner else 1 / players for seat in seats]
        yield from (Sample(number, before, won) for before in drawn)


def distances(game: Game) -> list[list[float]]:
    """The baseline's inputs for each seat: its flights to gold, and when it moves."""
    assert game.mover is not None
    rows = []
    for seat in range(1, game.players + 1):
        away, wait = flights(game.position, seat), (seat - game.mover) % game.players
        rows.append([away, np.log(away), wait, game.moves_left * (wait == 0)])
    return rows


def softmax(inputs: Array, weights: Array) -> Array:
    odds = np.exp(inputs @ weights)
    return np.asarray(odds / odds.sum(axis=1, keepdims=True))


def fitted(inputs: Array, won: Array) -> Array:
    """The weights of greatest likelihood."""
    weights = np.zeros(inputs.shape[2])
    for _ in range(NEWTON_STEPS):
        chances = softmax(inputs, weights)
        centred = inputs - np.einsum("ns,nsi->ni", chances, inputs)[:, None]
        curvature = np.einsum("ns,nsi,nsj->ij", chances, centred, centred)
        weights += np.linalg.solve(curvature, np.einsum("ns,nsi->i", won - chances, inputs))
    return weights


def print_tenths(predicted: Array, won: Array, games: NDArray[np.int_]) -> None:
    """Proofs stand apart: they are certain with best play, which `level9` does not always find."""
    tenths = np.minimum(predicted * 10, 9).astype(int)
    is_proven = (predicted == 0) | (predicted == 1)
    rows = {f"{10 * n}-{10 * n + 10}%": (tenths == n) & ~is_proven for n in range(10)}
    print("tenth   predictions  predicted     won    gap   95% range")
    gaps, off = [], 0.0
    for label, inside in (rows | {"lost": predicted == 0, "won": predicted == 1}).items():
        if not (count := inside.sum()):
            continue
        said, share = 100 * predicted[inside].mean(), 100 * won[inside].mean()
        # The predictions of one game share its result, so the error goes by games.
        errors = np.bincount(games, ((100 * (won - predicted) - share + said) * inside).sum(axis=1))
        spread = 1.96 * np.linalg.norm(errors) / count
        print(f"{label:8}{count:11}{said:10.1f}%{share:7.1f}%{share - said:+7.1f}   ±{spread:.1f}")
        off += count * abs(share - said)
        if count >= WELL_FILLED and label in rows:
            gaps.append(abs(share - said))
    print(f"Mean gap of a prediction's row: {off / predicted.size:.1f} points")
    if gaps:
        print(f"Widest gap in a tenth with {WELL_FILLED} predictions: {max(gaps):.1f} points")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--players", type=int, default=2)
    parser.add_argument("--boards", choices=BOARDS, default="classic")
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--fit-games", type=int, default=300, help="others, for the baseline")
    parser.add_argument("--share", type=float, default=0.05, help="of the decisions, to judge")
    parser.add_argument("--seed", type=int, default=1)
    args = parser.parse_args()

    others = list(decisions(args.players, args.boards, args.fit_games, f"fit {args.seed}", 1))
    weights = fitted(
        np.array([distances(one.game) for one in others]), np.array([one.won for one in others])
    )
    tested = list(decisions(args.players, args.boards, args.games, f"test {args.seed}", args.share))
    won = np.array([one.won for one in tested])
    baseline = softmax(np.array([distances(one.game) for one in tested]), weights)
    predicted = np.array(
        [finish(advise(one.game, Sight(), FIRST_LOOK)).best.chances for one in tested]
    )

    print(f"{args.games} games of {args.players} players, {len(tested)} decisions")
    print_tenths(predicted, won, np.array([one.number for one in tested]))
    ours, theirs = (float(((chances - won) ** 2).mean()) for chances in (predicted, baseline))
    print(
        f"Brier score: {ours:.4f}; distance to gold: {theirs:.4f}; {1 - ours / theirs:.1%} better"
    )


if __name__ == "__main__":
    main()
