"""Use cases: taking a seat, leaving it to a bot, and getting it back."""

from functools import partial
from typing import TypedDict

from goldener_drache.bots import STAND_IN
from goldener_drache.service import codes, households
from goldener_drache.service.context import Done, Service, done
from goldener_drache.service.playing import need_level
from goldener_drache.service.use_cases import use_case
from goldener_drache.tables import opening, recovery, seating, tokens
from goldener_drache.tables.callers import Caller
from goldener_drache.tables.entries import Entry
from goldener_drache.tables.errors import Conflict, Forbidden, NotFound, Unavailable
from goldener_drache.tables.limits import Look, Name, Word
from goldener_drache.tables.table import Table


class Seated(Done):
    table: str  # the latest of its rematches at which the caller now sits
    seat: int | None  # None for a host who holds no seat
    token: str


class LinkSecret(Done):
    secret: str


class Sitter(TypedDict):
    seat: int
    name: str | None
    look: int


class LinkedSeat(Sitter):
    table: str
    host: bool  # the host's rights come along
    held: list[Sitter]  # the seats that the caller has at that table already


class SeatCode(TypedDict):
    code: str


@use_case("POST", "tables/{table}/join", needs_server=True)
async def join(
    service: Service,
    caller: Caller,
    *,
    table: str,
    name: Name | None = None,
    player: Word | None = None,
) -> Seated:
    """A `player` of the caller's household comes with their own name and dragon."""
    seated = look = None
    if player is not None:
        found = (await households.read(service, caller.need_key())).player(player)
        seated = await households.sitting_down(service, caller, caller.need_key(), found)
        name, look = found.name or name, found.dragon
    name, unanswered = opening.tidy(name), (await service.tables.read(table)).unanswered_joins
    # A write that timed out may still land. A browser is known again by its key. A program may
    # have none, so its second try gets the token of the first.
    token = (None if caller.key else unanswered.pop(name, None)) or caller.new_secret()
    try:
        decide = partial(
            seating.join, caller=caller, name=name, token=token, player=seated, look=look
        )
        return _seated(await service.tables.change(table, decide, caller.address), token)
    except Unavailable:
        if not caller.key:
            unanswered[name] = token
        raise


@use_case("POST", "tables/{table}/seats/{seat}/dragon")
async def pick_dragon(
    service: Service, caller: Caller, *, table: str, seat: int, dragon: Look
) -> Done:
    return await service.command(
        caller, table, lambda t: seating.pick_dragon(t, caller, seat, dragon)
    )


@use_case("POST", "tables/{table}/seats/{seat}/free", needs_server=True)
async def free_seat(service: Service, caller: Caller, *, table: str, seat: int) -> Done:
    now = service.clock.now()
    return await service.command(caller, table, lambda t: seating.free(t, caller, seat, now))


@use_case("POST", "tables/{table}/seats/{seat}/bot")
async def seat_bot(
    service: Service,
    caller: Caller,
    *,
    table: str,
    seat: int,
    level: Word = STAND_IN,
    once: bool = False,
) -> Done:
    need_level(level)
    moment = (await service.tables.read(table)).moment(service.clock)
    return await service.command(
        caller, table, lambda t: seating.seat_bot(t, caller, seat, level, moment, once)
    )


@use_case("POST", "tables/{table}/seats/{seat}/return")
async def come_back(service: Service, caller: Caller, *, table: str, seat: int) -> Done:
    return await service.command(caller, table, lambda t: seating.come_back(t, caller, seat))


async def make_link(
    service: Service, caller: Caller, *, table: str, seat: int, host: bool = False
) -> LinkSecret:
    """The host's rights go with their last seat, and with `host` also with another."""
    secret = caller.new_secret()

    def decide(latest: Table) -> list[Entry]:
        caller.need_seat(latest, seat)
        if host:
            caller.need_host(latest)
        return recovery.link(latest, seat, secret, host)

    return {**await service.command(caller, table, decide), "secret": secret}


@use_case("POST", "tables/{table}/link", needs_server=True)
async def check_link(service: Service, caller: Caller, *, table: str, secret: Word) -> LinkedSeat:
    """What `claim` would take. It changes nothing."""
    await _need_living_link(service, secret)
    tables = await _with_rematches(service, table)
    numbers = recovery.linked_seats(tables, caller, secret)
    latest, number = tables[len(numbers) - 1], numbers[-1]
    host = tables[0].seat(numbers[0]).link_takes_host or latest.is_hosts_last_seat(number)
    held = [_sitter(latest, own) for own in caller.as_owner().holds_here(latest)]
    return {**_sitter(latest, number), "table": latest.id, "host": host, "held": held}


@use_case("POST", "tables/{table}/claim", needs_server=True)
async def claim(service: Service, caller: Caller, *, table: str, secret: Word) -> Seated:
    """Move the link's seat here, also in the rematches that have begun since."""
    await _need_living_link(service, secret)
    tables, token = await _with_rematches(service, table), caller.new_secret()
    numbers = recovery.linked_seats(tables, caller, secret)
    host = tables[0] if tables[0].seat(numbers[0]).link_takes_host else None

    def decide(latest: Table, number: int) -> list[Entry]:
        if latest.id == table:
            recovery.linked_seats([latest], caller, secret)  # another device may have been faster
        return recovery.claim(latest, caller, number, token, host)

    # The link is used up last, so that a request which fails halfway can be sent again.
    changed = [
        await service.tables.change(each.id, partial(decide, number=number), caller.address)
        for each, number in reversed(list(zip(tables, numbers, strict=False)))
    ]
    return _seated(changed[0], token)


@use_case("GET", "tables/{table}/code", needs_server=True)
async def seat_code(service: Service, caller: Caller, *, table: str) -> SeatCode:
    return {"code": await codes.for_seat(service, caller, await service.table(table))}


@use_case("POST", "tables/{table}/code", needs_server=True)
async def enter_code(service: Service, caller: Caller, *, table: str, code: Word) -> Seated:
    tables, token = await _with_rematches(service, table), caller.new_secret()
    mark = await codes.mark_for(service, caller, code)
    decide = partial(recovery.enter_code, caller=caller, mark=mark, token=token)
    if not (known := [each for each in tables if decide(each)]):
        raise Forbidden("not_a_seat_code")
    changed = [await service.tables.change(each.id, decide, caller.address) for each in known]
    return _seated(changed[-1], token)


@use_case("POST", "tables/{table}/seats/{seat}/ask", needs_server=True)
async def ask_for_seat(service: Service, caller: Caller, *, table: str, seat: int) -> Done:
    return await service.command(caller, table, lambda t: recovery.ask(t, caller, seat))


@use_case("POST", "tables/{table}/requests/{request}", needs_server=True)
async def answer_request(
    service: Service, caller: Caller, *, table: str, request: int, approve: bool
) -> Done:
    moment = (await service.tables.read(table)).moment(service.clock)
    return await service.command(
        caller, table, lambda t: recovery.answer(t, caller, request, approve, moment)
    )


async def _need_living_link(service: Service, secret: str) -> None:
    if (await service.keys.device(tokens.origin(secret))).has_ended:
        raise Forbidden("bad_link")


async def _with_rematches(service: Service, table_id: str) -> list[Table]:
    tables = {table_id: (last := await service.table(table_id))}
    while last.next_table and last.next_table not in tables:
        try:
            tables[last.next_table] = following = await service.table(last.next_table)
        except (NotFound, Conflict):  # deleted, or damaged
            break
        last = following
    return list(tables.values())


def _sitter(table: Table, number: int) -> Sitter:
    seat = table.seat(number)
    return {"seat": number, "name": seat.name, "look": seat.look}


def _seated(table: Table, token: str) -> Seated:
    seat = seating.seat_of(table, token)
    return {**done(table), "table": table.id, "seat": seat, "token": token}
