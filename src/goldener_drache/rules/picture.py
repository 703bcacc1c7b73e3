"""A game or a view as an SVG picture, for notebooks. It shows what its argument knows.

A notebook puts many pictures into one page, so there are no ids and no style sheet.
"""

import math
from collections.abc import Iterator
from string import ascii_lowercase

from goldener_drache.rules.board import Field, Grid
from goldener_drache.rules.board_text import GOLD, VOLCANO
from goldener_drache.rules.cards import CARDS
from goldener_drache.rules.diagram import status
from goldener_drache.rules.knowledge import Knowledge
from goldener_drache.rules.stones import STEPS, Wind

# The page's red, green, violet, white and black dragon, and an ink that shows on each.
SEAT_COLOURS = ("#e0402e", "#5cc24f", "#8a4fd0", "#ffffff", "#45424f")
SEAT_INKS = ("#ffffff", "#000000", "#ffffff", "#000000", "#ffffff")

_CELL, _MARGIN, _PANEL, _SEAT_HEIGHT = 36, 28, 270, 72
_INK, _PAPER, _FAINT = "#33291c", "#fbf6e9", "#d9ceb4"
_WINGS = (
    "M0-6C-5-15-12-15-17-11C-13-9-12-6-13-2C-10-4-8-2-7 2L0 6"
    "L7 2C8-2 10-4 13-2C12-6 13-9 17-11C12-15 5-15 0-6Z"
)
_BOLT = "M2-8-5 1H-1L-2 8 5-2H1Z"
_GUST = "M-6-4H3A2 2 0 1 0 1-6M-6 0H6M-6 4H2A2 2 0 1 1 0 6"


def picture(known: Knowledge) -> str:
    board = known.board
    left = 2 * _MARGIN + board.width * _CELL - 8
    width = max(left + _PANEL, 520)
    height = _MARGIN + max(board.height * _CELL, known.players * _SEAT_HEIGHT) + 40
    parts = [
        f'<rect width="{width}" height="{height}" rx="10" fill="{_PAPER}"/>',
        *_board(board),
        *_pieces(known),
        *(
            _at(left, _MARGIN + (seat - 1) * _SEAT_HEIGHT, "".join(_seat(known, seat)))
            for seat in range(1, known.players + 1)
        ),
        _text(_MARGIN, height - 15, status(known), size=14, anchor="start"),
    ]
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" font-family="sans-serif" role="img">'
        f"<title>{status(known)}</title>{''.join(parts)}</svg>"
    )


def _board(board: Grid) -> Iterator[str]:
    for column in range(board.width):
        yield _text(_MARGIN + (column + 0.5) * _CELL, _MARGIN - 8, ascii_lowercase[column])
    for row in range(board.height):
        yield _text(_MARGIN / 2, _MARGIN + (row + 0.5) * _CELL + 4, str(row + 1))
    for field, symbol in board.symbols.items():
        fill = "#ffe9a0" if symbol == GOLD else ("#cfe0b4", "#bfd5a2")[sum(field) % 2]
        tile = f'<rect x="-17" y="-17" width="34" height="34" rx="4" fill="{fill}"/>'
        if symbol == VOLCANO:
            tile += _volcano("#b8352b", "#ffb347")
        elif symbol == GOLD:
            tile += _volcano("#d9a010", "#fffbe6")
        elif symbol.isdigit():
            tile += _text(0, 4, symbol, fill="#5f7746")
        yield _on(field, tile)


def _volcano(rock: str, glow: str) -> str:
    return (
        f'<path d="M-14 12-5-9H5L14 12Z" fill="{rock}"/>'
        f'<path d="M-5-9H5L7-4 3-6 0-1-3-6-7-4Z" fill="{glow}"/>'
    )


def _pieces(known: Knowledge) -> Iterator[str]:
    position = known.position
    for seat, place in enumerate(position.places, start=1):
        yield _on(place.field, _dragon(seat))
    if position.turn.asked and (laid := position.events[-1]).target:
        yield _on(laid.target, _stone(laid.wind, _INK))


def _dragon(seat: int) -> str:
    ink = SEAT_INKS[seat - 1]
    paint = f'fill="{SEAT_COLOURS[seat - 1]}" stroke="{_INK}" stroke-linejoin="round"'
    return (
        f'<path d="{_WINGS}" {paint}/><path d="M-4 9Q0 19 10 15 4 14 4 9Z" {paint}/>'
        f'<circle cy="2" r="9" {paint}/>' + _text(0, 6.5, str(seat), size=13, fill=ink)
    )


def _stone(wind: Wind | None, rim: str) -> str:
    fill = "#fff" if wind else _FAINT
    disc = (
        f'<circle r="14" fill="{rim}" stroke="{_INK}" stroke-width="0.6"/>'
        f'<circle r="11" fill="{fill}"/>'
    )
    if wind is None:
        return disc + _text(0, 4.5, "?", size=13)
    east, south = STEPS[wind]
    angle = round(math.degrees(math.atan2(south, east)))
    arrow = f'<path d="M-8-2H1V-6L9 0 1 6V2H-8Z" fill="{_INK}" transform="rotate({angle})"/>'
    return f"<g><title>{wind}</title>{disc}{arrow}</g>"


def _seat(known: Knowledge, number: int) -> Iterator[str]:
    """The dragon with its stone, the holder with its front to the left, and the cards."""
    seat = known.seat(number)
    active = number in (known.to_act, known.winner)
    rim = _INK if active else _FAINT
    yield f'<rect width="258" height="64" rx="8" fill="#fffdf7" stroke="{rim}" stroke-width="2"/>'
    yield _at(24, 32, _dragon(number))
    if seat.under:
        yield _text(64, 19, "under", size=10) + _text(104, 19, "front", size=10)
        for x, stone in zip((64, 104, 136, 168, 200, 232), (seat.under, *seat.holder), strict=True):
            yield _at(x, 41, _stone(stone.wind, SEAT_COLOURS[stone.origin - 1]))
    for card in range(CARDS):
        storm = "#1b7f95" if card < seat.storms else _FAINT
        lightning = "#c98a00" if card < seat.lightning else _FAINT
        gust = f'<path d="{_GUST}" fill="none" stroke="{storm}" stroke-width="1.6"/>'
        yield _at(184 + 18 * card, 15, gust)
        yield _at(224 + 14 * card, 15, f'<path d="{_BOLT}" fill="{lightning}"/>')


def _on(field: Field, shapes: str) -> str:
    return _at(_MARGIN + (field.column + 0.5) * _CELL, _MARGIN + (field.row + 0.5) * _CELL, shapes)


def _at(x: float, y: float, shapes: str) -> str:
    return f'<g transform="translate({x:g} {y:g})">{shapes}</g>'


def _text(
    x: float, y: float, text: str, size: int = 12, fill: str = _INK, anchor: str = "middle"
) -> str:
    style = f'font-size="{size}" fill="{fill}" text-anchor="{anchor}"'
    return f'<text x="{x:g}" y="{y:g}" {style}>{text}</text>'
