"""One game between bots."""

from collections.abc import Sequence

from goldener_drache.arena.errors import BotFailure, blamed
from goldener_drache.bots.bot import Bot
from goldener_drache.rules.actions import Action
from goldener_drache.rules.board import Board
from goldener_drache.rules.cards import CardsBySeat
from goldener_drache.rules.errors import Refusal
from goldener_drache.rules.game import Game
from goldener_drache.rules.text import quoted


def play_game(
    bots: Sequence[Bot], board: Board | None = None, cards: CardsBySeat | None = None
) -> Game:
    """A finished game with one bot in each seat. Raises `BotFailure` if a bot cannot play on."""
    game = Game.new(len(bots), board, cards=cards)
    while (seat := game.to_act) is not None:
        game = _after_choice(game, seat, bots[seat - 1])
    return game


def _after_choice(game: Game, seat: int, bot: Bot) -> Game:
    with blamed(lambda error: BotFailure(game, f"raised {error}")):
        action: object = bot.choose(game.view(seat))
    if not isinstance(action, Action | str):
        raise BotFailure(game, f"returned {quoted(repr(action))}, which is no action or notation")
    try:
        return game.play(action)
    except Refusal as refusal:
        raise BotFailure(game, f"chose '{quoted(str(action))}', but {refusal}") from refusal
