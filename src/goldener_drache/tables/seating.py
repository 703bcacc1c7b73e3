"""Opening a table, and who sits where. The functions return log entries, like those of `play`."""

import time
from collections.abc import Sequence

from goldener_drache.bots import check_level
from goldener_drache.rules import RULES_VERSION
from goldener_drache.rules.errors import IllegalAction
from goldener_drache.rules.game import Game
from goldener_drache.tables import tokens
from goldener_drache.tables.callers import Caller
from goldener_drache.tables.errors import Conflict, Forbidden
from goldener_drache.tables.play import need_running
from goldener_drache.tables.seats import HOST, Grant, Options, Seat
from goldener_drache.tables.table import LOG_FORMAT, Entry, Table

# A player whose page is still open counts as gone once the table has waited for this long.
PATIENCE_SECONDS = 120


def create(
    game: Game,
    seats: Sequence[Seat],
    grants: Sequence[Grant],
    options: Options,
    board_name: str | None = None,
) -> Entry:
    """The first entry of a table that plays on from `game`, which is usually a new one."""
    if game.is_over:
        raise IllegalAction("game_over")
    for seat in seats:
        if seat.level is not None:
            check_level(seat.level)
    kept = ("kind", "name", "level", "member", "standing", "wins")
    return {
        "kind": "create",
        "at": time.time(),
        "format": LOG_FORMAT,
        "rules": RULES_VERSION,
        "rows": game.board.rows,
        "board_name": board_name,
        "round_limit": game.round_limit,
        "options": options._asdict(),
        "seats": [{field: getattr(seat, field) for field in kept} for seat in seats],
        "grants": grants,
        "actions": [str(action) for action in game.history],
    }


def rematch(table: Table) -> Entry:
    """The first entry of the next table: everyone moves up, and whoever began sits last."""
    game = Game.new(len(table.seats), table.game.board, table.game.round_limit)
    seats = (*table.seats[1:], table.seats[0])
    members = {HOST, *(seat.member for seat in seats)}
    grants = [grant for grant in table.grants if grant.member in members]
    return create(game, seats, grants, table.options, table.board_name)


def join(table: Table, caller: Caller, name: str | None, token: str) -> list[Entry]:
    # The same browser with the same name is a request sent twice, not a second guest.
    for seat in table.seats:
        if name in (None, seat.name) and seat.member != HOST and _sat_down(table, caller, seat):
            return _another_token(seat, token)
    number = next((number for number, seat in table.numbered if seat.kind == "open"), None)
    if number is None:
        raise Conflict("table_full")
    need_running(table)
    arrival = _arrival(table, caller, token)
    return [{"kind": "join", "seat": number, "name": name or table.seat(number).name, **arrival}]


def free(table: Table, caller: Caller, number: int) -> list[Entry]:
    caller.need_host(table)
    seat = table.seat(number)
    if seat.kind == "open":
        return []
    need_running(table)
    if seat.start:
        raise Conflict("seat_set_up", seat=number)
    if seat.resigned:
        raise Conflict("seat_resigned", seat=number)
    return [{"kind": "free", "seat": number}]


def seat_bot(table: Table, caller: Caller, number: int, level: str, present: bool) -> list[Entry]:
    """The host fills a seat that has not set up. Otherwise the bot stands in for a person."""
    own = number in caller.holds(table)
    if not own:
        caller.need_host(table)
    seat = table.seat(number)
    check_level(level)
    if seat.bot == level:
        return []
    need_running(table)
    if seat.resigned:
        raise Conflict("seat_resigned", seat=number)
    if seat.kind == "open" or not (own or seat.start):
        return [{"kind": "bot", "seat": number, "level": level}]
    if seat.kind == "bot":
        raise Conflict("seat_set_up", seat=number)
    overdue = table.awaits(number) and time.time() > table.waiting_since + PATIENCE_SECONDS
    if present and not (own or overdue):
        raise Conflict("seat_present", seat=number, seconds=PATIENCE_SECONDS)
    return [{"kind": "stand_in", "seat": number, "level": level, "by_host": not own}]


def come_back(table: Table, caller: Caller, number: int) -> list[Entry]:
    seat = caller.need_seat(table, number)
    if seat.resigned:
        raise Conflict("seat_resigned", seat=number)
    return [{"kind": "return", "seat": number}] if seat.stand_in else []


def link(table: Table, number: int, secret: str) -> list[Entry]:
    """A secret that moves this seat, once. Only its holder and the server's operator may ask."""
    if table.seat(number).kind != "human":
        raise Conflict("nobody_seated", seat=number)
    return [{"kind": "link", "seat": number, "digest": tokens.digest(secret)}]


def claim(table: Table, caller: Caller, secret: str, token: str) -> list[Entry]:
    digest = tokens.digest(secret)
    for number, seat in table.numbered:
        if seat.link == digest:
            return [{"kind": "claim", "seat": number, **_arrival(table, caller, token)}]
        if seat.claimed_by == digest and _sat_down(table, caller, seat):
            return _another_token(seat, token)
    raise Forbidden("bad_link")


def seat_of(table: Table, token: str) -> int:
    """The seat for which a token was just handed out."""
    return Caller.of(token).holds(table)[0]


def _arrival(table: Table, caller: Caller, token: str) -> Entry:
    member = max(grant.member for grant in table.grants) + 1
    return {"member": member, "grants": caller.grants(member, token)}


def _sat_down(table: Table, caller: Caller, seat: Seat) -> bool:
    return (caller.key, seat.member, True) in table.grants


def _another_token(seat: Seat, token: str) -> list[Entry]:
    assert seat.member is not None
    return [{"kind": "token", "grants": Caller().grants(seat.member, token)}]
