"""The summary that is stored with each table, so that a list of tables reads no log."""

import datetime
import json
from dataclasses import dataclass, field
from typing import Annotated, Literal, TypedDict

from goldener_drache.records import Ending
from goldener_drache.tables import pace
from goldener_drache.tables.entries import Pace, Time
from goldener_drache.tables.parsing import Between, parse
from goldener_drache.tables.seats import FIRST_MEMBER, SeatKind, devices_of, of_device
from goldener_drache.tables.table import Phase, Table


@dataclass(frozen=True)
class _Summary:
    """It is stored, like the log's entries: a new field needs a default."""

    seats: list[tuple[str | None, SeatKind, str | None, int | None]]  # name, kind, level, member
    keys: list[tuple[str, int]]  # the start of an owner key's digest, and its member
    awaits: list[int]
    phase: Phase
    round: int
    winner: int | None
    ending: Ending | None
    board_name: str | None
    dragons: list[int] = field(default_factory=list)
    host: int = FIRST_MEMBER
    # A seat's number, the start of its player's household, and that player.
    players: list[tuple[int, str, str]] = field(default_factory=list)
    resigned: list[int] = field(default_factory=list)
    devices: list[tuple[str, int]] = field(default_factory=list)  # only if there are several
    pace: Pace = "live"
    days: int | None = None
    deadline: Time | None = None


class ListedSeat(TypedDict):
    name: str | None
    kind: SeatKind
    level: str | None
    dragon: int  # its look
    player: str | None  # only of the owner's own household
    resigned: bool  # if it is the winner, the computer won in its place


class ListedTable(TypedDict):
    id: str
    updated: str  # the order of the list. It is `played`, unless a clock has been wrong
    played: str
    damaged: Literal[False]
    seats: list[ListedSeat]
    holds: list[int]
    is_host: bool
    your_turn: bool
    phase: Phase
    round: int
    winner: int | None
    ending: Ending | None
    board_name: str | None
    pace: Pace
    days: int | None  # a slow game's clock, for each decision
    deadline: str | None  # in a running slow game: from when the others may step in
    awaits: list[int]  # the people's seats that must decide


class DamagedTable(TypedDict):
    id: str
    updated: str
    played: str
    damaged: Literal[True]


def summarise(table: Table) -> str:
    devices = devices_of(table.grants)
    summary = _Summary(
        devices=devices if len(devices) > 1 else [],
        seats=[(s.name, s.kind, s.level and s.bot, s.member) for s in table.seats],
        keys=[(grant.digest[:16], grant.member) for grant in table.grants if grant.is_key],
        awaits=[number for number, _ in table.numbered if table.awaits(number)],
        phase=table.phase,
        round=table.current.round,
        winner=table.winner,
        ending=table.ending,
        board_name=table.board_name,
        dragons=[seat.look for seat in table.seats],
        host=table.host,
        players=[(n, s.player.household[:16], s.player.id) for n, s in table.numbered if s.player],
        resigned=[number for number, seat in table.numbered if seat.resigned],
        pace=table.pace,
        days=table.days,
        deadline=pace.deadline(table),
    )
    return json.dumps(vars(summary))


def listed(
    table_id: str, place: float, updated_at: float, text: str, owner: str, device: str | None = None
) -> ListedTable | DamagedTable:
    """A table's row in this owner's list, on one of its devices."""
    updated = played = iso(0)
    try:
        updated = iso(parse(Annotated[float, Between(-1, 10**11)], place, "place"))
        played = iso(parse(Time, updated_at, "updated_at"))
        summary: _Summary = parse(_Summary, json.loads(text), "summary")
    except ValueError:
        return {"id": table_id, "updated": updated, "played": played, "damaged": True}
    members = {member for key, member in summary.keys if owner.startswith(key)}
    present = {summary.host, *(seat[3] for seat in summary.seats)}
    members = of_device(members, present, summary.devices, device)
    holds = [number for number, seat in enumerate(summary.seats, start=1) if seat[3] in members]
    dragons = summary.dragons or range(1, len(summary.seats) + 1)
    own = {n: player for n, household, player in summary.players if owner.startswith(household)}
    seats = enumerate(zip(summary.seats, dragons, strict=False), start=1)
    return {
        "id": table_id,
        "updated": updated,
        "played": played,
        "damaged": False,
        "seats": [
            {
                "name": name,
                "kind": kind,
                "level": level,
                "dragon": dragon,
                "player": own.get(n),
                "resigned": n in summary.resigned,
            }
            for n, ((name, kind, level, _), dragon) in seats
        ],
        "holds": holds,
        "is_host": summary.host in members,
        "your_turn": any(number in summary.awaits for number in holds),
        "phase": summary.phase,
        "round": summary.round,
        "winner": summary.winner,
        "ending": summary.ending,
        "board_name": summary.board_name,
        "pace": summary.pace,
        "days": summary.days,
        "deadline": iso(summary.deadline) if summary.deadline else None,
        "awaits": summary.awaits,
    }


def iso(seconds: float) -> str:
    return datetime.datetime.fromtimestamp(seconds, datetime.UTC).isoformat()
