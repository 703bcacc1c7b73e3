"""Who sits at a table.

A *member* is a browser or a program that has sat down. Members are numbered as they arrive, from 0
for the one that opened the table. One member may hold several seats, as on a shared screen.
"""

from collections.abc import Sequence, Set
from dataclasses import dataclass, field
from typing import Annotated, Literal, NamedTuple

from goldener_drache.tables import tokens
from goldener_drache.tables.options import SeatSettings
from goldener_drache.tables.parsing import Between

SeatKind = Literal["human", "open", "bot"]
Standing = Literal["ask", "never", "gains", "hurts", "stop", "stop_late"]
# To another device by a link; taken out by the host; given to someone whom the table approved.
Departure = Literal["moved", "removed", "replaced"]

FIRST_MEMBER = 0

_Points = Annotated[int, Between(0, 10_000)]
RoughRating = tuple[_Points, _Points]  # its points and its doubt, rounded


@dataclass(frozen=True)
class SeatedPlayer:
    """The household's player whose game this is. Nobody outside that household is told."""

    id: str
    household: str  # the digest of its owner key
    hide_numbers: bool = field(default=False, compare=False)  # the only field that others see
    # When they sat down. Other households' players are rated against it, and it is never shown.
    rating: RoughRating | None = field(default=None, compare=False)


class Draft(NamedTuple):
    """The set-up that a player has arranged and not yet sent. It is as secret as their start."""

    action: str | None = None
    revision: int = 0  # the highest one stands, in whatever order they arrive


class Seat(NamedTuple):
    kind: SeatKind
    name: str | None = None
    level: str | None = None
    member: int | None = None
    look: int = 1  # of its dragon. It goes with the player through rematches
    settings: SeatSettings = SeatSettings()
    standing: Standing = "ask"
    wins: int = 0
    player: SeatedPlayer | None = None  # it stays when the seat moves to another device
    codes: Sequence[int] = ()  # the members whose codes open it, if it has moved
    stand_in: str | None = None  # the level that plays the seat for now
    stand_in_imposed: bool = False  # by the others, who may then also send it away
    stand_in_once: bool = False  # only for the set-up, turn or answer that is due
    stand_in_since: float = 0.0
    resigned: bool = False
    timed_out: bool = False  # the turn timer ran out, and its person has not acted since
    seen: int = 0  # the event of the last action that its person was there for
    draft: Draft = Draft()
    start: str | None = None  # its set-up, which may still be waiting for its turn
    link: str | None = None  # the digest of the secret that moves this seat
    link_takes_host: bool = False
    used_link: str | None = None

    @property
    def bot(self) -> str | None:
        """The level that decides for this seat, if one does."""
        return self.stand_in or self.level

    @property
    def code_members(self) -> Sequence[int]:
        """The members whose codes open this seat. Its player is shown the code of the first."""
        return self.codes or ([] if self.member is None else [self.member])

    @property
    def by_person(self) -> bool:
        return self.kind == "human" and not self.stand_in


class Former(NamedTuple):
    """A seat as its last person left it, so that they can be told, and perhaps come back."""

    seat: Seat
    how: Departure


class Grant(NamedTuple):
    """A secret that names a member: a token, or an owner key, which also lists the table."""

    digest: str  # or a device's id, which opens nothing, and says where the member sat down
    member: int
    is_key: bool


def devices_of(grants: Sequence[Grant]) -> list[tuple[str, int]]:
    """Each device's id, with a member who sat down on it."""
    return [(grant.digest, grant.member) for grant in grants if tokens.is_id(grant.digest)]


def sat_on(members: set[int], devices: Sequence[tuple[str, int]], device: str | None) -> set[int]:
    """These members, without those who are known to have sat down only on other devices."""
    elsewhere = {member for _, member in devices} - {m for one, m in devices if one == device}
    return members - elsewhere


def of_device(
    members: set[int],
    present: Set[int | None],
    devices: Sequence[tuple[str, int]],
    device: str | None,
) -> set[int]:
    """Which of a household's members one of its devices is.

    Two devices that have each sat down play each other. Any other device goes on for all of them.
    """
    has_sat_down = any(one == device and m in members and m in present for one, m in devices)
    return sat_on(members, devices, device) if has_sat_down else members
