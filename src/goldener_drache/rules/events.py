"""What everyone at the table saw happen."""

from typing import Literal, NamedTuple

from goldener_drache.rules.actions import Move, SecretStart, Word
from goldener_drache.rules.board import Field
from goldener_drache.rules.stones import Wind

Kind = Literal["start", "storm", "pass", "lay", "veto", "fly"]


class Event(NamedTuple):
    """One action and its outcome. It holds no secret.

    `lay` is a move whose dragon's owner is now asked. `fly` is a move that nobody could veto, or
    the `allow` that follows a `lay`. Stones go by their numbers (see `stones_of`).
    """

    kind: Kind
    seat: int  # who acted: for an answer, the dragon's owner
    action: SecretStart | Move | Word
    round: int  # 0 in set-up
    mover: int | None = None
    dragon: int | None = None
    stone: int | None = None  # the stone that was shown
    wind: Wind | None = None
    source: Field | None = None
    target: Field | None = None
    freed: int | None = None  # the stone that the dragon left
    freed_seen_by: frozenset[int | None] = frozenset()  # its knowers, once in the mover's holder
