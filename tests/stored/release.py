"""What the releases stored, and what they answered for it: see the `make.py` in each folder."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import psycopg

from harness.servers import Server

FOLDER = Path(__file__).with_name("d427d59")
WITH_PLAYERS = Path(__file__).with_name("9510277")


def text(name, release=FOLDER):
    return (release / name).read_text(encoding="utf-8")


SECRETS = json.loads(text("secrets.json"))
TABLES = SECRETS["tables"]


def released_server(folder, postgres=None, release=FOLDER):
    """Today's server, not yet started, on a database as the release left it."""
    rows = text("rows.sql", release)
    if postgres:
        url = postgres.new_database()
        with psycopg.connect(url) as connection:
            connection.execute(text("schema.postgresql.sql", release) + rows)
    else:
        url = f"sqlite:///{folder / 'released.sqlite'}"
        with closing(sqlite3.connect(folder / "released.sqlite")) as connection:
            connection.executescript(text("schema.sqlite.sql", release) + rows)
    server = Server(folder, "--no-rate-limit", database=url)
    server.environment["TZ"] = "UTC"  # the records' dates were taken in it
    return server
