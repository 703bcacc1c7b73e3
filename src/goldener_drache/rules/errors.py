"""Refusals: a code and parameters for programs, and a sentence for people."""

from typing import Any, ClassVar


class Refusal(ValueError):
    """Something that was asked for cannot be done. Subclasses word their own codes."""

    MESSAGES: ClassVar[dict[str, str]] = {}

    def __init__(self, code: str, **params: Any) -> None:
        super().__init__(code)
        self.code = code
        self.params = params

    @property
    def line(self) -> int | None:
        """The line of the text at fault, if there is one."""
        return self.params.get("line")

    @property
    def message(self) -> str:
        """The cause in English, without the line."""
        hint = ". If this line is a title, put # before it" if "maybe_title" in self.params else ""
        return self.MESSAGES[self.code].format(**self.params) + hint

    def __str__(self) -> str:
        return self.message if self.line is None else f"line {self.line}: {self.message}"


class IllegalAction(Refusal):
    """A well-formed action that the rules do not allow in this position."""

    MESSAGES: ClassVar[dict[str, str]] = {
        "game_over": "the game is over",
        "must_set_up": "seat {seat} must set up first",
        "already_set_up": "every seat has set up",
        "side_needed": "seat 5 must choose the left or the right field 5",
        "side_not_yours": "only seat 5 chooses a field",
        "must_answer": "seat {seat} must answer first: lightning or allow",
        "no_question": "no stone lies next to a rival's dragon, so there is nothing to answer",
        "no_such_dragon": "there is no dragon {dragon} in this game",
        "off_board": "dragon {dragon} would fly off the board",
        "volcano": "{field} is a red volcano",
        "occupied": "dragon {other} is on {field}",
        "vetoed": "lightning protects dragon {dragon} from this stone",
        "must_move": "a move is possible, and moving is compulsory",
        "no_storm_left": "no storm card is left",
        "storm_played": "a storm was already played in this turn",
        "storm_too_late": "no storm once the stone has been laid",
    }


class NotationError(Refusal):
    """Text that is not an action or a board."""

    MESSAGES: ClassVar[dict[str, str]] = {
        "unknown_action": (
            "'{text}' is not an action: use start, move, pass, storm, lightning or allow"
        ),
        "extra_words": "'{text}' has words after the action",
        "bad_move": "'{text}' must name one dragon from 1 to 5, as in 'move 2'",
        "unknown_wind": "'{text}' is not a wind: use N, E, SE, S, SW or W",
        "bad_start": "a start names each of N, E, SE, S, SW and W once",
        "board_empty": "the board has no rows",
        "board_symbol": "'{text}' is not a field: use . V G - or 1 to 5",
        "board_cell": (
            "cell {cell} of this row must hold one symbol, such as . (open) or - (no field)"
        ),
        "board_ragged": "this row has {found} fields, but the other rows have {expected}",
        "board_too_wide": "a board has at most {limit} columns",
        "board_too_tall": "a board has at most {limit} rows",
        "board_no_gold": "the board has no golden volcano (G)",
        "board_start_count": "the board needs {expected} of start field {start}, but has {found}",
        "board_no_way": "no way leads from start field {start} on {field} to the golden volcano",
    }
