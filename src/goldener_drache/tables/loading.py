"""From a stored log to its table, or to the place where it is damaged."""

from collections.abc import Callable, Mapping

from goldener_drache.tables import entries, tokens
from goldener_drache.tables.entries import Logged
from goldener_drache.tables.errors import Conflict
from goldener_drache.tables.table import Table
from goldener_drache.work import Work


class Damaged(Conflict):
    """`table` is what the entries before the damage add up to, if there are any.

    One bad byte can make an entry look like a newer release's, so that counts too, by its `code`.
    """

    def __init__(self, table_id: str, table: Table | None, code: str = "table_damaged") -> None:
        entry = table.version + 1 if table else 1
        super().__init__(code, table=tokens.short(table_id), entry=entry)
        self.table = table


def load(
    table_id: str, version: int, texts: Mapping[int, str], known: Table | None = None
) -> Work[Table]:
    """The table from its stored entries by their numbers: all, or those after `known`."""
    last = max(version, 1, *texts)
    table = yield from add_up(table_id, last, lambda number: entries.decode(texts[number]), known)
    if table.version != version:  # the head lags behind its log, so nothing could be added
        raise Damaged(table_id, table)
    return table


def add_up(
    table_id: str, last: int, entry: Callable[[int], Logged], table: Table | None = None
) -> Work[Table]:
    stride = 100
    while table is None or table.version < last:
        try:
            if table is None:
                created, at = entry(1)
                assert isinstance(created, entries.Create)
                table = yield from Table.open(table_id, created, at)
                continue
            numbers = range(table.version + 1, min(table.version + stride, last) + 1)
            table = table.after(map(entry, numbers))
        except Exception as error:
            if table is None or stride == 1:
                code = error.code if isinstance(error, Conflict) else "table_damaged"
                raise Damaged(table_id, table, code) from error
            stride = 1  # go over these again, to find the one
        if table.version < last:
            yield
    return table
