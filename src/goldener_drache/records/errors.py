"""Why a file is refused."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import ClassVar

from goldener_drache.rules.errors import Refusal


class RecordError(Refusal):
    """A file that is not text, or text that is not a record."""

    MESSAGES: ClassVar[dict[str, str]] = {
        "file_too_big": "the file is larger than the limit of {limit} MB",
        "file_not_text": "this is not a plain text file",
        "record_empty": "there is no game here: a record has tags or actions",
        "record_too_long": "a record has at most {limit} actions and {tags} tags",
        "record_is_board": "this looks like a board file, not a record",
        "record_newer_format": (
            "this record has format {found}, and this release reads up to {known}: "
            "update Goldener Drache to open it"
        ),
        "record_newer_rules": (
            "this game was played under version {found} of the rules, and this release knows "
            "up to {known}: update Goldener Drache to open it"
        ),
        "record_bad_tag": """'{text}' is not a tag: write it as in [Seat1 "Anna"]""",
        "record_unknown_tag": "there is no tag {tag}: did you mean {guess}?",
        "record_tag_twice": "the tag {tag} appears twice",
        "record_tag_late": "a tag after the actions: tags come first, and a file holds one game",
        "record_tag_value": "{tag} must be {expected}, not '{text}'",
        "record_no_seat": "there is no seat {seat} in this game of {players}",
        "record_open_comment": "this comment has no closing }}",
        "record_wrong_turn": "this turn is numbered {found}, but the actions lead to {expected}",
        "record_bad_resign": "'{text}' must name one seat, as in 'resign 2'",
        "record_resigned_twice": "seat {seat} has already resigned",
        "record_wrong_result": "the result says '{found}', but the actions give '{expected}'",
    }


@contextmanager
def at_line(line: int) -> Iterator[None]:
    """Blame this line for any refusal."""
    try:
        yield
    except Refusal as refusal:
        refusal.params["line"] = line
        raise
