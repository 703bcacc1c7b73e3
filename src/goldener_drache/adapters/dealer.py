"""The actions that an environment takes by itself: random set-ups, and opponents'. Internal."""

from collections.abc import Mapping
from random import Random

from goldener_drache.adapters.actions import draft_of
from goldener_drache.adapters.encoding import numbers_of
from goldener_drache.adapters.episode import Episode
from goldener_drache.bots import create_bot
from goldener_drache.bots.bot import Bot
from goldener_drache.rules.actions import MAX_PLAYERS, every_start
from goldener_drache.rules.game import Game

Opponents = Mapping[int, Bot | str]  # by player, counted from 0: a bot, or a level's name

_ATTEMPTS = 100


class Dealer:
    def __init__(self, new_game: Game, opponents: Opponents | None, random_setups: bool) -> None:
        self._new_game, self._random_setups = new_game, random_setups
        if not isinstance(opponents, Mapping | None):
            raise TypeError(f"opponents go by player, as in {{1: 'level3'}}, not {opponents!r}")
        self.opponents = dict(opponents or {})
        for bot in self.opponents.values():
            if not (isinstance(bot, str) or hasattr(bot, "choose")):
                raise TypeError(f"an opponent is a level's name or has choose(view), not {bot!r}")
        if not self.opponents.keys() < set(range(new_game.players)):
            raise ValueError(
                f"opponents go by player, from 0 to {new_game.players - 1}, and must leave one "
                f"to the learner, not {list(self.opponents)}"
            )
        self.seed(None)

    @property
    def is_active(self) -> bool:
        return self._random_setups or bool(self.opponents)

    def seed(self, seed: int | None) -> None:
        """It reaches the set-ups and the levels that were named. A bot has a seed of its own."""
        self._rng = Random(None if seed is None else int(seed))
        self._bots = {
            player + 1: create_bot(bot, seed=self._rng.getrandbits(31))
            if isinstance(bot, str)
            else bot
            for player, bot in sorted(self.opponents.items())
        }

    def setups(self) -> list[int]:
        """The numbers of every seat's random set-up, if those are wanted."""
        seats = range(1, self._new_game.players + 1) if self._random_setups else ()
        starts = [self._rng.choice(every_start(seat == MAX_PLAYERS)) for seat in seats]
        return [number for start in starts for number in draft_of(start)]

    def opening(self) -> tuple[Episode, list[int]]:
        """A new game at a learner's first decision, and the numbers that lead there."""
        for _ in range(_ATTEMPTS):  # on a tiny board, an opponent may win before that
            episode, setups = Episode(self._new_game), self.setups()
            for number in setups:
                episode = episode.after(number)
            episode, replies = self.replies(episode)
            if not episode.game.is_over:
                return episode, setups + replies
        raise ValueError("on this board the opponents win before the learner's first action")

    def replies(self, episode: Episode) -> tuple[Episode, list[int]]:
        """The episode at a learner's next decision or at its end, and the numbers on the way."""
        numbers: list[int] = []
        while (seat := episode.game.to_act) in self._bots:
            view = episode.game.view(seat)
            for number in numbers_of(view, self._bots[seat].choose(view)):
                episode = episode.after(number)
                numbers.append(number)
        return episode, numbers
