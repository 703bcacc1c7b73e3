"""A game or a view as plain text. It shows what its argument knows, and so keeps its secrets."""

from collections.abc import Mapping
from string import ascii_lowercase

from goldener_drache.rules.board import Field, Grid
from goldener_drache.rules.board_text import GOLD, VOLCANO
from goldener_drache.rules.knowledge import Knowledge

OPEN, LAID, NOTHING = ".", "*", " "
COLUMNS = ("seat", "field", "under", "holder", "storms", "lightning")


def diagram(known: Knowledge) -> str:
    """The board, a line for each seat, and whose decision it is."""
    board = known.board
    lines = ["   " + " ".join(ascii_lowercase[: board.width])]
    for number, row in enumerate(cells(board, marks(known)), start=1):
        lines.append(f"{number:2} " + " ".join(row))
    table = [COLUMNS, *(_seat_row(known, seat) for seat in range(1, known.players + 1))]
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    lines += ["", *("  ".join(map(str.ljust, row, widths)) for row in table), "", status(known)]
    return "\n".join(line.rstrip() for line in lines)


def marks(known: Knowledge) -> dict[Field, str]:
    """Each dragon's number on its field, and a mark on a stone that waits for an answer."""
    position = known.position
    found = {place.field: str(seat) for seat, place in enumerate(position.places, start=1)}
    if position.turn.asked and (target := position.events[-1].target):
        found[target] = LAID
    return found


def cells(board: Grid, marked: Mapping[Field, str]) -> list[list[str]]:
    """A character for each place. Start fields show as open, since digits are dragons here."""

    def cell(field: Field) -> str:
        symbol = board.symbols.get(field, NOTHING)
        return marked.get(field) or (symbol if symbol in (GOLD, VOLCANO, NOTHING) else OPEN)

    return [
        [cell(Field(column, row)) for column in range(board.width)] for row in range(board.height)
    ]


def status(known: Knowledge) -> str:
    position = known.position
    if known.is_over:
        outcome = f"Seat {known.winner} wins in" if known.winner else "Undecided after"
        return f"{outcome} round {known.round}."
    if position.in_setup:
        return f"Seat {known.to_act} to set up."
    if position.turn.asked:
        laid = position.events[-1]
        return (
            f"Round {known.round}: seat {known.mover} laid {laid.wind} on {laid.target}; "
            f"seat {known.to_act} to answer."
        )
    moves = "1 move" if known.moves_left == 1 else f"{known.moves_left} moves"
    return f"Round {known.round}: seat {known.mover} to move, {moves} left."


def _seat_row(known: Knowledge, number: int) -> tuple[str, ...]:
    seat = known.seat(number)
    holder = " ".join(map(str, seat.holder))
    values = (number, seat.field or "-", seat.under or "-", holder or "-")
    return tuple(map(str, (*values, seat.storms, seat.lightning)))
