"""New entries in the form that a store takes."""

from collections.abc import Sequence

from goldener_drache.players.results import Result, results_of
from goldener_drache.service.ports import Addition, Head, StoredResult
from goldener_drache.tables import entries, summaries
from goldener_drache.tables.entries import Logged
from goldener_drache.tables.table import Table
from goldener_drache.tables.timers import timed

# Whoever stores an entry also does the work that follows. The others wait this long for it.
GRACE_SECONDS = 3.0


def addition(table: Table, new: Sequence[Logged], before: Table | None = None) -> Addition:
    """`table` is the state after the new entries. With that `before` them, less is written."""
    head = Head(
        table.id, table.version, table.updated_at, _due_at(table), summaries.summarise(table)
    )
    owners = {
        grant.digest for entry, _ in new for grant in entries.grants_in(entry) if grant.is_key
    }
    stored = results_of(before) if before else {}
    results = [stored_result(*item) for item in results_of(table).items() - stored.items()]
    return Addition(head, [entries.encode(one) for one in new], sorted(owners), sorted(results))


def stored_result(owner: str, result: Result) -> StoredResult:
    return StoredResult(owner, result.table, result.text, result.is_final)


def _due_at(table: Table) -> float | None:
    """A turn timer needs no mark: it runs only while a page keeps the table in memory."""
    if table.to_act and table.seat(table.to_act).bot:
        return table.updated_at + GRACE_SECONDS
    if (decision := timed(table)) and decision.is_question:
        return table.waiting_since + decision.seconds
    return None
