"""From a table to the views that may leave it. Every document is built from one of these."""

from goldener_drache.rules.actions import MAX_PLAYERS, every_start
from goldener_drache.rules.game import Game, View
from goldener_drache.tables.table import Table


def known(table: Table, viewer: int | None) -> View:
    """What the viewer knows by the rules, and by the table's choice of open holders."""
    game = table.game
    if table.ending:
        return everything(game, viewer)
    view = game.view(viewer)
    if not table.options.open_holders:
        return view
    winds = list(view.winds)
    for place in game.position.places:
        for stone in place.holder:
            winds[stone] = game.winds[stone]
    return View(game.position, tuple(winds), viewer)


def shown(table: Table, view: View) -> View:
    """Without the memory aid, only what one would see at a real table at this moment."""
    if table.options.memory_aid or table.ending:
        return view
    position = view.position
    in_sight = {
        stone
        for number, place in enumerate(position.places, start=1)
        if number == view.viewer or table.options.open_holders
        for stone in place.holder
    }
    if position.turn.asked or position.turn.vetoed:
        in_sight.add(position.front)
    winds = tuple(wind if stone in in_sight else None for stone, wind in enumerate(view.winds))
    return View(position, winds, view.viewer)


def everything(game: Game, viewer: int | None = None) -> View:
    """All winds open: for a game that has ended, or whose actions the asker has sent."""
    return View(game.position, game.winds, viewer)


def deciding(table: Table, number: int) -> View:
    """The view from which a bot or a hint decides for this seat.

    A seat may set up before its turn. It would learn nothing by waiting, so any starts will do
    for the seats before it.
    """
    game = table.game
    if table.phase == "setup":
        game = Game.new(game.players, game.board, game.round_limit)
        for earlier in range(1, number):
            game = game.play(every_start(with_side=earlier == MAX_PLAYERS)[0])
    return game.view(number)
