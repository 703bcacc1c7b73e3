"""Who sits where. The functions return log entries, like those of `play`."""

import math
from collections.abc import Set
from typing import NamedTuple

from goldener_drache.bots.ladder import level_of
from goldener_drache.rules.errors import Refusal
from goldener_drache.tables import entries, limits, pace, tokens
from goldener_drache.tables.callers import Caller
from goldener_drache.tables.entries import Entry
from goldener_drache.tables.errors import Conflict, Forbidden, Invalid
from goldener_drache.tables.play import need_running
from goldener_drache.tables.seats import FIRST_MEMBER, SeatedPlayer
from goldener_drache.tables.table import Table
from goldener_drache.tables.timers import PATIENCE_SECONDS, Timer

# A host with no page open counts as gone after this long. It outlasts a reload.
HOST_PATIENCE_SECONDS = 15


class Moment(NamedTuple):
    """The facts about a table at this moment that are not in its log."""

    now: float = 0.0
    connected: Set[int] = frozenset()
    timer: Timer | None = None


class Wait(NamedTuple):
    seconds: float  # infinite if waiting alone will not do
    refusal: Refusal


def join(
    table: Table,
    caller: Caller,
    name: str | None,
    token: str,
    player: SeatedPlayer | None = None,
    look: limits.Look | None = None,
) -> list[Entry]:
    """The guest gets `look` if no other person has it."""
    if any(grant.digest == tokens.digest(token) for grant in table.grants):
        return []
    # The same browser again is a second tab or a request sent twice, not a second guest. Only a
    # program, whose key is not its token as well, can seat several names.
    mine = caller.as_owner().sat_here(table) - {FIRST_MEMBER}
    for seat in table.seats:
        is_again = caller.token == caller.key or name in (None, seat.name)
        if seat.member is not None and seat.member in mine and is_again:
            return [entries.AddGrants(Caller().grants(seat.member, token))]
    free_seats = [number for number, seat in table.numbered if seat.kind == "open"]
    if not free_seats:
        raise Conflict("table_full")
    need_running(table)
    known = mine | caller.members(table)
    removed = (seat.member for seat, how in table.formers.values() if how == "removed")
    if not known.isdisjoint(removed) and not caller.is_host(table):
        raise Forbidden("removed")
    number, member = free_seats[0], table.next_member
    name = name or table.seat(number).name
    if player and any(seat.player == player for seat in table.seats):
        raise Conflict("player_seated")
    joined = entries.Join(number, name, member, caller.grants(member, token), player)
    taken = [seat.look for n, seat in table.numbered if seat.kind == "human" or n == number]
    if look and look not in taken and table.phase == "setup":
        return [joined, entries.PickDragon(number, look)]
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


def pick_dragon(table: Table, caller: Caller, number: int, look: limits.Look) -> list[Entry]:
    if caller.need_seat(table, number).look == look:
        return []
    if table.phase != "setup":
        raise Conflict("game_begun")
    mine = caller.holds(table)
    if any(s.look == look and s.kind == "human" and n not in mine for n, s in table.numbered):
        raise Conflict("dragon_taken")
    return [entries.PickDragon(number, look)]


def free(table: Table, caller: Caller, number: int, now: float) -> list[Entry]:
    caller.need_host(table)
    seat = table.seat(number)
    if seat.kind == "open":
        return []
    need_running(table)
    if seat.start:
        raise Conflict("seat_set_up", seat=number)
    if seat.resigned:
        raise Conflict("seat_resigned", seat=number)
    if table.is_hosts_last_seat(number):
        raise Conflict("hosts_last_seat")
    is_guest = seat.kind == "human" and number not in caller.holds(table)
    if is_guest and pace.seconds_kept(table, number, now):
        raise pace.too_early(table, number)
    return [entries.Free(number)]


def seat_bot(
    table: Table, caller: Caller, number: int, level: str, moment: Moment, once: bool = False
) -> list[Entry]:
    """A bot fills an empty seat. For a person it only stands in, so they lose nothing.

    With `once`, it plays only the person's set-up, turn or answer that is due.
    """
    caller.need_player(table)
    seat = table.seat(number)
    if seat.bot and level_of(seat.bot) == level_of(level) and (once or not seat.stand_in_once):
        return []
    need_running(table)
    if once and not table.awaits(number):
        raise Invalid("not_your_turn", seat=number)
    if seat.resigned:
        raise Conflict("seat_resigned", seat=number)
    if seat.kind == "bot" and seat.start:
        raise Conflict("seat_set_up", seat=number)
    if wait := wait_for_bot(table, caller, number, moment):
        raise wait.refusal
    if seat.kind != "human":
        return [entries.SeatBot(number, level)]
    return [entries.StandIn(number, level, number not in caller.holds(table), once)]


def wait_for_bot(table: Table, caller: Caller, number: int, moment: Moment) -> Wait | None:
    """What keeps this player from giving the seat to a bot now, if anything does."""
    if number in caller.holds(table):
        return None
    seat, is_host, timer = table.seat(number), caller.is_host(table), moment.timer
    if table.pace == "slow" and (seat.kind == "human" or not is_host):
        kept = pace.seconds_kept(table, number, moment.now)
        return Wait(kept, pace.too_early(table, number)) if kept else None
    is_awaited = table.awaits(number) or seat.kind == "open"
    waited = moment.now - table.waiting_since if is_awaited else -math.inf
    turn_seconds = table.options.turn_seconds or 0
    refusal: Refusal
    if turn_seconds > PATIENCE_SECONDS and seat.by_person and not seat.timed_out:
        seconds, refusal = turn_seconds - waited, Conflict("seat_has_time", seat=number)
        is_asked = table.current.position.turn.asked
        if timer and timer["seat"] == number and not (timer["paused"] or is_asked):
            return Wait(timer["seconds_left"], refusal)
    elif seat.kind == "human" and number in moment.connected and (seat.start or not is_host):
        seconds = PATIENCE_SECONDS - waited
        refusal = Conflict("seat_present", seat=number, seconds=PATIENCE_SECONDS)
    elif is_host:
        return None
    else:
        seconds, patience = PATIENCE_SECONDS - waited, PATIENCE_SECONDS
        if host_is_away(table, moment.connected):
            patience = HOST_PATIENCE_SECONDS
            seconds = min(seconds, table.stirred_at + patience - moment.now)
        refusal = Forbidden("host_first", seconds=patience)
    return Wait(seconds, refusal) if seconds > 0 else None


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
    if former.how == "removed":
        return caller.is_host(table)
    return former.seat.member in caller.members(table)


def host_is_away(table: Table, connected: Set[int]) -> bool:
    """Only seats are seen to connect, so a host who has none never counts as away."""
    seats = {number for number, seat in table.numbered if seat.member == table.host}
    return bool(seats) and not seats & connected


def seat_of(table: Table, token: str) -> int | None:
    """The first seat of a token that was just handed out."""
    return next(iter(Caller.of(token).holds(table)), None)
