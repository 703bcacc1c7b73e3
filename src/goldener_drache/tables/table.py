"""A table's state: what its log entries add up to.

Entries are stored, so their meaning is fixed. To change one, add a kind or raise `LOG_FORMAT`.
"""

import datetime
from collections.abc import Iterable
from copy import copy
from functools import lru_cache
from typing import Any, Literal

from goldener_drache.records import Ending, Record, Resignation
from goldener_drache.rules import RULES_VERSION
from goldener_drache.rules.board import Board
from goldener_drache.rules.game import Game
from goldener_drache.tables.errors import Conflict, Invalid
from goldener_drache.tables.history import By, Played, rewound
from goldener_drache.tables.seats import Grant, Options, Seat

LOG_FORMAT = 1

# {"kind": ..., "at": seconds since 1970, ...}: see `Table.__init__` and `Table._apply`.
Entry = dict[str, Any]
# An event of the table rather than the game, in the form in which everyone gets it.
Notice = dict[str, Any]
Phase = Literal["setup", "play", "over"]


class Table:
    """It never changes once it is built: `after` returns a new one."""

    def __init__(self, table_id: str, created: Entry) -> None:
        if created["format"] > LOG_FORMAT or created["rules"] > RULES_VERSION:
            raise Conflict("newer_table")
        self.id = table_id
        self.version = 1
        self.step = 0
        self.created_at: float = created["at"]
        self.updated_at: float = self.created_at
        self.waiting_since: float = self.created_at  # for the decision that is due
        self.options = Options(**created["options"])
        self.board_name: str | None = created["board_name"]
        self.seats = tuple(Seat(**seat) for seat in created["seats"])
        self.grants = tuple(Grant(*grant) for grant in created["grants"])
        board = _board(tuple(created["rows"]))
        self.game = Game.new(len(self.seats), board, created["round_limit"])
        self.events: tuple[Played | Notice, ...] = ()
        self.line: tuple[Played, ...] = ()  # the actions that have not been taken back
        self.receipts: tuple[tuple[int, int, str], ...] = ()  # seat, step and action, as sent
        self.resignations: tuple[Resignation, ...] = ()
        self.undos = 0
        self.assisted = bool(created["actions"])
        self.ending: Ending | None = None
        self.winner: int | None = None
        self.next_table: str | None = None
        for action in created["actions"]:
            seat = self.game.to_act
            assert seat is not None
            if self.game.position.in_setup:
                self._change(seat, start=action)
            self._play(action, "bot" if self.seat(seat).bot else "person")

    def after(self, entries: Iterable[Entry]) -> "Table":
        table = copy(self)
        for entry in entries:
            table.version += 1
            table.updated_at = entry["at"]
            table._apply(entry)
        return table

    @property
    def phase(self) -> Phase:
        if self.ending:
            return "over"
        return "setup" if self.game.position.in_setup else "play"

    @property
    def to_act(self) -> int | None:
        return None if self.ending else self.game.to_act

    @property
    def numbered(self) -> Iterable[tuple[int, Seat]]:
        return enumerate(self.seats, start=1)

    def seat(self, number: int) -> Seat:
        if not 1 <= number <= len(self.seats):
            raise Invalid("no_such_seat", seat=number)
        return self.seats[number - 1]

    def awaits(self, number: int) -> bool:
        """Whether a person can act for this seat now. In set-up, several can."""
        seat = self.seat(number)
        due = seat.start is None if self.phase == "setup" else number == self.to_act
        return due and seat.by_person

    def record(self) -> Record:
        """The record holds every secret, so there is none while the game runs."""
        if not self.ending:
            raise Conflict("table_running")
        return self.record_so_far()

    def record_so_far(self) -> Record:
        """For whoever can read the database anyway."""
        return Record(
            self.game,
            names=tuple(seat.name for seat in self.seats),
            levels=tuple(seat.level for seat in self.seats),
            board_name=self.board_name,
            date=datetime.date.fromtimestamp(self.created_at),
            assisted=self.assisted,
            abandoned=self.ending == "abandoned",
            resignations=self.resignations,
        )

    def _apply(self, entry: Entry) -> None:
        if entry.get("by") == "person":
            self.receipts += ((entry["seat"], entry["step"], entry.get("action", "undo")),)
        if grants := entry.get("grants"):
            self.grants += tuple(Grant(*grant) for grant in grants)
        match entry:
            case {"kind": "action", "action": action, "by": by}:
                self._play(action, by)
            case {"kind": "start", "seat": seat, "action": action}:
                self._change(seat, start=action)
                self._tell("ready", seat)
                self._play_starts()
            case {"kind": "undo", "seat": seat, "length": length, "assisted": assisted}:
                self._undo(seat, length, assisted)
            case {"kind": "join", "seat": seat, "name": name, "member": member}:
                self._reseat(seat, Seat("human", name, member=member))
                self._tell("joined", seat)
            case {"kind": "free", "seat": seat}:
                self._reseat(seat, Seat("open"))
                self._tell("freed", seat)
            case {"kind": "bot", "seat": seat, "level": level}:
                self._reseat(seat, Seat("bot", level=level))
                self._tell("bot_seated", seat, level=level)
            case {"kind": "stand_in", "seat": seat, "level": level, "by_host": by_host}:
                self._change(seat, stand_in=level)
                self._tell("stand_in", seat, level=level, by_host=by_host)
            case {"kind": "return", "seat": seat}:
                self._change(seat, stand_in=None)
                self._tell("returned", seat)
                if seat == self.to_act:
                    self.waiting_since = self.updated_at
            case {"kind": "resign", "seat": seat, "level": level}:
                self._resign(seat, level)
            case {"kind": "abandon"}:
                self._tell("abandoned", None)
                self._end("abandoned", None)
            case {"kind": "standing", "seat": seat, "answer": answer}:
                self._change(seat, standing=answer)
            case {"kind": "link", "seat": seat, "digest": digest}:
                self._change(seat, link=digest)
            case {"kind": "claim", "seat": seat, "member": member}:
                self._change(seat, member=member, link=None, claimed_by=self.seat(seat).link)
            case {"kind": "token"}:
                pass
            case {"kind": "hint", "seat": seat}:
                self.assisted = True
                self._tell("hint", seat)
            case {"kind": "rematch", "table": table_id}:
                self.next_table = table_id
                self._tell("rematch", None)
            case _:
                raise Conflict("newer_table")

    def _play(self, action: str, by: By) -> None:
        before, self.game = self.game, self.game.play(action)
        played = Played.between(before, self.game, len(self.events) + 1, by)
        self.events += (played,)
        self.line += (played,)
        self._advance()
        if self.game.is_over:
            self._end("gold" if self.game.winner else "round_limit", self.game.winner)

    def _play_starts(self) -> None:
        """Starts arrive in any order, and the rules want them in the order of the seats."""
        for seat in self.seats[len(self.game.position.places) :]:
            if seat.start is None:
                return
            self._play(seat.start, "bot" if seat.bot else "person")

    def _undo(self, seat: int, length: int, assisted: bool) -> None:
        self.game, self.line = rewound(self.game, length), self.line[:length]
        self.resignations = tuple(
            Resignation(number, min(after, length)) for number, after in self.resignations
        )
        self.assisted |= assisted
        self.undos += 1
        self._advance()
        self._tell("undo", seat, back_to=self.line[-1].n)

    def _resign(self, seat: int, level: str | None) -> None:
        self.resignations += (Resignation(seat, len(self.line)),)
        self._change(seat, resigned=True, stand_in=level)
        self._tell("resigned", seat)
        if len(self.seats) == 2:
            self._end("resigned", 2 if seat == 1 else 1)

    def _end(self, ending: Ending, winner: int | None) -> None:
        self.ending, self.winner = ending, winner
        if winner and not self.seat(winner).resigned:
            self._change(winner, wins=self.seat(winner).wins + 1)
        self._tell("end", winner, winner=winner, ending=ending)

    def _advance(self) -> None:
        self.step += 1
        self.waiting_since = self.updated_at

    def _reseat(self, number: int, seat: Seat) -> None:
        # A table that plays on from a position has open seats that are already set up.
        self._change(number, **seat._replace(start=self.seat(number).start)._asdict())
        self.waiting_since = self.updated_at

    def _change(self, number: int, **changes: Any) -> None:
        changed = self.seat(number)._replace(**changes)
        self.seats = (*self.seats[: number - 1], changed, *self.seats[number:])

    def _tell(self, kind: str, seat: int | None, **details: Any) -> None:
        self.events += ({"n": len(self.events) + 1, "kind": kind, "seat": seat, **details},)


@lru_cache(maxsize=64)
def _board(rows: tuple[str, ...]) -> Board:
    """Tables on the same board share it, and the distances that it has worked out."""
    return Board(rows)
