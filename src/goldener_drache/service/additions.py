"""New entries in the form that a store takes."""

from collections.abc import Sequence
from dataclasses import replace

from goldener_drache.players.ledger import text_after
from goldener_drache.players.results import Result, results_of
from goldener_drache.service import items, notifications
from goldener_drache.service.ports import Addition, Head, Item, Step, Store
from goldener_drache.tables import entries, summaries
from goldener_drache.tables.entries import Logged
from goldener_drache.tables.table import Table
from goldener_drache.tables.timers import timed

# Whoever stores an entry also does the work that follows. The others wait this long for it.
GRACE_SECONDS = 3.0


def addition(table: Table, new: Sequence[Logged]) -> Addition:
    """`table` is the state after the new entries."""
    played_at = table.ended_at or table.updated_at  # a rematch or a link does not move a game up
    head = Head(table.id, table.version, played_at, _due_at(table), summaries.summarise(table))
    owners = {
        grant.digest for entry, _ in new for grant in entries.grants_in(entry) if grant.is_key
    }
    place = None if played_at == table.updated_at else played_at
    return Addition(head, [entries.encode(one) for one in new], sorted(owners), place)


async def with_results(store: Store, before: Table, table: Table, new: Sequence[Logged]) -> Step:
    """The new entries, with the results that they change and the notifications they call for."""
    changed = []
    for owner, result in results_of(table).items() - results_of(before).items():
        text = await items.one(store, owner, "result", result.table)
        stamped = replace(result, stamp=await items.next_stamp(store, owner))
        if stamped.merged(items.read(Result, text) or stamped) is stamped:
            changed.append(Item(owner, "result", result.table, stamped.text, text))
    calls = notifications.of_change(before, table, new)
    return await with_ledgers(store, Step([addition(table, new)], changed, notifications=calls))


async def with_ledgers(store: Store, step: Step) -> Step:
    """The step, and what its results change in their households' ledgers."""
    results, ledgers = [item for item in step.items if item.kind == "result"], []
    for owner in sorted({item.owner for item in results}):
        own = [item for item in results if item.owner == owner]
        new = [result for item in own if (result := items.read(Result, item.text))]
        replaced = {item.id for item in own if item.replaces is not None}
        text = await items.one(store, owner, "ledger")
        ledgers.append(Item(owner, "ledger", items.ONLY, text_after(text, new, replaced), text))
    return step.plus(Step(items=ledgers)) if ledgers else step


def _due_at(table: Table) -> float | None:
    """A turn timer needs no mark: it runs only while a page keeps the table in memory."""
    if table.to_act and table.seat(table.to_act).bot:
        return table.updated_at + GRACE_SECONDS
    if (decision := timed(table)) and decision.is_question:
        return table.waiting_since + decision.seconds
    return None
