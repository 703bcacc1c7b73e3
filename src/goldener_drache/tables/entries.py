"""The entries of a table's log, and their one codec.

Entries are stored, so the names and meanings of their fields are fixed. A new field needs a
default. Anything else needs a new kind, or a new `LOG_FORMAT` and a step in `_upgraded`.
"""

import json
from dataclasses import dataclass, field
from typing import Annotated, Any, ClassVar, Literal, NamedTuple, dataclass_transform

from goldener_drache.bots.bot import Fault
from goldener_drache.rules import RULES_VERSION
from goldener_drache.tables.errors import Conflict
from goldener_drache.tables.limits import (
    Actions,
    Days,
    Look,
    Name,
    Rounds,
    Rows,
    SeatNumbers,
    TurnActions,
    Word,
)
from goldener_drache.tables.options import Options, SeatSettings
from goldener_drache.tables.parsing import Between, parse
from goldener_drache.tables.seats import FIRST_MEMBER, Grant, SeatedPlayer, SeatKind, Standing

LOG_FORMAT = 3

By = Literal["person", "bot", "timer", "standing"]
Pace = Literal["live", "slow"]
Number = Annotated[int, Between(0, 10**9)]
Time = Annotated[float, Between(0, 10**10)]  # seconds since 1970

_KINDS: dict[str, type["Entry"]] = {}


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
class Entry:
    """Each subclass is a frozen dataclass, and is stored under its `kind`."""

    kind: ClassVar[str]

    def __init_subclass__(cls, kind: str) -> None:
        cls.kind, _KINDS[kind] = kind, dataclass(frozen=True)(cls)


class Logged(NamedTuple):
    entry: Entry
    at: float


@dataclass(frozen=True)
class FirstSeat:
    """What a seat brings to a new table."""

    kind: SeatKind
    name: Name | None
    level: Word | None
    member: Number | None
    look: Look
    settings: SeatSettings
    standing: Standing = "ask"
    wins: Number = 0
    player: SeatedPlayer | None = None
    codes: list[Number] = field(default_factory=list)


class Create(Entry, kind="create"):
    rows: Rows
    board_name: Name | None
    round_limit: Rounds
    options: Options
    seats: list[FirstSeat]
    grants: list[Grant]
    actions: Actions  # of the position from which the table plays on
    rules: int
    format: int = LOG_FORMAT
    host: Number = FIRST_MEMBER
    rematches: Number = 0  # how often the seats have moved up since the first table
    game: Word | None = None  # in a log from elsewhere: the id of the table at which the game began
    pace: Pace = "live"
    days: Days | None = None  # a slow game's clock, for each decision


class Act(Entry, kind="action"):
    seat: int
    action: Word
    by: By
    step: int | None = None  # as a person sent it, to know the same request again
    # The rest of a sent turn. It has no entry of its own, which the table's version would tell of.
    then: TurnActions = field(default_factory=list)


class SetUp(Act, kind="start"):
    """A seat's start. It is played once the seats before it have set up."""


class Arrange(Entry, kind="arrange"):
    """A seat's draft of its set-up."""

    seat: int
    action: Word
    revision: Number


class Resend(Entry, kind="resend"):
    """The mover changes the rest of a sent turn, while a rival is asked."""

    seat: int
    then: TurnActions


class Undo(Entry, kind="undo"):
    seat: int
    step: int
    length: Number  # of the game that is left
    assisted: bool
    by: By = "person"


class Hint(Entry, kind="hint"):
    seat: int


class SetStanding(Entry, kind="standing"):
    seat: int
    answer: Standing


class Resign(Entry, kind="resign"):
    seat: int
    level: Word | None  # of the bot that plays on, if the game does


class Abandon(Entry, kind="abandon"):
    seats: SeatNumbers = field(default_factory=list)  # that give the game up


class Rematch(Entry, kind="rematch"):
    table: Word


class Join(Entry, kind="join"):
    seat: int
    name: Name | None
    member: Number
    grants: list[Grant]
    player: SeatedPlayer | None = None


class Introduce(Entry, kind="introduce"):
    """The seat's name and player from here on. It may also follow the end of the game."""

    seat: int
    name: Name | None
    player: SeatedPlayer | None


class PickDragon(Entry, kind="dragon"):
    """If another seat has this look, the two swap."""

    seat: int
    dragon: Look


class Free(Entry, kind="free"):
    seat: int


class SeatBot(Entry, kind="bot"):
    seat: int
    level: Word


class StandIn(Entry, kind="stand_in"):
    seat: int
    level: Word
    by_host: bool  # or by whoever ran the table in the host's absence
    once: bool = False  # it leaves after the set-up, turn or answer that is due
    fault: Fault | None = None  # of the host's own bot, for which it stands in


class Return(Entry, kind="return"):
    """The stand-in leaves."""

    seat: int


class Reinstate(Entry, kind="reinstate"):
    """The seat's former person has it again."""

    seat: int


class Link(Entry, kind="link"):
    seat: int
    digest: str
    host: bool = False  # the host's rights go with the seat, even if the host keeps another


class Claim(Entry, kind="claim"):
    """The seat goes to a new member: by its link, or by the table's approval of a request."""

    seat: int
    member: Number
    grants: list[Grant]
    host: bool = False
    request: Number | None = None


class AskForSeat(Entry, kind="ask"):
    request: Number
    seat: int
    key: str  # the digest of the asker's owner key


class Decline(Entry, kind="decline"):
    request: Number


class AddGrants(Entry, kind="token"):
    grants: list[Grant]


class Rehouse(Entry, kind="rehouse"):
    """A household has joined another, which takes its place here. It may follow the game's end."""

    earlier: str
    household: str


_dump = json.JSONEncoder(separators=(",", ":"), default=vars).encode


def encode(logged: Logged) -> str:
    """JSON in plain ASCII, which every database keeps as it is."""
    fields = {"kind": logged.entry.kind, **vars(logged.entry), "at": logged.at}
    if isinstance(logged.entry, Act) and not logged.entry.then:
        del fields["then"]
    return _dump(fields)


def decode(text: str) -> Logged:
    """Raises `Conflict` for an entry of a newer release, and any other error for a damaged one."""
    stored = json.loads(text)
    if _is_newer(stored):
        raise Conflict("newer_table")
    if stored["kind"] == Create.kind and stored["format"] < LOG_FORMAT:
        stored = _upgraded(stored)
    return Logged(parse(_KINDS[stored["kind"]], stored, "entry"), parse(Time, stored["at"], "at"))


def _is_newer(stored: dict[str, Any]) -> bool:
    seats = stored["seats"] if stored["kind"] == Create.kind else []
    settings = {name for seat in seats for name in seat.get("settings", ())}
    return bool(
        stored.get("format", 0) > LOG_FORMAT
        or stored.get("rules", 0) > RULES_VERSION
        or stored["kind"] not in _KINDS
        or stored.get("options", {}).keys() - Options.__annotations__.keys()
        or settings - SeatSettings.__annotations__.keys()
    )


def _upgraded(create: dict[str, Any]) -> dict[str, Any]:
    """Formats 1 and 2 have the looks and settings in lists beside the seats, or not at all."""
    for number, seat in enumerate(create["seats"], start=1):
        seat["look"] = create["dragons"][number - 1] if create.get("dragons") else number
        seat["settings"] = {
            "hints": number in create.get("hint_seats", ()),
            "open_holder": number in create.get("open_seats", ()),
        }
        if cards := create.get("cards"):
            seat["settings"]["storms"], seat["settings"]["lightning"] = cards[number - 1]
    return create | {"format": LOG_FORMAT}


def is_of(text: str, kind: type[Entry]) -> bool:
    """Whether an encoded entry is of this kind. It is quicker than decoding it."""
    return text.startswith(f'{{"kind":"{kind.kind}"')


def grants_in(entry: Entry) -> list[Grant]:
    return entry.grants if isinstance(entry, Create | Join | Claim | AddGrants) else []
