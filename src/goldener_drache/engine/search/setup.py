"""Choosing the order of one's stones."""

import random
from functools import cache

import numpy as np

from goldener_drache.engine.kernel.dice import new_dice
from goldener_drache.engine.kernel.jit import Array, Struct, clone, entry, inner, struct
from goldener_drache.engine.net.forward import PAD, evaluate
from goldener_drache.engine.search.budget import Budget
from goldener_drache.engine.search.uct import finish, reward
from goldener_drache.rules.actions import MAX_PLAYERS, Start, every_start
from goldener_drache.rules.stones import STONES_PER_SEAT, WINDS
from goldener_drache.work import Work

_HALVINGS = 6


def starts_by_net(terrain: Struct, net: Struct, state: Struct, seat: int) -> list[Start]:
    """Every set-up, in the order of the net's liking."""
    starts, orders = _starts(seat == MAX_PLAYERS - 1)
    chances = np.zeros(len(orders))
    _judge_orders(terrain, net, struct(PAD), state, seat, orders, chances)
    return [starts[index] for index in np.argsort(-chances, kind="stable").tolist()]


def start_by_playouts(
    terrain: Struct, state: Struct, seat: int, rng: random.Random, budget: Budget
) -> Work[Start]:
    """The best of a sample of set-ups, found by dropping the worse half again and again."""
    starts, orders = _starts(seat == MAX_PLAYERS - 1)
    left = np.array(rng.sample(range(len(starts)), 2**_HALVINGS))
    tallies, dice = np.zeros((len(left), 2)), new_dice(rng)

    def run(playouts: int, later: float) -> Work[bool]:
        _play_orders(terrain, dice, state, seat, orders[left], tallies, playouts)
        yield
        return True

    for _ in range(_HALVINGS):
        yield from budget.part(1 / _HALVINGS).spend(run)
        rates = tallies[:, 0] / np.maximum(tallies[:, 1], 1)
        kept = np.argsort(-rates, kind="stable")[: len(left) // 2]
        left, tallies = left[kept], tallies[kept]
    return starts[int(left[0])]


@cache
def _starts(with_side: bool) -> tuple[tuple[Start, ...], Array]:
    """Every set-up, and each as an order: six winds, and 1 for the right field 5."""
    starts = every_start(with_side)
    orders = [[*map(WINDS.index, start.winds), start.side == "right"] for start in starts]
    return starts, np.array(orders, np.int8)


@inner
def _set_up(terrain: Struct, state: Struct, seat: int, orders: Array, index: int) -> None:
    first = seat * STONES_PER_SEAT
    for place in range(STONES_PER_SEAT):
        state.wind[first + place] = orders[index, place]
        state.unseen &= ~(1 << first + place)
    state.field[seat] = terrain.start[seat + orders[index, STONES_PER_SEAT]]


@entry
def _judge_orders(
    terrain: Struct,
    net: Struct,
    pad: Struct,
    start: Struct,
    seat: int,
    orders: Array,
    chances: Array,
) -> None:
    for index in range(len(orders)):
        state = clone(start)
        _set_up(terrain, state, seat, orders, index)
        evaluate(terrain, net, state, pad)
        chances[index] = pad.chances[seat]


@entry
def _play_orders(
    terrain: Struct,
    dice: Struct,
    start: Struct,
    seat: int,
    orders: Array,
    tallies: Array,
    playouts: int,
) -> None:
    """Add playouts to each order's tally of wins and games, in turn, the least played first."""
    index = 0
    for other in range(len(orders)):
        if tallies[other, 1] < tallies[index, 1]:
            index = other
    for _ in range(playouts):
        state = clone(start)
        _set_up(terrain, state, seat, orders, index)
        finish(terrain, state, dice)
        tallies[index, 0] += reward(state, seat)
        tallies[index, 1] += 1
        index = (index + 1) % len(orders)
