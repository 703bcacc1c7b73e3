"""A game that is played by numbers: what the PettingZoo and OpenSpiel adapters wrap. Internal."""

from random import Random
from typing import NamedTuple

from goldener_drache.adapters import actions
from goldener_drache.adapters.actions import Draft
from goldener_drache.rules.actions import SecretStart, Start
from goldener_drache.rules.game import Game, View


def payoffs(players: int, winner: int | None) -> list[float]:
    """By seat: 1 for the winner, and -1 shared among the rest. Without a winner, all get 0."""
    if winner is None:
        return [0.0] * players
    return [1.0 if seat == winner else -1 / (players - 1) for seat in range(1, players + 1)]


class Episode(NamedTuple):
    """It never changes: `after` returns a new one."""

    game: Game
    draft: Draft = ()  # a secret of the seat that is setting up

    def legal_numbers(self) -> list[int]:
        return actions.legal_numbers(self.game, self.draft)

    def after(self, number: int) -> "Episode":
        decoded = actions.decode(self.game, self.draft, number)
        if isinstance(decoded, tuple):
            return Episode(self.game, decoded)
        return Episode(self.game.play(decoded))

    def known_to(self, seat: int | None) -> tuple[View, Draft]:
        """All that a seat, or a spectator, knows."""
        return self.game.view(seat), self.draft if seat == self.game.to_act else ()

    def resampled(self, seat: int, rng: Random) -> list[int]:
        """The numbers that lead to a random one of the episodes that look the same to a seat."""
        view, draft = self.known_to(seat)
        game = view.sample(rng)
        numbers: list[int] = []
        for action, event in zip(game.history, game.position.events, strict=True):
            assert not isinstance(action, SecretStart)
            if isinstance(action, Start):
                numbers += actions.draft_of(action)
            else:
                numbers.append(actions.number_of(action, event.seat, game.players))
        # Everyone sees how many stones a rival has chosen so far, but not which.
        winds = range(actions.FIRST_WIND, actions.FIRST_SIDE)
        return [*numbers, *(draft or rng.sample(winds, len(self.draft)))]

    def __deepcopy__(self, memo: object) -> "Episode":
        return self
