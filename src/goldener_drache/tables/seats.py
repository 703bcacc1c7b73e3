"""Who sits at a table, and how they have agreed to play."""

from typing import Literal, NamedTuple

Kind = Literal["human", "open", "bot"]
Standing = Literal["ask", "never", "gains"]

HOST = 0  # members are numbered as they arrive
STAND_IN = "casual"  # plays for someone who has resigned or run out of time


class Seat(NamedTuple):
    kind: Kind
    name: str | None = None
    level: str | None = None
    member: int | None = None
    standing: Standing = "ask"
    wins: int = 0
    stand_in: str | None = None  # the level that plays a person's seat for now
    resigned: bool = False
    start: str | None = None  # its set-up, which may still be waiting for its turn
    link: str | None = None  # the digest of the secret that moves this seat
    claimed_by: str | None = None  # the same, once it has been used

    @property
    def bot(self) -> str | None:
        """The level that decides for this seat, if one does."""
        return self.level or self.stand_in

    @property
    def by_person(self) -> bool:
        return self.kind == "human" and not self.stand_in


class Grant(NamedTuple):
    """A secret that names a member: a token, or an owner key, which also lists the table."""

    digest: str
    member: int
    is_key: bool


class Options(NamedTuple):
    memory_aid: bool = True
    open_holders: bool = False
    hints: bool = False
    lightning_seconds: float | None = None
    turn_seconds: float | None = None
