"""A search from one state: its memory, its budget, its threads and its choice."""

import math
import random
from abc import ABC, abstractmethod
from collections.abc import Sequence
from concurrent import futures

import numpy as np

from goldener_drache.engine.home import IN_BROWSER
from goldener_drache.engine.kernel.dice import new_dice
from goldener_drache.engine.kernel.jit import Struct, struct, structs
from goldener_drache.engine.kernel.state import NOBODY
from goldener_drache.engine.net.quick import new_pads
from goldener_drache.engine.search import guided, uct
from goldener_drache.engine.search.budget import Budget
from goldener_drache.engine.search.option import Option, pooled
from goldener_drache.engine.search.solver import FRAME
from goldener_drache.engine.search.tree import (
    ANY_OUTCOME,
    CHOOSE,
    GROWTH,
    MAX_DEPTH,
    NODE,
    TREE,
    WAYPOINT,
    prune,
)
from goldener_drache.work import Work, finish

# For all the threads of a search together, at 48 bytes each. A browser never gives memory back.
MAX_NODES = 400_000 if IN_BROWSER else 1_000_000
# The simulations between two pauses. On a machine, each pause may mean a wait for Python's lock.
_BURST = 2048 if IN_BROWSER else 8192
MAX_THREADS = 32
_CAUTION = 0.1  # in the final choice, a chance counts less by this many standard errors
_SOLVER_STEPS_PER_SIMULATION = 3
_SOLVER_STEPS_PER_SECOND = 1_500_000  # about a twentieth of the time
_MAX_SOLVER_STEPS = 3_000_000


class Search(ABC):
    """One tree, grown by one thread."""

    def __init__(
        self, terrain: Struct, state: Struct, viewer: int, rng: random.Random, capacity: int
    ) -> None:
        self.actor = int(state.mover if state.asked == NOBODY else state.asked)
        self.simulations = 0
        self._terrain, self._dice = terrain, new_dice(rng)
        self._tree, self._nodes = struct(TREE), structs(NODE, capacity, zeroed=False)
        self._tree.root, self._tree.viewer, self._tree.used = state, viewer, 1
        self._trail = structs(WAYPOINT, MAX_DEPTH)
        self._nodes[0] = struct(NODE)
        self._nodes[0].outcomes = ANY_OUTCOME

    def run(self, budget: Budget) -> Work[None]:
        yield from budget.spend(self._slice)

    def grow(self, simulations: int) -> Work[bool]:
        """Run simulations, and prune whenever the tree is full. False once there is no need."""
        while simulations:
            if self._room() <= len(self._nodes) // (16 * GROWTH):
                yield from self._make_room()
            batch, done = min(simulations, self._room()), 0
            while done < batch:
                pause = min(batch, done + _BURST)
                before, done = done, self._grow(done, pause, batch)
                self.simulations += done - before
                yield
                if done < pause:
                    return False
            simulations -= batch
        return True

    def options(self) -> list[Option]:
        players = self._tree.root.players
        return [
            Option(choice, tuple(chances[:players].tolist()), visits, outcomes, clock)
            for chances, visits, _, _, _, choice, outcomes, clock in self._nodes[
                1 : 1 + self._nodes[0].count
            ].tolist()
        ]

    def rank(self, option: Option) -> tuple[float, ...]:
        """The higher, the better for the seat to act."""
        return option.visits, option.chances[self.actor]

    @abstractmethod
    def _grow(self, done: int, pause: int, batch: int) -> int:
        """As `guided.grow`."""

    def _slice(self, simulations: int, later: float) -> Work[bool]:
        return (yield from self.grow(simulations)) and not self._is_clear(later)

    def _is_clear(self, later: float) -> bool:
        """Whether the best action leads by more visits than are still to come."""
        if self._tree.aim != CHOOSE or later > self.simulations:
            return False
        best, *others = sorted(self.options(), key=self.rank, reverse=True)
        return all(best.visits - other.visits > later for other in others)

    def _room(self) -> int:
        """The simulations that are sure to fit."""
        return (len(self._nodes) - int(self._tree.used)) // GROWTH

    def _make_room(self) -> Work[None]:
        visits = 8
        while self._tree.used > len(self._nodes) // 2:
            prune(self._tree, self._nodes, np.zeros(self._tree.used, np.int32), visits)
            visits *= 2
            yield


class UctSearch(Search):
    """Plain UCT."""

    def _grow(self, done: int, pause: int, batch: int) -> int:
        return done + uct.grow(
            self._terrain, self._tree, self._nodes, self._trail, self._dice, pause - done
        )


class GuidedSearch(Search):
    """The search with the net and the solver."""

    def __init__(
        self,
        terrain: Struct,
        state: Struct,
        viewer: int,
        rng: random.Random,
        capacity: int,
        *,
        net: Struct,
        aim: int = CHOOSE,
    ) -> None:
        super().__init__(terrain, state, viewer, rng, capacity)
        self._net, self._pads, self._frames = net, new_pads(), structs(FRAME, MAX_DEPTH)
        self._tree.aim = aim

    def run(self, budget: Budget) -> Work[None]:
        yield from self.grow(1)
        yield from self._solve(budget.simulations, budget.seconds)
        before = self._proofs()
        yield from budget.spend(self._slice)
        # The tree's proofs need not be the shortest, and lengths decide between two wins or losses.
        best = max(self.options(), key=self.rank)
        if (best.is_won(self.actor) or best.is_lost(self.actor)) and self._proofs() != before:
            yield from self._solve(5 * budget.simulations, 5 * budget.seconds_left)

    def rank(self, option: Option) -> tuple[float, ...]:
        """Wins come first, the quickest ahead. Losses come last, the slowest ahead."""
        if option.is_won(self.actor):
            return 1, -option.clock
        if option.is_lost(self.actor):
            return -1, option.clock, option.visits
        chance = option.chances[self.actor]
        doubt = math.sqrt(max(0, chance * (1 - chance)) / (option.visits + 1))
        return 0, chance - _CAUTION * doubt

    def _grow(self, done: int, pause: int, batch: int) -> int:
        return guided.grow(
            self._terrain,
            self._net,
            self._tree,
            self._nodes,
            self._trail,
            self._pads,
            self._dice,
            done,
            pause,
            batch,
        )

    def _solve(self, simulations: int, seconds: float) -> Work[None]:
        """Run the solver for its share of this budget."""
        by_count = simulations * _SOLVER_STEPS_PER_SIMULATION
        steps = int(min(by_count, seconds * _SOLVER_STEPS_PER_SECOND, _MAX_SOLVER_STEPS))
        for number in range(self._nodes[0].count):
            guided.solve_action(self._terrain, self._tree, self._nodes, self._frames, number, steps)
            yield

    def _proofs(self) -> list[int]:
        return [option.outcomes for option in self.options()]


def capacity(budget: Budget, threads: int = 1) -> int:
    """The nodes for each thread's tree."""
    return min(MAX_NODES // threads, GROWTH * (budget.simulations + 4))


def conclude(searches: Sequence[Search], budget: Budget) -> Work[list[Option]]:
    """Run searches of the same state side by side, and pool their findings, the best first."""
    first, *others = searches
    if others:
        with futures.ThreadPoolExecutor(len(others)) as pool:
            running = [pool.submit(finish, search.run(budget)) for search in others]
            finish(first.run(budget))
            for future in running:
                future.result()
    else:
        yield from first.run(budget)
    options = map(pooled, zip(*(search.options() for search in searches), strict=True))
    return sorted(options, key=first.rank, reverse=True)


def exercise_pruning() -> None:
    """Have `prune` compiled before a timed search first needs it."""
    prune(struct(TREE), structs(NODE, 1), np.zeros(1, np.int32), 0)
