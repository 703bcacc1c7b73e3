"""The game as a PettingZoo AEC environment. `env` is public; see docs/program/research.md."""

from typing import Any, ClassVar

import numpy as np

from goldener_drache.adapters.dealer import Dealer, Opponents
from goldener_drache.adapters.encoding import ACTIONS, VERSION, Bits, Encoding, mask_of
from goldener_drache.adapters.episode import payoffs
from goldener_drache.adapters.extras import needs_extra
from goldener_drache.rules.board import Board
from goldener_drache.rules.cards import CardsBySeat
from goldener_drache.rules.game import ROUND_LIMIT, Game

with needs_extra("pettingzoo", "pettingzoo"):
    from gymnasium import logger, spaces
    from pettingzoo import AECEnv

__all__ = ["env"]


def env(
    players: int = 2,
    *,
    board: Board | str | None = None,
    round_limit: int = ROUND_LIMIT,
    cards: CardsBySeat | None = None,
    render_mode: str | None = None,
    opponents: Opponents | None = None,
    random_setups: bool = False,
) -> "Environment":
    """An environment whose agent `player_0` has seat 1. `opponents` are no agents."""
    encoding = Encoding(players, board, round_limit, cards)
    return Environment(encoding, Dealer(encoding.new_game, opponents, random_setups), render_mode)


class Environment(AECEnv):  # type: ignore[misc]
    metadata: ClassVar[dict[str, Any]] = {
        "name": f"goldener_drache_v{VERSION}",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    def __init__(self, encoding: Encoding, dealer: Dealer, render_mode: str | None) -> None:
        super().__init__()
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise ValueError(f"render_mode must be 'ansi', 'human' or None, not {render_mode!r}")
        self.encoding = encoding
        self.render_mode = render_mode
        self._dealer = dealer
        players = range(encoding.new_game.players)
        self._seats = {f"player_{n}": n + 1 for n in players if n not in dealer.opponents}
        self._agents: dict[int | None, str] = {seat: agent for agent, seat in self._seats.items()}
        self.possible_agents = list(self._seats)
        self.state_space = spaces.Box(0, 1, (len(players) * encoding.size,), np.int8)
        self.action_spaces = {agent: _actions() for agent in self.possible_agents}
        self.observation_spaces = {agent: _observations(encoding) for agent in self.possible_agents}
        self.reset()

    @property
    def game(self) -> Game:
        """The game so far, with all its secrets."""
        return self._episode.game

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        """A seed goes to the action spaces' samplers, random set-ups and opponents' levels."""
        if seed is not None:
            self._dealer.seed(seed)
        self._episode, _ = self._dealer.opening()
        self.agents = list(self.possible_agents)
        self.agent_selection = self._agents[self.game.to_act]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict.fromkeys(self.agents, 0.0)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict.fromkeys(self.agents, False)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.agents}
        if seed is not None:
            seeds = np.random.SeedSequence(seed).generate_state(len(self.agents))
            for space, own in zip(self.action_spaces.values(), seeds, strict=True):
                space.seed(int(own))

    def observe(self, agent: str) -> dict[str, Bits]:
        seat, episode = self._seats[agent], self._episode
        return {
            "observation": self.encoding.observe(*episode.known_to(seat)),
            "action_mask": mask_of(episode.legal_numbers() if seat == episode.game.to_act else []),
        }

    def state(self) -> Bits:
        """Every player's observation, one after another. Between them they hold every secret."""
        seats = range(1, self.game.players + 1)
        return np.concatenate([self.encoding.observe(*self._episode.known_to(n)) for n in seats])

    def step(self, action: int | None) -> None:
        """Play an action. An illegal one raises `IllegalAction` and changes nothing."""
        if not self.agents:
            raise RuntimeError("every agent is done: call reset() for a new game")
        if self.game.is_over:
            self._was_dead_step(action)
            return
        episode = self._episode.after(action)  # type: ignore[arg-type]  # refuses None
        self._episode, _ = self._dealer.replies(episode)
        if self.game.is_over:
            self._finish()
        else:
            self.agent_selection = self._agents[self.game.to_act]
        if self.render_mode == "human":
            self.render()

    def render(self) -> str | None:
        """A diagram of what a spectator sees."""
        if self.render_mode is None:
            logger.warn("render() needs a render_mode: 'ansi' or 'human'")
            return None
        diagram = str(self.game.view(None))
        if self.render_mode == "ansi":
            return diagram
        print(diagram, end="\n\n")
        return None

    def close(self) -> None:
        """There is nothing to release."""

    def _finish(self) -> None:
        winner = self.game.winner
        by_player = payoffs(self.game.players, winner)
        self.rewards = {agent: by_player[seat - 1] for agent, seat in self._seats.items()}
        self.terminations = dict.fromkeys(self.agents, winner is not None)
        self.truncations = dict.fromkeys(self.agents, winner is None)
        self._accumulate_rewards()


def _actions() -> spaces.Space[Any]:
    return spaces.Discrete(len(ACTIONS))


def _observations(encoding: Encoding) -> spaces.Dict:
    return spaces.Dict(
        observation=spaces.Box(0, 1, (encoding.size,), np.int8),
        action_mask=spaces.Box(0, 1, (len(ACTIONS),), np.int8),
    )
