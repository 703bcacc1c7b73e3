"""Opening a database: its settings, its migrations, and plain words for what can go wrong."""

import os
import re
import sqlite3
from contextlib import ExitStack, closing
from pathlib import Path
from typing import Any, ClassVar

from sqlalchemy import URL, Connection, Engine, create_engine, event, inspect, make_url, text
from sqlalchemy.exc import ArgumentError, DBAPIError

from goldener_drache.rules.errors import Refusal
from goldener_drache.rules.text import quoted
from goldener_drache.storage.schema import REVISION

_MIGRATION_LOCK = 0x447261636865  # any number that other programs do not use
_LOCK_SECONDS = 1  # for a server that is just stopping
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
        "database_served": (
            "a server is already using the database {database}: "
            "stop it first, or choose another --database"
        ),
        "database_not_a_file": (
            "PostgreSQL has its own programs for this: "
            "pg_dump --format custom --file FILE {database}, and pg_restore"
        ),
        "database_uncopied": "cannot copy the database {database}: {cause}",
    }


def open_engine(location: str, *, create: bool = True, serve: bool = False) -> Engine:
    """An engine on a database that is writable and has the current schema.

    With `serve`, a SQLite file takes no other server until the engine is disposed of.
    """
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
            if serve and db.dialect.name == "sqlite":
                lock = lock_database(Path(str(url.database)))
                event.listen(engine, "engine_disposed", lambda _: lock.close())
            _migrate(db, name)
    except CannotOpen:
        engine.dispose()
        raise
    except DBAPIError as error:
        engine.dispose()
        raise CannotOpen("database_unusable", database=name, cause=cause_of(error)) from None
    return engine


def sqlite_file(location: str) -> Path:
    url = _parse(location)
    if url.get_backend_name() != "sqlite":
        raise CannotOpen("database_not_a_file", database=quoted(describe(url), limit=300))
    return Path(os.path.realpath(str(url.database)))


def copy_database(file: Path, empty_file: Path) -> None:
    """One moment of a SQLite database of ours that may be in use, in whichever schema it has."""
    try:
        uri = f"{file.resolve(strict=True).as_uri()}?mode=rw"
        with closing(sqlite3.connect(uri, uri=True)) as connection:
            connection.execute("SELECT count(*) FROM alembic_version, tables WHERE 0")
            connection.execute("VACUUM INTO ?", [str(empty_file)])
    except (OSError, ValueError, sqlite3.Error) as error:
        name, cause = quoted(str(file), limit=300), getattr(error, "strerror", error)
        raise CannotOpen("database_uncopied", database=name, cause=cause) from None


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


def lock_database(file: Path) -> sqlite3.Connection:
    """Keep every other server off this file, until the result is closed or the process ends.

    It is a transaction on an empty database beside the file, so it works wherever SQLite does.
    """
    name, path = quoted(str(file), limit=300), Path(f"{os.path.realpath(file)}-lock")
    with ExitStack() as on_failure:
        try:
            if not path.exists():
                path.touch(mode=0o600)
            lock = sqlite3.connect(path, timeout=_LOCK_SECONDS, check_same_thread=False)
            on_failure.callback(lock.close)
            lock.executescript("PRAGMA journal_mode=OFF; BEGIN IMMEDIATE")
        except (OSError, sqlite3.Error) as error:
            if getattr(error, "sqlite_errorcode", None) == sqlite3.SQLITE_BUSY:
                raise CannotOpen("database_served", database=name) from None
            raise CannotOpen("database_unusable", database=name, cause=error) from None
        on_failure.pop_all()
    return lock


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
