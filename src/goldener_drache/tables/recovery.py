"""The ways to a seat from another browser: its private link, its code, or the table's approval."""

from collections import Counter
from collections.abc import Sequence

from goldener_drache.rules.stones import origin_of
from goldener_drache.tables import entries, limits, pace, tokens
from goldener_drache.tables.callers import Caller
from goldener_drache.tables.entries import AskForSeat, Entry
from goldener_drache.tables.errors import Conflict, Forbidden
from goldener_drache.tables.opening import seat_in_rematch
from goldener_drache.tables.play import need_running
from goldener_drache.tables.seating import Moment
from goldener_drache.tables.table import Table


def link(table: Table, number: int, secret: str, host: bool = False) -> list[Entry]:
    """A secret that moves this seat, once. Only its holder and the server's operator may ask."""
    if table.seat(number).kind != "human":
        raise Conflict("nobody_seated", seat=number)
    return [entries.Link(number, tokens.digest(secret), host)]


def linked_seats(tables: Sequence[Table], caller: Caller, secret: str) -> list[int]:
    """The seat of a link in the first table, and in each rematch at which its player still sits."""
    first, digest = tables[0], tokens.digest(secret)
    mine = caller.as_owner().holds_here(first)
    for number, seat in first.numbered:
        if seat.link == digest or (seat.used_link == digest and number in mine):
            break
    else:
        raise Forbidden("bad_link")
    numbers, mark = [number], mark_of(first, seat.member)
    for table in tables[1:]:
        number = seat_in_rematch(table, number)
        is_mine = number in caller.as_owner().holds_here(table)
        if not (is_mine or (mark and mark == mark_of(table, table.seat(number).member))):
            break
        if table.seat(number).link and not is_mine:
            raise Forbidden("bad_link")  # a newer one has replaced it
        numbers.append(number)
    return numbers


def claim(table: Table, caller: Caller, number: int, token: str, host: Table | None) -> list[Entry]:
    """Move a seat that `linked_seats` has given. A caller who has it already keeps it.

    `host` is the link's table, if the link takes the rights of that table's host along.
    """
    seat, member = table.seat(number), table.next_member
    if seat.member is not None and number in caller.as_owner().holds_here(table):
        return [entries.AddGrants(Caller().grants(seat.member, token))]
    takes_host = host is not None and mark_of(host, host.host) == mark_of(table, table.host)
    return [entries.Claim(number, member, caller.grants(member, token), takes_host)]


def mark_of(table: Table, member: int | None) -> str | None:
    """Tells a member at a table and in its rematches, since it follows from their first token."""
    digests = (grant.digest for grant in table.grants if grant.member == member)
    return next((tokens.id_from(f"member {digest}") for digest in digests), None)


def own_mark(table: Table, caller: Caller) -> str:
    """Of the member whose code the caller is shown."""
    caller.need_player(table)
    holds = caller.holds(table)
    members = table.seat(holds[0]).code_members if holds else [table.host]
    # A table from a backup has no codes of those who had the seat before.
    return next(mark for member in members if (mark := mark_of(table, member)))


def enter_code(table: Table, caller: Caller, mark: str, token: str) -> list[Entry]:
    """The caller becomes that mark's member too, with all its seats. No entry if nobody has it."""
    replaced = [former.seat for former in table.formers.values() if former.how == "replaced"]
    opened = [(seat.member, seat.code_members) for seat in [*replaced, *table.seats]]
    for member, members in [*opened, (table.host, [table.host])]:
        if member is not None and mark in (mark_of(table, one) for one in members):
            return [entries.AddGrants(caller.grants(member, token))]
    return []


def ask(table: Table, caller: Caller, number: int) -> list[Entry]:
    key = caller.need_key()
    need_running(table)
    if table.seat(number).kind != "human":
        raise Conflict("nobody_seated", seat=number)
    if caller.as_owner().holds(table):
        raise Conflict("already_seated")
    if any((request.key, request.seat) == (key, number) for request in table.requests):
        return []
    if table.last_request >= limits.SEAT_REQUESTS:
        raise Conflict("too_many_seat_requests", limit=limits.SEAT_REQUESTS)
    return [AskForSeat(table.last_request + 1, number, key)]


def answer(
    table: Table, caller: Caller, request: int, approve: bool, moment: Moment
) -> list[Entry]:
    """Any player answers a request for a seat, and the asker can withdraw it."""
    asked = next((other for other in table.requests if other.request == request), None)
    if approve or not (asked and asked.key == caller.token):
        caller.need_player(table)
    if not approve:
        return [entries.Decline(request)] if asked else []
    if asked is None:
        raise Conflict("no_such_request")
    need_running(table)  # afterwards, a rematch could carry the seat off before its player sees it
    if obstacle := obstacle_to(table, caller, asked.seat, moment):
        raise obstacle
    member = table.next_member
    grants = Caller(key=asked.key).grants(member, tokens.new_secret())
    # Whoever asked wants to play, and would not know that a stand-in must still be sent away.
    seat = table.seat(asked.seat)
    returns = [entries.Return(asked.seat)] if seat.stand_in and not seat.resigned else []
    if asked.seat in caller.holds(table):  # given away, as by a link, and not to be taken back
        return [entries.Claim(asked.seat, member, grants), *returns]
    # A host who has lost the browser has lost all its seats, and so needs the rights with any one.
    return [entries.Claim(asked.seat, member, grants, seat.member == table.host, request), *returns]


def obstacle_to(table: Table, caller: Caller, number: int, moment: Moment) -> Conflict | None:
    """Why this caller cannot approve a request for the seat. The asker may be the approver."""
    if number in caller.holds(table):
        return None
    if number in moment.connected:
        return Conflict("seat_in_use", seat=number)
    if pace.seconds_kept(table, number, moment.now):
        return pace.too_early(table, number)
    return Conflict("seat_has_secrets", seat=number) if has_secrets(table, number) else None


def has_secrets(table: Table, number: int) -> bool:
    """Whether the seat knows a stone that a spectator cannot work out."""
    if table.phase != "play":
        return table.phase == "setup" and table.seat(number).start is not None
    public, own = (table.sight.known(table.current, viewer).winds for viewer in (None, number))
    unseen = [stone for stone, wind in enumerate(public) if wind is None]
    # The last unseen stone of a seat's six has the one wind that is left.
    siblings = Counter(map(origin_of, unseen))
    return any(own[stone] and siblings[origin_of(stone)] > 1 for stone in unseen)
