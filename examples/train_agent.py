"""Train a two-player agent by self-play on the batched environment, with NumPy alone.

    python examples/train_agent.py
    drache match examples.train_agent:load greedy

The method is actor-critic: one small net gives the actions' logits, and the position's value.
"""

import argparse
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from goldener_drache import Game
from goldener_drache.adapters.batch import BatchEnv
from goldener_drache.adapters.encoding import ACTIONS, Encoding, PolicyBot
from goldener_drache.bots import create_bot

Array = NDArray[Any]

FILE = "agent.npz"
GAMES, STEPS = 128, 16  # of one update
RATE, TRACE, ENTROPY = 2e-3, 0.85, 0.02
INPUTS = Encoding().offsets["round"]  # the rest is the clock, and a board that never changes
WIDTHS = (INPUTS, 128, 64, len(ACTIONS) + 1)


def forward(net: list[Array], observations: Array) -> list[Array]:
    """Every layer's output. The first is the input; the last, the logits and then the value."""
    layers = [observations[..., :INPUTS].astype(np.float32)]
    for weights, bias in zip(net[::2], net[1::2], strict=True):
        total = layers[-1] @ weights + bias
        layers.append(total if bias is net[-1] else np.maximum(total, 0))
    return layers


def gradients(net: list[Array], layers: list[Array], error: Array) -> list[Array]:
    found = [layers[-2].T @ error, error.sum(0)]
    if len(net) == 2:
        return found
    return gradients(net[:-2], layers[:-1], error @ net[-2].T * (layers[-2] > 0)) + found


def logits(output: Array, masks: Array) -> Array:
    return np.where(masks, output[..., :-1], -1e4)


def play(env: BatchEnv, step: Any, net: list[Array], rng: Any) -> tuple[Any, list[Array]]:
    """Play on from `step`. Returns the last step, and the gradients from those played."""
    played = []
    for _ in range(STEPS):
        layers = forward(net, step.observations)
        scores = logits(layers[-1], step.masks)
        actions = (scores + rng.gumbel(size=scores.shape)).argmax(1)  # a draw from the softmax
        before, step = step, env.step(actions)
        played.append((layers, scores, actions, 1 - 2 * before.to_act, step))

    # Returns are player 0's; `sign` turns them into those of the player who acted.
    ahead = forward(net, step.observations)[-1][:, -1] * (1 - 2 * step.to_act)
    errors = []
    for layers, scores, actions, sign, after in reversed(played):
        value = layers[-1][:, -1]
        target = np.where(after.terminated | after.truncated, after.rewards[:, 0], ahead)
        ahead = TRACE * target + (1 - TRACE) * sign * value
        advantage = (sign * target - value)[:, None]
        logs = scores - np.logaddexp.reduce(scores, 1, keepdims=True)
        policy = np.exp(logs)
        error = advantage * (policy - np.eye(len(ACTIONS))[actions])
        error += ENTROPY * policy * (logs - (policy * logs).sum(1, keepdims=True))
        errors.append(np.hstack([error, -0.5 * advantage], dtype=np.float32))
    stacked = [np.vstack(layer) for layer in zip(*(moment[0] for moment in played), strict=True)]
    return step, gradients(net, stacked, np.vstack(errors[::-1]))


def train(updates: int, seed: int) -> list[Array]:
    rng, env = np.random.default_rng(seed), BatchEnv(GAMES)
    net: list[Array] = []
    for rows, columns in pairwise(WIDTHS):
        net += [rng.standard_normal((rows, columns), np.float32) / rows**0.5]
        net += [np.zeros(columns, np.float32)]
    squares = [np.ones_like(weights) for weights in net]
    step = env.reset()
    for update in range(updates):
        step, found = play(env, step, net, rng)
        for weights, square, gradient in zip(net, squares, found, strict=True):  # RMSProp
            square += 0.01 * (gradient**2 - square)
            weights -= RATE * (1 - update / updates) * gradient / np.sqrt(square + 1e-4)
        if (update + 1) % 1000 == 0 or update + 1 == updates:
            print(
                f"{update + 1} updates: wins {against_greedy(net):.0%} against greedy", flush=True
            )
    return net


def bot(net: list[Array]) -> PolicyBot:
    return PolicyBot(lambda seen, mask: int(logits(forward(net, seen)[-1], mask).argmax()))


def against_greedy(net: list[Array], games: int = 100) -> float:
    wins = 0
    for number in range(games):
        seat, game = 1 + number % 2, Game.new()
        bots = {seat: bot(net), 3 - seat: create_bot("greedy", seed=number)}
        while game.to_act:
            game = game.play(bots[game.to_act].choose(game.view(game.to_act)))
        wins += game.winner == seat
    return wins / games


def load(seed: int | None = None) -> PolicyBot:
    """The saved agent, as a seat of `drache match`."""
    with np.load(FILE) as saved:
        return bot(list(saved.values()))


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Train an agent, and save it as agent.npz.")
    parser.add_argument("--updates", type=int, default=10_000)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--force", action="store_true", help="replace the file if it exists")
    options = parser.parse_args()
    if Path(FILE).exists() and not options.force:
        parser.error(f"{FILE} exists: move it away, or add --force to replace it")
    np.savez(FILE, *train(updates=options.updates, seed=options.seed))
