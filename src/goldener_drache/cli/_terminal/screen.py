"""The terminal: lines and boards out, answers in. No text is ever read as markup."""

import io
import os
import sys
from collections.abc import Iterable, Iterator, Sequence
from itertools import zip_longest
from string import ascii_lowercase

from rich.console import Console
from rich.text import Text

from goldener_drache.rules import diagram
from goldener_drache.rules.board import Field
from goldener_drache.rules.board_text import GOLD, VOLCANO
from goldener_drache.rules.knowledge import Knowledge
from goldener_drache.rules.picture import SEAT_COLOURS, SEAT_INKS

# None is among the 16 named colours, which change with the terminal's theme.
_SEAT_STYLES = [f"bold {ink} on {skin}" for ink, skin in zip(SEAT_INKS, SEAT_COLOURS, strict=True)]
_STYLES = {
    diagram.OPEN: "color(65) on color(151)",
    diagram.LAID: "bold color(16) on color(117)",
    VOLCANO: "bold color(124) on color(151)",  # a red block is the red dragon
    GOLD: "bold color(16) on color(220)",
    **{str(seat): style for seat, style in enumerate(_SEAT_STYLES, start=1)},
}
# Cursor home, erase the screen, erase the lines that have scrolled away.
_CLEAR = "\x1b[H\x1b[2J\x1b[3J"
_LONGEST_ANSWER = 1000


class Screen:
    def __init__(self) -> None:
        self._console = Console(markup=False, highlight=False, emoji=False, soft_wrap=True)
        if isinstance(sys.stdin, io.TextIOWrapper) and not sys.stdin.closed:
            sys.stdin.reconfigure(errors="replace")

    def say(self, *lines: str | Text) -> None:
        coloured = self._console.color_system and not self._console.no_color
        for line in lines:
            if isinstance(line, Text) and coloured:
                self._console.print(line)
            else:
                print(str(line).rstrip(), flush=True)

    def ask(self, prompt: str) -> str:
        """The next line of input; `EOFError` at its end."""
        print(prompt, end=" ", flush=True)
        # Not `input`: with readline loaded, the up arrow would show a rival's typed set-up.
        line = sys.stdin.readline(_LONGEST_ANSWER) if sys.stdin else ""
        if len(line) == _LONGEST_ANSWER:
            print(f"\nAn answer has fewer than {_LONGEST_ANSWER} characters. Leaving the game.")
            raise EOFError
        if not line:
            raise EOFError
        if not sys.stdin.isatty():
            print()
        return line.strip()

    def clear(self) -> None:
        """Take all that was shown out of sight and, where possible, out of the scrollback."""
        if not sys.stdout.isatty() or self._console.is_dumb_terminal:
            print("\n" * self._console.height, flush=True)
        elif self._console.legacy_windows:
            os.system("cls")
        else:
            print(_CLEAR, end="", flush=True)

    def draw(self, known: Knowledge, called: Sequence[str], targets: Iterable[Field] = ()) -> None:
        """The board with `targets` marked, and the seats beside it if there is room."""
        board, seats = list(_board(known, targets)), list(_seats(known, called))
        left = board[0].cell_len + 2
        if left + max(line.cell_len for line in seats) > self._console.width:
            lines = [*board, Text(), *seats]
        else:
            pairs = zip_longest(board, seats, fillvalue=Text())
            lines = [row + " " * (left - row.cell_len) + seat for row, seat in pairs]
        self.say(*lines)


def _board(known: Knowledge, targets: Iterable[Field]) -> Iterator[Text]:
    board = known.board
    yield Text("   " + "".join(f" {letter} " for letter in ascii_lowercase[: board.width]))
    marks = dict.fromkeys(targets, diagram.LAID) | diagram.marks(known)
    for number, row in enumerate(diagram.cells(board, marks), start=1):
        yield Text.assemble(f"{number:2} ", *((f" {c} ", _STYLES.get(c, "")) for c in row))


def _seats(known: Knowledge, called: Sequence[str]) -> Iterator[Text]:
    yield Text()
    for number, name in enumerate(called, start=1):
        seat = known.seat(number)
        cards = f"  storm {seat.storms}, lightning {seat.lightning}"
        yield Text.assemble((f" {number} ", _SEAT_STYLES[number - 1]), " ", (name, "bold"), cards)
        if seat.field is None:
            yield Text("    not set up")
        else:
            holder = " ".join(map(str, seat.holder))
            yield Text(f"    {seat.field}, under {seat.under}, holder {holder}")
