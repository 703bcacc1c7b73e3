"""The statements on households and their results."""

from collections.abc import Sequence

from sqlalchemy import Connection, Table, select
from sqlalchemy.dialects import postgresql, sqlite

from goldener_drache.service.ports import StoredResult
from goldener_drache.storage.schema import households, results


def household(db: Connection, owner: str) -> str | None:
    text: str | None = db.scalar(select(households.c.players).filter_by(owner=owner))
    return text


def save(db: Connection, owner: str, text: str, replaces: str | None) -> bool:
    if replaces is None:
        first = _insert(db, households).values(owner=owner, players=text).on_conflict_do_nothing()
        return db.execute(first.execution_options(preserve_rowcount=True)).rowcount > 0
    same = households.update().filter_by(owner=owner, players=replaces)
    return db.execute(same.values(players=text)).rowcount > 0


def results_of(db: Connection, owner: str) -> dict[str, str]:
    return {row.table_id: row.result for row in db.execute(select(results).filter_by(owner=owner))}


def save_results(db: Connection, added: Sequence[StoredResult]) -> None:
    if not added:
        return
    insert = _insert(db, results)
    changes = {"result": insert.excluded.result, "is_final": insert.excluded.is_final}
    upsert = insert.on_conflict_do_update(
        index_elements=results.primary_key, set_=changes, where=~results.c.is_final
    )
    db.execute(upsert, [dict(zip(results.c.keys(), result, strict=True)) for result in added])


def _insert(db: Connection, table: Table) -> postgresql.Insert | sqlite.Insert:
    """One that can say what to do about a row that another process has just added."""
    return postgresql.insert(table) if db.dialect.name == "postgresql" else sqlite.insert(table)
