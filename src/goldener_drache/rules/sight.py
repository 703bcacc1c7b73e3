"""What a table lets its players see: more than the rules do, or only what is in front of them."""

from typing import NamedTuple

from goldener_drache.rules.game import Game, View


class Sight(NamedTuple):
    memory_aid: bool = True  # a stone that has been seen stays shown
    open_holders: frozenset[int] = frozenset()  # the seats whose holders everyone sees

    def known(self, game: Game, viewer: int | None) -> View:
        """What the viewer knows by the rules, and from open holders."""
        view = game.view(viewer)
        if not self.open_holders:
            return view
        winds = list(view.winds)
        for number, place in enumerate(game.position.places, start=1):
            for stone in place.holder if number in self.open_holders else ():
                winds[stone] = game.winds[stone]
        return View(game.position, tuple(winds), viewer)

    def shown(self, game: Game, viewer: int | None) -> View:
        """Without the memory aid, only what one would see at a real table at this moment."""
        view, position = self.known(game, viewer), game.position
        if self.memory_aid or game.is_over:
            return view
        in_sight = {
            stone
            for number, place in enumerate(position.places, start=1)
            if number == viewer or number in self.open_holders
            for stone in place.holder
        }
        if position.turn.asked or position.turn.vetoed:
            in_sight.add(position.front)
        winds = tuple(wind if stone in in_sight else None for stone, wind in enumerate(view.winds))
        return View(position, winds, viewer)
