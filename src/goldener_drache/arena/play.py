"""One game between bots."""

from collections.abc import Sequence

from goldener_drache.arena.errors import BotFailure, described
from goldener_drache.bots.bot import Bot
from goldener_drache.rules.board import Board
from goldener_drache.rules.errors import Refusal
from goldener_drache.rules.game import Game
from goldener_drache.rules.text import quoted


def play_game(bots: Sequence[Bot], board: Board | None = None) -> Game:
    """A finished game with one bot in each seat. Raises `BotFailure` if a bot cannot play on."""
    game = Game.new(len(bots), board)
    while (seat := game.to_act) is not None:
        view = game.view(seat)
        try:
            action = bots[seat - 1].choose(view)
        except (Exception, SystemExit) as error:
            raise BotFailure(game, f"raised {described(error)}") from error
        try:
            game = game.play(action)
        except Refusal as refusal:
            fault = f"chose '{quoted(str(action))}', but {refusal}"
            raise BotFailure(game, fault) from refusal
    return game
