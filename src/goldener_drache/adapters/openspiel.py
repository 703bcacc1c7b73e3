"""Importing this registers the OpenSpiel game `goldener_drache`. See docs/program/research.md."""

from collections.abc import Callable
from functools import lru_cache
from random import Random
from typing import Any

from goldener_drache.adapters import actions
from goldener_drache.adapters.encoding import ACTIONS, Encoding
from goldener_drache.adapters.episode import Episode, payoffs
from goldener_drache.adapters.extras import needs_extra
from goldener_drache.adapters.observer import Observer, longest_history
from goldener_drache.boards import NAMES, built_in_board
from goldener_drache.bots.bot import Bot
from goldener_drache.rules.actions import MAX_PLAYERS, SecretStart, Start
from goldener_drache.rules.board import Board
from goldener_drache.rules.cards_text import parse_cards
from goldener_drache.rules.game import MIN_PLAYERS, ROUND_LIMIT
from goldener_drache.rules.stones import STONES_PER_SEAT

with needs_extra("openspiel", "open-spiel"):
    import pyspiel

__all__ = ["SpielBot"]

_DEFAULTS: dict[str, Any] = {
    "players": MIN_PLAYERS,
    "round_limit": ROUND_LIMIT,
    "board": "classic",
    "cards": "all",
}

_GAME_TYPE = pyspiel.GameType(
    short_name="goldener_drache",
    long_name="Goldener Drache",
    dynamics=pyspiel.GameType.Dynamics.SEQUENTIAL,
    chance_mode=pyspiel.GameType.ChanceMode.DETERMINISTIC,
    information=pyspiel.GameType.Information.IMPERFECT_INFORMATION,
    utility=pyspiel.GameType.Utility.ZERO_SUM,
    reward_model=pyspiel.GameType.RewardModel.TERMINAL,
    max_num_players=MAX_PLAYERS,
    min_num_players=MIN_PLAYERS,
    provides_information_state_string=True,
    provides_information_state_tensor=True,
    provides_observation_string=True,
    provides_observation_tensor=True,
    parameter_specification=_DEFAULTS,
)


@lru_cache(maxsize=16)
def _encoding(players: int, round_limit: int, board: str, cards: str) -> Encoding:
    # A game's name cannot hold line breaks, so a slash may stand for one.
    parsed = built_in_board(board) if board in NAMES else Board.parse(board.replace("/", "\n"))
    hands = None if cards == "all" else parse_cards(cards.split("/"))
    return Encoding(players, parsed, round_limit, hands)


class SpielGame(pyspiel.Game):  # type: ignore[misc]
    def __init__(self, params: dict[str, Any] | None = None) -> None:
        params = _DEFAULTS | (params or {})
        self.encoding = _encoding(**params)
        game = self.encoding.new_game
        info = pyspiel.GameInfo(
            num_distinct_actions=len(ACTIONS),
            max_chance_outcomes=0,
            num_players=game.players,
            min_utility=min(payoffs(game.players, winner=1)),
            max_utility=1.0,
            utility_sum=0.0,
            # Set-up, and at most one allow after any other action.
            max_game_length=game.players * STONES_PER_SEAT + 1 + 2 * longest_history(game),
        )
        super().__init__(_GAME_TYPE, info, params)

    def new_initial_state(self) -> "SpielState":
        return SpielState(self)

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> Observer:
        kind = iig_obs_type or pyspiel.IIGObservationType(perfect_recall=False)
        if params:
            raise ValueError(f"observations take no parameters, but got {params}")
        if not kind.public_info or kind.private_info == pyspiel.PrivateInfoType.ALL_PLAYERS:
            raise ValueError("an observation is one player's or a spectator's, with what is public")
        private = kind.private_info == pyspiel.PrivateInfoType.SINGLE_PLAYER
        return Observer(self.encoding, kind.perfect_recall, private)

    def __reduce__(self) -> tuple[Any, ...]:
        # OpenSpiel's own way of copying skips __init__, and would lose the encoding.
        return SpielGame, (self.get_parameters(),)


class SpielState(pyspiel.State):  # type: ignore[misc]
    """Player 0 has seat 1."""

    def __init__(self, game: SpielGame) -> None:
        super().__init__(game)
        self.episode = Episode(game.encoding.new_game)

    def current_player(self) -> int:
        seat = self.episode.game.to_act
        return seat - 1 if seat else int(pyspiel.PlayerId.TERMINAL)

    def is_terminal(self) -> bool:
        return self.episode.game.is_over

    def returns(self) -> list[float]:
        return payoffs(self.episode.game.players, self.episode.game.winner)

    def resample_from_infostate(self, player_id: int, sampler: Callable[[], float]) -> "SpielState":
        """A random state that this player cannot tell from this one, with a history of its own."""
        state = SpielState(self.get_game())
        for number in self.episode.resampled(player_id + 1, Random(sampler())):
            state.apply_action(number)
        return state

    def _legal_actions(self, player: int) -> list[int]:
        return self.episode.legal_numbers()

    def _apply_action(self, action: int) -> None:
        self.episode = self.episode.after(action)

    def _action_to_string(self, player: int, action: int) -> str:
        players = self.episode.game.players
        return f"move {(player + action) % players + 1}" if action < players else ACTIONS[action]

    def __str__(self) -> str:
        game, draft = self.episode
        return "\n".join([str(game), *(ACTIONS[number] for number in draft)])


class SpielBot(pyspiel.Bot):  # type: ignore[misc]
    """Any bot with `choose(view)` as an OpenSpiel bot: `SpielBot(create_bot("level10"))`."""

    def __init__(self, bot: Bot) -> None:
        super().__init__()
        self._bot = bot
        self._set_up: actions.Draft = ()

    def step(self, state: SpielState) -> int:
        game = state.episode.game
        view, draft = state.episode.known_to(game.to_act)
        legal = state.episode.legal_numbers()
        # The bot decides a whole set-up at once, which is then played out stone by stone.
        if not draft or not set(legal) & set(self._set_up):
            action = game.play(self._bot.choose(view)).history[-1]  # judged, and no longer text
            assert not isinstance(action, SecretStart)
            if not isinstance(action, Start):
                return actions.number_of(action, game.position.turn.mover, game.players)
            self._set_up = actions.draft_of(action)
        return next(number for number in self._set_up if number in legal)

    def restart(self) -> None:
        self._set_up = ()

    def restart_at(self, state: SpielState) -> None:
        self.restart()


pyspiel.register_game(_GAME_TYPE, SpielGame)
