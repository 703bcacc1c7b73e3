"""Positions that tests draw."""

from goldener_drache import Board, Game, IllegalAction
from goldener_drache.rules.board import Field
from goldener_drache.rules.diagram import cells, marks
from goldener_drache.rules.stones import WINDS


def drawn(picture, *holders, round_limit=100):
    """A game at seat 1's first move, with the dragons where the picture has their numbers.

    `holders` gives the first stones of each seat's holder, as in "S SE".
    """
    rows = [row.split() for row in picture.strip().splitlines()]
    dragons = {
        int(symbol): Field(column, row)
        for row, symbols in enumerate(rows)
        for column, symbol in enumerate(symbols)
        if symbol.isdigit()
    }
    # A valid board needs start fields, which get an island of their own far to the south.
    width = max(len(rows[0]), 7)
    lines = ["".join("." if s.isdigit() else s for s in row) for row in rows]
    lines += ["", "531245G"]
    board = Board.parse("\n".join(line.ljust(width, "-") for line in lines))
    game = Game.new(len(dragons), board, round_limit)
    for seat in range(1, game.players + 1):
        front = holders[seat - 1].split() if seat <= len(holders) else []
        *rest, under = [wind for wind in WINDS if wind not in front]
        game = game.play(" ".join(["start", under, *front, *rest, "left" * (seat == 5)]))
    places = tuple(
        place._replace(field=dragons[seat]) for seat, place in enumerate(game.position.places, 1)
    )
    return Game(game.position._replace(places=places), game.winds)


def looks_like(game, picture):
    """Whether the dragons stand as drawn; `*` is a laid stone."""
    rows = [row.split() for row in picture.strip().splitlines()]
    found = cells(game.board, marks(game))[: len(rows)]
    return [[s.replace(" ", "-") for s in row[: len(rows[0])]] for row in found] == rows


def after(game, actions):
    for action in actions.split(";"):
        game = game.play(action)
    return game


def legal(game):
    return "; ".join(map(str, game.legal_actions()))


def why_not(game, action):
    try:
        game.play(action)
    except IllegalAction as refusal:
        return str(refusal)
    raise AssertionError(f"{action} was accepted")


def stones(known, seat):
    """The stone under the dragon, a bar, and the holder."""
    seat = known.seat(seat)
    return f"{seat.under} | {' '.join(map(str, seat.holder))}"
