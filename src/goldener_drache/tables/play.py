"""Decisions in the game, by people, bots and timers.

Like those of `seating` and `undo`, these functions change nothing. They return the entries that a
request adds to the log, which is none if it has been granted before, or they raise a refusal.
"""

from goldener_drache.bots.race import setback
from goldener_drache.rules import legality
from goldener_drache.rules.actions import ALLOW, Action, Start, parse_action
from goldener_drache.rules.errors import IllegalAction
from goldener_drache.tables.callers import Caller
from goldener_drache.tables.errors import Conflict, Forbidden, Invalid
from goldener_drache.tables.history import By, Played
from goldener_drache.tables.seats import STAND_IN, Standing
from goldener_drache.tables.table import Entry, Table


def act(table: Table, caller: Caller, number: int, step: int, text: str) -> list[Entry]:
    seat = caller.need_seat(table, number)
    action = parse_action(text)
    if (number, step, str(action)) in table.receipts:
        return []
    if step != table.step and not (table.phase == "setup" and isinstance(action, Start)):
        raise Conflict("stale_step", step=table.step)
    if seat.stand_in and not table.ending:
        raise Conflict("bot_playing", seat=number)
    return [_checked(table, number, action, "person") | {"step": step}]


def act_for(table: Table, number: int, step: int, action: Action, by: By) -> list[Entry]:
    """A bot's or a timer's action. It lapses if the table has moved on in the meantime."""
    seat = table.seat(number)
    still_due = seat.bot is not None if by == "bot" else seat.by_person
    if (table.step, table.to_act) != (step, number) or not still_due:
        return []
    return [_checked(table, number, action, by)]


def standing_answer(table: Table) -> list[Entry]:
    """The answer that the asked seat has given in advance. It is stored with the question."""
    asked = table.game.position.turn.asked
    if asked is None or not table.awaits(asked):
        return []
    standing = table.seat(asked).standing
    if standing == "never" or (standing == "gains" and setback(table.game.position) < 0):
        return [_checked(table, asked, ALLOW, "standing")]
    return []


def set_standing(table: Table, caller: Caller, number: int, answer: Standing) -> list[Entry]:
    if caller.need_seat(table, number).standing == answer:
        return []
    return [{"kind": "standing", "seat": number, "answer": answer}]


def resign(table: Table, caller: Caller, number: int) -> list[Entry]:
    if caller.need_seat(table, number).resigned:
        return []
    need_running(table)
    return [{"kind": "resign", "seat": number, "level": STAND_IN if len(table.seats) > 2 else None}]


def abandon(table: Table, caller: Caller) -> list[Entry]:
    caller.need_host(table)
    if table.ending == "abandoned":
        return []
    need_running(table)
    return [{"kind": "abandon"}]


def hint(table: Table, caller: Caller, number: int) -> list[Entry]:
    """Tell everyone that this seat takes a hint, once for each decision."""
    caller.need_seat(table, number)
    need_running(table)
    if not table.options.hints:
        raise Forbidden("hints_off")
    if not table.awaits(number):
        raise Invalid("not_your_turn", seat=number)
    for event in reversed(table.events):
        if isinstance(event, Played) or event["kind"] == "undo":
            break
        if (event["kind"], event["seat"]) == ("hint", number):
            return []
    return [{"kind": "hint", "seat": number}]


def need_running(table: Table) -> None:
    if table.ending:
        raise Conflict("table_over")


def _checked(table: Table, number: int, action: Action, by: By) -> Entry:
    if table.ending:
        raise IllegalAction("game_over")
    if table.phase == "setup":
        if table.seat(number).start:
            raise Invalid("start_sent", seat=number)
        if refusal := legality.start_refusal(number, action):
            raise refusal
        return {"kind": "start", "seat": number, "action": str(action), "by": by}
    # Before the rules are asked: their reason would give the mover's front stone away.
    if number != table.to_act:
        raise Invalid("not_your_turn", seat=number)
    table.game.play(action)
    return {"kind": "action", "seat": number, "action": str(action), "by": by}
