"""What commit d427d59 stored, and what it answered for it: see `d427d59/make.py`."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import psycopg

from tests.servers import Server

FOLDER = Path(__file__).with_name("d427d59")


def text(name):
    return (FOLDER / name).read_text(encoding="utf-8")


SECRETS = json.loads(text("secrets.json"))
TABLES = SECRETS["tables"]


def released_server(folder, postgres=None):
    """Today's server, not yet started, on a database as the release left it."""
    if postgres:
        url = postgres.new_database()
        with psycopg.connect(url) as connection:
            connection.execute(text("schema.postgresql.sql") + text("rows.sql"))
    else:
        url = f"sqlite:///{folder / 'released.sqlite'}"
        with closing(sqlite3.connect(folder / "released.sqlite")) as connection:
            connection.executescript(text("schema.sqlite.sql") + text("rows.sql"))
    server = Server(folder, "--no-rate-limit", database=url)
    server.environment["TZ"] = "UTC"  # the records' dates were taken in it
    return server
