"""Decisions in the game, by people, bots and timers.

Like those of `seating`, `recovery` and `undo`, these functions change nothing. They return the
entries that a request adds to the log, which is none if it has been granted before, or they raise
a refusal.
"""

from collections.abc import Sequence
from dataclasses import replace

from goldener_drache.bots import STAND_IN
from goldener_drache.records import Resignation
from goldener_drache.rules import legality
from goldener_drache.rules.actions import (
    ALLOW,
    LIGHTNING,
    MAX_PLAYERS,
    Action,
    Start,
    every_start,
    parse_action,
)
from goldener_drache.rules.errors import IllegalAction
from goldener_drache.rules.game import View
from goldener_drache.tables import entries, questions, stakes
from goldener_drache.tables.callers import Caller
from goldener_drache.tables.entries import By, Entry
from goldener_drache.tables.errors import Conflict, Forbidden, Invalid
from goldener_drache.tables.history import Played
from goldener_drache.tables.seats import Standing
from goldener_drache.tables.table import Table


def act(
    table: Table, caller: Caller, number: int, step: int, text: str, then: Sequence[str] = ()
) -> list[Entry]:
    """`then` is the rest of the mover's turn. The rules are asked as each action comes up."""
    seat = caller.need_seat(table, number)
    action = parse_action(text)
    if (number, step, str(action)) in table.receipts:
        return []
    if step != table.step and not (table.phase == "setup" and isinstance(action, Start)):
        raise Conflict("stale_step", step=table.step)
    if seat.stand_in and not table.ending:
        raise Conflict("bot_playing", seat=number)
    entry = _checked(table, number, action, "person", step)
    return [replace(entry, then=_rest_of_turn(table, number, then)) if then else entry]


def resend(
    table: Table, caller: Caller, number: int, step: int, then: Sequence[str]
) -> list[Entry]:
    """Change or withdraw what is left of the turn, while a rival is asked."""
    seat = caller.need_seat(table, number)
    if step != table.step:
        raise Conflict("stale_step", step=table.step)
    need_running(table)
    if seat.stand_in:
        raise Conflict("bot_playing", seat=number)
    if number == table.to_act:
        raise IllegalAction("no_question")
    rest = _rest_of_turn(table, number, then)
    return [] if rest == list(table.sent) else [entries.Resend(number, rest)]


def in_advance(table: Table) -> list[Entry]:
    """The action that is due, if its seat has given it in advance.

    It is stored together with the entry that has led to it.
    """
    if table.sent and table.to_act and table.to_act == table.current.mover:
        return [entries.Act(table.to_act, table.sent[0], "person", then=list(table.sent[1:]))]
    return standing_answer(table)


def act_for(table: Table, number: int, step: int, action: Action, by: By) -> list[Entry]:
    """A bot's or a timer's action. It lapses if the table has moved on in the meantime."""
    seat = table.seat(number)
    still_due = seat.bot is not None if by == "bot" else seat.by_person
    if (table.step, table.to_act) != (step, number) or not still_due:
        return []
    if table.phase == "setup" and seat.draft.action:
        action = parse_action(seat.draft.action)
    return [_checked(table, number, action, by)]


def arrange(table: Table, caller: Caller, number: int, text: str, revision: int) -> list[Entry]:
    """Keep a seat's draft of its set-up. A timer or a stand-in plays it as it is."""
    seat, action = caller.need_seat(table, number), parse_action(text)
    if refusal := legality.start_refusal(number, action):
        raise refusal
    if table.ending or seat.start or revision <= seat.draft.revision:
        return []
    return [entries.Arrange(number, str(action), revision)]


def bots_view(table: Table, number: int) -> View:
    """What a bot decides from: the rules' view, even where people see open holders.

    A seat may set up before its turn. It would learn nothing by waiting, so any starts will do
    for the seats before it.
    """
    game = table.game
    if table.phase == "setup":
        game = game.restarted()
        for earlier in range(1, number):
            game = game.play(every_start(with_side=earlier == MAX_PLAYERS)[0])
    return game.view(number)


def standing_answer(table: Table) -> list[Entry]:
    asked = table.current.position.turn.asked
    if asked is None or not table.awaits(asked):
        return []
    # Everyone can tell that no question came, so only what everyone sees may decide.
    answer = questions.answer(table.seat(asked).standing, table.sight.shown(table.current, None))
    return [_checked(table, asked, answer, "standing")] if answer else []


def set_standing(table: Table, caller: Caller, number: int, answer: Standing) -> list[Entry]:
    if caller.need_seat(table, number).standing == answer:
        return []
    if table.options.as_in_box:
        raise Invalid("bad_field", field="answer", cause="this table asks every question")
    return [entries.SetStanding(number, answer)]


def resign(table: Table, caller: Caller, number: int) -> list[Entry]:
    if caller.need_seat(table, number).resigned:
        return []
    need_running(table)
    return [entries.Resign(number, None if resigning_ends(table) else STAND_IN)]


def resigning_ends(table: Table) -> bool:
    return Resignation.ends_game(len(table.seats))


def abandon(table: Table, caller: Caller, number: int | None = None) -> list[Entry]:
    caller.need_host(table)
    if table.ending == "abandoned":
        return []
    need_running(table)
    return [entries.Abandon(_giving_up(table, caller, number))]


def leave(table: Table, caller: Caller, number: int | None) -> list[Entry]:
    """Before the caller deletes a table. A host ends the game, and a guest resigns from it."""
    caller.need_member(table)
    if table.ending:
        return []
    if caller.is_host(table):
        return abandon(table, caller, number)
    seats = [n for n in _giving_up(table, caller, number) if stakes.is_at_stake(table, n)]
    if resigning_ends(table):
        return [entries.Resign(n, None) for n in seats[:1]]
    return [entries.Resign(n, STAND_IN) for n in seats]


def _giving_up(table: Table, caller: Caller, number: int | None) -> list[int]:
    """The seat that was named, or else every seat of the caller's."""
    if number is None:
        return caller.holds(table)
    caller.need_seat(table, number)
    return [number]


def hint(table: Table, caller: Caller, number: int) -> list[Entry]:
    """Tell everyone that this seat takes a hint, once for each decision."""
    caller.need_seat(table, number)
    need_running(table)
    if not table.seat(number).settings.hints:
        raise Forbidden("hints_off")
    if table.phase == "setup":
        raise Invalid("hint_in_setup")
    if not table.awaits(number):
        raise Invalid("not_your_turn", seat=number)
    for event in reversed(table.events):
        if isinstance(event, Played) or event["kind"] == "undo":
            break
        if (event["kind"], event["seat"]) == ("hint", number):
            return []
    return [entries.Hint(number)]


def need_running(table: Table) -> None:
    if table.ending:
        raise Conflict("table_over")


def _rest_of_turn(table: Table, number: int, texts: Sequence[str]) -> list[str]:
    actions = [parse_action(text) for text in texts]
    is_foreign = any(isinstance(one, Start) or one in (ALLOW, LIGHTNING) for one in actions)
    if is_foreign or number != table.current.mover:
        raise Invalid("nothing_to_send")
    return [str(action) for action in actions]


def _checked(
    table: Table, number: int, action: Action, by: By, step: int | None = None
) -> entries.Act:
    if table.ending:
        raise IllegalAction("game_over")
    if table.phase == "setup":
        if table.seat(number).start:
            raise Invalid("start_sent", seat=number)
        if refusal := legality.start_refusal(number, action):
            raise refusal
        return entries.SetUp(number, str(action), by, step)
    # Before the rules are asked: their reason would give the mover's front stone away.
    if number != table.to_act:
        raise Invalid("not_your_turn", seat=number)
    return entries.Act(number, str(action), by, step)  # `Table.after` asks the rules
