"""`drache tables`: the stored tables, for whoever runs the server. It may keep running."""

import io
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, ClassVar

import typer

from goldener_drache.cli._backup import backup, restore, spare_the_servers_files
from goldener_drache.cli._database import DatabaseOption, chosen_database, open_database
from goldener_drache.cli._files import Force, save_text
from goldener_drache.rules.errors import Refusal
from goldener_drache.rules.text import printable, quoted
from goldener_drache.work import finish

if TYPE_CHECKING:
    from sqlalchemy import Connection

    from goldener_drache.service.ports import Head
    from goldener_drache.tables.table import Table

TableId = Annotated[
    str, typer.Argument(metavar="TABLE", help="A table's id, the start of it, or its link.")
]
LISTED = 50


class TablesError(Refusal):
    MESSAGES: ClassVar[dict[str, str]] = {
        "table_unknown": "no table's id starts with '{text}': see drache tables list",
        "table_ambiguous": "more than one table's id starts with '{text}': give more of it",
        "table_changed": "the table changed at the same moment: try again",
        "database_failed": "the database failed: {cause}",
    }


def register(app: typer.Typer) -> None:
    group = typer.Typer(help="List, export, back up and delete tables, or recover a lost seat.")
    group.callback(invoke_without_command=True)(_bare)
    group.command("list")(list_tables)
    for command in (export, backup, restore, delete, link):
        group.command()(command)
    app.add_typer(group, name="tables")


def _bare(context: typer.Context, database: DatabaseOption = None) -> None:
    context.obj = database
    if context.invoked_subcommand is None:
        list_tables(context, database=database)


def list_tables(
    context: typer.Context,
    limit: Annotated[int, typer.Option(min=1, max=10**9, help="How many at most.")] = LISTED,
    database: DatabaseOption = None,
) -> None:
    """List the tables, the last played first. Plain `drache tables` does this too."""
    from goldener_drache.storage import logs

    with _connect(context, database) as db:
        found = logs.of_everyone(db, limit + 1)
    for head in found[:limit]:
        print(f"{head.table}  {_line(head)}")
    if not found:
        print("There are no tables.")
    elif len(found) > limit:
        print("There are more: raise --limit to see them.", file=sys.stderr)


def export(
    context: typer.Context,
    table: TableId,
    output: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Write to a file, not standard output.")
    ] = None,
    force: Force = False,
    database: DatabaseOption = None,
) -> None:
    """Print a table's record. That of a running game shows every holder."""
    from goldener_drache.records import write_record
    from goldener_drache.tables.loading import Damaged

    with _connect(context, database) as db:
        try:
            found = _load(db, table)
        except Damaged as damaged:
            if damaged.table is None:
                raise
            found = damaged.table
            print(f"Warning: {damaged}.", file=sys.stderr)
    text = write_record(found.record())
    if output:
        spare_the_servers_files(output, chosen_database(context, database))
        save_text(output, text, force=force)
    else:
        if isinstance(sys.stdout, io.TextIOWrapper):
            sys.stdout.reconfigure(encoding="utf-8")  # a record is, whatever the system prefers
        print(text, end="")


def delete(
    context: typer.Context,
    table: TableId,
    yes: Annotated[bool, typer.Option("--yes", help="Do not ask first.")] = False,
    database: DatabaseOption = None,
) -> None:
    """Delete a table and its game for good."""
    from goldener_drache.storage import logs
    from goldener_drache.storage.database import announce

    with _connect(context, database) as db:
        table_id = _find(db, table)
        db.commit()  # hold nothing while a person thinks
        if not yes:
            typer.confirm(f"Delete table {table_id} for good?", abort=True)
        logs.delete(db, table_id)
        announce(db, [table_id])
    print(f"Deleted table {table_id}.")


def link(
    context: typer.Context,
    table: TableId,
    seat: Annotated[int, typer.Argument(help="The seat's number, from 1.")],
    url: Annotated[
        str | None,
        typer.Option(
            help="Where players reach the server.",
            show_default="its last --public-url, or this machine",
        ),
    ] = None,
    database: DatabaseOption = None,
) -> None:
    """Print a private link that moves a seat to the device that opens it. It works once."""
    from goldener_drache.server import addresses, launch
    from goldener_drache.service.additions import addition
    from goldener_drache.storage import logs
    from goldener_drache.tables import recovery, tokens
    from goldener_drache.tables.entries import Logged

    secret = tokens.new_secret()
    with _connect(context, database) as db:
        found = _load(db, table)
        is_host = found.seat(seat).member == found.host
        new = [Logged(entry, time.time()) for entry in recovery.link(found, seat, secret, is_host)]
        if not logs.append(db, addition(found.after(new), new)):
            raise TablesError("table_changed")
    base = url or launch.last_public_url() or addresses.url_of("127.0.0.1", launch.last_port())
    print(addresses.seat_link(base, found.id, secret))


@contextmanager
def _connect(context: typer.Context, database: str | None) -> Iterator["Connection"]:
    from sqlalchemy.exc import DBAPIError

    from goldener_drache.storage.engines import cause_of

    engine = open_database(chosen_database(context, database))
    try:
        with engine.connect() as db:
            yield db
            db.commit()
    except DBAPIError as error:
        raise TablesError("database_failed", cause=cause_of(error)) from None
    finally:
        engine.dispose()


def _find(db: "Connection", text: str) -> str:
    from goldener_drache.storage import logs

    prefix = text.strip().partition("?")[0].rstrip("/").rpartition("/")[2].lower()
    is_plain = prefix.isascii() and prefix.isalnum()
    found = logs.of_everyone(db, 2, prefix) if is_plain else []
    if len(found) != 1:
        raise TablesError("table_ambiguous" if found else "table_unknown", text=quoted(prefix))
    return found[0].table


def _load(db: "Connection", text: str) -> "Table":
    from goldener_drache.storage import logs
    from goldener_drache.tables.loading import load

    table_id = _find(db, text)
    if (stored := logs.read(db, table_id)) is None:
        raise TablesError("table_changed")
    return finish(load(table_id, stored.version, stored.entries))


def _line(head: "Head") -> str:
    from goldener_drache.tables import summaries

    table = summaries.listed(head.table, 0, head.updated_at, head.summary, owner="")
    if table["damaged"]:
        return "damaged"
    state = f"round {table['round']}" if table["round"] else "set-up"
    if table["winner"]:
        state = f"seat {table['winner']} won"
    elif table["ending"]:
        state = "abandoned" if table["ending"] == "abandoned" else "undecided"
    seats = ", ".join(printable(s["name"] or s["level"] or s["kind"]) for s in table["seats"])
    updated = datetime.fromisoformat(table["played"]).astimezone()
    return f"{updated:%Y-%m-%d %H:%M}  {state:<11}  {seats}"
