"""Who sits where. The functions return log entries, like those of `play`."""

from collections.abc import Set

from goldener_drache.tables import entries, limits, tokens
from goldener_drache.tables.callers import Caller
from goldener_drache.tables.entries import Entry
from goldener_drache.tables.errors import Conflict, Forbidden
from goldener_drache.tables.play import need_running
from goldener_drache.tables.seats import FIRST_MEMBER, SeatedPlayer
from goldener_drache.tables.table import Table

# A player whose page is still open counts as gone once the table has waited for this long.
PATIENCE_SECONDS = 120
# The same for a host with no page open. It outlasts a reload.
HOST_PATIENCE_SECONDS = 15


def join(
    table: Table,
    caller: Caller,
    name: str | None,
    token: str,
    player: SeatedPlayer | None = None,
    dragon: limits.Dragon | None = None,
) -> list[Entry]:
    """The guest gets `dragon` if no other person has it."""
    if any(grant.digest == tokens.digest(token) for grant in table.grants):
        return []
    # The same browser again is a second tab or a request sent twice, not a second guest. Only a
    # program, whose key is not its token as well, can seat several names.
    mine = caller.as_owner().members(table) - {FIRST_MEMBER}
    for seat in table.seats:
        is_again = caller.token == caller.key or name in (None, seat.name)
        if seat.member is not None and seat.member in mine and is_again:
            return [entries.AddGrants(Caller().grants(seat.member, token))]
    free_seats = [number for number, seat in table.numbered if seat.kind == "open"]
    if not free_seats:
        raise Conflict("table_full")
    need_running(table)
    for number, (seat, how) in table.formers.items():
        if number in free_seats and how == "removed" and seat.member and seat.member in mine:
            grants = Caller().grants(seat.member, token)
            return [entries.Reinstate(number), entries.AddGrants(grants)]
    number, member = free_seats[0], table.next_member
    name = name or table.seat(number).name
    if player and any(seat.player == player for seat in table.seats):
        raise Conflict("player_seated")
    joined = entries.Join(number, name, member, caller.grants(member, token), player)
    taken = [seat.dragon for n, seat in table.numbered if seat.kind == "human" or n == number]
    if dragon and dragon not in taken and table.phase == "setup":
        return [joined, entries.PickDragon(number, dragon)]
    return [joined]


def introduce(
    table: Table, number: int, known: SeatedPlayer, name: str | None, player: SeatedPlayer
) -> list[Entry]:
    """Give the seat of the player `known` the name and wishes that they have by now."""
    seat = table.seat(number)
    if table.ending or seat.player is None or seat.player != known:
        return []
    name = name or seat.name
    if (seat.name, vars(seat.player)) == (name, vars(player)):
        return []
    return [entries.Introduce(number, name, player)]


def pick_dragon(table: Table, caller: Caller, number: int, dragon: limits.Dragon) -> list[Entry]:
    if caller.need_seat(table, number).dragon == dragon:
        return []
    if table.phase != "setup":
        raise Conflict("game_begun")
    mine = caller.holds(table)
    if any(s.dragon == dragon and s.kind == "human" and n not in mine for n, s in table.numbered):
        raise Conflict("dragon_taken")
    return [entries.PickDragon(number, dragon)]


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
    return [entries.Free(number)]


def seat_bot(
    table: Table, caller: Caller, number: int, level: str, connected: Set[int], now: float
) -> list[Entry]:
    """A bot fills an empty seat. For a person it only stands in, so they lose nothing."""
    caller.need_player(table)
    seat, own, waited = table.seat(number), number in caller.holds(table), now - table.waiting_since
    overdue = waited > PATIENCE_SECONDS and (table.awaits(number) or seat.kind == "open")
    if not (own or overdue or caller.is_host(table)):
        patience = HOST_PATIENCE_SECONDS if host_is_away(table, connected) else PATIENCE_SECONDS
        if patience == PATIENCE_SECONDS or now - table.stirred_at < patience:
            raise Forbidden("host_first", seconds=patience)
    if seat.bot == level:
        return []
    need_running(table)
    if seat.resigned:
        raise Conflict("seat_resigned", seat=number)
    if seat.kind == "bot" and seat.start:
        raise Conflict("seat_set_up", seat=number)
    if seat.kind != "human":
        return [entries.SeatBot(number, level)]
    if number in connected and not (own or overdue or (caller.is_host(table) and not seat.start)):
        raise Conflict("seat_present", seat=number, seconds=PATIENCE_SECONDS)
    return [entries.StandIn(number, level, by_host=not own)]


def come_back(table: Table, caller: Caller, number: int) -> list[Entry]:
    """Send a stand-in away, or take back the removal of a person."""
    seat = table.seat(number)
    if may_reinstate(table, caller, number):
        return [entries.Reinstate(number)]
    if seat.stand_in_imposed or seat.kind == "bot":
        caller.need_player(table)
    else:
        caller.need_seat(table, number)
    if seat.resigned:
        raise Conflict("seat_resigned", seat=number)
    return [entries.Return(number)] if seat.stand_in else []


def may_reinstate(table: Table, caller: Caller, number: int) -> bool:
    former = table.formers.get(number)
    if former is None or former.how == "moved" or number in caller.holds(table):
        return False
    is_former = former.seat.member in caller.members(table)
    # A removed person comes back only to a seat that anyone may take. The host can do more.
    return (caller.is_host(table) and former.how == "removed") or (
        is_former and table.seat(number).kind != "bot"
    )


def host_is_away(table: Table, connected: Set[int]) -> bool:
    """Only seats are seen to connect, so a host who has none never counts as away."""
    seats = {number for number, seat in table.numbered if seat.member == table.host}
    return bool(seats) and not seats & connected


def seat_of(table: Table, token: str) -> int | None:
    """The first seat of a token that was just handed out."""
    return next(iter(Caller.of(token).holds(table)), None)
