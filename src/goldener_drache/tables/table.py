"""A table's state: what its log entries add up to."""

import datetime
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Any, Literal, NotRequired, TypedDict, Unpack

from goldener_drache.bots.bot import Fault
from goldener_drache.records import Ending, Record, Resignation
from goldener_drache.rules.board import Board
from goldener_drache.rules.game import Game
from goldener_drache.rules.position import Position
from goldener_drache.rules.sight import Sight
from goldener_drache.tables import entries
from goldener_drache.tables.entries import By, Entry, Logged
from goldener_drache.tables.errors import Invalid
from goldener_drache.tables.history import Played, with_history
from goldener_drache.tables.seats import Departure, Draft, Former, Seat
from goldener_drache.work import Work, in_slices

Phase = Literal["setup", "play", "over"]
NoticeKind = Literal[
    "joined", "freed", "bot_seated", "stand_in", "returned", "replaced", "ready", "hint", "undo",
    "resigned", "abandoned", "end", "rematch",
]  # fmt: skip


class _Details(TypedDict):
    level: NotRequired[str]
    by_host: NotRequired[bool]
    once: NotRequired[bool]
    fault: NotRequired[Fault | None]
    back_to: NotRequired[int]  # after an undo, the last event that still stands
    winner: NotRequired[int | None]
    ending: NotRequired[Ending]


class Notice(_Details):
    """An event of the table rather than the game, in the form in which everyone gets it."""

    n: int
    kind: NoticeKind
    seat: int | None


class Table:
    """Make one with `Table.open`. It never changes after that: `after` returns a new one."""

    def __init__(self, table_id: str, created: entries.Create, at: float) -> None:
        self.id = table_id
        self.game_id = created.game or table_id  # its copies and branches have the same
        self.version = 1
        self.step = 0
        self.created_at = self.updated_at = at
        self.waiting_since = at  # for the decision that is due
        self.turn_spent = 0.0  # the seconds that the mover has taken in this turn before that
        self.stirred_at = at  # when the game last moved on, or a guest sat down
        self.reseated_at = at  # when a seat was last taken or opened
        self.pace, self.days = created.pace, created.days
        self.rules = created.rules
        self.options = created.options
        self.board_name = created.board_name
        self.seats = [
            Seat(**vars(seat))._replace(settings=self.options.applied_to(seat.settings))
            for seat in created.seats
        ]
        open_holders = frozenset(n for n, seat in self.numbered if seat.settings.open_holder)
        self.sight = Sight(self.options.memory_aid, open_holders)
        self.formers: dict[int, Former] = {}  # by seat
        self.requests: list[entries.AskForSeat] = []  # those that wait for an answer
        self.last_request = 0
        self.grants = list(created.grants)
        self.host = created.host  # a member. The rights go along with their last seat
        self.rematches = created.rematches
        board = _board(tuple(created.rows))
        cards = {n: (seat.settings.storms, seat.settings.lightning) for n, seat in self.numbered}
        # The game as it stands, without its history: see `history`.
        self.current = Game.new(len(self.seats), board, created.round_limit, cards)
        self.events: list[Played | Notice] = []
        self.line: list[Played] = []  # the actions that have not been taken back
        self._due_since: list[float] = []  # for each of those: since when it had been awaited
        self.receipts: list[tuple[int, int, str]] = []  # seat, step and action, as sent
        self.sent: Sequence[str] = ()  # the mover's next actions, which only the mover may know
        self.resignations: list[Resignation] = []
        self._started_by: dict[int, By] = {}
        self.undos = 0
        self.assisted = self.from_position = bool(created.actions)
        # The seats that took a hint or a turn back, or had the computer play for them.
        self.helped = self.abandoned_by = frozenset[int]()
        self.ended_at: float | None = None
        self.ending: Ending | None = None
        self.winner: int | None = None
        self.next_table: str | None = None

    @staticmethod
    def open(table_id: str, created: entries.Create, at: float) -> Work["Table"]:
        table = Table(table_id, created, at)
        for some in in_slices(created.actions):
            if table.line:
                yield
            for action in some:
                seat = table.current.to_act or 1
                if table.phase == "setup":
                    table._change(seat, start=action)
                table._play(action, "bot" if table.seat(seat).bot else "person")
        # Nobody has missed the actions from which a table plays on.
        table.seats = [seat._replace(seen=len(table.events)) for seat in table.seats]
        return table

    def after(self, logged: Iterable[Logged]) -> "Table":
        table = object.__new__(Table)
        table.__dict__ = {
            name: value.copy() if type(value) in (list, dict) else value
            for name, value in vars(self).items()
        }
        for entry, at in logged:
            table.version += 1
            table.updated_at = at
            table.grants += entries.grants_in(entry)
            table._apply(entry)
        return table

    @property
    def game(self) -> Game:
        return with_history(self.current, self.line)

    @property
    def phase(self) -> Phase:
        if self.ending:
            return "over"
        return "setup" if self.current.position.in_setup else "play"

    @property
    def to_act(self) -> int | None:
        return None if self.ending else self.current.to_act

    @property
    def numbered(self) -> Iterable[tuple[int, Seat]]:
        return enumerate(self.seats, start=1)

    @property
    def next_member(self) -> int:
        known = [self.host, *(grant.member for grant in self.grants)]
        return max(known + [seat.member or 0 for seat in self.seats]) + 1

    def seat(self, number: int) -> Seat:
        if not 1 <= number <= len(self.seats):
            raise Invalid("no_such_seat", seat=number)
        return self.seats[number - 1]

    def is_last_seat(self, number: int) -> bool:
        """Whether the seat's member holds no other seat."""
        return [seat.member for seat in self.seats].count(self.seat(number).member) == 1

    def is_hosts_last_seat(self, number: int) -> bool:
        return self.seat(number).member == self.host and self.is_last_seat(number)

    def awaits(self, number: int) -> bool:
        """Whether a person can act for this seat now. In set-up, several can."""
        seat = self.seat(number)
        due = seat.start is None if self.phase == "setup" else number == self.to_act
        return due and seat.by_person

    def stands(self, played: Played) -> bool:
        """Whether this action has not been taken back."""
        return played.place < len(self.line) and self.line[played.place] is played

    def record(self, zone: datetime.tzinfo | None = None) -> Record:
        """It holds every secret. `zone` decides the date, and defaults to this machine's."""
        return Record(
            self.game,
            names=tuple(seat.name for seat in self.seats),
            levels=tuple(seat.level and seat.bot for seat in self.seats),
            board_name=self.board_name,
            date=datetime.datetime.fromtimestamp(self.created_at, zone).date(),
            assisted=self.assisted,
            abandoned=self.ending == "abandoned",
            resignations=tuple(self.resignations),
            sight=self.sight,
            rules=self.rules,
            stood_in=frozenset(
                played.place
                for played in self.line
                if played.by in ("bot", "timer") and self.seat(played.event.seat).kind != "bot"
            ),
        )

    def _apply(self, entry: Entry) -> None:
        match entry:
            case entries.Act(seat, action, by, step):
                assert not self.ending
                if step is not None:
                    self.receipts.append((seat, step, action))
                    self._change(seat, seen=len(self.events) + 1)
                if by == "person" or (by == "timer" and not self.current.position.turn.asked):
                    self._change(seat, timed_out=by == "timer")
                is_turn = self.phase == "play" and seat == self.current.mover
                if isinstance(entry, entries.SetUp):
                    self._set_up(seat, action, by)
                else:
                    # A lightning question that runs out does not count as help.
                    if by == "bot" or (by == "timer" and not self.current.position.turn.asked):
                        self._help(seat)
                    if is_turn:
                        self.sent = entry.then
                    self._play(action, by)
                self._dismiss_stand_ins(finished=None if is_turn else seat)
            case entries.Arrange(seat, action, revision):
                self._change(seat, draft=Draft(action, revision))
            case entries.Resend(seat, then):
                assert seat == self.current.mover
                self.sent = then
            case entries.Undo(seat, _, length, assisted):
                self._undo(seat, length, assisted)
            case entries.Hint(seat):
                self.assisted = True
                self._help(seat)
                self._tell("hint", seat)
            case entries.SetStanding(seat, answer):
                self._change(seat, standing=answer)
            case entries.Resign(seat, level):
                self._resign(seat, level)
            case entries.Abandon(seats):
                self.abandoned_by = frozenset(seats)
                self._tell("abandoned", None)
                self._end("abandoned", None)
            case entries.Rematch(table_id):
                self.next_table = table_id
                self._tell("rematch", None)
            case _:
                self._apply_seating(entry)

    def _apply_seating(self, entry: Entry) -> None:
        match entry:
            case entries.Join(seat, name, member, _, player):
                self._reseat(seat, Seat("human", name, member=member, player=player))
                self.formers.pop(seat, None)
                self.stirred_at = self.updated_at
                self._tell("joined", seat)
            case entries.Introduce(seat, name, player):
                self._change(seat, name=name, player=player)
            case entries.PickDragon(seat, look):
                for other in [number for number, had in self.numbered if had.look == look]:
                    self._change(other, look=self.seat(seat).look)
                self._change(seat, look=look)
            case entries.Free(seat):
                self._leave(seat, "removed")
                self._reseat(seat, Seat("open"))
                self._tell("freed", seat)
            case entries.SeatBot(seat, level):
                self._leave(seat, "removed")
                self._reseat(seat, Seat("bot", level=level))
                self._tell("bot_seated", seat, level=level)
            case entries.StandIn(seat, level, by_host, once, fault):
                self._change(seat, stand_in=level, stand_in_imposed=by_host, stand_in_once=once)
                self._change(seat, stand_in_since=self.updated_at)
                self._drop_sent(seat)
                self._tell("stand_in", seat, level=level, by_host=by_host, once=once, fault=fault)
            case entries.Return(seat):
                self._change(seat, stand_in=None, stand_in_once=False, timed_out=False)
                self._tell("returned", seat)
                if seat == self.to_act:
                    self.waiting_since = self.updated_at
                if self.awaits(seat):
                    self.reseated_at = self.updated_at
            case entries.Reinstate(seat):
                self._reinstate(seat)
            case entries.Link(seat, digest, host):
                self._change(seat, link=digest, link_takes_host=host)
            case entries.Claim(seat, member, _, host, request):
                self._claim(seat, member, host, is_approved=request is not None)
            case entries.AskForSeat(request, seat, key):
                self.seat(seat)
                self.requests = [*(other for other in self.requests if other.key != key), entry]
                self.last_request = request
            case entries.Decline(request):
                self.requests = [other for other in self.requests if other.request != request]
            case entries.Rehouse(earlier, household):
                self._rehouse(earlier, household)
            case _:
                assert isinstance(entry, entries.AddGrants)

    def _play(self, action: str, by: By) -> None:
        game, n = self.current.play(action), len(self.events) + 1
        played = Played.between(self.current.position, game.position, n, len(self.line), by)
        self._count_time(played.position)
        self.current = Game(played.position, game.winds)
        self.events.append(played)
        self.line.append(played)
        self._due_since.append(self.waiting_since)
        self._advance()
        if self.sent and not self._goes_as_sent(played):
            self.sent = ()
        if game.is_over:
            self._end("gold" if game.winner else "round_limit", game.winner)

    def _goes_as_sent(self, played: Played) -> bool:
        """A sent turn ends with the turn, with a veto, or before an action that is not legal."""
        game = self.current
        if played.event.kind == "veto" or game.mover != played.event.mover:
            return False
        return game.to_act != game.mover or self.sent[0] in map(str, game.legal_actions())

    def _drop_sent(self, number: int) -> None:
        if number == self.current.mover:
            self.sent = ()

    def _set_up(self, number: int, action: str, by: By) -> None:
        """Starts arrive in any order, and the rules want them in the order of the seats."""
        self._change(number, start=action)
        self._started_by[number] = by
        self._tell("ready", number)
        for seat in self.seats[len(self.current.position.places) :]:
            if seat.start is None:
                return
            self._play(seat.start, self._started_by[len(self.line) + 1])

    def _dismiss_stand_ins(self, finished: int | None) -> None:
        """Those that were called for one set-up, turn or answer, and have played it."""
        for number, seat in self.numbered:
            is_done = number == finished or number != self.current.mover
            if seat.stand_in_once and seat.start and is_done:
                self._change(number, stand_in=None, stand_in_once=False)

    def _undo(self, seat: int, length: int, assisted: bool) -> None:
        assert len(self.seats) <= length <= len(self.line)
        if assisted:
            self._help(seat)
        del self.line[length:]
        self.sent = ()
        self._count_time(self.line[-1].position)
        self.current = Game(self.line[-1].position, self.current.winds)
        self.resignations = [Resignation(n, min(after, length)) for n, after in self.resignations]
        self.assisted |= assisted
        self.undos += 1
        self._advance()
        if self.pace == "slow" and self._due_since[length:]:  # taking back wins no days
            self.waiting_since = self._due_since[length]
        del self._due_since[length:]
        self._tell("undo", seat, back_to=self.line[-1].n)

    def _help(self, number: int) -> None:
        if not self.seat(number).resigned:
            self.helped |= {number}

    def _resign(self, seat: int, level: str | None) -> None:
        assert not self.ending
        assert len(self.resignations) < len(self.seats)
        self.resignations.append(Resignation(seat, len(self.line)))
        self._change(seat, resigned=True, stand_in=level, stand_in_once=False)
        self._drop_sent(seat)
        self._tell("resigned", seat)
        if winner := self.resignations[-1].winner(len(self.seats)):
            self._end("resigned", winner)

    def _end(self, ending: Ending, winner: int | None) -> None:
        self.ending, self.winner, self.ended_at = ending, winner, self.updated_at
        self.sent = ()
        if winner and not self.seat(winner).resigned:
            self._change(winner, wins=self.seat(winner).wins + 1)
        self._tell("end", winner, winner=winner, ending=ending)

    def _count_time(self, then: Position) -> None:
        turn = self.current.position.turn
        if self.phase == "setup" or (turn.round, turn.mover) != (then.turn.round, then.turn.mover):
            self.turn_spent = 0.0
        elif not turn.asked:
            self.turn_spent += max(0.0, self.updated_at - self.waiting_since)

    def _advance(self) -> None:
        self.step += 1
        self.waiting_since = self.stirred_at = self.updated_at

    def _leave(self, number: int, how: Departure) -> None:
        self._change(number, standing="ask")
        self._drop_sent(number)
        # A person who was replaced can still come back after the seat has moved again.
        is_claimed = number in self.formers and self.formers[number].how == "replaced"
        if self.seat(number).kind == "human" and not (is_claimed and how != "removed"):
            self.formers[number] = Former(self.seat(number), how)
        self.requests = [request for request in self.requests if request.seat != number]

    def _claim(self, number: int, member: int, host: bool, is_approved: bool) -> None:
        """The code and the host's rights go along with a member's last seat."""
        seat = self.seat(number)
        codes = seat.code_members if self.is_last_seat(number) else []
        if host or self.is_hosts_last_seat(number):
            self._make_host(member)
        self._leave(number, "replaced" if is_approved else "moved")
        self._change(number, member=member, link=None)
        if is_approved:  # with no proof, so they are shown neither the code nor the draft
            self._change(number, codes=(member, *codes), used_link=None, draft=Draft())
            self._tell("replaced", number)
            if self.awaits(number):
                self.waiting_since = self.reseated_at = self.updated_at
        else:
            self._change(number, codes=(*codes, member), used_link=seat.link)

    def _make_host(self, member: int) -> None:
        self.host = member
        self.seats = [seat._replace(link_takes_host=False) for seat in self.seats]

    def _reinstate(self, number: int) -> None:
        former = self.formers.pop(number).seat
        if former.member is not None and self.is_hosts_last_seat(number):
            self._make_host(former.member)
        self._leave(number, "moved")
        present = self.seat(number)
        # Someone whom the table approved was the same player, and what they did stands.
        seat = present if present.kind == "human" else former._replace(stand_in=None)
        self._reseat(number, seat._replace(member=former.member, link=None))
        self._change(number, codes=former.codes, draft=former.draft)
        self._tell("returned", number)

    def _rehouse(self, earlier: str, household: str) -> None:
        def now(digest: str) -> str:
            return household if digest == earlier else digest

        def moved(seat: Seat) -> Seat:
            player = seat.player and replace(seat.player, household=now(seat.player.household))
            return seat._replace(player=player)

        self.grants = [grant._replace(digest=now(grant.digest)) for grant in self.grants]
        self.requests = [replace(request, key=now(request.key)) for request in self.requests]
        self.seats = [moved(seat) for seat in self.seats]
        self.formers = {n: one._replace(seat=moved(one.seat)) for n, one in self.formers.items()}

    def _reseat(self, number: int, seat: Seat) -> None:
        """The look and the settings stay. So does the start, at a table made from a position."""
        old = self.seat(number)
        kept = seat._replace(look=old.look, settings=old.settings, start=old.start)
        self.seats[number - 1] = kept
        self.waiting_since = self.reseated_at = self.updated_at

    def _change(self, number: int, **changes: Any) -> None:
        self.seats[number - 1] = self.seat(number)._replace(**changes)

    def _tell(self, kind: NoticeKind, seat: int | None, **details: Unpack[_Details]) -> None:
        self.events.append({"n": len(self.events) + 1, "kind": kind, "seat": seat, **details})


@lru_cache(maxsize=64)
def _board(rows: tuple[str, ...]) -> Board:
    """Tables on the same board share it, and the distances that it has worked out."""
    return Board(rows)
