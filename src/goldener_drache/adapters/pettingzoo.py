"""The game as a PettingZoo AEC environment. `env` is public; see docs/research.md."""

from typing import Any, ClassVar

import numpy as np

from goldener_drache.adapters.encoding import ACTIONS, VERSION, Bits, Encoding, mask_of
from goldener_drache.adapters.episode import Episode, payoffs
from goldener_drache.adapters.extras import needs_extra
from goldener_drache.rules.board import Board
from goldener_drache.rules.game import ROUND_LIMIT, Game

with needs_extra("pettingzoo", "pettingzoo"):
    from gymnasium import logger, spaces
    from pettingzoo import AECEnv

__all__ = ["env"]


def env(
    players: int = 2,
    *,
    board: Board | None = None,
    round_limit: int = ROUND_LIMIT,
    render_mode: str | None = None,
) -> "Environment":
    """An environment whose agent `player_0` has seat 1."""
    return Environment(Encoding(players, board, round_limit), render_mode)


class Environment(AECEnv):  # type: ignore[misc]
    metadata: ClassVar[dict[str, Any]] = {
        "name": f"goldener_drache_v{VERSION}",
        "render_modes": ["ansi", "human"],
        "is_parallelizable": False,
    }

    def __init__(self, encoding: Encoding, render_mode: str | None) -> None:
        super().__init__()
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise ValueError(f"render_mode must be 'ansi', 'human' or None, not {render_mode!r}")
        self.encoding = encoding
        self.render_mode = render_mode
        self.possible_agents = [f"player_{n}" for n in range(encoding.new_game.players)]
        self._seats = {agent: seat for seat, agent in enumerate(self.possible_agents, start=1)}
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
        """The game has no chance in it, so a seed goes only to the action spaces' samplers."""
        self._episode = Episode(self.encoding.new_game)
        self.agents = list(self.possible_agents)
        self.agent_selection = self.agents[0]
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

    def step(self, action: int | None) -> None:
        """Play an action. An illegal one raises `IllegalAction` and changes nothing."""
        if not self.agents:
            raise RuntimeError("every agent is done: call reset() for a new game")
        if self.game.is_over:
            self._was_dead_step(action)
            return
        self._episode = self._episode.after(action)  # type: ignore[arg-type]  # refuses None
        if seat := self.game.to_act:
            self.agent_selection = self.possible_agents[seat - 1]
        else:
            self._finish()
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
        self.rewards = dict(zip(self.agents, payoffs(len(self.agents), winner), strict=True))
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
