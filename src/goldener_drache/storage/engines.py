"""Opening a database: its settings, its migrations, and plain words for what can go wrong."""

import os
import re
import sqlite3
from pathlib import Path
from typing import Any, ClassVar

from sqlalchemy import URL, Connection, Engine, create_engine, event, inspect, make_url, text
from sqlalchemy.exc import ArgumentError, DBAPIError

from goldener_drache.rules.errors import Refusal
from goldener_drache.rules.text import quoted
from goldener_drache.storage.schema import REVISION

_MIGRATION_LOCK = 0x447261636865  # any number that other programs do not use
# Without these, a database that vanishes without a word blocks a thread for many minutes.
_POSTGRES_DEFAULTS = {"connect_timeout": "5", "keepalives_idle": "10", "tcp_user_timeout": "10000"}
# A database in SQL_ASCII would hand out bytes in place of text.
_POSTGRES_DEFAULTS["client_encoding"] = "utf8"


class CannotOpen(Refusal):
    MESSAGES: ClassVar[dict[str, str]] = {
        "database_url": (
            "this is no database URL that can be used: "
            "write sqlite:///FILE or postgresql://USER@HOST/NAME"
        ),
        "database_driver": "PostgreSQL needs the extra 'postgres': pip install '.[postgres]'",
        "database_unusable": "cannot use the database {database}: {cause}",
        "database_foreign": "the database {database} belongs to another program",
        "database_newer": "a newer release has upgraded the database {database}: update this one",
    }


def open_engine(location: str, *, create: bool = True) -> Engine:
    """An engine on a database that is writable and has the current schema."""
    url = _parse(location)
    name = quoted(describe(url), limit=300)
    try:
        engine = _sqlite(url, create) if url.get_backend_name() == "sqlite" else _postgres(url)
    except ImportError:
        raise CannotOpen("database_driver") from None
    except ArgumentError:
        raise CannotOpen("database_url") from None
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", error)
        raise CannotOpen("database_unusable", database=name, cause=cause) from None
    try:
        with engine.begin() as db:
            _migrate(db, name)
    except CannotOpen:
        engine.dispose()
        raise
    except DBAPIError as error:
        engine.dispose()
        raise CannotOpen("database_unusable", database=name, cause=cause_of(error)) from None
    return engine


def rehearse_write(db: Connection) -> None:
    """Write without changing anything. SQLite would skip an update to the same value."""
    for change in ("version_num || ' '", "trim(version_num)"):
        db.execute(text(f"UPDATE alembic_version SET version_num = {change}"))


def describe(url: URL) -> str:
    """The database's place, with no password."""
    if url.get_backend_name() == "sqlite":
        return str(url.database)
    return URL.create(
        "postgresql", url.username, None, url.host, url.port, url.database
    ).render_as_string()


def cause_of(error: DBAPIError) -> str:
    """The driver's own words. SQLAlchemy's would add the statement."""
    return quoted(str(error.orig).strip().partition("\n")[0], limit=300)


def _parse(location: str) -> URL:
    try:
        url = make_url(location)
    except (ArgumentError, ValueError):
        raise CannotOpen("database_url") from None
    backend = url.drivername.partition("+")[0]
    if backend in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg")
    if backend == "sqlite" and url.database not in (None, "", ":memory:"):
        path = os.path.expanduser(str(url.database))  # noqa: PTH111 (Path raises for ~nobody)
        return url.set(drivername="sqlite", database=path)
    raise CannotOpen("database_url")


def _sqlite(url: URL, create: bool) -> Engine:
    engine = create_engine(url, hide_parameters=True)  # first, so that a bad URL makes no file
    path = Path(str(url.database))
    if not create:
        path.stat()
    if not path.parent.exists():
        path.parent.mkdir(parents=True)
    if not path.exists():
        path.touch(mode=0o600)  # it holds every holder

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _: Any) -> None:
        # One damaged byte must not fail the whole query that meets it.
        connection.text_factory = lambda data: data.decode(errors="replace")
        for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "fullfsync=ON"):
            connection.execute(f"PRAGMA {pragma}")

    return engine


def _postgres(url: URL) -> Engine:
    url = url.set(query=_POSTGRES_DEFAULTS | dict(url.query))
    return create_engine(url, hide_parameters=True, pool_pre_ping=True)


def _migrate(db: Connection, name: str) -> None:
    # One process at a time, and all or nothing.
    if db.dialect.name == "sqlite":
        db.exec_driver_sql("BEGIN IMMEDIATE")
    else:
        db.execute(text("SELECT pg_advisory_xact_lock(:key)"), {"key": _MIGRATION_LOCK})
    found = None
    if inspect(db).has_table("alembic_version"):
        found = db.scalar(text("SELECT version_num FROM alembic_version"))
    if found == REVISION:
        # Find out now, not at the first move, whether it can be written.
        rehearse_write(db)
    elif found and not re.fullmatch(r"\d{4}", found):
        raise CannotOpen("database_foreign", database=name)
    elif found and found > REVISION:
        raise CannotOpen("database_newer", database=name)
    else:
        _upgrade(db)


def _upgrade(db: Connection) -> None:
    # Alembic is slow to import, and most starts do not need it.
    from alembic import command
    from alembic.config import Config

    config = Config(attributes={"connection": db})
    scripts = Path(__file__).with_name("migrations")
    config.set_main_option("script_location", str(scripts).replace("%", "%%"))
    command.upgrade(config, "head")
